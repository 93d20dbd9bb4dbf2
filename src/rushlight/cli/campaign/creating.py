"""`character new`, which has the flags that each game declares for making a character."""

import inspect
from typing import Annotated, cast

import typer

from rushlight.campaign.actions import ACTIONS
from rushlight.campaign.form import Form, Typed
from rushlight.campaign.state import Sheet
from rushlight.cli.campaign.context import GROUPS, Context, command
from rushlight.cli.campaign.interview import Interview
from rushlight.cli.campaign.plain_commands import as_sent, offer
from rushlight.core.frozen import replace
from rushlight.core.games import GAMES


def new(
    context: Context,
    name: Annotated[str, typer.Argument(metavar="NAME", help="The character's name.")],
    ask: Annotated[bool, typer.Option("--ask", help="Ask for what is not given.")] = False,
    **typed: Typed,
) -> None:
    """Make a character. In a terminal, it asks for any numbers that are missing."""
    game = GAMES[context.campaign.game]
    fields = [field for each in GAMES.values() for field in each.creation_prompt.FIELDS]
    interview = Interview(context, Form.of(**as_sent(fields, {"name": name, **typed})), ask=ask)
    foreign = (field for field in fields if field not in game.creation_prompt.FIELDS)
    interview.refuse(foreign, f"this campaign plays {game.title}")
    game.creation_prompt.complete(interview)
    with context.act() as act:
        made = ACTIONS[f"sheet-create-{game.name}"].perform(act, interview.form)
    context.report({"name": cast(Sheet, made).name})


*_shared, _ = inspect.signature(new).parameters.values()
_flags = [
    # None is required, since what is missing can be asked for.
    offer(replace(field, default=None), field.offered, game.title)
    for game in GAMES.values()
    for field in game.creation_prompt.FIELDS
    if field.offered
]
vars(new)["__signature__"] = inspect.Signature([*_shared, *_flags])
command(GROUPS["character"].command(), rolls=True)(new)
