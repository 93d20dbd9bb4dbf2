"""Advice for the party: how to split damage, and whether to run, cast or hold a door."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from itertools import islice

from rushlight.core.errors import Refusal, TooLarge
from rushlight.core.frozen import replace
from rushlight.core.orders import Order
from rushlight.narration.words import Grid, Line, counted, listed, percent
from rushlight.oldschool import (
    Action,
    Agreed,
    Combatant,
    Declarations,
    Evenly,
    Fight,
    Goal,
    Hold,
    Plans,
    Sharing,
    advance,
    need,
)
from rushlight.oldschool.orders import under_orders
from rushlight.oldschool.play import shares_of
from rushlight.oldschool.tactics import usual_plans
from rushlight.solver import budget, result
from rushlight.solver.budget import Budget
from rushlight.solver.oldschool.autopilot import (
    best_splits,
    careful_split,
    ends_of_round,
    every_split,
    finish_round,
)
from rushlight.solver.oldschool.outlook import Basis, careful_odds, clashes, win_chances
from rushlight.solver.oldschool.scenes import undeclared

_SPLITS_SHOWN = 3
_REARGUARDS = 2
_MOST_SPARED = 6
_FEW_SPLITS = 30
_MOST_SPELLS = 6
_DOORS = (1, 2)
_BASES = {
    "best": "with best splits from then on",
    "careful": "with careful splits from then on",
    "simulated": "simulated, with careful splits from then on",
}


@dataclass(frozen=True)
class SplitOption:
    split: Evenly | Agreed
    shares: Mapping[str, int]
    wins: float


@dataclass(frozen=True)
class SplitAdvice:
    """The best few splits, the best first, and the even one."""

    options: Sequence[SplitOption]
    basis: Basis

    def words(self) -> list[Line | Grid]:
        rows = []
        for option in self.options:
            shares = ", ".join(f"{name} {share}" for name, share in option.shares.items())
            even = " (even)" if option.split == Evenly() else ""
            rows.append((shares + even, percent(option.wins)))
        return [Grid(("Split", "Party wins"), rows, f"Ways to split it, {_BASES[self.basis]}")]


@dataclass(frozen=True)
class Flight:
    rearguard: str | None  # None if all run
    gets_out: Mapping[str, float]


@dataclass(frozen=True)
class FlightAdvice:
    """Each character's chance to get out on their feet."""

    fighting_on: Mapping[str, float]
    flights: Sequence[Flight]
    pursued: bool
    simulated: bool

    def words(self) -> list[Line | Grid]:
        columns = {"Fight on (simulated)" if self.simulated else "Fight on": self.fighting_on}
        for each in self.flights:
            columns[f"{each.rearguard} covers" if each.rearguard else "All run"] = each.gets_out
        rows = [(name, *(percent(c[name]) for c in columns.values())) for name in self.fighting_on]
        note = "The foes pursue." if self.pursued else "This assumes that the foes do not pursue."
        if len(self.flights) > 1:
            note += " Whoever covers fights this round, and runs the next."
        return [Grid(("", *columns), rows, "The chance to get out standing"), Line(note, "aside")]


@dataclass(frozen=True)
class SpellAdvice:
    caster: str
    spell: str
    target: str
    wins_casting: float
    wins_fighting: float
    basis: Basis

    def words(self) -> list[Line | Grid]:
        casts = (
            f"casts {self.spell}" + (self.target and f" on {self.target}"),
            percent(self.wins_casting),
        )
        fights = ("fights", percent(self.wins_fighting))
        rows = [casts, fights] if self.wins_casting > self.wins_fighting else [fights, casts]
        title = f"This round, {_BASES[self.basis]}"
        return [Grid((f"If {self.caster}", "Party wins"), rows, title)]


