"""What the residents want, know and hold against each other."""

from collections.abc import Iterator, Sequence
from itertools import islice
from random import Random
from typing import TypeVar

from rushlight.core.frozen import replace
from rushlight.dungeon.generator.tables import TABLES, Beast, People, Place
from rushlight.dungeon.generator.teller import Teller
from rushlight.dungeon.generator.territory import Holding, Territories
from rushlight.dungeon.generator.wants import with_wants_placed
from rushlight.dungeon.model import (
    AT_ODDS,
    OUTSIDE,
    Dungeon,
    Faction,
    Figure,
    Relation,
    Room,
    Wanderers,
)
from rushlight.narration.words import counted, listed, the

T = TypeVar("T")

_STRAYS = "Old Tenants"


class Story:
    def __init__(self, dungeon: Dungeon, place: Place, land: Territories, teller: Teller) -> None:
        self.place, self.land, self.teller, self._dungeon = place, land, teller, dungeon
        self._rng, self.prize = teller.rng, next(teller.deck(place.prizes))
        self.tells_the_problem = not dungeon.problem
        self.own_rooms = [card.name for card in (place.heart, *place.rooms)]
        self._quarrels = teller.deck(TABLES.quarrels)
        self._tokens: dict[str, str] = {}  # what is quarrelled over, and the faction that has it
        self.quarrel = ""  # the chief one, once it is told
        self._told: list[str] = []
        towns = [site for site in TABLES.sites if site not in dungeon.name]
        teller.names |= {
            "prize": self.prize.name if self.tells_the_problem else "what lies deepest",
            "heart": self.where(land.prize),
            "town": teller.names.get("town") or self._rng.choice(towns),
        }

    def unused(self, things: Sequence[T]) -> list[T]:
        there = [each for room in self._dungeon.rooms for each in (*room.features, *room.traps)]
        return [each for each in things if each not in there]

    def where(self, room_id: str) -> str:
        return self._dungeon.phrase_for(room_id)

    def sides(self, us: Holding, them: Holding | None = None) -> dict[str, str]:
        """The names for a line about a people and its enemy."""
        first, second = self.land.peoples[:2]
        them = them or (second if us is first else first)
        names = {}
        for key, side in (("us", us), ("them", them)):
            names[key] = the(side.who.name)
            names[f"{key}_chief"] = side.leader or f"the chief of {names[key]}"
            names[f"{key}_lair"] = self.where(side.rooms[0]) if side.rooms else "their camp"
        return names

    def secret(self, room: Room) -> str:
        """Something true of this room for the GM to know. Many rooms have none."""
        rng, peoples = self._rng, self.land.peoples
        if len(peoples) < 2:  # the lines are all about a quarrel
            return ""
        us = next((each for each in peoples if each.who.name == room.faction), None)
        beast = next((each for each in self.land.beasts if room.id in each.rooms[:1]), None)
        if beast:
            table, names = "den", {"beast": the(beast.who.name)}
        elif us and room.residents:
            table, names = "lair" if room.id in us.rooms[:1] else "guards", {}
        elif (us or not (room.faction or room.residents)) and rng.random() < 0.45:
            table, names = "held" if us else "empty", {}
        else:
            return ""
        self._told.append(table)
        if self._told.count(table) > len(TABLES.lines[table]):
            return ""
        return self.teller.line(table, **self.sides(us or rng.choice(peoples)), **names)

    def told(self, dungeon: Dungeon) -> Dungeon:
        dungeon = with_strays_housed(dungeon)
        first = self.land.peoples[0]
        factions = {faction.name: faction for faction in dungeon.factions}
        for holding in (*self.land.peoples, *self.land.beasts):
            if holding.is_new:
                factions[holding.who.name] = self._faction(holding, dungeon)
        quarrels = []
        for n, us in enumerate(self.land.peoples[1:]):
            them = self.land.peoples[n]
            if us.is_new or them.is_new or not _is_split(factions):
                quarrels.append(self._quarrel(factions, them, us))
        for us in self.land.peoples[2:3]:
            if us.is_new and self._rng.random() < 0.5:
                factions[us.who.name] = _seeing(factions[us.who.name], first.who.name, "ally")
        for beast in self.land.beasts:
            if (us := self._rng.choice(self.land.peoples)).is_new:
                factions[us.who.name] = _seeing(factions[us.who.name], beast.who.name, "fear")
        self.quarrel = " ".join(quarrels[:1])
        keeper = self.land.holder.get(self.land.prize)
        held = "{Keeper} hold {heart}, where {prize} lies." if keeper else "It lies in {heart}."
        problem = self.teller.say(f"{self.prize.problem} {held}", keeper=the(keeper or ""))
        omens = list(islice(self.teller.deck(self.place.omens), 0 if dungeon.encounters else 2))
        answers = [self.prize.answer] if self.tells_the_problem else []
        answers += (f"“{omen.text}” {omen.answer}" for omen in omens)
        sighted = (*self._encounters(dungeon), *(Wanderers(o.text, weight=2) for o in omens))
        after = replace(
            dungeon,
            problem=dungeon.problem or f"{problem} {self.quarrel}".strip(),
            secret=" ".join(filter(None, [dungeon.secret, *map(self.teller.say, answers)])),
            factions=tuple(with_a_handle(f, self.teller) for f in factions.values()),
            figures=(*dungeon.figures, *self._figures(dungeon)),
            encounters=dungeon.encounters or sighted,
        )
        return with_wants_placed(dungeon, after, self.teller, self._tokens)

    def _faction(self, holding: Holding, dungeon: Dungeon) -> Faction:
        who = holding.who
        if isinstance(who, Beast):
            return faction_of_beasts(who)
        # Nobody tells of their own hoard.
        facts = {
            room.id: f"what is hidden in {self.where(room.id)}"
            for room in dungeon.rooms
            if room.faction != who.name and any(each.hidden for each in room.treasure)
        }
        known = self._rng.sample(list(facts), min(len(facts), 1))
        ways = {
            p.to: f"the hidden way from {OUTSIDE if p.from_ == OUTSIDE else self.where(p.from_)} "
            f"to {self.where(p.to)}"
            for p in dungeon.passages
            if p.hidden and p.to not in (OUTSIDE, *known)
        }
        known += self._rng.sample(list(ways), min(len(ways), 2))
        knowledge = listed([(facts | ways)[room] for room in known])
        return Faction(
            who.name,
            motive=who.motive,
            wants=(the(self._rng.choice(who.wants)),),
            toll=_toll(self._rng),
            resources=who.resources,
            knowledge=f"They know {knowledge or 'the numbers and habits of their rivals'}.",
            knows=tuple(known),
            keeps_word=who.keeps_word,
        )

    def _quarrel(self, factions: dict[str, Faction], us: Holding, them: Holding) -> str:
        quarrel, names = next(self._quarrels), self.sides(us, them)
        text = self.teller.say(quarrel.text, **names)
        for side, other, want in zip((us, them), (them, us), quarrel.wants, strict=True):
            faction = factions[side.who.name]
            if side.is_new:
                self._tokens[the(want)] = other.who.name
                faction = replace(faction, wants=(*faction.wants, the(want)))
            if side.is_new and side is them and us is not self.land.peoples[0]:
                faction = replace(faction, motive=f"{faction.motive} {text}")
            how = "rival" if quarrel.how == "fear" and side is us else quarrel.how
            factions[faction.name] = _seeing(faction, other.who.name, how)
        # Where the GM has made friends of everyone, something else has to be feared.
        if not _is_split(factions):
            beast = next(b for b in TABLES.beasts if b.name not in factions)
            factions[beast.name] = _seeing(faction_of_beasts(beast), us.who.name, "feud")
        return text

    def _figures(self, dungeon: Dungeon) -> Iterator[Figure]:
        for n, holding in enumerate(self.land.peoples):
            if holding.is_new and holding.rooms:
                enemy = self.land.peoples[n - 1 if n else 1]
                names = self.sides(holding, enemy)
                grudge: dict[str, Relation] = {
                    enemy.leader if enemy.leader and enemy.rooms else enemy.who.name: "rival"
                }
                yield Figure(
                    holding.leader,
                    holding.who.name,
                    holding.rooms[0],
                    motive=self.teller.line("aim", **names),
                    resources=_means(dungeon, holding),
                    knowledge=f"Knows what {names['us']} know.",
                    relations=grudge,
                )

    def _encounters(self, dungeon: Dungeon) -> Iterator[Wanderers]:
        present = {
            each.faction or room.faction for room in dungeon.rooms for each in room.residents
        }
        for holding in (*self.land.peoples, *self.land.beasts):
            if (name := holding.who.name) not in present:
                continue
            if isinstance(holding.who, People):
                yield Wanderers(self.teller.line("patrol", **self.sides(holding)), name, 2, 2)
                yield Wanderers(self.teller.line("loner", **self.sides(holding)), name, 1, 2)
            else:
                yield Wanderers(self.teller.line("prowler", beast=the(name)), name)


