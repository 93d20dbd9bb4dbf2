"""The screens. Importing one registers its actions."""

from fastapi import APIRouter

from rushlight.web.screens import delve, fight, journal, party, player, prepare, seats, start, town

GM_ROUTERS: list[APIRouter] = [
    start.router,
    fight.router,
    delve.router,
    party.router,
    town.router,
    journal.router,
    prepare.router,
    seats.router,
]

# These check a seat's secret themselves.
SEAT_ROUTERS: list[APIRouter] = [player.router]
