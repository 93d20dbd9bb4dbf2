"""Sizes the generator's fights for a party: by an estimate, and then by the solver."""

from abc import ABC, abstractmethod
from bisect import bisect
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import ClassVar, Generic, Literal, cast

from typing_extensions import TypeVar

from rushlight.core.errors import plain
from rushlight.core.games import GAMES
from rushlight.core.sides import Combatant, Fight
from rushlight.dungeon.model import Dungeon, Resident, Room, Treasure
from rushlight.dungeon.reading import borrowing
from rushlight.files.fields import Toml
from rushlight.files.library import Kind, Library
from rushlight.files.rulebooks import Rulebook
from rushlight.solver.solve import odds, simulate

Grade = Literal["easy", "risky", "deadly"]
Band = tuple[Toml, ...]  # entries as a fight file has them
Slot = Literal["weapon", "armour", "potion"]

CombatantT = TypeVar("CombatantT", bound=Combatant, contravariant=True, default=Combatant)

MOST_IN_A_ROOM = 8

_EASY, _DEADLY = 0.9, 0.25  # the odds that bound a risky fight
# The foes' strength, as a share of the party's, that makes a fight of each grade.
_SHARES: dict[Grade, float] = {"easy": 0.62, "risky": 0.92, "deadly": 1.2}
_TRIAL_FIGHTS, _SURE = 1_000, 4  # standard errors


@dataclass(frozen=True)
class Style:
    """A way of fighting."""

    sign: str = ""  # the table of what gives it away
    each: Toml = field(default_factory=dict)  # is added to the entry of the rank and file
    leader: Toml = field(default_factory=dict)
    ground: Toml = field(default_factory=dict)  # and to the room
    edge: float = 1  # what it multiplies their strength by, roughly


PLAIN = Style()


def _near_enough(fight: Fight) -> float:
    """The party's odds. Only their grade matters, which a few plays settle unless it is close."""
    rough = simulate(fight, fights=_TRIAL_FIGHTS).odds().holds
    errors = (abs(rough - p) / (p * (1 - p) / _TRIAL_FIGHTS) ** 0.5 for p in (_EASY, _DEADLY))
    return rough if min(errors) > _SURE else odds(fight).holds


class Matchmaker(ABC, Generic[CombatantT]):
    ASLEEP: ClassVar[Toml] = {}  # what is added to the entry of sleepers, in a game that has any

    heads: int
    party_strength: float

    def __init__(self, party: Fight | None, library: Library) -> None:
        self.library, self._schema = library, GAMES[library.game].schema
        self.party = party and self._schema.under(party, library)
        self.solves = True
        self._solved: dict[Fight, float] = {}

    @abstractmethod
    def completed(self, body: Toml) -> Toml:
        """An entry of the tables, as this game has it and with its numbers."""

    @abstractmethod
    def strength(self, band: Band) -> float: ...

    @abstractmethod
    def ladder(self, body: Toml, leader: str, most: int) -> list[Band]:
        """Ever harder fights: a weakling, then greater numbers, then greater foes."""

    @abstractmethod
    def styles(self) -> Sequence[Style]:
        """For guard posts."""

    @abstractmethod
    def leadership(self, spell: str) -> Style:
        """For a chief who is more than a large follower."""

    @abstractmethod
    def gear(self, slot: Slot) -> str:
        """The name in the library of something worth finding, if the game has any."""

    @abstractmethod
    def about(self, foe: CombatantT) -> str: ...

    @abstractmethod
    def own_treasure(self) -> Sequence[Treasure]: ...

    @abstractmethod
    def weakest(self, members: Sequence[tuple[Toml, CombatantT]]) -> Toml: ...

    def own_foes(self) -> Mapping[str, str]:
        """The GM's new kinds of foe, each with its description."""
        kind = cast("Kind[CombatantT]", self._schema.FOES)
        ours = {plain(foe.name) for foe in kind.built_in}
        own = (foe for foe in self.library.own(kind) if plain(foe.name) not in ours)
        return {foe.name: self.about(foe) for foe in own}

    def band(
        self,
        body: Toml,
        grade: Grade,
        leader: str = "",
        most: int = MOST_IN_A_ROOM,
        style: Style = PLAIN,
    ) -> Band:
        ladder = [
            (*({**head, **style.leader} for head in heads), {**rest, **style.each})
            for *heads, rest in self.ladder(body, leader, most)
        ]
        if own := body.get("kind") in self.own_foes():  # the GM's numbers stand
            ladder = [({**body, "count": n + 1},) for n in range(most)]
        aim = self.party_strength * _SHARES[grade] / style.edge
        weaker = max(bisect(ladder, aim, key=self.strength) - 1, 0)
        pair = (weaker, min(weaker + 1, len(ladder) - 1))
        nearest = min(pair, key=lambda n: abs(self.strength(ladder[n]) - aim))
        rung = {"easy": pair[0], "risky": nearest, "deadly": pair[1]}[grade]
        band = ladder[
            self._tuned(ladder, rung, grade, style) if self.party and self.solves else rung
        ]
        # Those numbers are left unwritten, so that the dungeon follows any change to them.
        return ({"kind": body["kind"], "count": band[0]["count"]},) if own else band

    def _tuned(self, ladder: list[Band], rung: int, grade: Grade, style: Style) -> int:
        if grade != "easy":
            most = _DEADLY if grade == "deadly" else _EASY
            while rung < len(ladder) - 1 and self._wins(ladder[rung], style) >= most:
                rung += 1
        if grade != "deadly":
            least = _EASY if grade == "easy" else _DEADLY
            while rung and self._wins(ladder[rung], style) <= least:
                rung -= 1
        return rung

    def _wins(self, band: Band, style: Style) -> float:
        from rushlight.dungeon.appraisal import fight_in_room  # NetworkX is slow to load

        assert self.party is not None
        # Names make no odds, and without them bands that are alike are solved once.
        nameless = (Resident({**each, "name": f"Foe {'AB'[n]}"}) for n, each in enumerate(band))
        room = Room("", residents=tuple(nameless), **style.ground)
        dungeon = borrowing(Dungeon("", self.library.game, rooms=(room,)), Rulebook(self.library))
        if (fight := fight_in_room(dungeon, room, self.party)) not in self._solved:
            self._solved[fight] = _near_enough(fight)
        return self._solved[fight]
