"""A sample of the benchmark's campaigns."""

import pytest

from bench.careers import ADVENTURES, career
from bench.prose import repeated


@pytest.mark.parametrize(("game", "bot"), [("oldschool", "cautious"), ("marpg", "bold")])
def test_a_bot_plays_five_adventures_to_their_ends(game, bot):
    result, campaign = career(game, bot, seed=1)
    assert len(result.endings) == len(campaign.dungeons) == ADVENTURES
    assert repeated(campaign.dungeons, first=1) < 0.05
