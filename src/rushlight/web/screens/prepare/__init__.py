"""Prepare: what the GM does before the players come. Each tab is a module."""

from fastapi import APIRouter

from rushlight.web.screens.prepare import dungeons, encounter, lab, library, rules, switches

router = APIRouter()
for _tab in (encounter, dungeons, lab, library, switches, rules):
    router.include_router(_tab.router)
