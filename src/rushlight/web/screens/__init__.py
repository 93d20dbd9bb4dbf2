"""The screens. Importing one registers its actions."""

from fastapi import APIRouter

from rushlight.web.screens import journal, player, prepare, seats, start

GM_ROUTERS: list[APIRouter] = [
    start.router,
    journal.router,
    prepare.router,
    seats.router,
]

# These check a seat's secret themselves.
SEAT_ROUTERS: list[APIRouter] = [player.router]
