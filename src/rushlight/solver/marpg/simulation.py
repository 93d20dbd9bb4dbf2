"""Plays a MARPG fight many times, over tables built from the rules."""

from functools import partial
from typing import TYPE_CHECKING

import numpy as np

from rushlight.core import limits
from rushlight.core.frozen import replace
from rushlight.marpg import Fight, is_stalemate
from rushlight.marpg.switches import Soak
from rushlight.solver.arrays import Bools, Ints, Numbering
from rushlight.solver.budget import Budget, Progress
from rushlight.solver.ends import Remnant, exposed_of, hp_of
from rushlight.solver.sample import Sample, draw

if TYPE_CHECKING:
    from rushlight.solver.marpg.kernel import Strikes, Turns

_WORK_PER_TURN = 13
_WORK_PER_VERDICT = 50_000
_QUIET_ROUNDS = 512


def simulate(
    fight: Fight,
    *,
    seed: int,
    fights: int,
    progress: Progress,
    start: Remnant | None = None,
    share: float = 1,
) -> Sample:
    from rushlight.solver.marpg.play_tables import tables_of

    play = partial(_play, fight, start, *tables_of(fight))
    return draw(
        play,
        seed=seed,
        fights=fights,
        progress=progress,
        share=share,
        widest=4 * len(fight.combatants),
        threads=True,
    )


def _play(
    fight: Fight,
    start: Remnant | None,
    strikes: "Strikes",
    turns: "Turns",
    plays: int,
    random: np.random.Generator,
    work: Budget,
) -> Sample:
    from rushlight.solver.marpg.kernel import AP, ARMOUR_GONE, HP, play

    everyone = fight.combatants
    one = [(hp, c.ap, c.owes_turn, 0) for c, hp in zip(everyone, hp_of(everyone), strict=True)]
    states, rounds = np.tile(np.array(one, np.int64), (plays, 1, 1)), np.zeros(plays, np.int64)
    if start:
        drawn, party = start.drawn(plays, random), turns.side == 0
        states[:, party, HP], states[:, party, AP] = drawn.hp, drawn.ap
    price = _WORK_PER_TURN + (len(everyone) // 8 if len(turns.deed) else 0)
    going, quiet, sides = np.arange(plays), _QUIET_ROUNDS, np.zeros((2, 2), np.int64)
    while going.size:
        most = int(work.left // price) + 1
        work.spend(price * play(states, rounds, going, quiet, most, sides, strikes, turns, random))
        standing = states[going, :, HP] > 0
        party, foes = (standing @ (turns.side == side) for side in (0, 1))
        going, quiet = going[party & foes], 4 * quiet
        going = going[~_stalemates(fight, states[going], rounds[going], work)]
    gone = {c.name: states[:, n, ARMOUR_GONE].copy() for n, c in enumerate(everyone) if c.ap}
    hp, ap = states[..., HP].copy(), states[..., AP].copy()
    members = tuple(fight.side("party"))
    return Sample(fight, hp, ap, exposed_of(members, plays), rounds, [members] * plays, gone)


def _stalemates(fight: Fight, states: Ints, rounds: Ints, work: Budget) -> Bools:
    """Asks the rules about plays in which nothing has changed for a while."""
    hp, ap, owes, _ = states.transpose(2, 0, 1)
    # How much health is left makes no difference to whether any can be lost, under any soak that
    # has a name, unless orders go by it.
    if not isinstance(fight.switches.soak, Soak) and not fight.orders:
        hp, ap = (
            (hp > 0) * [c.hp for c in fight.combatants],
            np.sign(ap) * [c.ap for c in fight.combatants],
        )
    late = rounds[:, None] >= limits.LAST_COUNTED_ROUND
    numbering, verdicts = Numbering(3 * len(fight.combatants) + 1), []
    ids = numbering.ids(np.hstack([hp.clip(0), ap, owes, late]))
    for *state, is_late in numbering.rows.tolist():
        work.spend(_WORK_PER_VERDICT * len(fight.combatants))
        now = (
            replace(
                c,
                wounds=c.max_hp - left,
                wear=c.wear + c.ap - whole,
                owes_turn=bool(owing),
                surprised=False,
            )
            for c, (left, whole, owing) in zip(
                fight.combatants, np.reshape(state, (3, -1)).T.tolist(), strict=True
            )
        )
        number = limits.LAST_COUNTED_ROUND if is_late else 1
        verdicts.append(is_stalemate(replace(fight.having(*now), traps=(), turn=0, round=number)))
    return np.array(verdicts, bool)[ids]
