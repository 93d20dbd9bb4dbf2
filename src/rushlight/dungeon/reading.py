"""Reads a dungeon file, and sees that every name in it points somewhere."""

import json
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from os import PathLike
from pathlib import Path
from typing import TypeVar

from rushlight.core import limits
from rushlight.core.errors import Refusal, pick, plain
from rushlight.core.frozen import replace
from rushlight.core.games import GAMES
from rushlight.core.money import Coins
from rushlight.core.sides import DEFAULT_GAME, Combatant, Fight
from rushlight.dice.notation import parse
from rushlight.dungeon.game_rules import DungeonRules
from rushlight.dungeon.model import (
    OUTSIDE,
    Dungeon,
    Faction,
    Feature,
    Figure,
    Goal,
    Passage,
    Ploy,
    Relation,
    Resident,
    Room,
    Stage,
    Trap,
    Treasure,
    Wanderers,
)
from rushlight.dungeon.samples import with_a_sample
from rushlight.files.document import Document, read_text, toml_in
from rushlight.files.fields import Misplaced, Toml, at, clean_name, each_of
from rushlight.files.kinds import require_kind
from rushlight.files.records import record_of
from rushlight.files.rulebooks import Rulebook, beneath, rulebook_of, without_rulebook

T = TypeVar("T")
Harmful = TypeVar("Harmful", Trap, Feature)

_MOST = {"rooms": limits.ROOMS, "passages": limits.PASSAGES, "stages": limits.STAGES}


def load_dungeon(path: str | PathLike[str]) -> Dungeon:
    return dungeon_in(dungeon_file(path))


def dungeon_file(path: str | PathLike[str]) -> Document:
    return replace(dungeon_document(read_text(path), str(path)), folder=Path(path).parent)


def dungeon_document(text: str, source: str) -> Document:
    if re.match(r"\s*(\[\s*)?\{", text):
        raise Refusal(f"{source}: This is JSON, and a dungeon file is TOML. Try `dungeon import`.")
    try:
        return Document.parse(text, source)
    except Refusal as fault:
        raise Refusal(_with_the_broken_lines_sample(str(fault), text)) from None


def _with_the_broken_lines_sample(message: str, text: str) -> str:
    """That of the last key at or above the line where the TOML goes wrong."""
    try:
        toml_in(text)
    except ValueError as error:
        line = re.search(r"at line (\d+)", str(error))
        text = "\n".join(text.split("\n")[: int(line[1])]) if line else text
    keys = re.findall(r"(?m)^[ \t]*\[*(\w+)[ \t]*[]=:]", text)
    marpg = re.search(r"(?im)^[ \t]*game[ \t]*=[ \t]*.marpg", text)
    return with_a_sample(message, keys[-1:], "marpg" if marpg else DEFAULT_GAME)


@contextmanager
def _with_samples(document: Document) -> Iterator[None]:
    try:
        yield
    except Misplaced as fault:
        game = next((g for g in GAMES if g == plain(str(document.get("game")))), DEFAULT_GAME)
        raise Misplaced(with_a_sample(str(fault), fault.place, game), *fault.place) from None


def dungeon_in(document: Document) -> Dungeon:
    require_kind(document, "dungeon")
    with document.blamed(), _with_samples(document):
        for key, most in _MOST.items():
            if isinstance(listed := document.get(key), list) and len(listed) > most:
                raise Misplaced(f"That is too many. A dungeon can have {most:,}.", key)
        named = {} if document.get("name") is not None else {"name": Path(document.source).stem}
        dungeon = record_of(Dungeon, named | without_rulebook(document.data))
        whole, under = rulebook_of(document), beneath(document, dungeon.game)
        rules = {key: value for key, value in whole.rules.items() if under.rules.get(key) != value}
        tables = ({"rules": rules} if rules else {}) | whole.library.tables(under.library)
        return linked(borrowing(replace(dungeon, tables=_stored(tables)), under))


