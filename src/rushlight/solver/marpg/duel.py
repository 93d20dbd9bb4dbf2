"""Exact odds of a duel, worked backwards from the ends of the fight.

Once traps and surprise are over, a duel is always at one of two turns. The tables cover
those. Whatever comes before them is expanded through table play.
"""

from collections.abc import Iterable

import numpy as np

from rushlight.core.errors import Refusal, TooLarge
from rushlight.core.frozen import replace
from rushlight.core.sides import SIDES
from rushlight.marpg import Character, Fight, Flee, Turn, advance, need
from rushlight.marpg.combat import attack, blows_of
from rushlight.marpg.orders import flees_by_the_round, may_flee, usual_deed
from rushlight.marpg.tactics import usual_answers
from rushlight.solver import budget
from rushlight.solver.arrays import Bools, Floats, Ints, possible, wavefronts
from rushlight.solver.budget import Budget, Progress, unwatched
from rushlight.solver.ends import Ends, Remnant, exposed_of, falls_of, fates, hp_of
from rushlight.solver.marpg.tables import Health, hits_of, targets_on
from rushlight.solver.marpg.turns import TurnTable
from rushlight.solver.result import Odds

# A value is a vector: the chances that each side wins and of a stalemate, the rounds to come,
# and the chances that each side flees. Those last two are left off where nobody would.
PARTY, FOES, STALEMATE, ROUNDS, PARTY_FLEES, FOES_FLEE = range(6)

# A defence must gain this much to be preferred, so that rounding never decides.
_GAIN = 1e-13
_WORK_PER_STEP = 4_000


