"""`roll`, `chance`, `check` and `sneak`: single rolls and rulings."""

import re
from typing import Annotated, cast, get_args

import typer

from rushlight import limits
from rushlight.cli.options import (
    SIGNED_ARGUMENTS,
    FacesOption,
    Json,
    Seed,
    cup_facts,
    cup_for,
    leftovers,
)
from rushlight.cli.terminal import Terminal
from rushlight.dice.exact import distribution
from rushlight.dice.notation import parse
from rushlight.dice.rolling import evaluate
from rushlight.dice.throws import Throw
from rushlight.dice.tree import Expression, dice_in, is_comparison
from rushlight.errors import Refusal, pick
from rushlight.narration.dice import chart, notation, working
from rushlight.narration.words import Line, listed, percent

app = typer.Typer()

PANEL = "Dice and checks"

Notation = Annotated[
    list[str], typer.Argument(metavar="EXPR", help="Such as 2d6+1, 3d6x10, 4d6dl1 or '2d10<=9'.")
]


def _parsed(words: list[str]) -> Expression:
    if options := [word for word in words if re.match(r"--[a-z]{2}", word)]:
        raise Refusal(f"There is no option {options[0]}. See --help.")
    return parse(" ".join(words))


@app.command(rich_help_panel=PANEL, context_settings=SIGNED_ARGUMENTS)
def roll(
    words: Notation, faces: FacesOption = None, seed: Seed = None, as_json: Json = False
) -> None:
    """Roll dice, and show the working."""
    expression, cup = _parsed(words), cup_for(faces, seed)
    shown = cup.throw(Throw("The roll", dice_in(expression), "roll"))
    rolled = evaluate(expression, shown)
    facts = {"total": rolled.total, "faces": shown, "working": working(rolled), **cup_facts(cup)}
    Terminal(as_json).report(facts, working(rolled), *leftovers(cup))


@app.command(rich_help_panel=PANEL, context_settings=SIGNED_ARGUMENTS)
def chance(
    words: Notation,
    every_value: Annotated[
        bool, typer.Option("--all", help="Show every total and its fraction, however long.")
    ] = False,
    as_json: Json = False,
) -> None:
    """Tell the exact chance of each total."""
    expression = _parsed(words)
    exact, terminal = distribution(expression), Terminal(as_json)
    if as_json:
        return terminal.report({"mean": exact.mean, "distribution": exact.chances})
    comparison = is_comparison(expression)
    grid = chart(exact, comparison=comparison, every_value=every_value)
    fraction = str(exact.mean)
    headline = f"chance {percent(exact.mean)}" if comparison else f"mean {float(exact.mean):,.2f}"
    headline += f", exactly {fraction}" * (every_value or len(fraction) <= 50)
    terminal.show(Line(f"{notation(expression)}: {headline}", "heading"), grid)
    if "Exactly" not in grid.headings:
        terminal.say("\nThe exact fractions are long. --all or --json shows them.", "aside")
    return None


@app.command(rich_help_panel=PANEL, context_settings=SIGNED_ARGUMENTS)
def check(
    target: Annotated[
        int, typer.Argument(min=-limits.HP, max=limits.HP, help="Characteristic plus ranks.")
    ],
    mod: Annotated[
        list[str] | None, typer.Option(metavar="NAME=N", help="A modifier, such as rain=-2.")
    ] = None,
    against: Annotated[
        int | None,
        typer.Option(
            metavar="TARGET", min=-limits.HP, max=limits.HP, help="The opposition, who rolls first."
        ),
    ] = None,
    fumble: Annotated[bool, typer.Option("--fumble", help="A natural 20 always fails.")] = False,
    faces: FacesOption = None,
    seed: Seed = None,
    as_json: Json = False,
) -> None:
    """Make one MARPG check: 2d10 at or under the target."""
    from rushlight.cli.phrases import modifier_in
    from rushlight.marpg.checks import DICE, attempt
    from rushlight.narration.marpg import attempt_facts, attempt_lines

    cup = cup_for(faces, seed)
    modifiers = tuple(map(modifier_in, mod or ()))
    opposed = (
        None
        if against is None
        else (against, sum(cup.throw(Throw("The opposition", DICE, "check"))))
    )
    made = attempt(
        target, modifiers, sum(cup.throw(Throw("The check", DICE, "check"))), opposed, fumble=fumble
    )
    Terminal(as_json).report(
        attempt_facts(made) | cup_facts(cup), *attempt_lines(made), *leftovers(cup)
    )


@app.command(rich_help_panel=PANEL)
def sneak(
    past: Annotated[
        str, typer.Argument(metavar="KIND", help="The watcher, from the bestiary.")
    ] = "soldier",
    behind: Annotated[
        str, typer.Option(help="What hides them: cover, dark, smoke or nothing.")
    ] = "cover",
    noisy: Annotated[
        bool, typer.Option("--noisy", help="They make a noise that is out of place.")
    ] = False,
    downwind: Annotated[bool, typer.Option("--downwind", help="Their scent is masked.")] = False,
    sneaks: Annotated[
        int, typer.Option(min=1, metavar="N", help="How many, each by their own way.")
    ] = 1,
    searching: Annotated[
        int, typer.Option(min=0, metavar="N", help="How many guards search actively.")
    ] = 0,
    as_json: Json = False,
) -> None:
    """Rule on Old School sneaking, which needs no dice."""
    from rushlight.oldschool import BESTIARY
    from rushlight.oldschool.stealth import Concealment, Hiding, giveaways, slip_past_in_the_open

    watcher = BESTIARY[pick(past, BESTIARY, "kind")]
    hiding = Hiding(
        cast(Concealment, pick(behind, get_args(Concealment), "hiding place")), not noisy, downwind
    )
    unsearched = slip_past_in_the_open(sneaks, searching)
    signs = giveaways(hiding, watcher.senses, searched=not unsearched)
    undetected = 0 if signs else unsearched
    verdict = (
        f"Detected: {listed(signs)}." if signs else f"{undetected} of {sneaks} stay undetected."
    )
    Terminal(as_json).report({"undetected": undetected, "giveaways": signs}, verdict)
