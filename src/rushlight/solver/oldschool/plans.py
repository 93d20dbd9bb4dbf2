"""Sensible tactics: each side tries a few plans for what it has, and keeps the best (rule 39)."""

import math
from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import suppress
from functools import lru_cache

from rushlight.core.errors import TooLarge
from rushlight.core.frozen import replace
from rushlight.core.orders import Order
from rushlight.core.sides import SIDES, Side, called, kind_of
from rushlight.oldschool import Combatant, Fight, Spell, Weapon
from rushlight.oldschool.orders import side_for
from rushlight.oldschool.stealth import Hiding
from rushlight.oldschool.tactics import may_plan
from rushlight.solver import budget
from rushlight.solver.budget import unwatched
from rushlight.solver.ends import Ends
from rushlight.solver.oldschool import best, exact
from rushlight.solver.oldschool.careful import usual_damage
from rushlight.solver.oldschool.lineups import Irregular
from rushlight.solver.oldschool.scenes import undeclared
from rushlight.solver.oldschool.simulation import simulate
from rushlight.solver.oldschool.variants import simplified, split_of
from rushlight.solver.result import Odds

# Orders for some of a side, by id. They go before any that were chosen earlier.
Idea = dict[str, tuple[Order, ...]]
# Ever bolder ideas. Each is tried only if the one before it helped, or may have.
Ladder = list[Idea]
# Whom a spell is cast on. With no names, it takes its usual marks.
Names = tuple[str, ...]

_WORK_PER_TURN = 40e6  # about half a second, since the table is waiting
_MOST_TURNS = 5
_FEW_BANDS = 3
_MOST_CURSES = 4
_FIGHTS = 4_000
_ROUNDING = 1e-9


def settled(fight: Fight) -> Fight:
    """The fight with a plan for everyone who has something to use and no orders."""
    if fight.tactics == "plain":
        return fight.unplanned()
    plans = _plans(_planned(_in_sight(undeclared(fight)), {}))
    return fight.having(
        *(replace(c, plan=plans.get(c.id, ())) for c in fight.combatants if may_plan(c))
    )


def _in_sight(fight: Fight) -> Fight:
    """Without orders to sneak, under which too few fights can be played to compare any plans."""
    sneaks = [c for c in fight.combatants if any(order.verb == "sneak" for order in c.orders)]
    fight = simplified(fight) if sneaks else fight  # as it will be under those orders
    return replace(fight, hiding=Hiding()).having(
        *(
            replace(c, orders=(*(o for o in c.orders if o.verb != "sneak"), Order("fight")))
            for c in sneaks
        )
    )


@lru_cache(maxsize=512)
def _plans(fight: Fight) -> Idea:
    """The sides answer each other in turn, until neither would do better just to fight."""
    if not all(fight.side(side) for side in SIDES):
        return {}
    trials, plans = _Trials(fight), {side: Idea() for side in SIDES}
    for turn in range(_MOST_TURNS):
        side, enemy = (SIDES, SIDES[::-1])[turn % 2]
        if turn > 2 and not trials.beats(plans[enemy], plans[side] | plans[enemy], side):
            break
        # The party's first plan is only for the foes to answer.
        work = _WORK_PER_TURN if turn else _WORK_PER_TURN / 2
        plans[side] = _best_plan(trials, side, plans[enemy], work)
    else:
        plans["party"] = _best_plan(trials, "party", plans["foes"], _WORK_PER_TURN)
    return plans["party"] | plans["foes"]


def _planned(fight: Fight, plans: Idea) -> Fight:
    planners = (c for c in fight.combatants if may_plan(c))
    return fight.having(*(replace(c, plan=plans.get(c.id, ())) for c in planners))


