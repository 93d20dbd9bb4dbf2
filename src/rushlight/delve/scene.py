"""The delve as it stands within one action: what is here, and the plain changes to it."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, TypeVar

from rushlight.campaign import adventures, events
from rushlight.campaign.act import Act
from rushlight.campaign.game_rules import rules_of
from rushlight.campaign.sites import Adventure, Delve, Denizen, Question, Regard, Site
from rushlight.campaign.state import Campaign, Sheet
from rushlight.core.errors import Refusal
from rushlight.core.frozen import Remembers, derived, replace
from rushlight.core.games import GAMES
from rushlight.core.sides import Combatant, named
from rushlight.delve import losses
from rushlight.dice.cups import RealCup
from rushlight.dungeon.model import (
    OUTSIDE,
    Faction,
    Feature,
    GoalKind,
    Passage,
    Ploy,
    Relation,
    Room,
    Trap,
    Treasure,
    mark_of,
)

T = TypeVar("T")
Answer = Callable[["Scene", Question, str], None]

# What each kind of question does with its answer.
ANSWERS: dict[str, Answer] = {}

_NO_DICE, _NO_REGARD, _STRAYS = RealCup(()), Regard(), Faction("", mindless=True)


def answers(kind: str) -> Callable[[Answer], Answer]:
    return lambda handler: ANSWERS.setdefault(kind, handler)


def also(known: Iterable[T], *more: T) -> tuple[T, ...]:
    """One of a site's lists of what the party knows or has done, with more in it."""
    return tuple(dict.fromkeys((*known, *more)))


