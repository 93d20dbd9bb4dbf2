"""Between fights: the clock, money, the market, checks and dice. MARPG calls it the camp."""

from fastapi import APIRouter

from rushlight.web.screens.town import checks, money, pages, places

__all__ = ["money", "places", "router"]

router = APIRouter()
for part in (pages.router, checks.router):
    router.include_router(part)
