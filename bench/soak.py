"""Delves over generated dungeons, with the invariants checked after every step."""

import random
from typing import Any

from bench.invariants import broken
from rushlight.campaign.act import Act
from rushlight.campaign.newcomers import create_at_random
from rushlight.campaign.oldschool.state import OldSchoolCampaign
from rushlight.campaign.transaction import acting
from rushlight.delve import expedition, moves, party_view, turn_loop
from rushlight.delve.bots import BOTS
from rushlight.delve.playtest import prepared, raid
from rushlight.dice.cups import SeededCup
from rushlight.dungeon.generator import generate

PLAYERS = (*BOTS, "random", "random with a GM")
RANDOM_STEPS = 120


class Fault(Exception):  # noqa: N818
    """A fault in the engine or a bot, and never in what a user gave."""


def generated(seed: int) -> OldSchoolCampaign:
    """Three to six random characters, about to set out for a dungeon of 6 to 40 rooms."""
    rng, act = random.Random(seed), Act(OldSchoolCampaign(name="Soak"), SeededCup(seed))
    for _ in range(rng.randint(3, 6)):
        create_at_random(act)
    return prepared(generate(rng.randint(6, 40), seed=seed), act.campaign, seed)


def soak(start: OldSchoolCampaign, player: str, seed: int) -> int:
    """Plays one delve, and gives the number of steps checked."""
    if player not in BOTS:
        return _at_random(start, seed, solo=player == "random")
    result = raid(start, player, seed, require_invariants)
    if result.stopped:
        raise Fault("the bot met the step limit")
    return result.steps


def require_invariants(before: Any, after: Any) -> None:
    if faults := broken(before, after):
        raise Fault(f"no longer true: {'; '.join(faults)}")


def _at_random(start: OldSchoolCampaign, seed: int, *, solo: bool) -> int:
    """Any move, and any answer of the GM's, through as many raids as the steps allow."""
    rng, act = random.Random(f"mover {seed}"), Act(start, SeededCup(seed))
    expedition.begin(act, start.sites[0].name, solo=solo)
    for step in range(RANDOM_STEPS):
        before = act.campaign
        assert before.delve is not None
        if before.delve.lost:
            return step
        outlook = party_view.outlook(before)
        with acting(before, act.cup) as act:
            if question := before.delve.question:
                turn_loop.decide(act, rng.choice(question.options))
            else:
                # By kind first, or the many ways and wares would crowd out the rest.
                kind = rng.choice(list(dict.fromkeys(move.kind for move in outlook.moves)))
                moves.make(act, rng.choice([m.key for m in outlook.moves if m.kind == kind]))
        require_invariants(before, act.campaign)
    return RANDOM_STEPS
