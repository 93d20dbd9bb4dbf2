"""Prepare: what the GM does before the players come. Each tab is a module."""

from fastapi import APIRouter

from rushlight.web.screens.prepare import (
    building,
    dungeons,
    encounter,
    lab,
    library,
    rules,
    switches,
)

router = APIRouter()
for _tab in (encounter, dungeons, building, lab, library, switches, rules):
    router.include_router(_tab.router)