class _Trials:
    """Solves the fight under each set of plans once: exactly, until that proves too slow."""

    def __init__(self, fight: Fight) -> None:
        self.fight, self.work, self._exact = fight, 0.0, True
        self._known: dict[Fight, Odds | None] = {}

    def beats(self, plans: Idea, others: Idea, side: Side) -> bool:
        """A gain that simulation cannot tell from luck does not count."""
        if plans == others or not (old := self._tried(others)) or not (new := self._tried(plans)):
            return False
        luck = 2 * math.sqrt(_variance(old) + _variance(new))
        return new.wins(side) > old.wins(side) + _ROUNDING + luck

    def are_enough(self, plans: Idea, side: Side) -> bool:
        """Whether no other plans could beat them."""
        odds = self._tried(plans)
        return odds is not None and odds.wins(side) >= 1 - _ROUNDING

    def rules_out(self, plans: Idea, others: Idea, side: Side) -> bool:
        """Whether they are no better, beyond the doubt that simulation leaves."""
        simulated = (odds := self._tried(plans)) and odds.fights
        return not simulated or self.beats(others, plans, side)

    def _tried(self, plans: Idea) -> Odds | None:
        if (fight := _planned(self.fight, plans)) not in self._known:
            try:
                ends = self._ends(fight)
                self._known[fight], self.work = ends.odds(fight), self.work + ends.work
            except TooLarge:
                self._known[fight], self.work = None, self.work + _WORK_PER_TURN
        return self._known[fight]

    def _ends(self, fight: Fight) -> Ends:
        if split_of(fight) == "best":
            with suppress(TooLarge):
                return best.ends(fight, unwatched)
        try:
            if self._exact:
                return exact.ends(simplified(fight), unwatched, share=budget.QUICK_EXACT)
        except TooLarge as cause:
            self._exact = isinstance(cause, Irregular)
        share = budget.QUICK_SIMULATION
        return simulate(
            simplified(fight), seed=0, fights=_FIGHTS, progress=unwatched, share=share
        ).ends()


def _variance(odds: Odds) -> float:
    return (odds.holds * (1 - odds.holds) + 1 / odds.fights) / odds.fights if odds.fights else 0


def _best_plan(trials: _Trials, side: Side, enemies: Idea, work: float) -> Idea:
    plan, most = Idea(), trials.work + work
    for rivals in _ideas(trials.fight, side):
        earlier = plan
        for ladder in rivals:
            for idea in ladder:
                tried = earlier | {who: (*new, *earlier.get(who, ())) for who, new in idea.items()}
                if trials.work > most or trials.are_enough(plan | enemies, side):
                    return plan
                if trials.beats(tried | enemies, plan | enemies, side):
                    plan = tried
                elif trials.rules_out(tried | enemies, plan | enemies, side):
                    break
    return plan


def _ideas(fight: Fight, side: Side) -> Iterator[list[Ladder]]:
    """Sets of rivals, of which one idea at most is kept. Those that can matter most come first."""
    planners = list(filter(may_plan, fight.side(side)))
    bands = _bands([c for c in planners if c.combat_spells], lambda c: c.combat_spells)
    casters = [(band, band[0].combat_spells) for band in bands]
    for band, spells in casters:
        yield [idea for spell in spells if spell.damage for idea in _castings(fight, band, spell)]
    for band in _bands(planners, lambda c: (c.weapon, c.spares)):
        yield [[{c.id: orders for c in band}] for orders in _weapon_orders(fight, band[0])]
    for band, spells in casters:
        yield from (list(_castings(fight, band, spell)) for spell in spells if not spell.damage)
    for band, spells in casters:
        yield [[_opening(fight, band[-1], spell)] for spell in spells if spell.damage]


def _bands(
    planners: Sequence[Combatant], kit: Callable[[Combatant], Hashable]
) -> list[list[Combatant]]:
    """Those who plan together, the weakest last: copies, or in a crowd all with the same kit."""
    for likeness in (lambda c: replace(c, name="", given_id="", hp=c.max_hp), kit):
        bands: dict[Hashable, list[Combatant]] = {}
        for member in planners:
            bands.setdefault(likeness(member), []).append(member)
        if len(bands) <= _FEW_BANDS:
            break
    return [sorted(band, key=lambda c: -c.power) for band in bands.values()]


