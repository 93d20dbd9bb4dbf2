"""The playtest's figures, and a sample of the soak."""

import json
from dataclasses import replace

import pytest

from bench.invariants import broken
from bench.soak import PLAYERS, generated, soak
from rushlight.campaign.act import Act
from rushlight.campaign.character_files import import_characters
from rushlight.campaign.marpg.state import MarpgCampaign
from rushlight.campaign.oldschool.state import OldSchoolCampaign
from rushlight.core.errors import Refusal
from rushlight.core.money import Coins
from rushlight.delve.bots import BOTS
from rushlight.delve.playtest import MOST_RUNS, playtest, playtests, prepared
from rushlight.dice.cups import SeededCup
from rushlight.dungeon.reading import dungeon_in, load_dungeon
from rushlight.files.document import Document
from rushlight.files.examples import starter_dungeon, starter_party
from rushlight.oldschool.money import Purse
from rushlight.render.playtest import playtest_facts, playtest_words

STARTER = load_dungeon(starter_dungeon())
DRAGON = 'residents = [{ name = "Dragon", hp = 900, power = 900, asleep = true }]'


@pytest.fixture(scope="module")
def campaign():
    act = Act(OldSchoolCampaign(name="Test"), SeededCup(0))
    import_characters(act, Document.read(starter_party()))
    return act.campaign


def vault(contents="", way=""):
    text = f"""
        name = "Vault"
        passages = [{{ from = "outside", to = "hall" {way} }}, {{ from = "hall", to = "lair" }}]
        [[rooms]]
        id = "hall"
        treasure = ["5g"]
        [[rooms]]
        id = "lair"
        important = true
        treasure = [{{ name = "crown", value = "20g" }}]
        {contents}
    """
    return dungeon_in(Document.parse(text, "vault.toml"))


@pytest.mark.parametrize("bot", BOTS)
def test_an_unguarded_hoard_always_comes_home(campaign, bot):
    result = playtest(vault(), campaign, runs=3, bot=bot)
    assert (result.survived, result.gold, result.deaths, result.prize) == (1, 25, 0, 1)
    assert not result.killers
    assert playtest_words([result])[2].text == "Nobody died."


def test_the_bold_die_in_the_lair_that_the_cautious_lure_the_dragon_from(campaign):
    cautious, bold = (playtest(vault(DRAGON), campaign, runs=4, bot=bot) for bot in BOTS)
    assert (cautious.survived, cautious.gold, cautious.prize) == (1, 25, 1)
    assert (bold.survived, bold.gold, bold.deaths) == (0, 0, 4)
    assert [(k.room, k.deaths, k.share) for k in bold.killers] == [("lair", 16, 1)]
    _, figures, rooms, _ = playtest_words([cautious, bold])
    assert figures.headings == ("", "Cautious", "Bold")
    assert rooms.rows[0][1:] == ("none", "100% (51.0% to 100%)")


def test_a_party_with_no_way_out_is_stopped_and_brings_nothing(campaign, monkeypatch):
    monkeypatch.setattr("rushlight.delve.playtest.MOST_STEPS", 30)
    result = playtest(vault(way=", one_way = true"), campaign, runs=1)
    assert (result.stopped, result.survived, result.gold) == (1, 0, 0)


def test_a_seed_repeats_the_result(campaign):
    done = []
    first = playtest(STARTER, campaign, runs=4, seed=1, progress=done.append)
    assert first == playtest(STARTER, campaign, runs=4, seed=1)
    assert replace(first, seed=2) != playtest(STARTER, campaign, runs=4, seed=2)
    assert done == [0.25, 0.5, 0.75, 1]
    facts = json.loads(json.dumps(playtest_facts(first), allow_nan=False))
    assert (facts["runs"], facts["survived"], facts["gold"]) == (4, first.survived, first.gold)


def test_the_cores_change_no_figure(campaign):
    alone = [playtest(STARTER, campaign, runs=41, bot=bot) for bot in BOTS]
    assert playtests(STARTER, campaign, list(BOTS), runs=41, cores=2) == alone


def test_a_campaign_that_is_already_delving_is_tested_afresh(campaign):
    assert playtest(vault(), prepared(vault(DRAGON), campaign, 0), runs=1, bot="bold").gold == 25


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"runs": 0}, "at least one run"),
        ({"runs": MOST_RUNS + 1}, "10,000 runs at most"),
        ({"bot": "blod"}, "Did you mean 'bold'"),
        ({"campaign": MarpgCampaign(name="Test")}, "Nobody in the party"),
        ({"dungeon": replace(STARTER, game="marpg")}, "a dungeon for MARPG"),
        ({"campaign": OldSchoolCampaign(name="Test")}, "Nobody in the party"),
    ],
)
def test_bad_input_is_refused(campaign, change, words):
    with pytest.raises(Refusal, match=words):
        playtest(**{"dungeon": STARTER, "campaign": campaign, "runs": 1} | change)


def test_caution_pays_in_the_starter(campaign):
    cautious, bold = (playtest(STARTER, campaign, runs=20, bot=bot) for bot in BOTS)
    assert cautious.survived > bold.survived
    assert cautious.gold > bold.gold


@pytest.mark.parametrize("seed", range(4))
def test_a_sample_of_the_soak(seed):
    start = generated(seed)
    assert all(soak(start, player, seed) > 1 for player in PLAYERS)


def test_the_invariants_catch_what_they_are_for(campaign):
    start = prepared(vault(DRAGON), campaign, 0)
    site, sheet = start.sites[0], start.party[0]
    (dragon,) = site.denizens

    def with_site(**fields):
        return replace(start, sites=(replace(site, **fields),))

    faults = {
        "no denizen is alive twice": with_site(denizens=(dragon, dragon)),
        "denizens are in rooms that exist": with_site(denizens=(replace(dragon, room="moon"),)),
        "treasure is taken once": with_site(taken=("hall/0", "hall/0")),
        "money goes only in town or on a deal": replace(with_site(taken=("hall/0",)), place=None),
        "money comes only from treasure": start.having(replace(sheet, purse=Purse(Coins(1)))),
        "hp is within bounds": start.having(replace(sheet, health=replace(sheet.health, hp=99))),
    }
    assert broken(start, start) == []
    for invariant, after in faults.items():
        assert invariant in broken(start, after)
