"""The campaign commands. Each parses, takes one action on the file, and shows what came of it."""

import typer

from rushlight.cli.campaign import (
    campaign,
    characters,
    encounter,
    health,
    homebrew,
    items,
    journal,
    overview,
    towns,
    trade,
)
from rushlight.cli.campaign.context import CAMPAIGN, GOODS


def add_to(app: typer.Typer) -> None:
    for commands in (overview, journal, health, trade):
        app.add_typer(commands.app)
    for name, group, panel in (
        ("campaign", campaign.app, CAMPAIGN),
        ("character", characters.app, CAMPAIGN),
        ("party", characters.party, CAMPAIGN),
        ("encounter", encounter.app, CAMPAIGN),
        ("define", homebrew.app, CAMPAIGN),
        ("town", towns.app, GOODS),
        ("item", items.app, GOODS),
    ):
        app.add_typer(group, name=name, rich_help_panel=panel)
