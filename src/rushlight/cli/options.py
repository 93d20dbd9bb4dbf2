"""Options that several commands share, and what they turn into."""

import os.path
from pathlib import Path
from typing import Annotated, Protocol

import typer

from rushlight.core.errors import Refusal, suggest
from rushlight.core.sides import Fight
from rushlight.dice.cups import Cup, RealCup, SeededCup, faces_in
from rushlight.files.document import Document
from rushlight.files.examples import bundled
from rushlight.files.fights import fight_in
from rushlight.files.settings import setting, with_settings

Json = Annotated[bool, typer.Option("--json", help="Print one JSON document and nothing else.")]
Seed = Annotated[int | None, typer.Option(metavar="N", help="Roll the same dice every time.")]
SampleSeed = Annotated[
    int, typer.Option(metavar="N", help="Draw another sample, where the odds are simulated.")
]
FacesOption = Annotated[
    str | None,
    typer.Option("--faces", metavar="3,4", help="Faces from real dice, first roll first."),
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


def path_for(file: str) -> str:
    """The file, or where there is none, the bundled example that has this bare name."""
    if os.path.lexists(file) or not file.replace("-", "").isalnum():
        return file
    if file not in (known := bundled()):
        raise Refusal(f"{file}: There is no such file or example. {suggest(file, known)}")
    return str(known[file])


def written_in(file: str) -> Document:
    return Document.read(path_for(file), file)


def document_for(file: str) -> Document:
    """A fight or a party. A character file is read as the party that is in it."""
    if (document := written_in(file)).get("characters") is None:
        return document
    from rushlight.campaign.character_files import as_party

    return as_party(document)


def fight_for(file: str, split: str | None, settings: list[str] | None) -> Fight:
    from rushlight.solver.solve import with_split

    return with_split(fight_in(document_for(file), dict(map(setting, settings or ()))), split)


def set_up(file: str, settings: list[str] | None) -> Document:
    return with_settings(document_for(file), dict(map(setting, settings or ())))


class Commands(Protocol):
    """A module of commands."""

    app: typer.Typer
