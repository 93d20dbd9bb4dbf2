"""One printable page: the map and its key."""

from collections import Counter

from rushlight.dungeon.appraisal import Appraisal
from rushlight.dungeon.model import Dungeon, Passage, Room, Trap
from rushlight.dungeon.reading import combatants_of
from rushlight.dungeon.ways import Route
from rushlight.games import GAMES
from rushlight.narration.words import fraction_words, listed
from rushlight.render.maps.picture import picture
from rushlight.render.maps.view import View, name_of, view_of
from rushlight.render.pages import page
from rushlight.sides import kind_of


def dungeon_page(
    dungeon: Dungeon, *, players: bool = False, appraisal: Appraisal | None = None
) -> str:
    view = view_of(dungeon, players=players)
    return page(
        "dungeon.html",
        dungeon=view.dungeon,
        view=view,
        key=_Key(view),
        game=GAMES[dungeon.game].TITLE,
        players=players,
        appraisal=None if players else appraisal,
        svg=picture(view, legend=True, heading=False),
        name_of=name_of,
        listed=listed,
        fraction_words=fraction_words,
    )


class _Key:
    """The wording that is too much for a template."""

    def __init__(self, view: View) -> None:
        self._view, self._dungeon = view, view.dungeon

    def residents(self, room: Room) -> list[str]:
        lines = []
        for resident in room.residents:
            foes = combatants_of(self._dungeon, resident)
            faction = f" ({resident.faction})" if resident.faction else ""
            kinds = Counter((kind_of(foe.name), _numbers(foe)) for foe in foes)
            lines += [f"{n} × {kind}{faction}: {numbers}" for (kind, numbers), n in kinds.items()]
        return lines

    def trap(self, trap: Trap) -> str:
        harm = f"{trap.damage} damage"
        if self._dungeon.game == "marpg":
            harm = f"target {trap.target}, {trap.dp} DP"
        return f"{trap.name} ({harm}). {trap.text}".strip()

    def exits(self, place: str) -> list[tuple[str, str]]:
        """Where each passage leads, and what there is to say of it."""
        return [
            (self._view.label(passage.beyond(place)), self._notes(passage, place))
            for passage in self._dungeon.passages
            if place in (passage.from_, passage.to)
        ]

    def between_junctions(self) -> list[tuple[str, str]]:
        """Passages that no room's entry tells of."""
        return [
            (f"{self._view.label(p.from_)} to {self._view.label(p.to)}", notes)
            for p in self._dungeon.passages
            if not {p.from_, p.to} & self._view.numbers.keys()
            and (notes := self._notes(p, p.from_))
        ]

    def _notes(self, passage: Passage, place: str) -> str:
        notes = ["Hidden."] * passage.hidden + ["Dangerous."] * passage.dangerous
        if passage.one_way:
            notes.append("One way, from here." if place == passage.from_ else "One way, to here.")
        notes += [passage.text] if passage.text else []
        notes += [self.trap(passage.danger)] if passage.danger else []
        notes += [f"Safe with {listed(passage.needs, 'or')}."] if passage.needs else []
        return " ".join(notes)

    def route(self, route: Route) -> str:
        steps = ["Outside"]
        for n, place in zip(route.passages, route.rooms[1:], strict=True):
            passage = self._dungeon.passages[n]
            if passage.tricky:
                notes = ["hidden"] * passage.hidden + ["dangerous"] * passage.dangerous
                steps.append(f"({listed(notes)})")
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


def _numbers(foe: object) -> str:
    return str(foe)
