"""Gathers the campaign commands: the hand-made ones, and one for each plain action."""

import typer

from rushlight.campaign.actions import ACTIONS, declare_all
from rushlight.cli.campaign.context import CAMPAIGN, GOODS, GROUPS
from rushlight.cli.campaign.plain_commands import add_command
from rushlight.core.games import GAMES
from rushlight.core.modules import modules_in

declare_all()
modules_in("rushlight.cli.campaign", *(f"rushlight.cli.{game}" for game in GAMES))
for _action in ACTIONS.values():
    if _action.command:
        add_command(_action, GROUPS)


def add_to(app: typer.Typer) -> None:
    for name, group in GROUPS.items():
        panel = GOODS if name in ("town", "item") else CAMPAIGN
        app.add_typer(group, name=name or None, rich_help_panel=panel)
