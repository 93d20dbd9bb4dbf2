"""The table of one duellist's turn."""

from dataclasses import replace

import numpy as np

from rushlight.core.sides import SIDES
from rushlight.marpg import Character, Fight, Pass, advance
from rushlight.marpg.combat import Blow, attack, costs_turn, defences
from rushlight.marpg.tactics import habitual
from rushlight.solver.arrays import Floats, Ints
from rushlight.solver.marpg.tables import Health, chance_to_miss, chances_to_stop, hits_of


class TurnTable:
    """One duellist's attack. An *edge* is one way that it ends: the blow, and who is next."""

    def __init__(
        self, fight: Fight, attacker: Character, victim: Character, health: Health
    ) -> None:
        switches, strike = fight.switches, attack(attacker, victim.id)
        hits = hits_of(strike, switches)
        self.options = options = habitual(victim.defence, defences(victim, strike, switches))
        edges: dict[tuple[Blow | None, bool], int] = {(None, False): 0}
        weights = np.zeros((len(hits), len(options), 2 * len(hits) + 2))
        for o, defence in enumerate(options):
            pays, stopped = (
                costs_turn(defence, switches),
                chances_to_stop(victim, defence, hits, switches),
            )
            for h, hit in enumerate(hits):
                for blow, chance in ((None, stopped[h]), (hit.blow, 1 - stopped[h])):
                    weights[h, o, edges.setdefault((blow, pays), len(edges))] += hit.chance * chance
        self.weights = weights[:, :, : len(edges)]  # (hit, defence, edge)
        self.miss = chance_to_miss(hits) * np.eye(len(edges))[0]
        self.chooser = SIDES.index(victim.side) if len(options) > 1 else None

        sequels = {pays: _sequel(fight, attacker, victim, pays=pays) for pays in (False, True)}
        self.next_turn, self.new_rounds = np.array([sequels[pays] for _, pays in edges]).T
        same = np.arange(len(health))
        columns = [health.after[:, health.blows.index(b)] if b else same for b, _ in edges]
        self.after: Ints = np.stack(columns, axis=1)  # (victim's state, edge)

        # For each state and edge: does it change anything, stay put at either turn, begin a round?
        stays = self.after == same[:, None]
        flags = [~stays, stays & (self.next_turn == 0), stays & (self.next_turn == 1)]
        self.flags: Floats = np.stack(
            [*flags, self.new_rounds * (health.level[self.after] > 0)], axis=-1
        )
        self.plain_weights = self.miss + self.weights[:, 0].sum(axis=0)
        self.plain_flags = self.plain_weights @ self.flags

    def weights_under(self, policy: Ints) -> Floats:
        """The chance of each edge, where `policy` (cell, hit) picks the defence."""
        picked = np.eye(self.weights.shape[1])[policy].reshape(len(policy), -1)
        return np.asarray(self.miss + picked @ self.weights.reshape(-1, len(self.miss)))


def _sequel(fight: Fight, attacker: Character, victim: Character, *, pays: bool) -> tuple[int, int]:
    """Whose turn follows the attacker's, and how many rounds begin on the way."""
    turn = [character.name for character in fight.order].index(attacker.name)
    before = replace(fight.having(replace(victim, owes_turn=pays)), turn=turn)
    after = advance(before, Pass()).fight
    return SIDES.index(after.up_next.side), after.round - before.round
