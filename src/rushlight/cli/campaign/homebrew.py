"""`define`: the GM's own foes, spells, perks, skills, weapons and armour."""

from typing import Annotated

import typer

from rushlight.campaign import foes, homebrew
from rushlight.campaign.actions import ACTIONS
from rushlight.campaign.form import Form
from rushlight.cli.campaign.campaign import value_words
from rushlight.cli.campaign.context import GROUPS, Context, command
from rushlight.cli.campaign.mustering import fight_for
from rushlight.core.errors import Refusal
from rushlight.narration.words import Grid

app = GROUPS["define"]


@command(app.command())
def foe(
    context: Context,
    name: Annotated[
        str | None, typer.Argument(metavar="[NAME]", help="What to call this kind of foe.")
    ] = None,
    keys: Annotated[
        list[str] | None,
        typer.Argument(metavar="[KEY=VALUE]...", help="As in a fight file: hp=9 power=8."),
    ] = None,
    file: Annotated[str | None, typer.Option(metavar="FIGHT", help="Take all its foes.")] = None,
    forget: Annotated[bool, typer.Option("--forget", help="Strike this foe out.")] = False,
) -> None:
    """Keep a kind of foe: `define foe Ogre hp=9 power=8`, or `define foe Chief kind=orc hp=7`."""
    with context.act() as act:
        if file and not name and not forget:
            for each in foes.kinds_among(fight_for(act, file).side("foes")):
                foes.define_foe(act, each)
        elif name and forget and not keys and not file:
            ACTIONS["homebrew-forget"].perform(act, Form([("kind", "foe"), ("name", name)]))
        elif name and keys and not forget and not file:
            ACTIONS["homebrew-foe"].perform(act, Form([("name", name), ("more", " ".join(keys))]))
        else:
            raise Refusal(
                "Write `define foe NAME KEY=VALUE...`, `NAME --forget`, or `--file FIGHT`."
            )
    context.report()


@command(app.command())
def list_(context: Context) -> None:
    """List all that you have defined."""
    kinds = homebrew.defined(context.campaign)
    rows = [
        (kind, name, "; ".join(f"{key} {value_words(data[key])}" for key in data if key != "name"))
        for kind in kinds
        for name, _, data in kinds[kind]
    ]
    context.report(
        {f"{kind}s": [each.data for each in kinds.get(kind, ())] for kind in homebrew.KINDS},
        Grid(("Kind", "Name", ""), rows) if rows else "You have defined nothing yet.",
    )
