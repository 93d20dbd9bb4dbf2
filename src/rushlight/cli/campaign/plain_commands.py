"""Makes a command of each action that asks for one, from its declaration alone."""

import inspect
from collections.abc import Iterable, Mapping
from typing import Annotated

import typer

from rushlight.campaign.actions import Action
from rushlight.campaign.form import Typed
from rushlight.campaign.parameters import Arg, Opt, Parameter
from rushlight.campaign.state import Campaign
from rushlight.cli.campaign.context import CAMPAIGN, GOODS, HEALTH, Context, command
from rushlight.core.errors import Refusal
from rushlight.core.games import GAMES

# By the first word of an action's name.
_PANELS = {"sheet": HEALTH, "clock": HEALTH, "check": HEALTH, "money": GOODS, "item": GOODS}


def add_command(action: Action, groups: Mapping[str, typer.Typer]) -> None:
    """A command may have other spellings, as in `stabilise|stabilize`, which help leaves out."""

    def run(context: Context, **typed: Typed) -> None:
        context.perform(action.name, as_sent(action.fields, typed))

    first = inspect.Parameter("context", inspect.Parameter.POSITIONAL_ONLY)
    offered = [offer(field, field.offered) for field in action.fields if field.offered]
    vars(run)["__signature__"] = inspect.Signature([first, *offered])
    run.__doc__ = (action.function.__doc__ or "").partition("\n\n")[0]
    group, _, spellings = (action.command or "").rpartition(" ")
    for place, name in enumerate(spellings.split("|")):
        register = groups[group].command(name, hidden=place > 0, rich_help_panel=_panel(action))
        command(register, rolls=action.rolls, secret=action.secret)(run)


def _panel(action: Action) -> str | None:
    topic = action.name.partition("-")[0]
    if " " not in (action.command or ""):
        return _PANELS.get(topic, CAMPAIGN)
    if topic == "fight":
        return "Rulings"
    shared = action.campaign_kind is Campaign or topic == "town"
    return None if shared else GAMES[vars(action.campaign_kind)["game"]].title


def offer(field: Parameter, offered: Arg | Opt, panel: str | None = None) -> inspect.Parameter:
    """Typer takes it all as text, so that only the declaration reads it."""
    kind: object = str | None
    default = str(field.default) if isinstance(field.default, str | int) else None
    if isinstance(offered, Arg):
        info = typer.Argument(metavar=offered.metavar, help=offered.help)
    else:
        flags = offered.flags or (f"--{field.name.replace('_', '-')}",)
        info = typer.Option(
            *flags, metavar=offered.metavar, help=offered.help, rich_help_panel=panel
        )
    if field.shape in ("many", "each") or (isinstance(offered, Arg) and offered.words):
        kind, default = list[str] | None, None
    usual: object = inspect.Parameter.empty if field.required else default or None
    if field.shape == "flag":
        kind, usual = bool, False
    return inspect.Parameter(
        field.name,
        inspect.Parameter.KEYWORD_ONLY,
        annotation=Annotated[kind, info],
        default=usual,
    )


def as_sent(fields: Iterable[Parameter], typed: Mapping[str, Typed]) -> dict[str, Typed]:
    return {field.name: _as_sent(field, typed.get(field.name)) for field in fields}


def _as_sent(field: Parameter, typed: Typed) -> Typed:
    if not isinstance(typed, list) or field.shape == "many":
        return typed
    if field.shape == "each":
        parts = ((word if "=" in word else f"{word}=1").rpartition("=") for word in typed)
        pairs = {key: value for key, _, value in parts}
        if blank := [key for key in pairs if not pairs[key].strip()]:
            raise Refusal(f"{blank[0]}= has no value. Write KEY=VALUE.")
        return pairs
    return " ".join(typed)