def borrowing(dungeon: Dungeon, under: Rulebook) -> Dungeon:
    """The dungeon with what it needs of a rulebook, so that it can do without the rest."""
    things = (*dungeon.goal.reward, *(each for room in dungeon.rooms for each in room.treasure))
    homes: tuple[Room | Stage, ...] = (*dungeon.rooms, *dungeon.stages)
    named = [
        dungeon.tables,
        [resident.entry for home in homes for resident in home.residents],
        [each.kind or each.name for each in things],
    ]
    rules = {"rules": under.rules} if under.rules else {}
    return replace(dungeon, borrowed=_stored(rules | under.library.needed_by(named)))


def _stored(tables: Toml) -> Toml:
    """As they will come back from a campaign's file, with lists for tuples."""
    plain_data: Toml = json.loads(json.dumps(tables))
    return plain_data


def combatants_of(dungeon: Dungeon, resident: Resident) -> tuple[Combatant, ...]:
    schema, rulebook = GAMES[dungeon.game].schema, dungeon.rulebook
    return schema.read_fight(
        {"foes": resident.entry}, rulebook.library, rulebook.switches
    ).combatants


def _field(key: str, value: T, link: Callable[[T], T]) -> T:
    """A field's value, followed if it names something and read if it holds dice or money."""
    if not value:
        return value
    with at(key):
        return link(value)


def _unique(key: str, field: str, names: Iterable[str]) -> None:
    seen = set()
    for n, name in enumerate(names):
        with at(key, n, field):
            if field == "id" and plain(name) == OUTSIDE:
                raise Refusal(f"The id {name!r} means the world outside. Choose another.")
            if (spelling := clean_name(name).casefold()) in seen:
                raise Refusal(f"The {field} {name!r} is taken. Give each its own.")
        seen.add(spelling)


def linked(dungeon: Dungeon) -> Dungeon:
    """The dungeon with every name spelt as where it is defined."""
    if not dungeon.rooms:
        raise Misplaced("There are no rooms. Add a [[rooms]] table, with an id, for each.")
    _unique("rooms", "id", (room.id for room in dungeon.rooms))
    _unique("factions", "name", (faction.name for faction in dungeon.factions))
    _unique("figures", "name", (figure.name for figure in dungeon.figures))
    links = _Links(dungeon)
    with at("goal"):
        goal = links.goal(dungeon.goal)
    stages = each_of("stages", dungeon.stages, links.stage)
    return replace(
        dungeon,
        goal=goal,
        stages=tuple(sorted(stages, key=lambda stage: stage.days)),
        factions=each_of("factions", dungeon.factions, links.faction),
        figures=each_of("figures", dungeon.figures, links.figure),
        rooms=each_of("rooms", dungeon.rooms, links.room),
        passages=each_of("passages", dungeon.passages, links.passage),
        encounters=each_of("encounters", dungeon.encounters, links.wanderers),
    )


def _with_sound_dice(harmful: Harmful) -> Harmful:
    if harmful.damage:
        with at("damage"):
            parse(harmful.damage)
    return harmful


def _money(text: str) -> str:
    return str(Coins.parse(text))


