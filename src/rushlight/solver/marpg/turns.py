"""The table of one duellist's turn."""

from itertools import product

import numpy as np

from rushlight.core.frozen import replace
from rushlight.core.sides import SIDES
from rushlight.marpg import Character, Fight, Pass, advance, chance_of
from rushlight.marpg.combat import Blow, attack, costs_turn, defences
from rushlight.marpg.tactics import habitual
from rushlight.solver.arrays import Floats, Ints
from rushlight.solver.marpg.tables import Health, chances_to_stop, hits_of, targets_on


class TurnTable:
    """One duellist's attack. An *edge* is one way that it ends: the blow, and who is next.

    The target may change when the victim's armour gives out, so chances have an axis of `clad`.
    """

    def __init__(
        self, fight: Fight, attacker: Character, victim: Character, health: Health
    ) -> None:
        switches, strike = fight.switches, attack(attacker, victim.id)
        self.options = options = habitual(victim.defence, defences(victim, strike, switches))
        self.chooser = SIDES.index(victim.side) if len(options) > 1 else None
        self.clad, targets = health.clad, targets_on(victim, strike, switches)
        hits = [hits_of(strike, target, switches) for target in targets]

        # Blows that lead to the same states are one edge.
        same = np.arange(len(health))
        columns = {None: same} | dict(zip(health.blows, health.after.T, strict=True))
        firsts: dict[bytes, Blow | None] = {}
        alike = {b: firsts.setdefault(column.tobytes(), b) for b, column in columns.items()}
        edges: dict[tuple[Blow | None, bool], int] = {(None, False): 0}
        weights = np.zeros((2, max(map(len, hits)), len(options), 2 * len(firsts)))
        for clad, (o, defence) in product((0, 1), enumerate(options)):
            pays = costs_turn(defence, switches)
            stopped = chances_to_stop(victim, defence, targets[clad], switches)
            for h, hit in enumerate(hits[clad]):
                landing = [(blow, (1 - stopped[h]) * p) for blow, p in hit.blows.items()]
                for blow, chance in ((None, stopped[h]), *landing):
                    edge = edges.setdefault((alike[blow], pays), len(edges))
                    weights[clad, h, o, edge] += hit.chance * chance
        self.weights = weights[..., : len(edges)]  # (clad, hit, defence, edge)
        misses = [float(1 - chance_of(target, switches)) for target in targets]
        self.miss = np.outer(misses, np.eye(len(edges))[0])

        sequels = {pays: _sequel(fight, attacker, victim, pays=pays) for pays in (False, True)}
        self.next_turn, self.new_rounds = np.array([sequels[pays] for _, pays in edges]).T
        self.after: Ints = np.stack([columns[blow] for blow, _ in edges], axis=1)  # (state, edge)

        # For each state and edge: does it change anything, stay put at either turn, begin a round?
        stays = self.after == same[:, None]
        flags = [~stays, stays & (self.next_turn == 0), stays & (self.next_turn == 1)]
        self.flags: Floats = np.stack(
            [*flags, self.new_rounds * (health.level[self.after] > 0)], axis=-1
        )
        self.plain_weights = self.miss + self.weights[:, :, 0].sum(axis=1)  # (clad, edge)
        self.plain_flags = (self.plain_weights[self.clad, None] @ self.flags)[:, 0]
        self._aim_changes = targets[0] != targets[1]

    def gains(self, victims: Ints, by_edge: Floats) -> Floats:
        """The mean of values (edge, cell, value), under the first defence."""
        clad = np.tensordot(self.plain_weights[1], by_edge, 1)
        if not self._aim_changes:
            return clad
        bare = np.tensordot(self.plain_weights[0], by_edge, 1)
        return np.asarray(np.where(self.clad[victims, None], clad, bare))

    def worth(self, victims: Ints, by_edge: Floats) -> Floats:
        """What each defence is worth (cell, hit, defence), given what each edge is."""
        bare, clad = (np.tensordot(by_edge, weights, (1, 2)) for weights in self.weights)
        return np.asarray(np.where(self.clad[victims, None, None], clad, bare))

    def weights_under(self, victims: Ints, policy: Ints) -> Floats:
        """The chance of each edge, where `policy` (cell, hit) picks the defence."""
        picked = np.eye(len(self.options))[policy].reshape(len(policy), -1)
        bare, clad = self.miss[:, None] + picked @ self.weights.reshape(2, picked.shape[1], -1)
        return np.asarray(np.where(self.clad[victims, None], clad, bare))


def _sequel(fight: Fight, attacker: Character, victim: Character, *, pays: bool) -> tuple[int, int]:
    """Whose turn follows the attacker's, and how many rounds begin on the way."""
    turn = [character.name for character in fight.order].index(attacker.name)
    before = replace(fight.having(replace(victim, owes_turn=pays)), turn=turn)
    after = advance(before, Pass()).fight
    return SIDES.index(after.up_next.side), after.round - before.round
