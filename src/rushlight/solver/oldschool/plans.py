"""Sensible tactics: each side tries a few plans for what it has, and keeps the best (rule 39)."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import count

from rushlight.core.errors import TooLarge
from rushlight.core.frozen import replace
from rushlight.core.orders import Order
from rushlight.core.sides import SIDES, Side
from rushlight.oldschool import Combatant, Fight, Spell, Weapon
from rushlight.oldschool.orders import side_for
from rushlight.oldschool.tactics import may_plan
from rushlight.solver.budget import unwatched
from rushlight.solver.ends import Ends
from rushlight.solver.oldschool import best, exact
from rushlight.solver.oldschool.lineups import Irregular
from rushlight.solver.oldschool.scenes import undeclared
from rushlight.solver.oldschool.simulation import simulate
from rushlight.solver.oldschool.variants import simplified, split_of

# Orders for some of a side, by id. They go before any that were chosen earlier.
Idea = dict[str, tuple[Order, ...]]
# Ever bolder ideas. Each is tried only if the one before it helped.
Ladder = list[Idea]

_MOST_TRIALS = 40  # for a side, at one turn
_MOST_TURNS = 5
_SHARE_OF_BUDGET = 0.4
_FIGHTS, _FIGHTS_AT_THE_TABLE = 4_000, 200
_ROUNDING = 1e-9


def settled(fight: Fight) -> Fight:
    """The fight with a plan for everyone who has something to use and no orders."""
    if fight.tactics == "plain":
        return fight.unplanned()
    # A campaign meets one line-up again and again, with other wounds. What is of no use to the
    # unhurt is not tried again.
    now = _planned(undeclared(fight), {})
    healed = [replace(c, hp=c.max_hp) for c in now.combatants if c.hp < c.max_hp]
    if (plans := _plans(now.having(*healed))) and healed:
        plans = _plans(now)
    return fight.having(
        *(replace(c, plan=plans.get(c.id, ())) for c in fight.combatants if may_plan(c))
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
        plans[side] = _best_plan(trials, side, plans[enemy])
    else:
        plans["party"] = _best_plan(trials, "party", plans["foes"])
    return plans["party"] | plans["foes"]


def _planned(fight: Fight, plans: Idea) -> Fight:
    planners = (c for c in fight.combatants if may_plan(c))
    return fight.having(*(replace(c, plan=plans.get(c.id, ())) for c in planners))


class _Trials:
    """Solves the fight under each set of plans once: exactly, until that proves too slow."""

    def __init__(self, fight: Fight) -> None:
        self.fight, self._exact = fight, True
        self._known: dict[Fight, tuple[dict[Side, float], float]] = {}

    def beats(self, plans: Idea, others: Idea, side: Side) -> bool:
        """A gain that simulation cannot tell from luck does not count."""
        if plans == others:
            return False
        try:
            (old, old_variance), (new, variance) = self._tried(others), self._tried(plans)
        except TooLarge:
            return False
        return new[side] > old[side] + _ROUNDING + 2 * float((variance + old_variance) ** 0.5)

    def _tried(self, plans: Idea) -> tuple[dict[Side, float], float]:
        if (fight := _planned(self.fight, plans)) not in self._known:
            odds = self._ends(fight).odds(fight)
            wins: dict[Side, float] = {
                "party": odds.holds,
                "foes": odds.foes + odds.fled - odds.routed,
            }
            variance = (
                (odds.holds * (1 - odds.holds) + 1 / odds.fights) / odds.fights
                if odds.fights
                else 0
            )
            self._known[fight] = wins, variance
        return self._known[fight]

    def _ends(self, fight: Fight) -> Ends:
        try:
            if split_of(fight) == "best":
                return best.ends(fight, unwatched)
            if self._exact:
                return exact.ends(fight, unwatched, share=_SHARE_OF_BUDGET)
        except TooLarge as cause:
            self._exact = isinstance(cause, Irregular)
        return simulate(
            simplified(fight),
            seed=0,
            fights=_FIGHTS,
            progress=unwatched,
            at_the_table=_FIGHTS_AT_THE_TABLE,
        ).ends()


def _best_plan(trials: _Trials, side: Side, enemies: Idea) -> Idea:
    plan, tries = Idea(), count()
    for rivals in _ideas(trials.fight, side):
        earlier = plan
        for ladder in rivals:
            for idea in ladder:
                tried = earlier | {who: (*new, *earlier.get(who, ())) for who, new in idea.items()}
                if next(tries) >= _MOST_TRIALS or not trials.beats(
                    tried | enemies, plan | enemies, side
                ):
                    break
                plan = tried
    return plan


def _ideas(fight: Fight, side: Side) -> Iterator[list[Ladder]]:
    """Sets of rivals, of which one idea at most is kept. Copies of a combatant plan together."""
    bands: dict[Combatant, list[Combatant]] = {}
    for member in filter(may_plan, fight.side(side)):
        bands.setdefault(replace(member, name="", given_id="", hp=member.max_hp), []).append(member)
    for one, band in bands.items():
        yield [[{c.id: orders for c in band}] for orders in _weapon_orders(fight, one)]
    for one, band in bands.items():
        spells = [spell for spell in one.spells if spell.effect != "text" and not spell.ritual]
        yield [idea for spell in spells if spell.damage for idea in _castings(fight, band, spell)]
        yield from (list(_castings(fight, band, spell)) for spell in spells if not spell.damage)


def _weapon_orders(fight: Fight, member: Combatant) -> Iterator[tuple[Order, ...]]:
    def finest(*kinds: str) -> Weapon | None:
        carried = filter(None, (member.weapon, *member.spares))
        fit = (w for w in carried if w.kind in kinds and replace(w, ready=True).usable)
        return max(fit, key=lambda w: (w.bonus, len(w.perks), w.ready), default=None)

    def draw(weapon: Weapon | None, when: str) -> tuple[Order, ...]:
        return (Order("draw", weapon.name, when=when),) if weapon else ()

    blade, held = finest("melee"), member.wielded
    missile = finest("ranged") or finest("thrown")
    apart = fight.ground.range != "melee" or any(
        s.effect == "open" for c in fight.combatants for s in c.spells
    )
    if blade and blade != member.weapon:
        yield draw(blade, "melee" if apart else "")
        if held and held.kind != "melee":
            yield draw(blade, "not armed")
    if missile and missile != member.weapon and apart:
        yield draw(missile, "not melee") + draw(blade, "melee")
        yield draw(missile, "not melee") + draw(blade, "not armed")
    if missile and missile != member.weapon and not blade:
        yield draw(missile, "not armed")


def _castings(fight: Fight, band: Sequence[Combatant], spell: Spell) -> Iterator[Ladder]:
    """A side in which nobody rolls loses the clash, so casters stop when too few are left."""

    def by(casters: int, on: tuple[str, ...] = (), when: str = "") -> Idea:
        when = when or (f"friends >= {casters}" if casters > 1 else "friends > 0")
        return {c.id: (Order("cast", spell.name, on, when),) for c in band[-casters:]}

    if spell.effect in ("buff", "curse"):
        marks = sorted(fight.side(side_for(spell, band[0].side)), key=lambda c: -c.power)
        yield [by(1, tuple(c.name for c in marks[: spell.targets])), by(1)]
    else:
        yield [by(n) for n in sorted({1, (len(band) + 1) // 2, len(band)})]
    if fight.ground.range != "melee":
        yield [by(n, when="not melee") for n in sorted({1, len(band)})]