class Duel:
    """The value of every state that a duel can come to."""

    def __init__(self, fight: Fight, progress: Progress = unwatched, share: float = 1) -> None:
        if len(fight.standing()) > 2:
            raise TooLarge("MARPG odds are exact only for a duel, one against one.")
        if all(character.defence == "best" for character in fight.standing()):
            raise Refusal('Only one duellist can have defence = "best". Give the other a habit.')
        if flees_by_the_round(fight):
            raise TooLarge("A duel cannot be solved exactly when flight goes by the round.")
        flees = may_flee(fight)
        self._unit = np.eye(6 if flees else 4)
        calm = fight.having(
            *(replace(c, surprised=False, owes_turn=False) for c in fight.standing())
        )
        calm = replace(calm, traps=(), exchange=None)
        (party,), (foe,) = calm.standing("party"), calm.standing("foes")
        self._names = party.name, foe.name
        self._budget = Budget(budget.TABLES * share)
        self.health = self._health_of(fight, party, foe), self._health_of(fight, foe, party)
        self.turns = (
            TurnTable(calm, party, foe, self.health[1]),
            TurnTable(calm, foe, party, self.health[0]),
        )
        cells = len(self.health[0]) * len(self.health[1])
        choices = 4 if any(turn.chooser is not None for turn in self.turns) else 1
        Budget(budget.BYTES).spend(cells * 100)
        Budget(budget.SWEEP * share).spend(
            cells * choices * sum(2 * t.miss.shape[1] + 10 for t in self.turns)
        )
        duellists = zip((party, foe), self.health, strict=True)
        self._flees = [_flees(calm, *each) for each in duellists] if flees else []
        self._known: dict[Fight, Floats] = {}
        self._sweep(progress)

    def _health_of(self, fight: Fight, victim: Character, enemy: Character) -> Health:
        under_way = [fight.exchange.strike] if fight.exchange else []
        strikes = [attack(enemy, victim.id), *fight.traps, *under_way]
        aimed = (strike for strike in strikes if strike.victim == victim.id)
        blows = {
            blow: None
            for strike in aimed
            for target in set(targets_on(victim, strike, fight.switches))
            for hit in hits_of(strike, target, fight.switches)
            for blow in hit.blows
        }
        if (now := fight.exchange) and now.attack and now.strike.victim == victim.id:
            blows |= dict.fromkeys(blows_of(now.strike, now.attack, fight.switches))
        self._budget.spend((victim.hp + 10) * (victim.ap + 1) * len(blows) * 10)
        return Health(victim, list(blows), fight.switches)

    def _sweep(self, progress: Progress) -> None:
        party, foe = (health.level for health in self.health)
        self._values = np.zeros((2, len(party), len(foe), width := len(self._unit)))
        self._values[:, :, foe == 0] = self._unit[PARTY]
        self._values[:, party == 0] = self._unit[FOES]
        chooser = next((turn for turn in self.turns if turn.chooser is not None), None)
        self.options = chooser.options if chooser else ("take",)
        self.policy = np.zeros(
            (len(party), len(foe), chooser.weights.shape[1] if chooser else 0), np.int8
        )
        # Where each edge leads in the flattened values, but for the attacker's own state.
        self._places = [
            np.ascontiguousarray((turn.after * step + turn.next_turn * len(party) * len(foe)).T)
            for turn, step in zip(self.turns, (1, len(foe)), strict=True)
        ]
        whole = np.dtype(f"V{8 * width}")  # NumPy moves a value much faster as one
        cells, done = self._values.reshape(2, -1, width).view(whole)[..., 0], 0
        for p, f in wavefronts(party, foe, falling=False):
            for turn, values in zip(cells, self._solve(p, f), strict=True):
                turn[p * len(foe) + f] = values.view(whole)[:, 0]
            progress((done := done + len(p)) / (len(party) * len(foe)))

    def _solve(self, p: Ints, f: Ints) -> Floats:
        """The values (turn, cell) of cells whose every way out has been valued."""
        columns = self._values.shape[2]
        flat, victims = self._values.reshape(-1, len(self._unit)), (f, p)
        starts = p * columns, f
        # These cells still hold 0, so edges that stay put add nothing here.
        ends = [
            flat.take(places.take(v, axis=1) + start, axis=0)
            for places, v, start in zip(self._places, victims, starts, strict=True)
        ]
        gains = [t.gains(v, end) for t, v, end in zip(self.turns, victims, ends, strict=True)]
        flags = [
            turn.plain_flags.take(v, axis=0) for turn, v in zip(self.turns, victims, strict=True)
        ]
        values = self._values_of(gains, flags, (p, f))

        # Policy iteration, from taking every hit: adopt any defence that beats the current one.
        for n, turn in enumerate(self.turns):
            if turn.chooser is None:
                continue
            edge_flags, end = turn.flags[victims[n]], ends[n].swapaxes(0, 1)
            policy = np.zeros((len(p), turn.weights.shape[1]), np.int64)
            while True:
                staying = np.einsum("cet,tc->ce", edge_flags[:, :, 1:3], wins(values, turn.chooser))
                worth = turn.worth(victims[n], wins(end, turn.chooser) + staying)
                current = np.take_along_axis(worth, policy[:, :, None], axis=2)[:, :, 0]
                better = worth.max(axis=2) > current * (1 + _GAIN)
                if not better.any():
                    break
                policy = np.where(better, worth.argmax(axis=2), policy)
                self.policy[p, f] = policy
                weights = turn.weights_under(victims[n], policy)[:, None]
                gains[n], flags[n] = (weights @ end)[:, 0], (weights @ edge_flags)[:, 0]
                values = self._values_of(gains, flags, (p, f))
        return values

    def _values_of(
        self, gains: list[Floats], flags: list[Floats], states: tuple[Ints, Ints]
    ) -> Floats:
        """Whoever flees does so in place of their attack."""
        for n, flees in enumerate(self._flees):
            gains[n][gone := flees[states[n]]] = self._unit[PARTY_FLEES + n]
            flags[n][gone] = np.eye(4)[0]
        return _without_idle_turns(gains, flags)

    def value(self, fight: Fight) -> Floats:
        """The value of this duel at any later moment of self-play."""
        if fight.ending and fight.ending.gave_way:
            return np.array(self._unit[PARTY_FLEES + SIDES.index(fight.ending.gave_way)])
        if fight.ending:
            return np.array(self._unit[PARTY if fight.ending.result == "party" else FOES])
        party, foe = map(fight.named, self._names)
        if isinstance(need(fight), Turn) and not any(
            c.surprised or c.owes_turn for c in (party, foe)
        ):
            cell = self.health[0].ids[party.hp, party.ap], self.health[1].ids[foe.hp, foe.ap]
            return np.array(self._values[SIDES.index(fight.up_next.side), *cell])
        if (fight := replace(fight, round=1)) not in self._known:
            self._known[fight] = self._expanded(fight)
        return self._known[fight]

    def _expanded(self, fight: Fight) -> Floats:
        total = np.zeros(len(self._unit))
        chosen: list[Floats] = []
        for answer, chance in usual_answers(fight):
            self._budget.spend(_WORK_PER_STEP)
            after = advance(fight, answer).fight
            value = self.value(after) + (after.round - fight.round) * self._unit[ROUNDS]
            if chance is None:
                chosen.append(value)
            else:
                total += float(chance) * value
        if len(chosen) > 1 and fight.exchange:
            side = SIDES.index(fight.named(fight.exchange.strike.victim).side)
            return chosen[first_best(chosen, side)]
        return chosen[0] if chosen else total


