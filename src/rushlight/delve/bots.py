"""Players for the playtest. They are handed the players' view and their own sheets, and no more."""

import random
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from heapq import heappop, heappush

from rushlight.campaign.tasks import EXPERTS, Delver, has_any
from rushlight.delve.moves import Move
from rushlight.delve.party_view import Situation
from rushlight.dungeon.model import OUTSIDE

PATIENCE = 600  # moves, after which a bot turns for home whatever is left to see

# What a way costs in planning, where a plain one costs 1.
_DANGER, _LOCK, _COMPANY, _REBUFF = 6, 4, 3, 30
_PICKINGS = 2  # in one place, before a careful bot uses force
_CORNERED = 2  # times turned back from a room, before making for home, through it if need be
_SEARCHES = 2  # of a room with a clue
_LAST_SEARCHES = 4  # of each room, when no way out is known

_ONWARD = ("go", "sneak", "unlock", "pick", "force")

Choices = Iterator[Move | None]  # in order of preference; None is one that is not on offer


class Bot(ABC):
    """Explores, searches, takes and goes home. What to do about residents is each bot's own."""

    def __init__(self, seed: int) -> None:
        self.whim = random.Random(f"bot {seed}")  # orders equal ways, so that runs differ
        self.ways: dict[str, dict[str, int]] = {}  # from each place seen, with their costs
        self.tried = Counter[tuple[str | None, str]]()  # by place and kind of move
        self.rebuffs = Counter[str | None]()
        self.flights = Counter[str | None]()  # by place: those that orders brought about
        self.fought_in: str | None = None  # if the last move was to fight
        self.homeward = False
        self.made = 0
        self.fresh_hp = 0

    def choose(self, outlook: Situation, party: Sequence[Delver]) -> Move:
        self.outlook, self.party = outlook, party
        self._firsts = {move.kind: move for move in reversed(outlook.moves)}
        # The safest first.
        self._ways_out = sorted((m for m in outlook.moves if m.kind in _ONWARD), key=_cost)
        self._take_stock()
        move = next(filter(None, self._choices()), outlook.moves[0])
        self.tried[outlook.here, move.kind] += 1
        self.fought_in = outlook.here if move.kind in ("round", "fight on") else None
        self.made += 1
        return move

    @abstractmethod
    def fight(self) -> Choices: ...

    @abstractmethod
    def meet(self) -> Choices: ...

    def scout(self) -> Choices:
        """What to do before leaving an empty room."""
        yield from ()

    def creeps_to(self, place: str | None) -> bool:
        return False

    def picks_locks(self) -> bool:
        return False

    def offered(self, kind: str, *, times: int | None = None) -> Move | None:
        """The first move of a kind, unless it has been made here so many `times` already."""
        move = self._firsts.get(kind)
        return None if move and times and self.tried[self.outlook.here, kind] >= times else move

    @property
    def anyone_down(self) -> bool:
        return any(not sheet.hp for sheet in self.party)

    def _take_stock(self) -> None:
        hp, here = sum(sheet.hp for sheet in self.party), self.outlook.here
        if self.fought_in not in (None, here):
            self.flights[self.fought_in] += 1
        if not self.made:
            self.fresh_hp = hp
        if self.outlook.phase in ("outside", "exploring") and not self._tending():
            poisoned = any(sheet.poisoned for sheet in self.party)
            self.homeward |= self.anyone_down or poisoned or 2 * hp <= self.fresh_hp
        self.homeward |= self.outlook.in_hand
        self.homeward |= self.made >= PATIENCE or self.rebuffs[here] >= _CORNERED
        if here:
            known = self.ways.setdefault(here, {})
            costs = {str(way.leads_to): _cost(way) for way in reversed(self._ways_out)}
            if new := [place for place in costs if place not in known]:
                known |= dict.fromkeys(self.whim.sample(new, len(new)), 0)
            known |= costs

    def _tending(self) -> Move | None:
        if not any(2 * sheet.hp <= sheet.max_hp for sheet in self.party):
            return None
        return self.offered("drink") or self.offered("heal", times=1)

    def _choices(self) -> Choices:
        phase = self.outlook.phase
        yield self.offered("carry on")
        yield self.offered("set out")
        if phase == "fighting":
            yield self.offered("stand") if self.flights[self.outlook.here] >= _CORNERED else None
            yield from self.fight()
        elif phase == "meeting":
            yield from self.meet()
        else:
            yield self.offered("deed")
            yield self.offered("take")
            yield self._tending()
            if not self.homeward:
                yield self.offered("use")
                yield self.offered("search", times=_SEARCHES) if self.outlook.clue else None
                yield from self.scout()
            yield from self.move_on()

    def move_on(self) -> Choices:
        """To the nearest place unseen, or else home, or else in search of a way out."""
        yield self.offered("carry")
        yield self.offered("leave")
        routes = self._routes()
        unseen = [place for place in routes if place not in self.ways]
        if not self.homeward:
            yield self._towards(unseen, routes, shy=True)
            if self.outlook.phase == "meeting":
                return
            self.homeward = True
        yield self.offered("home")
        yield self._towards([OUTSIDE], routes)
        if OUTSIDE not in routes:
            yield self._towards(unseen, routes)
            yield self.offered("search", times=_LAST_SEARCHES)
            by_searches = sorted(routes, key=lambda place: self.tried[place, "search"])
            yield self.offered("search", times=self.tried[by_searches[0], "search"] + 1)
            yield self._towards(by_searches[:1], routes)

    def _routes(self) -> dict[str, tuple[int, str, bool]]:
        """Each place within reach, the nearest first.

        With it go the cost, the first step, and whether the party was turned back on the way.
        """
        here, seen = str(self.outlook.here), self.outlook.seen
        routes: dict[str, tuple[int, str, bool]] = {}
        queue = [(0, 0, here, "", False)]
        found = 0  # ties go to the way seen first, as a room's id is no knowledge of the party's
        while queue:
            cost, _, place, first, barred = heappop(queue)
            if place in routes:
                continue
            routes[place] = cost, first, barred
            for beyond, toll in self.ways.get(place, {}).items():
                if beyond in routes:
                    continue
                found += 1
                rebuffs = self.rebuffs[beyond]
                further = cost + toll + _COMPANY * (beyond in seen) + _REBUFF * rebuffs
                heappush(queue, (further, found, beyond, first or beyond, barred or rebuffs > 0))
        return routes

    def _towards(
        self, places: Iterable[str], routes: dict[str, tuple[int, str, bool]], *, shy: bool = False
    ) -> Move | None:
        """A step to the first of the places. The `shy` skip any that they were turned back from."""
        steps = (routes[p][1] for p in places if p in routes and not (shy and routes[p][2]))
        return self.step_to(next(steps, None))

    def step_to(self, place: str | None) -> Move | None:
        ways = [move for move in self._ways_out if move.leads_to == place]
        gait = "sneak" if self.creeps_to(place) else "go"
        liked = (gait, "unlock", "pick" if self.picks_locks() else "force")
        return min(ways, key=lambda way: (_cost(way), way.kind not in liked), default=None)