class Scene:
    def __init__(self, act: Act) -> None:
        if act.campaign.delve is None:
            raise Refusal("No delve is under way. Begin one first.")
        self.act = act
        self.look_again()
        self.procedures = self.dungeon.procedures
        self.game = GAMES[act.campaign.game].delve_rules

    def look_again(self) -> None:
        """Time may have brought the dungeon to a new stage."""
        written = named(self.act.campaign.dungeons, self.delve.site)
        self.dungeon = written.at_stage(self.adventure.stage)

    @staticmethod
    def of(campaign: Campaign) -> "Scene":
        """A scene to look at, with no dice to roll."""
        return _Still(_Look(campaign, _NO_DICE))

    @property
    def delve(self) -> Delve:
        assert self.act.campaign.delve is not None
        return self.act.campaign.delve

    @property
    def site(self) -> Site:
        return named(self.act.campaign.sites, self.delve.site)

    @property
    def adventure(self) -> Adventure:
        return self.site.adventure

    @property
    def quest(self) -> GoalKind | None:
        """The kind of the goal, while it is still to be achieved."""
        now = self.adventure
        return self.dungeon.goal.kind if now.is_open and not now.achieved else None

    def set_adventure(self, **fields: Any) -> None:
        adventures.change(self.act, self.delve.site, **fields)

    def set(self, **fields: Any) -> None:
        self.act.change(delve=replace(self.delve, **fields))

    def set_site(self, **fields: Any) -> None:
        self.act.put_site(replace(self.site, **fields))

    def d(self, sides: int, purpose: str) -> int:
        return self.act.throw("The GM", [sides], purpose)[0]

    def ask(
        self,
        kind: str,
        text: str,
        options: Sequence[str],
        proposed: str,
        about: Iterable[Denizen] = (),
    ) -> None:
        """Puts a proposal to the GM. Alone, the proposal is the answer."""
        question = Question(kind, text, tuple(options), proposed, tuple(each.id for each in about))
        if self.act.campaign.solo:
            self.act.confide(f"{text} {proposed.capitalize()}.", kind="detail")
            ANSWERS[kind](self, question, proposed)
        else:
            self.set(question=question)

    # The place

    @property
    def inside(self) -> bool:
        return self.delve.room not in (None, OUTSIDE)

    @property
    def room(self) -> Room:
        return self.dungeon.by_id[self.delve.room or OUTSIDE]

    def exits(self, place: str | None = None) -> list[tuple[str, Passage]]:
        """The passages that the party knows of, locked or not, from here or from `place`."""
        place = place or self.delve.room
        ways = self.dungeon.exits[place].items() if place else ()
        return [(way, p) for way, p in ways if not p.hidden or way in self.site.passages]

    def open_exits(self, place: str | None = None) -> list[tuple[str, Passage]]:
        return [(way, p) for way, p in self.exits(place) if not (p.locked and self.is_locked(way))]

    def is_locked(self, way: str) -> bool:
        return self.dungeon.ways[way].locked and way not in self.site.unlocked

    def looks_dangerous(self, way: str) -> bool:
        """A trapped way does not, until the party has been through it."""
        passage = self.dungeon.ways[way]
        return passage.dangerous and (not passage.trapped or way in self.site.braved)

    def neighbours(self, room: str) -> list[str]:
        """The rooms next to one. Residents know every way, and no lock stops them."""
        ends = (passage.beyond(room) for passage in self.dungeon.exits[room].values())
        return [end for end in dict.fromkeys(ends) if end != OUTSIDE]

    def holder(self, room: str) -> str | None:
        return self.site.held.get(room, self.dungeon.by_id[room].faction)

    def _marked(self, things: Sequence[T], but: Sequence[str]) -> list[tuple[str, T]]:
        if not things:
            return []
        marked = ((mark_of(self.room.id, n), thing) for n, thing in enumerate(things))
        return [(mark, thing) for mark, thing in marked if mark not in but]

    @property
    def traps(self) -> list[tuple[str, Trap]]:
        return self._marked(self.room.traps, but=self.site.sprung)

    @property
    def features(self) -> list[tuple[str, Feature]]:
        return self._marked(self.room.features, but=self.site.used)

    @property
    def ploys(self) -> list[tuple[str, Ploy]]:
        """Those that the party knows, and can try on whoever is here."""
        room = self.room
        if not room.ploys or room.faction not in (None, self.faction.name):
            return []
        unplayed = self._marked(room.ploys, but=self.site.played)
        return [(m, ploy) for m, ploy in unplayed if not ploy.source or m in self.site.learnt]

    @property
    def hoard(self) -> list[tuple[str, Treasure]]:
        """The treasure that is still here, hidden or not, with its marks."""
        dropped = (each.treasure for each in self.site.dropped if each.room == self.room.id)
        return self._marked((*self.room.treasure, *dropped), but=self.site.taken)

    @property
    def treasure(self) -> list[tuple[str, Treasure]]:
        """The part of the hoard that is in sight."""
        return [(m, each) for m, each in self.hoard if not each.hidden or m in self.site.found]

    # The residents

    def denizens(self, ids: Iterable[int]) -> list[Denizen]:
        wanted = set(ids)
        return [each for each in self.site.denizens if each.id in wanted] if wanted else []

    def residents(self, room: str | None = None) -> list[Denizen]:
        room, escort = room or self.delve.room, self.delve.escort
        return [each for each in self.site.denizens if each.room == room and each.id not in escort]

    @property
    def faction(self) -> Faction:
        """Whose the residents here are: the clever speak for the rest. Strays are wild."""
        factions = [f for each in self.residents() if (f := self.dungeon.faction(each.faction))]
        return min(factions, key=lambda f: f.mindless, default=_STRAYS)

    def put(self, *changed: Denizen) -> None:
        """The denizens as they now are. Those with no hit points are struck off."""
        if not changed:
            return
        by_id = {denizen.id: denizen for denizen in changed}
        now = (by_id.get(denizen.id, denizen) for denizen in self.site.denizens)
        self.set_site(denizens=tuple(denizen for denizen in now if denizen.combatant.hp))

    def rouse(self, denizens: Iterable[Denizen]) -> None:
        """They are awake from now on, and not to be crept up on again in this raid."""
        self.put(
            *(replace(d, combatant=self.game.woken(d.combatant), alert=True) for d in denizens)
        )

    def regard(self, faction: str) -> Regard:
        return self.site.regards.get(faction, _NO_REGARD)

    def set_regard(self, faction: str, *, by: int = 0, **fields: Any) -> None:
        """`by` moves the mood. Strays have no faction, and remember nothing."""
        if not faction:
            return
        new = replace(self.regard(faction).moved(by), **fields)
        self.set_site(regards={**self.site.regards, faction: new})

    def relation(self, one: str, other: str) -> Relation:
        """As the dungeon has it, until the party makes peace between them."""
        made_up = self.regard(one).willing and self.regard(other).willing
        return "ally" if made_up else self.dungeon.relation(one, other)

    def note(self, room: str, words: str | None) -> None:
        """What the party believes of who is in a room."""
        seen = {key: value for key, value in self.site.seen.items() if key != room}
        stale = tuple(each for each in self.site.stale if each != room)
        self.set_site(seen=seen | ({room: words} if words else {}), stale=stale)

    def noted(self, room: str) -> str | None:
        words = self.site.seen.get(room)
        return f"{words}, on an earlier raid" if words and room in self.site.stale else words

    # The party

    @property
    def able(self) -> list[Sheet]:
        campaign = self.act.campaign
        return [sheet for sheet in campaign.party if self.game.hp(campaign, sheet)]

    @property
    def fallen(self) -> list[Sheet]:
        campaign = self.act.campaign
        return [sheet for sheet in campaign.party if not self.game.hp(campaign, sheet)]

    @property
    def odds_ratio(self) -> float:
        """The party's strength, with any escort, over that of the residents here."""
        ours = [rules_of(self.act.campaign).combatant_of(self.act.campaign, s) for s in self.able]
        ours += [denizen.combatant for denizen in self.denizens(self.delve.escort)]
        if self.room.hold and self.delve.stance not in ("unaware", "friendly"):
            ours = ours[: self.room.hold]
        return self.strength(ours) / self.strength([d.combatant for d in self.residents()])

    def strength(self, combatants: Sequence[Combatant]) -> float:
        return self.game.strength(self.act.campaign, combatants)

    def make_a_noise(self) -> None:
        """It is worth a roll for wanderers by itself, and they come with their eyes open."""
        self.set(unrolled=self.delve.unrolled + self.procedures.wander_every, sneaking=False)

    def spend(self, minutes: int, *, whole: bool = False) -> None:
        """The clock stops for a fall or a death, unless the time must be spent `whole`."""
        start = self.act.campaign.minute
        fallen = [sheet.id for sheet in self.fallen]
        while not events.run_clock(self.act, start + minutes - self.act.campaign.minute) and whole:
            pass
        self.look_again()
        for name in fallen:
            if self.act.campaign.sheet(name).status == "dead":
                losses.salvage(self, name)
        if self.inside:
            self.set(unrolled=self.delve.unrolled + self.act.campaign.minute - start)


class _Look(Act):
    def change(self, **fields: Any) -> None:
        raise TypeError("This scene is only to be looked at.")

    def put(self, *sheets: Sheet) -> None:
        self.change()


class _Still(Scene, Remembers):
    """Nothing changes it, so each of its properties is worked out once."""


for _name, _member in vars(Scene).items():
    if isinstance(_member, property) and _member.fget:
        setattr(_Still, _name, derived(_member.fget))
