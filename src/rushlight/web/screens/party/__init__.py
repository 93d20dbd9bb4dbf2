"""The party: everyone at a glance, making characters, and their sheets."""

from fastapi import APIRouter

from rushlight.web.screens.party import creating, files, sheets

router = APIRouter()
for part in (sheets.router, creating.router, files.router):
    router.include_router(part)