def _weapon_orders(fight: Fight, member: Combatant) -> Iterator[tuple[Order, ...]]:
    def finest(*kinds: str, but: Weapon | None = None) -> Weapon | None:
        carried = (w for w in (member.weapon, *member.spares) if w and w != but)
        fit = (w for w in carried if w.kind in kinds and replace(w, ready=True).usable)
        return max(fit, key=lambda w: (w.bonus, len(w.perks), w.ready), default=None)

    def draw(weapon: Weapon | None, when: str) -> tuple[Order, ...]:
        return (Order("draw", weapon.name, when=when),) if weapon else ()

    def fallback(first: Weapon | None) -> Weapon | None:
        """Rule 17: a missile weapon serves for one round of melee."""
        return finest("melee", but=first) or finest("thrown", "ranged", but=first)

    blade, held = finest("melee"), member.weapon
    missile = finest("ranged") or finest("thrown")
    apart = fight.ground.range != "melee" or any(
        s.effect == "open" for c in fight.combatants for s in c.spells
    )
    if (spare := fallback(held)) and (spare == blade or not blade):
        yield draw(spare, "melee" if apart else "")
        if apart:
            yield draw(spare, "")
        if not member.wielded or member.wielded.kind != "melee":
            yield draw(spare, "not armed")
    if missile and missile != held and apart:
        yield draw(missile, "not melee") + draw(blade, "melee")
        yield draw(missile, "not melee") + draw(fallback(missile), "not armed")
        yield draw(missile, "not melee")


def _castings(fight: Fight, band: Sequence[Combatant], spell: Spell) -> Iterator[Ladder]:
    """A side in which nobody rolls loses the clash, so casters stop when too few are left."""

    def by(casters: int, aims: Sequence[Names], when: str = "") -> Idea:
        when = when or (f"friends >= {casters}" if casters > 1 else "friends > 0")
        orders = tuple(Order("cast", spell.name, on, when) for on in aims)
        return {c.id: orders for c in band[-casters:]}

    marks = _marks(fight, band[0], spell)
    if spell.effect in ("buff", "curse"):
        turns = _strongest_first(marks, spell.targets)
        # A buff with no names goes on to the next friend by itself. A curse does not.
        aims = [()] if spell.effect == "buff" else turns[:_MOST_CURSES]
        yield [by(1, turns[:1]), by(1, turns[:2]), by(1, aims)]
    else:
        aims = [_most_telling(marks, spell) if spell.damage else ()]
        yield [by(n, aims) for n in sorted({1, (len(band) + 1) // 2, len(band)})]
    if fight.ground.range != "melee":
        yield [by(n, aims, "not melee") for n in sorted({1, len(band)})]


def _opening(fight: Fight, caster: Combatant, spell: Spell) -> Idea:
    """A spell that is not worth a fighter in every round may be worth one for the first."""
    on = _most_telling(_marks(fight, caster, spell), spell)
    return {caster.id: (Order("cast", spell.name, on, f"round = {fight.round}"),)}


def _marks(fight: Fight, caster: Combatant, spell: Spell) -> list[Combatant]:
    return [c for c in fight.side(side_for(spell, caster.side)) if c.hp and not c.fled]


def _strongest_first(marks: Sequence[Combatant], at_once: int) -> list[Names]:
    names = [c.name for c in sorted(marks, key=lambda c: -c.power)]
    return [tuple(names[n : n + at_once]) for n in range(0, len(names), at_once)]


def _most_telling(marks: Sequence[Combatant], spell: Spell) -> Names:
    """The kinds of enemy by the power that a casting fells, unless they are listed that way."""
    damage = usual_damage(spell.damage)
    ranked = sorted(marks, key=lambda c: -c.power / max(c.hp, damage))
    kinds = tuple(dict.fromkeys(kind_of(c.name) for c in ranked))
    return () if called(marks, kinds) == list(marks) else kinds
