"""Exact odds under a fixed split: chance flows from the start towards fewer hit points."""

from collections.abc import Sequence

import numpy as np

from rushlight.core.frozen import replace
from rushlight.core.sides import Side, updated
from rushlight.oldschool import Combatant, Fight
from rushlight.solver.arrays import Floats, Ints, possible
from rushlight.solver.budget import Progress, part_of
from rushlight.solver.ends import STANDING, Ends, Remnant, exposed_of, falls_of, fates, hp_of
from rushlight.solver.oldschool import melee
from rushlight.solver.oldschool.ammunition import tallied
from rushlight.solver.oldschool.tables import Tables
from rushlight.solver.oldschool.variants import split_of


def ends(fight: Fight, progress: Progress, start: Remnant | None = None, share: float = 1) -> Ends:
    """The party may `start` in any of several states. `share` is of the budget."""
    fight = tallied(fight) if start else fight
    tables = Tables(fight, split_of(fight), {"party": start.hp} if start else None, share)
    mass, rounds = np.zeros(tables.shape), 0.0
    if start:
        np.add.at(
            mass[0, :, 0], tables.states["party"].ids(start.hp), start.weights / start.weights.sum()
        )
    else:
        mass[0, 0, 0] = 1
    for n, scene in enumerate(tables.order):
        part = part_of(progress, n / len(mass), (n + 1) / len(mass))
        if melee.suits(tables, scene):
            rounds += melee.flow(tables, scene, mass[scene], part)
        else:
            rounds += _flow(tables, scene, mass, part)
    parties = [scene.fight.side("party") for scene in tables.scenes]
    party, foes = (each.hp for each in tables.states.values())
    return replace(ends_from(fight, parties, mass, party, foes, rounds), work=tables.work)


def _flow(tables: Tables, scene: int, mass: Floats, progress: Progress) -> float:
    """Moves on all the chance that is in one scene, and gives the rounds that are played there."""
    flat, rounds, done = mass.reshape(-1), 0.0, 0
    for front in tables.wavefronts(scene, falling=True, mass=mass):
        arrived, live = flat[front.cells], front.moves_on > 0
        played = possible(np.divide(arrived, front.moves_on, np.zeros(len(live)), where=live))
        # Chance stays behind only where the fight is over, or can never move on.
        flat[front.cells] = arrived * ~live
        rounds += played.sum()
        for places, chances in front.edges:
            np.multiply(chances, played[:, None], out=chances)  # a front is used only once
            np.add.at(flat, places.ravel(), chances.ravel())
        progress((done := done + len(live)) / mass[scene].size)
    return rounds


def ends_from(
    fight: Fight,
    parties: Sequence[Sequence[Combatant]],
    mass: Floats,
    party_hp: Ints,
    foes_hp: Ints,
    rounds: float,
) -> Ends:
    """From the chance of ending in each (scene, party's state, foes' state)."""
    party_hp, foes_hp = widened(fight, "party", party_hp), widened(fight, "foes", foes_hp)
    by_fate, remnants = mass @ np.eye(3)[fates(foes_hp)], []
    for party, weights in zip(parties, by_fate, strict=True):
        rows, fate = np.nonzero(weights)
        members, hp = updated(tuple(fight.side("party")), party), party_hp[rows]
        # Where only some foes are poisoners, a sample takes the place of this.
        wounded = np.abs(hp) < np.abs(hp_of(members))
        exposed = exposed_of(members, len(rows)) | (any(fight.poisoners) & wounded)
        if len(rows):
            remnants.append(Remnant(members, hp, 0 * hp, exposed, fate, weights[rows, fate]))
    falls = falls_of(fight.side("foes"), foes_hp, mass.sum(axis=(0, 1)))
    return Ends(remnants, falls, float(rounds))


def widened(fight: Fight, side: Side, hp: Ints) -> Ints:
    """States of the contenders, with those who had fallen or fled already."""
    start = hp_of(fight.side(side))
    whole = start[None].repeat(len(hp), axis=0)
    whole[:, start > 0] = hp
    return whole


def win_chances(tables: Tables, party_hp: Ints, foes_hp: Ints) -> Floats:
    """The party's chance to hold the field from each of these states, worked backwards."""
    party, foes = tables.states.values()
    values = np.zeros(tables.shape)
    values[:] = np.outer(fates(party.hp) == STANDING, fates(foes.hp) != STANDING)
    flat = values.reshape(-1)
    for scene in reversed(tables.order):
        for front in tables.wavefronts(scene, falling=False):
            total = sum(
                (flat.take(places) * chances).sum(axis=1) for places, chances in front.edges
            )
            flat[front.cells] = total / np.where(front.moves_on > 0, front.moves_on, 1)
    return np.asarray(values[0, party.ids(party_hp), foes.ids(foes_hp)])
