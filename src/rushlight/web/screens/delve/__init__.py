"""The Delve screen: choosing a dungeon, and exploring it with a GM or alone."""

from fastapi import APIRouter

from rushlight.web.screens.delve import choosing, playing, playtesting

router = APIRouter()
router.include_router(playing.router)
router.include_router(choosing.router)
router.include_router(playtesting.router)
