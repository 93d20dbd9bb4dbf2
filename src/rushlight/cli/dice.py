"""`roll`, `chance`, `check` and `sneak`: single rolls and rulings."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, cast, get_args

import typer

from rushlight.cli.campaign.context import AnyAct, Context, marpg, old_school
from rushlight.cli.options import (
    SIGNED_ARGUMENTS,
    FacesOption,
    Json,
    Modifiers,
    Secret,
    Seed,
    cup_facts,
    cup_for,
    leftovers,
)
from rushlight.cli.terminal import Terminal
from rushlight.core import limits
from rushlight.core.errors import Refusal, pick, plain
from rushlight.dice.cups import Cup, SeededCup
from rushlight.dice.exact import distribution
from rushlight.dice.notation import parse
from rushlight.dice.rolling import evaluate
from rushlight.dice.throws import Throw
from rushlight.dice.tree import Expression, dice_in, is_comparison
from rushlight.narration.dice import chart, headline, working
from rushlight.narration.words import Line, listed

app = typer.Typer()

PANEL = "Dice and checks"

Notation = Annotated[
    list[str], typer.Argument(metavar="EXPR", help="Such as 2d6+1, 3d6x10, 4d6dl1 or '2d10<=9'.")
]
# Never from the environment: a roll on the side must not end up in the journal.
Journal = Annotated[
    Path | None,
    typer.Option("--campaign", metavar="FILE", help="Record it in this campaign's journal."),
]


@contextmanager
def _acting(path: Path | None, cup: Cup, *, secret: bool) -> Iterator[AnyAct | None]:
    """An action on the campaign, if one is named. The command shows the result itself."""
    if path is None and secret:
        raise Refusal("Only a journal has secrets. Add --campaign FILE, or leave out --secret.")
    if path is None:
        yield None
        return
    with (
        Context(path, Terminal(), cup, secret=secret) as context,
        context.book.act(cup, secret=secret) as act,
    ):
        yield act


def _parsed(words: list[str]) -> Expression:
    if options := [word for word in words if re.match(r"--[a-z]{2}", word)]:
        raise Refusal(f"There is no option {options[0]}. See --help.")
    return parse(" ".join(words))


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
    expression, cup = _parsed(words), cup_for(faces, seed)
    shown = cup.throw(Throw("The roll", dice_in(expression), "roll"))
    rolled = evaluate(expression, shown)
    with _acting(campaign, cup, secret=secret) as act:
        if act:
            from rushlight.campaign.rulings import note_roll

            note_roll(act, rolled)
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
    terminal.show(Line(headline(expression, exact, every_value=every_value), "heading"), grid)
    if "Exactly" not in grid.headings:
        terminal.say("\nThe exact fractions are long. --all or --json shows them.", "aside")
    return None


@app.command(rich_help_panel=PANEL, context_settings=SIGNED_ARGUMENTS)
def check(
    target: Annotated[
        int,
        typer.Argument(
            min=-limits.HP, max=limits.HP, metavar="TARGET", help="Characteristic plus ranks."
        ),
    ],
    mod: Modifiers = None,
    against: Annotated[
        int | None,
        typer.Option(
            metavar="TARGET", min=-limits.HP, max=limits.HP, help="The opposition, who rolls first."
        ),
    ] = None,
    fumble: Annotated[bool, typer.Option("--fumble", help="A natural 20 always fails.")] = False,
    faces: FacesOption = None,
    seed: Seed = None,
    campaign: Journal = None,
    secret: Secret = False,
    as_json: Json = False,
) -> None:
    """Make one MARPG check: 2d10 at or under the target."""
    from rushlight.campaign.marpg.narration import attempt_facts, attempt_lines
    from rushlight.cli.parsing import modifier_in
    from rushlight.marpg.checks import DICE, attempt

    cup = cup_for(faces, seed)
    modifiers = tuple(map(modifier_in, mod or ()))

    def thrown(who: str) -> int:
        return sum(cup.throw(Throw(who, DICE, "check")))

    with _acting(campaign, cup, secret=secret) as act:
        if act:
            from rushlight.campaign.marpg.checks import roll_check

            if fumble and not marpg(act).campaign.switches.fumble:
                raise Refusal("Leave out --fumble: a campaign goes by its own switch.")
            made = roll_check(marpg(act), "A check", target, modifiers, against)
        else:
            opposed = None if against is None else (against, thrown("The opposition"))
            made = attempt(target, modifiers, thrown("The check"), opposed, fumble=fumble)
    Terminal(as_json).report(
        attempt_facts(made) | cup_facts(cup), *attempt_lines(made), *leftovers(cup)
    )


@app.command(rich_help_panel=PANEL)
def sneak(
    past: Annotated[
        str, typer.Argument(metavar="KIND", help="The watcher, from the bestiary.")
    ] = "soldier",
    behind: Annotated[
        str, typer.Option(metavar="WHAT", help="What hides them: cover, dark, smoke or nothing.")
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
    door: Annotated[
        bool, typer.Option("--door", help="A guard watches the one way that they all come by.")
    ] = False,
    campaign: Journal = None,
    secret: Secret = False,
    as_json: Json = False,
) -> None:
    """Rule on Old School sneaking, which needs no dice."""
    from rushlight.oldschool import BESTIARY
    from rushlight.oldschool.stealth import Concealment, Hiding, undetected

    hiding = Hiding(
        cast(Concealment, pick(behind, get_args(Concealment), "hiding place")), not noisy, downwind
    )
    watchers = {kind: foe.senses for kind, foe in BESTIARY.items()}
    with _acting(campaign, SeededCup(), secret=secret) as act:
        if act:
            from rushlight.campaign.oldschool import contests

            contests.sneak(old_school(act), past, hiding, sneaks, searching, at_door=door)
            own = (*act.campaign.foes, *act.campaign.characters)
            watchers |= {watcher.name: watcher.senses for watcher in own}
    senses = {plain(name): each for name, each in watchers.items()}[
        plain(pick(past, watchers, "kind"))
    ]
    number, signs = undetected(hiding, senses, sneaks, searching, at_door=door)
    verdict = f"Detected: {listed(signs)}." if signs else f"{number} of {sneaks} stay undetected."
    Terminal(as_json).report({"undetected": number, "giveaways": signs}, verdict)