class _Links:
    def __init__(self, dungeon: Dungeon) -> None:
        self._dungeon = dungeon
        self._factions = [faction.name for faction in dungeon.factions]
        self._people = [*self._factions, *(figure.name for figure in dungeon.figures)]
        self._counted: dict[str, int] = {}

    @property
    def _rules(self) -> DungeonRules[Fight]:
        return GAMES[self._dungeon.game].dungeon_rules

    def _room(self, name: str) -> str:
        return name if name in self._dungeon.by_id else pick(name, self._dungeon.by_id, "room")

    def _rooms(self, names: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(map(self._room, names))

    def _faction(self, name: str | None) -> str | None:
        with at("faction"):
            return name and pick(name, self._factions, "faction")

    def _relations(self, relations: Mapping[str, Relation]) -> dict[str, Relation]:
        with at("relations"):
            return {
                pick(name, self._people, "faction or figure"): how
                for name, how in relations.items()
            }

    def faction(self, faction: Faction) -> Faction:
        return replace(
            faction,
            knows=_field("knows", faction.knows, self._rooms),
            relations=self._relations(faction.relations),
            toll=_field("toll", faction.toll, _money),
        )

    def figure(self, figure: Figure) -> Figure:
        return replace(
            figure,
            faction=self._faction(figure.faction),
            room=figure.room and _field("room", figure.room, self._room),
            relations=self._relations(figure.relations),
        )

    def goal(self, goal: Goal) -> Goal:
        with at("between"):
            between = tuple(pick(name, self._factions, "faction") for name in goal.between)
        return replace(
            goal,
            room=goal.room and _field("room", goal.room, self._room),
            between=between,
            reward=each_of("reward", goal.reward, self._treasure),
        )

    def stage(self, stage: Stage) -> Stage:
        if not stage.room and stage != Stage(stage.days, stage.text):
            raise Misplaced("Say which room that happens in.", "room")
        if stage.danger:
            with at("danger"):
                _with_sound_dice(stage.danger)
        return replace(
            stage,
            room=stage.room and _field("room", stage.room, self._room),
            residents=each_of("residents", stage.residents, self._resident),
            traps=each_of("traps", stage.traps, _with_sound_dice),
        )

    def _ploy(self, ploy: Ploy) -> Ploy:
        return replace(ploy, source=ploy.source and _field("source", ploy.source, self._room))

    def wanderers(self, wanderers: Wanderers) -> Wanderers:
        return replace(wanderers, faction=self._faction(wanderers.faction))

    def room(self, room: Room) -> Room:
        if (room.x is None) != (room.y is None):
            raise Misplaced(
                "A position needs both x and y. Add the other.", "y" if room.y is None else "x"
            )
        room = replace(
            room,
            traps=each_of("traps", room.traps, _with_sound_dice),
            treasure=each_of("treasure", room.treasure, self._treasure),
            features=each_of("features", room.features, _with_sound_dice),
            ploys=each_of("ploys", room.ploys, self._ploy),
            faction=self._faction(room.faction),
            residents=each_of("residents", room.residents, self._resident),
        )
        if (room.hold or room.range != "melee") and not self._rules.HAS_GROUND:
            raise Misplaced("This game has no holds or ranges.", "hold" if room.hold else "range")
        if sum(map(self._heads, room.residents)) > limits.SIDE:
            raise Misplaced(f"That is too many. A room can hold {limits.SIDE}.", "residents")
        return room

    def _treasure(self, treasure: Treasure) -> Treasure:
        if treasure.kind:
            with at("kind"):
                GAMES[self._dungeon.game].schema.require_item(
                    treasure.kind, self._dungeon.rulebook.library
                )
        name = treasure.name or treasure.kind or None
        return replace(treasure, name=name, value=_field("value", treasure.value, _money))

    def _heads(self, resident: Resident) -> int:
        """Many rooms have the same entry, and it is read once."""
        if (entry := repr(resident.entry)) not in self._counted:
            self._counted[entry] = len(combatants_of(self._dungeon, resident))
        return self._counted[entry]

    def _resident(self, resident: Resident) -> Resident:
        try:
            self._heads(resident)
        except Misplaced as fault:
            # The entry was read as a fight's first foe, which is not its place here.
            raise Misplaced(str(fault), *fault.place[2:]) from None
        return replace(resident, faction=self._faction(resident.faction))

    def passage(self, passage: Passage) -> Passage:
        ends = []
        for key, name in (("from", passage.from_), ("to", passage.to)):
            with at(key):
                ends.append(OUTSIDE if plain(name) == OUTSIDE else self._room(name))
        if ends[0] == ends[1]:
            raise Misplaced("A passage joins two different places. Change one end.", "to")
        dangerous = passage.dangerous or passage.trapped or passage.danger is not None
        if passage.danger:
            with at("danger"):
                _with_sound_dice(passage.danger)
        return replace(
            passage,
            from_=ends[0],
            to=ends[1],
            dangerous=dangerous,
            locked=passage.locked or bool(passage.key),
        )
