"""Gathers the campaign commands: the hand-made ones, and one for each plain action."""

import typer

from rushlight.campaign.actions import ACTIONS, declare_all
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
from rushlight.cli.campaign.context import CAMPAIGN, GOODS, GROUPS
from rushlight.cli.campaign.plain_commands import add_command
from rushlight.core.games import GAMES

declare_all("rushlight.campaign", *(f"rushlight.campaign.{game}" for game in GAMES))
GROUPS |= {
    "character": characters.app,
    "party": characters.party,
    "encounter": encounter.app,
    "define": homebrew.app,
    "town": towns.app,
    "item": items.app,
}
for _action in ACTIONS.values():
    if _action.command:
        add_command(_action, GROUPS)


def add_to(app: typer.Typer) -> None:
    for commands in (overview, journal, health, trade):
        app.add_typer(commands.app)
    app.add_typer(campaign.app, name="campaign", rich_help_panel=CAMPAIGN)
    for name, group in GROUPS.items():
        panel = GOODS if name in ("town", "item") else CAMPAIGN
        app.add_typer(group, name=name or None, rich_help_panel=panel)
