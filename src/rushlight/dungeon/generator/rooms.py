"""Names and describes rooms, and puts treasure, traps, secrets and things to use in them."""

import re
from collections.abc import Collection, Iterator, Mapping
from itertools import chain, cycle, islice
from typing import get_args

from rushlight.core.frozen import replace
from rushlight.dungeon.generator.story import Story
from rushlight.dungeon.generator.tables import TABLES, Beast, Chamber, Place
from rushlight.dungeon.generator.teller import Teller, capital
from rushlight.dungeon.matchmaking import Grade, Matchmaker, Slot
from rushlight.dungeon.model import Dungeon, Room, Treasure

# Gold for each character, at the least and the most. A first point takes 11.
_PRIZE = (10, 15)
_HOARDS: dict[Grade | None, tuple[float, float]] = {
    "deadly": (4, 7),
    "risky": (1.5, 3),
    "easy": (0.25, 0.75),
    None: (0.25, 1),
}


def is_nameless(title: str) -> bool:
    """An id such as `kitchen` is a name already, and `r12` or `Room 12` is not."""
    return bool(re.fullmatch(r"(?i)(room|\w)?[ _-]?\d+|\w", title))


def described(
    dungeon: Dungeon, place: Place, prize: str, teller: Teller, among: Collection[str]
) -> dict[str, Room]:
    """The place's own rooms are dealt first, each to a room of a size that suits it."""
    rooms, rng = dict(dungeon.by_id), teller.rng
    blank = [r for r in dungeon.rooms if is_nameless(r.title) and not r.description]
    blank = [r for r in blank if r.shape != "junction" and r.id in among]
    taken = [room.name for room in dungeon.rooms]
    cards = (
        card for card in _chambers(place, teller) if card.name not in taken or len(taken) > 300
    )
    others = sorted((r for r in blank if r.id != prize), key=lambda r: r.w * r.h + 8 * rng.random())
    dealt = sorted(
        (next(cards) for _ in others),
        key=lambda card: ("big" in card.tags) - ("small" in card.tags) + rng.random() / 2,
    )
    heart = [(room, place.heart) for room in blank if room.id == prize]
    for room, (name, text, tags, answer) in (*heart, *zip(others, dealt, strict=True)):
        lit = room.light == "dark" and "lit" in tags
        smoky = room.light == "dark" and "smoke" in tags
        rooms[room.id] = replace(
            room,
            name=room.name or name,
            description=f"{name}. {text}" if room.name else text,
            secret=f"{room.secret} {answer}".strip(),
            light="lit" if lit else "smoke" if smoky else room.light,
            cover=room.cover or "cover" in tags,
            noisy=room.noisy or "noisy" in tags,
            draught=room.draught or "draught" in tags,
        )
    return rooms


def _chambers(place: Place, teller: Teller) -> Iterator[Chamber]:
    for again in chain([""], cycle(TABLES.again)):
        for table in (place.rooms, TABLES.rooms):
            for card in islice(teller.deck(table), len(table)):
                yield card._replace(name=f"{again} {card.name.lower()}") if again else card


def finds(teller: Teller, matchmaker: Matchmaker) -> Iterator[Treasure]:
    """Gear that is worth having, a kind at a time. It has no price, so that it is kept."""
    slots = [slot for slot in get_args(Slot) if matchmaker.gear(slot)]
    decks = {slot: teller.deck([f for f in TABLES.gear if f.slot == slot]) for slot in slots}
    for slot in cycle(teller.rng.sample(slots, len(slots))):
        find = next(decks[slot])
        yield Treasure(find.name, text=find.text, kind=matchmaker.gear(slot))