def _cost(way: Move) -> int:
    return (_DANGER if way.dangerous else 1) + (_LOCK if way.kind in ("pick", "force") else 0)


class Bold(Bot):
    """Fights everything that it meets, to the end."""

    def fight(self) -> Choices:
        yield self.offered("fight on")

    def meet(self) -> Choices:
        yield self.offered("peace")  # no fight could win that goal
        if self.outlook.quest == "peace" and self.outlook.stance == "friendly":
            yield from self.move_on()
        yield self.offered("attack")


class Cautious(Bot):
    """Avoids fair fights."""

    def creeps_to(self, place: str | None) -> bool:
        return place not in self.ways or place in self.outlook.seen

    def picks_locks(self) -> bool:
        return self.tried[self.outlook.here, "pick"] < _PICKINGS

    def scout(self) -> Choices:
        if any(place not in self.ways for place in self.ways[str(self.outlook.here)]):
            yield self.offered("listen", times=1)

    @property
    def cornered(self) -> bool:
        return self.homeward and self.rebuffs[self.outlook.here] >= _CORNERED

    def fight(self) -> Choices:
        prospect = self.outlook.prospect
        losing = prospect in ("grim", "hopeless") or (self.anyone_down and prospect != "easy")
        if losing and not self.cornered and (run := self.offered("run")):
            self.rebuffs[self.outlook.here] += 1
            if prospect == "hopeless" and (surrender := self.offered("surrender")):
                self.homeward = True
                yield surrender
            yield run
        yield self.offered("round")

    def meet(self) -> Choices:
        outlook = self.outlook
        yield self.offered("deed")
        if outlook.stance != "friendly":
            yield self.offered("ploy")
        if outlook.stance != "unaware":
            yield from self._bargain()
        elif outlook.quest == "peace" or (outlook.quest == "escort" and outlook.at_the_goal):
            yield self.offered("hail")
        if not self.homeward:
            yield from self._try_for_gain()
        yield from self.move_on()
        # They are in the way.
        yield self.offered("hail")
        if self.cornered or (outlook.prospect == "easy" and outlook.stance != "friendly"):
            yield from self._strike()
        if outlook.stance != "friendly":
            self.rebuffs[outlook.here] += 1
        self.homeward |= outlook.stance == "friendly"
        routes = self._routes()
        yield self._towards([OUTSIDE], routes)
        yield from self._ways_out
        yield from self._strike()

    def _bargain(self) -> Choices:
        yield self.offered("gift", times=1)
        if self.outlook.stance == "wary":
            yield self.offered("favour", times=2)
            yield self.offered("toll", times=2)
        yield self.offered("peace")
        if not self.homeward:
            yield self.offered("news")
            yield self.offered("help", times=1)

    def _try_for_gain(self) -> Choices:
        outlook = self.outlook
        yield self._lure()
        if outlook.at_the_goal:
            yield from self._go_for_the_goal()
        if not outlook.treasure:
            return
        if outlook.stance != "friendly" and outlook.prospect == "easy":
            yield from self._strike()
        if outlook.stance == "friendly" and outlook.prospect == "easy":
            yield self.offered("steal", times=1)
        # Either may end in a fight, so not against the odds.
        if outlook.stance == "unaware" and outlook.prospect in ("favourable", "even"):
            yield self.offered("spring")
            yield self.offered("steal", times=1)

    def _go_for_the_goal(self) -> Choices:
        """It is worth more risk than a hoard is, and a broken peace."""
        yield self.offered("dare", times=1)
        if self.outlook.quest == "fetch":
            yield self.offered("steal", times=1)
        elif self.outlook.quest == "slay" and self.outlook.stance != "wary":
            yield from self._strike()

    def _strike(self) -> Choices:
        yield self.offered("spring")
        yield self.offered("attack")

    def _lure(self) -> Move | None:
        """Onto other residents, or else off their treasure."""
        outlook = self.outlook
        if outlook.prospect == "easy" or not self.offered("lure", times=1):
            return None
        sure = has_any((sheet.profession for sheet in self.party), EXPERTS["lure"])
        if outlook.prospect == "hopeless" and not sure:
            return None
        lures = [move for move in outlook.moves if move.kind == "lure"]
        onto = [move for move in lures if move.leads_to in outlook.seen]
        return next(iter(onto or (lures if outlook.treasure else ())), None)


BOTS: dict[str, type[Bot]] = {"cautious": Cautious, "bold": Bold}
