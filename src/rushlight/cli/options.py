"""Options that several commands share, and what they turn into."""

from pathlib import Path
from typing import Annotated, Protocol

import typer

from rushlight.dice.cups import Cup, RealCup, SeededCup
from rushlight.dice.typed import faces_in

Json = Annotated[bool, typer.Option("--json", help="Print one JSON document and nothing else.")]
Seed = Annotated[int | None, typer.Option(metavar="N", help="Roll the same dice every time.")]
SampleSeed = Annotated[
    int, typer.Option(metavar="N", help="Draw another sample, where the odds are simulated.")
]
FacesOption = Annotated[
    str | None,
    typer.Option("--faces", metavar="3,4", help="Real dice, first roll first. A total is t7."),
]
Secret = Annotated[bool, typer.Option("--secret", help="For the GM only.")]
Modifiers = Annotated[
    list[str] | None, typer.Option("--mod", metavar="NAME=N", help="A modifier, such as rain=-2.")
]
Force = Annotated[bool, typer.Option("--force", help="Replace a file that exists.")]
FightFile = Annotated[
    str, typer.Argument(metavar="FILE", help="A fight file, or the name of a bundled example.")
]
SplitOption = Annotated[
    str | None,
    typer.Option(
        "--split",
        metavar="SPLIT",
        help="How an Old School party shares damage: careful, even, order or best.",
    ),
]
RulebookFile = Annotated[
    Path | None, typer.Option("--rulebook", metavar="FILE", help="House rules, foes and items.")
]
Settings = Annotated[
    list[str] | None,
    typer.Option(
        "--set", metavar="KEY=VALUE", help="Override a switch (soak=pd) or a number (Thief.body=6)."
    ),
]

# Lets an argument begin with a minus sign.
SIGNED_ARGUMENTS = {"ignore_unknown_options": True}


def cup_for(faces: str | None, seed: int | None) -> Cup:
    return SeededCup(seed) if faces is None else RealCup(faces_in(faces))


def cup_facts(cup: Cup) -> dict[str, object]:
    if isinstance(cup, RealCup):
        return {"unused_faces": list(cup.left)}
    return {"seed": cup.seed} if isinstance(cup, SeededCup) else {}


class Commands(Protocol):
    """A module of commands."""

    app: typer.Typer