class Furnisher:
    def __init__(self, story: Story, grades: Mapping[str, Grade], matchmaker: Matchmaker) -> None:
        rng, deck = story.teller.rng, story.teller.deck
        self._story, self._grades, self._heads, self._rng = story, grades, matchmaker.heads, rng
        own = matchmaker.own_treasure()
        self._own_treasure = iter(rng.sample(own, len(own)))
        place, land = story.place, story.land
        # The place's own come first, unless the dungeon has them already.
        self._features = chain(story.unused(place.features), deck(TABLES.features))
        self.traps = chain(story.unused(place.traps), deck(TABLES.traps))
        local = rng.sample(place.valuables, len(place.valuables))
        self._valuables = chain(local, deck(TABLES.lines["valuable"]))
        self._touches = islice(deck(place.touches), len(place.touches))
        self.finds = finds(story.teller, matchmaker)
        self._holdings = {each.who.name: each for each in (*land.peoples, *land.beasts)}
        self._signs = {
            name: iter([h.who.sign] if isinstance(h.who, Beast) else h.who.signs)
            for name, h in self._holdings.items()
        }

    def furnished(self, room: Room, written: Room) -> Room:
        """A room that the GM has furnished gets no more, unless it is given guards or the prize."""
        if room.shape == "junction":
            return room
        rng, grade = self._rng, self._grades.get(room.id)
        if not written.description:
            room = self._lived_in(room)
        room = replace(room, treasure=room.treasure or self._hoard(room, grade))
        if grade in ("risky", "deadly") and not written.treasure:
            gear = next(self._own_treasure, None) or next(self.finds)
            room = replace(room, treasure=(*room.treasure, gear))
        if room.id == self._story.land.prize and self._story.tells_the_problem:
            prize = self._story.prize
            found = Treasure(capital(prize.name), self.gold(_PRIZE), text=prize.text)
            room = replace(room, treasure=(found, *room.treasure))
        if written.secret or written.residents or written.traps or written.features:
            return room
        if rng.random() < {"deadly": 1, "risky": 0.7, "easy": 0.2, None: 0.12}[grade]:
            room = replace(room, features=(next(self._features),))
        if not room.residents and rng.random() < (0.45 if room.treasure else 0.12):
            room = replace(room, traps=(next(self.traps),))
        return replace(room, secret=f"{room.secret} {self._story.secret(room)}".strip())

    def _lived_in(self, room: Room) -> Room:
        holding, teller = self._holdings.get(room.faction or ""), self._story.teller
        sign = next(self._signs[holding.who.name], "") if holding else ""
        if not sign and (not room.description or room.name not in self._story.own_rooms):
            sign = next(self._touches, "")
        if not sign and not room.description:
            sign = teller.line("touch")
        keeps_a_light = (
            holding
            and room.id in self._grades
            and not isinstance(holding.who, Beast)
            and "dark" not in holding.who.body.get("senses", ())
        )
        return replace(
            room,
            description=f"{room.description} {sign}".strip(),
            light="lit" if keeps_a_light and room.light == "dark" else room.light,
            cover=room.cover or (not room.description and self._rng.random() < 0.5),
        )

    def gold(self, each: tuple[float, float]) -> str:
        least, most = (max(round(self._heads * bound), 1) for bound in each)
        return f"{self._rng.randint(least, most)}g"

    def _hoard(self, room: Room, grade: Grade | None) -> tuple[Treasure, ...]:
        rng, teller = self._rng, self._story.teller
        if not grade and room.id in self._story.land.secret_rooms:
            # Finding a secret room has to pay.
            return (Treasure(value=self.gold(_HOARDS["risky"]), text=teller.line("in_sight")),)
        if grade in (None, "easy") and rng.random() > (0.6 if grade else 0.3):
            return ()
        hidden = rng.random() < (0.25 if grade else 0.85)
        value = self.gold(_HOARDS[grade]) if grade or hidden else f"{rng.randint(8, 40)}s"
        name = next(self._valuables) if rng.random() < 0.5 else None
        table = ("cache" if hidden else "in_sight") + ("_item" if name else "")
        return (Treasure(name, value, hidden, teller.line(table)),)
