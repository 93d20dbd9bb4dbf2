import json
from dataclasses import replace
from fractions import Fraction

import pytest

from rushlight.campaign import party, roster
from rushlight.campaign.act import Act
from rushlight.campaign.marpg import characters
from rushlight.campaign.marpg.state import MarpgCampaign
from rushlight.campaign.oldschool import creation, towns
from rushlight.campaign.oldschool.sheet_renderer import town_words
from rushlight.campaign.oldschool.state import OldSchoolCampaign
from rushlight.core.money import Coins
from rushlight.dice.cups import SeededCup
from rushlight.oldschool.money import Purse
from rushlight.render.sheets import party_grid, sheet_facts, sheet_page, sheet_words


def oldschool(name="Aino"):
    act = Act(OldSchoolCampaign(name="The Keep"), SeededCup(1))
    perks = ["spellcaster:healing", "cohort:Bo", "contact:the ferryman"]
    creation.create(act, creation.Recipe(name, 4, 3, perks, "scholar", ["ranged", "armour"]))
    party.hurt(act, name, 1)
    return act


def marpg(name="Aino"):
    act = Act(MarpgCampaign(name="The Marches"), SeededCup(1))
    gear = {"weapon": "long sword", "armour": "chain mail", "skills": {"swords": 3}}
    characters.create(act, characters.Recipe(name, body=5, **gear))
    party.hurt(act, name, 1)
    return act


both_games = pytest.mark.parametrize("start", [oldschool, marpg])


@pytest.mark.parametrize(("xp", "shown"), [(Fraction(3), 3), (Fraction(7, 2), "7/2")])
def test_old_school_facts_are_exact(xp, shown):
    act = oldschool()
    act.put(replace(act.campaign.sheet("Aino"), xp=xp, purse=Purse(Coins(2, 1), Coins(1, 0, 4))))
    facts = json.loads(json.dumps(sheet_facts(act.campaign, "AINO")))
    assert [facts[key] for key in ("points", "xp", "power", "max_hp", "hp")] == [10, shown, 3, 4, 3]
    won = {"gold": 2, "silver": 1, "copper": 0}
    assert facts["purse"] == {"gold": 3, "silver": 1, "copper": 4, "adventure": won}


def test_marpg_facts_follow_the_gear():
    facts = json.loads(json.dumps(sheet_facts(marpg().campaign, "aino")))
    assert [facts[key] for key in ("max_hp", "hp", "ap", "ar", "pd", "dp")] == [20, 19, 48, 6, 6, 7]
    assert facts["targets"]["swords"] == 8


@both_games
def test_only_the_gm_reads_secrets(start):
    act = start()
    roster.write_notes(act, "Aino", "Owes the miller.")
    with act.secretly(True):
        roster.write_notes(act, "Aino", "A changeling.")
    page = sheet_page(act.campaign, ["Aino"])
    assert "Owes the miller." in page
    assert "changeling" not in page
    assert sheet_words(act.campaign, "Aino")[-1].text == "GM only: A changeling."


@both_games
def test_text_stays_text(start):
    act = start("<script>x")
    roster.write_notes(act, "<script>x", "<script>y")
    page = sheet_page(act.campaign, ["<script>x"])
    assert "<script" not in page
    assert "&lt;script&gt;y" in page


@both_games
def test_a_lost_hit_point_is_crossed_off(start):
    assert sheet_page(start().campaign, ["Aino"]).count('class="lost"') == 1


def test_each_character_has_a_page():
    assert sheet_page(oldschool().campaign, ["Aino", "Bo"]).count("<article>") == 2


@pytest.mark.parametrize(("start", "hp"), [(oldschool, "3/4"), (marpg, "19/20")])
def test_the_party_at_a_glance(start, hp):
    grid = party_grid(start().campaign)
    assert dict(zip(grid.headings, grid.rows[0], strict=True))["HP"] == hp


def test_the_dying_are_marked():
    act = oldschool()
    party.hurt(act, "Aino", 3)
    assert party_grid(act.campaign).rows[0][-1] == "dying, with 3 hours to live"


def test_a_town_shows_its_rates_and_prices():
    act = oldschool()
    towns.found(act, "Ferrygate", silver=10, gold=50)
    _, rates, wares = town_words(act.campaign.town)
    assert rates.text == "1 gold = 50 silver, and 1 silver = 10 copper."
    assert ("fine mail", "3g", "armour rating 1") in wares.rows