def _means(dungeon: Dungeon, holding: Holding) -> str:
    hoard = [the(each.name) for each in dungeon.by_id[holding.rooms[0]].treasure if each.name]
    return f"Has {listed([counted(len(holding.rooms), 'room'), *hoard])}."


def is_told(dungeon: Dungeon) -> bool:
    """Whether it has all that `Story.told` would give it."""
    parts = (
        dungeon.problem,
        dungeon.hook.text,
        dungeon.pressure or dungeon.stages,
        dungeon.encounters,
    )
    return all(parts) and _is_split({faction.name: faction for faction in dungeon.factions})


def with_strays_housed(dungeon: Dungeon) -> Dungeon:
    """The GM's residents that have no faction become one."""
    name = next((f.name for f in dungeon.factions if f.name.title() == _STRAYS), _STRAYS)
    rooms = tuple(
        replace(room, faction=name)
        if not room.faction and any(not each.faction for each in room.residents)
        else room
        for room in dungeon.rooms
    )
    if rooms == dungeon.rooms or dungeon.faction(name):
        return replace(dungeon, rooms=rooms)
    strays = Faction(name, motive="They were here first, and mean to be here last.")
    return replace(dungeon, rooms=rooms, factions=(*dungeon.factions, strays))


def with_a_handle(faction: Faction, teller: Teller) -> Faction:
    """With a use if it is mindless, and otherwise with something to bargain for."""
    if faction.mindless:
        return replace(faction, use=faction.use or teller.line("use"))
    if faction.wants or faction.toll:
        return faction
    return replace(faction, wants=(the(teller.line("want")),), toll=_toll(teller.rng))


def faction_of_beasts(beast: Beast) -> Faction:
    return Faction(beast.name, mindless=True, motive=beast.motive, use=beast.use)


def _toll(rng: Random) -> str:
    return f"{rng.randint(1, 4)}g"


def _seeing(faction: Faction, other: str, how: Relation) -> Faction:
    """A view that it has already stays."""
    return replace(faction, relations={other: how, **faction.relations})


def _is_split(factions: dict[str, Faction]) -> bool:
    return any(how in AT_ODDS for f in factions.values() for how in f.relations.values())