@dataclass(frozen=True)
class DoorAdvice:
    """The party's chance to win, by how many foes can fight at the door."""

    without: float  # with the ground as it is
    trying: Mapping[int, float]  # with that for this round's goal
    holding: Mapping[int, float]  # if it is held already
    basis: Basis
    cap: int | None = None  # of a door that is held now

    def words(self) -> list[Line | Grid]:
        rows = [
            (f"{counted(cap, 'foe')} at a time", percent(self.trying[cap]), percent(holding))
            for cap, holding in self.holding.items()
        ]
        now = f"{counted(self.cap, 'foe')} at a time, as now" if self.cap else "No door"
        rows.append((now, percent(self.without), percent(self.without)))
        headings = ("A door lets in", "As this round's goal", "Held already")
        return [Grid(headings, rows, f"The party wins, {_BASES[self.basis]}")]


Advice = SplitAdvice | FlightAdvice | SpellAdvice | DoorAdvice


def advice(fight: Fight) -> list[Advice]:
    """Whatever bears on the choice at hand. Advice that would take too long is left out."""
    given: list[Advice] = []
    match need(fight):
        case Sharing(by_agreement=True) as sharing:
            with suppress(TooLarge):
                given.append(split_advice(fight, sharing))
        case Declarations() if fight.standing("party"):
            with suppress(TooLarge):
                given.append(flight_advice(fight))
            with suppress(TooLarge):
                spells = (each for c in fight.standing("party") for each in spell_advice(fight, c))
                given += islice(spells, _MOST_SPELLS)
                given += door_advice(fight)
    return given


def _shortlist(fight: Fight, sharing: Sharing, spared: Sequence[str]) -> list[Evenly | Agreed]:
    """The careful and even splits. Where someone matters, also all others or those sparing them."""
    splits = [careful_split(fight, sharing), Evenly()]
    if spared and (every := every_split(fight, sharing, _FEW_SPLITS)):
        return splits + every
    for name in spared[:_MOST_SPARED] if len(fight.standing("party")) > 1 else ():
        with suppress(Refusal):
            shares_of(fight, sharing, split := careful_split(fight, sharing, sparing=name))
            splits.append(split)
    return splits


def split_advice(fight: Fight, sharing: Sharing) -> SplitAdvice:
    splits: list[Evenly | Agreed] = [Evenly()]
    with suppress(TooLarge):
        splits += best_splits(fight, sharing, _SPLITS_SHOWN, budget.ADVICE)
    party = sorted(fight.standing("party"), key=lambda c: not c.doing.needs_concentration)
    results: dict[Fight, Evenly | Agreed] = {}
    for split in (*splits, *_shortlist(fight, sharing, [c.name for c in party])):
        results.setdefault(finish_round(advance(fight, split).fight), split)
    chances, basis = win_chances(list(results))
    options = [
        SplitOption(split, {c.name: n for c, n in shares_of(fight, sharing, split) if n}, wins)
        for split, wins in zip(results.values(), chances, strict=True)
    ]
    options.sort(key=lambda option: -option.wins)
    return SplitAdvice(
        [o for n, o in enumerate(options) if n < _SPLITS_SHOWN or o.split == Evenly()], basis
    )


def _planned(fight: Fight, actions: Mapping[str, Action]) -> tuple[Fight, Plans]:
    fight = advance(fight, Plans(actions, begin=False)).fight
    return fight, usual_plans(fight)


def _chance(fight: Fight, plans: Plans) -> tuple[float, Basis]:
    """That the party holds the field, if this much is declared."""
    odds = careful_odds(advance(fight, replace(plans, begin=False)).fight)
    return odds.holds, "careful" if odds.method == "exact" else "simulated"


def spell_advice(fight: Fight, caster: Combatant) -> Iterator[SpellAdvice]:
    """Each spell, cast as an order to cast it would, against fighting this round."""
    fights = cache(lambda: _chance(fight, Plans({caster.id: replace(caster, action=None).doing})))
    for spell in caster.spells:
        bidden = replace(caster, action=None, orders=(Order("cast", spell.name),))
        if action := under_orders(fight.having(bidden)).named(caster.id).action:
            wins, basis = _chance(fight, Plans({caster.id: action}))
            target = listed(fight.spelt(action).targets)
            yield SpellAdvice(caster.name, spell.name, target, wins, fights()[0], basis)


