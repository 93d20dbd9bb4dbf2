"""`roll` and `chance`, and putting a single roll in a journal."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from rushlight.cli.options import (
    SIGNED_ARGUMENTS,
    FacesOption,
    Json,
    Secret,
    Seed,
    cup_facts,
    cup_for,
)
from rushlight.cli.terminal import Terminal
from rushlight.core.errors import Refusal
from rushlight.dice.cups import Cup
from rushlight.dice.exact import distribution
from rushlight.dice.notation import parse
from rushlight.dice.readings import readings
from rushlight.dice.rolling import evaluate
from rushlight.dice.throws import Throw
from rushlight.dice.tree import is_comparison
from rushlight.narration.dice import chart, headline, leftovers, working
from rushlight.narration.words import Line

if TYPE_CHECKING:
    from rushlight.campaign.act import Act

app = typer.Typer()

PANEL = "Dice and checks"

Notation = Annotated[
    list[str],
    typer.Argument(metavar="EXPR", help="Such as 2d6+1, 4d6dl1, '2d10<=9' or 'max(d6, d8)'."),
]
# Never from the environment: a roll on the side must not end up in the journal.
Journal = Annotated[
    Path | None,
    typer.Option("--campaign", metavar="FILE", help="Record it in this campaign's journal."),
]


@contextmanager
def journalled(path: Path | None, cup: Cup, *, secret: bool) -> Iterator["Act | None"]:
    """An action on the campaign, if one is named. The command shows the result itself."""
    if path is None and secret:
        raise Refusal("Only a journal has secrets. Add --campaign FILE, or leave out --secret.")
    if path is None:
        yield None
        return
    from rushlight.cli.campaign.context import Context

    with (
        Context(path, Terminal(), cup, secret=secret) as context,
        context.book.act(cup, secret=secret) as act,
    ):
        yield act


def _typed(words: list[str]) -> str:
    if options := [word for word in words if re.match(r"--[a-z]{2}", word)]:
        raise Refusal(f"There is no option {options[0]}. See --help.")
    return " ".join(words)


@app.command(rich_help_panel=PANEL, context_settings=SIGNED_ARGUMENTS)
def roll(
    words: Notation,
    faces: FacesOption = None,
    seed: Seed = None,
    campaign: Journal = None,
    secret: Secret = False,
    as_json: Json = False,
) -> None:
    """Roll dice, and show the working."""
    expression, cup = parse(text := _typed(words)), cup_for(faces, seed)
    shown = cup.throw(Throw.of("The roll", expression, "roll"))
    rolled = evaluate(expression, shown)
    with journalled(campaign, cup, secret=secret) as act:
        if act:
            from rushlight.campaign.rulings import note_roll

            note_roll(act, rolled)
    facts = {"total": rolled.total, "faces": shown, "working": working(rolled), **cup_facts(cup)}
    facts |= {"notes": notes} if (notes := readings(text)) else {}
    Terminal(as_json).report(facts, working(rolled), *leftovers(cup), *notes)


@app.command(rich_help_panel=PANEL, context_settings=SIGNED_ARGUMENTS)
def chance(
    words: Notation,
    every_value: Annotated[
        bool, typer.Option("--all", help="Show every total and its fraction, however long.")
    ] = False,
    as_json: Json = False,
) -> None:
    """Tell the exact chance of each total."""
    expression = parse(text := _typed(words))
    exact, terminal, notes = distribution(expression), Terminal(as_json), readings(text)
    if as_json:
        facts = {"mean": exact.mean, "distribution": exact.chances}
        return terminal.report(facts | ({"notes": notes} if notes else {}))
    comparison = is_comparison(expression)
    grid = chart(exact, comparison=comparison, every_value=every_value)
    terminal.show(
        Line(headline(expression, exact, every_value=every_value), "heading"), *notes, grid
    )
    if "Exactly" not in grid.headings:
        terminal.say("\nThe exact fractions are long. --all or --json shows them.", "aside")
    return None