def _flees(fight: Fight, duellist: Character, health: Health) -> Bools:
    """In each state of their health."""
    fight = replace(fight, turn=[c.id for c in fight.order].index(duellist.id))
    states = (
        replace(
            duellist, wounds=duellist.max_hp - max(hp, 1), wear=duellist.wear + duellist.ap - ap
        )
        for hp, ap in health.states
    )
    return np.array([usual_deed(fight.having(state)) == Flee() for state in states])


def wins(values: Floats, side: int) -> Floats:
    """Of values along the last axis: the chance that a side wins, or sees the other flee."""
    if values.shape[-1] <= PARTY_FLEES:
        return values[..., side]
    return values[..., side] + values[..., FOES_FLEE - side]


def first_best(values: Iterable[Floats], side: int) -> int:
    worths = [float(wins(value, side)) for value in values]
    return next(n for n, worth in enumerate(worths) if worth * (1 + _GAIN) >= max(worths))


def _without_idle_turns(gains: list[Floats], flags: list[Floats]) -> Floats:
    """Solves for both turns' values, given what they gain by changing anything at all."""
    (leave_0, _, to_1, rounds_0), (leave_1, to_0, _, rounds_1) = flags[0].T, flags[1].T
    gain = np.array(gains)
    gain[0, :, ROUNDS] += rounds_0
    gain[1, :, ROUNDS] += rounds_1
    stuck = np.array([leave_0 + to_1 * leave_1, leave_1 + to_0 * leave_0]) == 0
    if stuck.any():
        gain[stuck] = np.eye(gain.shape[2])[STALEMATE]
        leave_0, leave_1 = leave_0 + stuck[0], leave_1 + stuck[1]
        to_1, to_0 = to_1 * ~stuck[0], to_0 * ~stuck[1]
    # Written without subtraction, so that a tiny chance of leaving keeps its precision.
    determinant = leave_0 * leave_1 + leave_0 * to_0 + leave_1 * to_1
    inverse = np.array([[leave_1 + to_0, to_1], [to_0, leave_0 + to_1]]) / determinant
    by_first, by_second = inverse.repeat(gain.shape[2], axis=2).swapaxes(0, 1)
    return possible(by_first * gain[0].ravel() + by_second * gain[1].ravel()).reshape(gain.shape)


def odds(fight: Fight, progress: Progress, share: float = 1) -> Odds:
    value = np.append(Duel(fight, progress, share).value(fight), [0, 0])
    hp, ends = hp_of(fight.combatants), (PARTY, FOES, STALEMATE, PARTY_FLEES, FOES_FLEE)
    left = np.tile(hp, (len(ends), 1))
    party, foe = np.flatnonzero(hp > 0)
    left[0, foe], left[1, party], left[3, party], left[4, foe] = 0, 0, -1, -1
    ours, weights = len(fight.side("party")), value[list(ends)]
    exposed = exposed_of(fight.side("party"), len(ends))
    remnant = Remnant((), left[:, :ours], left[:, :ours], exposed, fates(left[:, ours:]), weights)
    return Ends(
        [remnant], falls_of(fight.side("foes"), left[:, ours:], weights), 1 + float(value[ROUNDS])
    ).odds(fight)
