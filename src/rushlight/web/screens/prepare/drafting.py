"""The slow work on a dungeon's text. These run in the worker, so they take and give plain data."""

import hashlib
import re
from collections.abc import Mapping
from dataclasses import dataclass

from markupsafe import Markup

from rushlight.campaign.drafts import document_of
from rushlight.core.errors import Refusal
from rushlight.core.frozen import replace
from rushlight.core.sides import Fight, GameName
from rushlight.delve.choosing import drafted
from rushlight.dungeon import checks, generator, mending
from rushlight.dungeon.appraisal import appraise, require_same_game
from rushlight.dungeon.importers import import_map
from rushlight.dungeon.model import Dungeon
from rushlight.dungeon.reading import dungeon_in
from rushlight.dungeon.repair import repairs
from rushlight.dungeon.writing import dungeon_toml, rewritten, standing_alone, with_passages
from rushlight.files.rulebooks import Rulebook
from rushlight.narration.words import Grid, Line
from rushlight.render import dungeons, maps

_TEMPLATE = """\
# A line that starts with # is a comment. It is kept, and the players never see it.
game = "{game}"

[[rooms]]
id = "1"
name = "Entrance"
x = 2
y = 2
w = 4

[[passages]]
from = "outside"
to = "1"
"""


@dataclass(frozen=True)
class Rework:
    how: str
    which: str  # a room's id, or a finding's key
    seed: int


@dataclass(frozen=True)
class Survey:
    summary: str
    report: checks.Report
    routes: dict[str, list[str]]
    svg: Markup


def template(game: GameName) -> str:
    return _TEMPLATE.format(game=game)


def generated(
    rooms: int,
    seed: int,
    levels: int | None,
    party: Fight | None,
    rulebook: Rulebook,
    setting: generator.Setting,
) -> tuple[str, str]:
    """A name and a text."""
    dungeon = generator.generate(
        rooms, seed=seed, levels=levels, party=party, rulebook=rulebook, setting=setting
    )
    return dungeon.name, f"# {rooms} rooms from seed {seed}.\n{dungeon_toml(dungeon)}"


def uploaded(filename: str, text: str, game: GameName) -> tuple[str, str]:
    """A map is imported. Any other text is kept as it is, to be mended in the editor."""
    if filename.lower().endswith(".json") or re.match(r"\s*\{", text):
        dungeon = import_map(text, filename)
        if not any(room.residents for room in dungeon.rooms):
            dungeon = replace(dungeon, game=game)
        return dungeon.name, dungeon_toml(dungeon)
    return filename.removesuffix(".toml") or filename, text


def survey(text: str, name: str, rulebook: Rulebook, players: bool) -> Survey:
    report = checks.check(dungeon := drafted(text, name, rulebook))
    routes = {
        dungeon.title_of(room): [dungeons.route_words(dungeon, route) for route in found]
        for room, found in report.routes.items()
    }
    svg = Markup(maps.dungeon_svg(dungeon, players=players))  # which escapes the file's text
    return Survey(dungeons.summary_line(dungeon).text, report, routes, svg)


def appraised(text: str, name: str, rulebook: Rulebook, party: Fight) -> list[Line | Grid]:
    require_same_game(dungeon := drafted(text, name, rulebook), party)
    return dungeons.appraisal_words(dungeon, appraise(dungeon, party))


def fixed(text: str, name: str, rulebook: Rulebook) -> tuple[str, list[str]]:
    dungeon = dungeon_in(document := document_of(text, name, rulebook))
    added = repairs(dungeon)
    return with_passages(document, added), [
        line.text for line in dungeons.repair_words(dungeon, added)
    ]


def stocked(text: str, name: str, rulebook: Rulebook, seed: int, party: Fight | None) -> str:
    dungeon = dungeon_in(document := document_of(text, name, rulebook))
    return rewritten(document, generator.stock(dungeon, seed=seed, party=party, rulebook=rulebook))


def key_of(finding: checks.Finding) -> str:
    return hashlib.sha256(repr(finding).encode()).hexdigest()[:12]


def reworked(text: str, name: str, rulebook: Rulebook, job: Rework, party: Fight | None) -> str:
    dungeon = drafted(text, name, rulebook)
    match job.how:
        case "stock":
            new = generator.stock(dungeon, seed=job.seed, party=party, rulebook=rulebook)
        case "reroll" if job.which in dungeon.by_id:
            new = generator.reroll(
                dungeon, job.which, seed=job.seed, party=party, rulebook=rulebook
            )
        case _:
            meant = [each for each in checks.check(dungeon).findings if key_of(each) == job.which]
            new = mending.mended(dungeon, meant[0], seed=job.seed) if meant else dungeon
    return rewritten(document_of(text, name, rulebook), new, dungeon)


def printed(
    dungeon: Dungeon, players: bool, party: Fight | None, pictures: Mapping[int, str]
) -> str:
    appraisal = appraise(dungeon, party) if party and party.game == dungeon.game else None
    return maps.dungeon_page(dungeon, players=players, appraisal=appraisal, pictures=pictures)


def downloaded(text: str, name: str, rulebook: Rulebook) -> str:
    """A draft that cannot be read yet is given as it is."""
    try:
        return standing_alone(text, drafted(text, name, rulebook))
    except Refusal:
        return text
