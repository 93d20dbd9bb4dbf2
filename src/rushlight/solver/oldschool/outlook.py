"""The party's chance to win from many states at once, and the states that a round leads to."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Literal

import numpy as np

from rushlight.core.errors import TooLarge
from rushlight.core.frozen import replace
from rushlight.core.sides import SIDES
from rushlight.oldschool import Fight, Plans, advance
from rushlight.oldschool.combat import Clash, Total
from rushlight.solver import budget
from rushlight.solver.budget import Budget, unwatched
from rushlight.solver.oldschool import exact
from rushlight.solver.oldschool.best import BestPlay
from rushlight.solver.oldschool.clashes import Teams, clashes_of, dice_rolled
from rushlight.solver.oldschool.lineups import Irregular, Lineup
from rushlight.solver.oldschool.scenes import contenders
from rushlight.solver.oldschool.simulation import simulate
from rushlight.solver.oldschool.tables import Tables
from rushlight.solver.oldschool.variants import split_of
from rushlight.solver.result import Odds

# How the rest of the fight is played and worked out.
Basis = Literal["best", "careful", "simulated"]

_MOST_SIMULATED_STATES = 12
_MOST_STATES_AT_THE_TABLE = 3
_FIGHTS, _SHARE_OF_SIMULATION = 4_000, 0.05


def win_chances(fights: Sequence[Fight]) -> tuple[list[float], Basis]:
    """For fights between rounds, on the best basis that is quick enough for all of them."""
    most = _MOST_SIMULATED_STATES
    plain = all(split_of(replace(fight, split="best")) == "best" for fight in fights)
    bases: tuple[Basis, ...] = ("best", "careful") if plain else ("careful",)
    for basis in bases:
        try:
            return _exact(fights, best=basis == "best"), basis
        except TooLarge as cause:
            most = _MOST_STATES_AT_THE_TABLE if isinstance(cause, Irregular) else most
    if len(set(fights)) > most:
        raise TooLarge("This fight is too large to advise on.")
    return [_simulated(fight) for fight in fights], "simulated"


def _won(fight: Fight) -> float:
    return float(bool(fight.standing("party")))


def simulated_odds(fight: Fight) -> Odds:
    """Simulated under the careful split, from few enough fights for advice."""
    return simulate(
        replace(fight, split="careful"),
        seed=0,
        fights=_FIGHTS,
        progress=unwatched,
        share=_SHARE_OF_SIMULATION,
    ).odds()


def careful_odds(fight: Fight) -> Odds:
    """Exact if that is quick, since advice asks for several."""
    try:
        fight = replace(fight, split="careful")
        return exact.ends(fight, unwatched, share=budget.QUICK_EXACT).odds(fight)
    except TooLarge:
        return simulated_odds(fight)


def _simulated(fight: Fight) -> float:
    return _won(fight) if fight.ending else simulated_odds(fight).holds


def _exact(fights: Sequence[Fight], *, best: bool) -> list[float]:
    """Fights that differ only in hit points share one solution."""
    alike = defaultdict(list)
    for n, fight in enumerate(fights):
        if not fight.ending:
            alike[fight.having(*(replace(c, hp=1) for c in fight.combatants))].append(n)
    chances = np.array([_won(fight) for fight in fights])
    for scene, places in alike.items():
        hp = np.array([[c.hp * (not c.fled) for c in fights[n].combatants] for n in places])
        most = hp.max(axis=0)
        top = scene.having(
            *(replace(c, hp=int(h)) for c, h in zip(scene.combatants, most, strict=True))
        )
        party, foes = (
            hp[:, [c.side == side and c.hp > 0 for c in top.combatants]] for side in SIDES
        )
        if best:
            chances[places] = BestPlay(top, foes, budget.ADVICE).solve().win_chances(party, foes)
        else:
            tables = Tables(top, "careful", {"party": party, "foes": foes})
            chances[places] = exact.win_chances(tables, party, foes)
    return list(chances.tolist())


def clashes(fight: Fight, plans: Plans) -> Iterator[tuple[float, Fight]]:
    """Each way that the next clash can go, with its chance, up to the sharing of its damage."""
    fight = advance(fight, plans).fight
    if fight.stage != "roll":
        yield 1.0, fight
        return
    work = Budget(budget.TABLES, "This fight is too large to advise on.")
    lineups = [Lineup(contenders(fight), side, work) for side in SIDES]
    party, foes = (
        Teams(dice_rolled(own, own.declare(own.roster.start[None], enemy.roster.start[None])), work)
        for own, enemy in (lineups, lineups[::-1])
    )
    table = clashes_of(party, foes, (lineups[1].highest + 1, lineups[0].highest + 1))
    # Only the winner, the damage and who is in reach matter, so any such totals will do.
    ways = [
        (table.tie[0, 0], Clash(Total(1, int(party.reaches[0])), Total(1, int(foes.reaches[0]))))
    ]
    ways += [(p, Clash(Total(d + 1, d), Total())) for d, p in enumerate(table.dealt.chances[0, 0])]
    ways += [(p, Clash(Total(), Total(d + 1, d))) for d, p in enumerate(table.taken.chances[0, 0])]
    work.spend(len(ways) * len(fight.combatants) * 10_000)
    for chance, clash in ways:
        if chance:
            yield float(chance), advance(fight, clash).fight
