"""Dungeons as a campaign keeps them: who lives there now, and how far the party has got."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal

from rushlight.core.bounded_types import Amount, Bonus
from rushlight.core.frozen import replace
from rushlight.dungeon.model import Treasure

if TYPE_CHECKING:
    from rushlight.core.sides import Combatant
else:
    # To read one back, pydantic must know each kind that there is.
    from rushlight import marpg, oldschool

    Combatant = oldschool.Combatant | marpg.Character

# How residents stand to a party that is in their room.
Stance = Literal["unaware", "wary", "friendly"]


@dataclass(frozen=True)
class Denizen:
    """One resident. Those who fall are struck off."""

    id: int
    combatant: Combatant
    max_hp: int
    faction: str | None
    room: str
    home: str
    guard: bool = False
    alert: bool = False  # knows that the party is about, on this raid


@dataclass(frozen=True)
class Regard:
    """What a faction makes of the party."""

    mood: Bonus = 0
    deal: Literal["toll", "favour", "friends"] | None = None
    rival: str | None = None  # whom a favour is against
    owed: Amount = 0  # how many of them must still fall
    told: bool = False  # has shared what it knows
    losses: Amount = 0  # to the party, in this raid
    reaction: Amount | None = None  # its 2d6, which stands for the whole raid
    let_down: bool = False  # the party has broken its word, or left a favour undone
    slain: Amount = 0  # by the party, in all
    heard: bool = False  # has been asked for peace, in this raid
    willing: bool = False  # to make that peace

    def moved(self, by: int) -> "Regard":
        return replace(self, mood=max(min(self.mood + by, 6), -6))


@dataclass(frozen=True)
class Left:
    """One of the fallen, whom the party has left where they lay, or a captive."""

    who: str
    room: str
    minute: Amount


@dataclass(frozen=True)
class Dropped:
    """Treasure that a party has lost in the dungeon, where the next may find it."""

    room: str
    treasure: Treasure


Outcome = Literal["won", "lost", "refused"]


@dataclass(frozen=True)
class Adventure:
    """How a dungeon's goal and stages stand."""

    began: Amount | None = None  # when the party heard of it, if it has either
    stage: Amount = 0  # how many have come
    reasons: tuple[tuple[str, str], ...] = ()  # a character's id, and why they are going
    ward: bool = False  # is with the party
    achieved: bool = False  # all but the report to the patron
    dead: tuple[str, ...] = ()  # the characters that it has cost, by id
    haul: Amount = 0  # in copper at the usual rates
    outcome: Outcome | None = None
    epilogue: tuple[str, ...] = ()

    @property
    def is_open(self) -> bool:
        return self.began is not None and self.outcome is None


@dataclass(frozen=True)
class Site:
    """Things in a room are known by their marks."""

    name: str
    where: str | None  # None until it is placed
    denizens: tuple[Denizen, ...] = ()
    regards: Mapping[str, Regard] = field(default_factory=dict)
    held: Mapping[str, str] = field(default_factory=dict)  # rooms that factions have taken over
    dropped: tuple[Dropped, ...] = ()  # in a room's list, these follow its own treasure
    raids: Amount = 0
    left_at: Amount | None = None
    gate: str | None = None  # the room that the party last came in by
    draft: str | None = None  # the text that it follows, once it has one
    # The ids of each room's residents as written, slain or not. At first they count up from 0.
    heads: Mapping[str, tuple[int, ...]] | None = None

    # What the party knows, and has done:
    visited: tuple[str, ...] = ()
    searched: tuple[str, ...] = ()
    passages: tuple[str, ...] = ()  # the hidden ones that it has found
    braved: tuple[str, ...] = ()  # the trapped ones that it has been through
    unlocked: tuple[str, ...] = ()  # the locked ones that it has opened
    found: tuple[str, ...] = ()  # hidden treasure
    taken: tuple[str, ...] = ()
    taken_as: Mapping[str, str] = field(default_factory=dict)  # old names of what was renamed since
    sprung: tuple[str, ...] = ()  # traps, or seen in time
    used: tuple[str, ...] = ()
    seen: Mapping[str, str] = field(default_factory=dict)  # who was last seen or heard in a room
    stale: tuple[str, ...] = ()  # the rooms in `seen` that were noted on an earlier raid
    left: tuple[Left, ...] = ()
    captives: tuple[Left, ...] = ()
    learnt: tuple[str, ...] = ()  # ploys
    played: tuple[str, ...] = ()
    adventure: Adventure = field(default_factory=Adventure)


@dataclass(frozen=True)
class Question:
    """The program's proposal, which waits for the GM."""

    kind: str
    text: str
    options: tuple[str, ...]
    proposed: str
    about: tuple[int, ...] = ()  # denizens


@dataclass(frozen=True)
class Delve:
    """An adventure under way."""

    site: str
    town: str | None = None  # where home is
    room: str | None = None  # a room, `outside`, or None at home
    back: str | None = None  # the passage that the party came by
    sneaking: bool = False
    carrying: bool = False
    stance: Stance | None = None  # None when nobody else is here
    undetected: Amount = 0  # how many of the party, while the residents are unaware
    escort: tuple[int, ...] = ()
    battle: Mapping[str, int] | None = None  # the denizens in the fight, by their ids in it
    question: Question | None = None
    unrolled: Amount = 0  # minutes since the last roll for wanderers
    haul: Amount = 0  # in copper at the usual rates, on this raid
    lost: bool = False  # nobody is left to go on
    fight_number: Amount | None = None  # which of the campaign's fights the battle is
    went: tuple[str, ...] = ()  # who set out on this raid
    abed: tuple[str, ...] = ()  # the fallen who have stayed at home
    marks: Mapping[str, str] = field(default_factory=dict)  # the way that each character wants
