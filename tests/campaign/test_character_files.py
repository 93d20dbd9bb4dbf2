import pytest
from campaign_play import Table

from rushlight.campaign import party, rulings
from rushlight.campaign.character_files import characters_toml, import_characters, party_toml
from rushlight.campaign.homebrew import define_weapon
from rushlight.campaign.marpg import characters
from rushlight.campaign.marpg.homebrew import define_skill
from rushlight.campaign.oldschool import (
    magic,
)
from rushlight.campaign.oldschool.homebrew import define_spell
from rushlight.core.errors import Refusal
from rushlight.core.time_units import HOUR
from rushlight.files.document import Document


def imported(text, game="oldschool"):
    table = Table(game)
    table.do(import_characters, Document.parse(text, "aino.toml"))
    return table


def old_school():
    table = Table().add("Aino", 4, 3, "cohort:Бо", "spellcaster", "tough", picks=["ranged"])
    table.do(define_spell, "Rain", ritual=True, text="It rains.")
    table.do(magic.learn, "Aino", "Rain")
    table.do(party.hurt, "Aino", 1)
    table.do(magic.cast, "Aino", "Rain")
    table.do(rulings.overrule, "Aino", "xp", "3 1/3")
    return table


def marpg():
    table = Table("marpg")
    table.do(define_skill, "axes", "body")
    table.do(define_weapon, "axe", "axes", 4, 6)
    table.do(characters.create, characters.Recipe("Aino", 5, weapon="axe", armour="leather"))
    table.do(rulings.overrule, "Aino", "items.leather.wear", 2)
    table.do(characters.train, "Aino", "axes")
    return table


@pytest.mark.parametrize("made", [old_school, marpg])
def test_sheets_and_parties_come_back_unchanged(made):
    campaign = made().campaign
    sheets = imported(characters_toml(campaign, "aino"), campaign.game).campaign
    assert sheets.characters == campaign.characters
    fighters = imported(party_toml(campaign), campaign.game).campaign
    assert party_toml(fighters) == party_toml(campaign)


def test_typed_perks_and_spells_are_the_games_own():
    table = imported("""game = "oldschool"
[[characters]]
name = "Aino"
build = { max_hp = 4, power = 4, perks = ["Tough", "flying"] }
health = { hp = 4 }
spells = [{ name = "healing" }]
""")
    assert table["Aino"].build.perks == ("tough", "flying")
    assert "flying" in table.notices
    assert table.do(magic.cast, "Aino", "Healing") == HOUR


def test_the_other_games_file_is_refused():
    with pytest.raises(Refusal, match="is for MARPG"):
        imported(characters_toml(marpg().campaign, "Aino"))


def test_a_companion_whose_leader_is_missing_is_named():
    text = characters_toml(old_school().campaign, "Aino").replace("Aino", "Ainu", 1)
    with pytest.raises(Refusal, match="Бо needs another character as leader"):
        imported(text)