def door_advice(fight: Fight) -> Iterator[DoorAdvice]:
    """Whether there is a door to hold is the GM's to say."""
    foes = len(fight.standing("foes"))
    if caps := [cap for cap in _DOORS if cap < min(foes, fight.ground.cap_on("foes") or foes)]:
        now, basis = _chance(fight, Plans(goals={"party": None}))
        trying = {
            cap: _chance(fight, Plans(goals={"party": Goal("cap", cap=cap)}))[0] for cap in caps
        }
        held = (
            replace(fight, ground=replace(fight.ground, hold=Hold("party", cap))) for cap in caps
        )
        holding = {cap: _chance(each, Plans())[0] for cap, each in zip(caps, held, strict=True)}
        yield DoorAdvice(now, trying, holding, basis, fight.ground.cap_on("foes"))


def flight_advice(fight: Fight) -> FlightAdvice:
    party = fight.standing("party")
    able = sorted((c for c in party if c.posture == "up"), key=lambda c: (-c.power * c.hp, c.name))
    rearguards = [None, *(c.name for c in able[:_REARGUARDS] if len(able) > 1)]
    flights = [Flight(rearguard, _gets_out(fight, rearguard)) for rearguard in rearguards]
    odds = careful_odds(undeclared(fight))
    goal = fight.goal_of("foes")
    return FlightAdvice(
        {c.name: 1 - odds.falls[c.name] for c in party},
        flights,
        pursued=bool(goal and goal.effect == "pursue"),
        simulated=odds.method == "simulated",
    )


def _gets_out(fight: Fight, rearguard: str | None) -> dict[str, float]:
    """The rest run now. A rearguard fights this round, and runs the next."""
    pursuit = tuple(
        pair for pair in fight.goals if pair[0] == "foes" and pair[1].effect == "pursue"
    )
    running: dict[Fight, float] = {fight: 1.0}
    for stays in (rearguard, None) if rearguard else (None,):
        ends: dict[Fight, float] = defaultdict(float)
        for now, chance in running.items():
            for share, end in [(1.0, now)] if now.ending else _flee(now, stays):
                # The wounds of foes and of those who are away no longer matter.
                settled = (
                    replace(c, hp=1)
                    for c in end.combatants
                    if c.hp and (c.fled or c.side == "foes")
                )
                ends[replace(end.having(*settled), goals=pursuit, clash=None)] += chance * share
        running = ends
    weights: dict[tuple[str, bool], float] = defaultdict(float)
    for end, weight in running.items():
        for combatant in end.side("party"):
            weights[combatant.name, _is_out(end, combatant)] += weight
    names = (c.name for c in fight.standing("party"))
    return {name: result.chance(weights[name, True], weights[name, False]) for name in names}


def _flee(fight: Fight, rearguard: str | None) -> list[tuple[float, Fight]]:
    able = (c.name for c in fight.standing("party") if c.posture == "up")
    actions = {name: Action("fight" if name == rearguard else "run") for name in able}
    work, ways = Budget(budget.TABLES, "This fight is too large to advise on."), []
    for chance, after in clashes(*_planned(fight, actions)):
        choices = [after]
        if isinstance(sharing := need(after), Sharing) and sharing.by_agreement:
            choices = [advance(after, split).fight for split in _shortlist(after, sharing, [])]
        ends = max((ends_of_round(each, work) for each in choices), key=_survivors)
        ways += [(chance * share, end) for end, share in ends.items()]
    return ways


def _survivors(ends: Mapping[Fight, float]) -> float:
    return sum(chance * sum(c.hp > 0 for c in end.side("party")) for end, chance in ends.items())


def _is_out(fight: Fight, combatant: Combatant) -> bool:
    return combatant.fled or (combatant.standing and fight.ending is not None)
