"""The page to print: the map and its key."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

from rushlight.core.games import GAMES
from rushlight.core.sides import kind_of
from rushlight.dungeon.appraisal import Appraisal
from rushlight.dungeon.goals import task_words
from rushlight.dungeon.model import (
    OUTSIDE,
    Dungeon,
    Feature,
    Passage,
    Ploy,
    Room,
    Stage,
    Trap,
    Treasure,
)
from rushlight.dungeon.reading import combatants_of
from rushlight.dungeon.ways import Route
from rushlight.narration.words import counted, fraction_words, listed, that_hold
from rushlight.render.fights import chance_words, method_words
from rushlight.render.maps.drawn import DOOR_NAMES, View, name_of, view_of
from rushlight.render.maps.paper import Paper
from rushlight.render.own_files import MARK
from rushlight.render.pages import page
from rushlight.solver.result import Odds

_MOST_ONWARD = 4  # rooms that are named beyond a junction


def dungeon_page(
    dungeon: Dungeon,
    *,
    players: bool = False,
    appraisal: Appraisal | None = None,
    level: int | None = None,
    pictures: Mapping[int, str] = {},
) -> str:
    view = view_of(dungeon, players=players, level=level)
    return page(
        "dungeon.html",
        mark=MARK,
        dungeon=view.dungeon,
        view=view,
        key=_Key(view),
        game=GAMES[dungeon.game].title,
        players=players,
        appraisal=None if players else appraisal,
        paper=Paper(view, pictures),
        name_of=name_of,
        fraction_words=fraction_words,
    )


class _Key:
    """The wording that is too much for a template."""

    def __init__(self, view: View) -> None:
        self._view, self._dungeon = view, view.dungeon
        self._rules = GAMES[view.dungeon.game].dungeon_rules
        self._passages: dict[str, list[Passage]] = defaultdict(list)
        for passage in view.dungeon.passages:
            for end in {passage.from_, passage.to}:
                self._passages[end].append(passage)

    def rooms(self) -> list[Room]:
        """In the order of their numbers. With none, those that have a name or a description."""
        rooms = [self._dungeon.by_id[room] for room in self._view.numbers] or [
            room for room in self._view.rooms if name_of(room) or room.description
        ]
        return [room for room in rooms if self._is_shown(room.id)]

    def _is_shown(self, place: str) -> bool:
        return place != OUTSIDE and self._dungeon.by_id[place].level in self._view.shown

    def labels(self, rooms: Sequence[str]) -> str:
        return listed([self._view.label(room) for room in rooms])

    def residents(self, room: Room) -> list[tuple[str, str]]:
        """Who they are, and their numbers."""
        numbers_of = self._rules.foe_words
        kinds = Counter(
            (kind_of(foe.name) + (f" ({each.faction})" if each.faction else ""), numbers_of(foe))
            for each in room.residents
            for foe in combatants_of(self._dungeon, each)
        )
        return [(f"{n} × {who}" if n > 1 else who, numbers) for (who, numbers), n in kinds.items()]

    def odds(self, odds: Odds) -> str:
        chance = chance_words(odds, odds.holds)
        return f"The party wins {chance} of fair fights ({method_words(odds)})."

    def treasure(self, treasure: Treasure) -> str:
        notes = [treasure.value if treasure.name else "", "hidden" if treasure.hidden else ""]
        notes.append(treasure.kind if treasure.kind != treasure.name else "")
        return _thing(treasure.name or treasure.value, notes, treasure.text)

    def feature(self, feature: Feature) -> str:
        damage = f"{feature.damage} damage" if feature.damage else ""
        needs = f"needs {listed(feature.needs, 'or')}" if feature.needs else ""
        return _thing(feature.name, [damage, needs], feature.text)

    def goal(self) -> str:
        goal = self._dungeon.goal
        terms = {
            f"For {goal.patron}.": goal.patron,
            f"Within {counted(goal.days or 0, 'day')}.": goal.days,
            f"Reward: {' '.join(map(self.treasure, goal.reward))}": goal.reward,
        }
        return " ".join([task_words(self._dungeon), *that_hold(terms)]) if goal else ""

    def stage(self, stage: Stage) -> str:
        arrivals = self.residents(Room("", residents=stage.residents))
        changes = [
            *(f"{who} ({numbers})" for who, numbers in arrivals),
            *(f"a trap, {self.trap(trap)}" for trap in stage.traps),
            *that_hold({"its open ways are locked": stage.bars}),
            *([f"its ways are dangerous, {self.trap(stage.danger)}"] if stage.danger else []),
        ]
        where = f" {self._view.label(stage.room)}: {'; '.join(changes)}" if stage.room else ""
        return f"After {counted(stage.days, 'day')}. {stage.text} {stage.sign}{where}"

    def ploy(self, ploy: Ploy) -> str:
        source = f"learnt in {self._view.label(ploy.source)}" if ploy.source else ""
        return _thing(ploy.name, [ploy.effect, source], ploy.text)

    def ground(self, room: Room) -> str:
        notes = {
            f"they fight at {room.range} range": room.range != "melee",
            f"only {room.hold} can get at them": room.hold,
        }
        return f"Unless surprised, {listed(held)}." if (held := that_hold(notes)) else ""

    def sneaking(self, room: Room) -> str:
        notes = {room.light: room.light != "dark", "cover": room.cover}
        return ", ".join(that_hold({**notes, "noisy": room.noisy, "draught": room.draught}))

    def trap(self, trap: Trap) -> str:
        return _thing(trap.name, [self._rules.trap_words(trap)], trap.text)

    def exits(self, place: str) -> list[tuple[str, str]]:
        """Where each passage leads, and what there is to say of it."""
        return [
            (self._destination(passage, place), self._notes(passage, place))
            for passage in self._passages[place]
            if self._is_shown(place) or self._is_shown(passage.beyond(place))
        ]

    def _destination(self, passage: Passage, place: str) -> str:
        """A junction is told by the nearest rooms that open ways lead on to."""
        first = passage.beyond(place)
        if not self._is_junction(first):
            return self._view.label(first)
        met, waiting = {place, first}, [first]
        rooms: list[str] = []
        for junction in waiting:
            for way in self._dungeon.exits[junction].values():
                if not way.hidden and (beyond := way.beyond(junction)) not in met:
                    met.add(beyond)
                    (waiting if self._is_junction(beyond) else rooms).append(beyond)
            if len(rooms) > _MOST_ONWARD:
                break
        view = self._view
        names = [str(view.numbers.get(room, view.label(room))) for room in rooms[:_MOST_ONWARD]]
        names = [*dict.fromkeys(names), *that_hold({"others": len(rooms) > _MOST_ONWARD})]
        return f"{view.label(first)}, on to {listed(names) or 'no other room'}"

    def _is_junction(self, place: str) -> bool:
        """One that has neither a number nor a name to be called by."""
        room = self._dungeon.by_id.get(place)
        if room is None or room.shape != "junction":
            return False
        return place not in self._view.numbers and not name_of(room)

    def between_junctions(self) -> list[tuple[str, str]]:
        """Passages that no room's entry tells of."""
        junctions = self._view.junctions
        return [
            (f"{self._view.label(p.from_)} to {self._view.label(p.to)}", notes)
            for p in self._dungeon.passages
            if p.from_ in junctions and p.to in junctions
            if (self._is_shown(p.from_) or self._is_shown(p.to))
            and (notes := self._notes(p, p.from_)) != "Open way."
        ]

    def _door(self, passage: Passage, place: str) -> str:
        door, climb = self._dungeon.door_of(passage), self._view.climb(passage, place)
        words = DOOR_NAMES[door]
        if climb:
            words = (
                f"stairs {climb}" if door in ("none", "stairs") else f"{words}, and stairs {climb}"
            )
        if passage.locked:
            words += f", locked (key: {passage.key})" if passage.key else ", locked"
        return words[0].upper() + words[1:]

    def _notes(self, passage: Passage, place: str) -> str:
        notes = [self._door(passage, place), *(trait.capitalize() for trait in passage.traits)]
        if passage.one_way:
            notes.append("One way, from here." if place == passage.from_ else "One way, to here.")
        notes += [passage.text] if passage.text else []
        notes += [self.trap(passage.danger)] if passage.danger else []
        notes += [f"Safe with {listed(passage.needs, 'or')}."] if passage.needs else []
        return " ".join(note if note.endswith((".", "!", "?")) else f"{note}." for note in notes)

    def route(self, route: Route) -> str:
        steps = ["Outside"]
        for n, place in zip(route.passages, route.rooms[1:], strict=True):
            passage = self._dungeon.passages[n]
            if passage.tricky:
                steps.append(f"({listed(passage.traits)})")
            if place in self._view.numbers:
                steps.append(str(self._view.numbers[place]))
        return " → ".join(steps)

    def table(self) -> tuple[int, list[str]]:
        """The die of the encounter table, and the rolls that give each row."""
        die, rolls = 0, []
        for row in self._dungeon.encounters:
            rolls.append(f"{die + 1}–{die + row.weight}" if row.weight > 1 else str(die + 1))
            die += row.weight
        return die, rolls


def _thing(name: str, notes: list[str], text: str) -> str:
    aside = f" ({', '.join(filter(None, notes))})" if any(notes) else ""
    return f"{name}{aside}. {text}" if text else name + aside
