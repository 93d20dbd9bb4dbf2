import pytest
from support import FIGHTS, fight_of

from rushlight import Refusal, load_fight
from rushlight.files.settings import setting

GOBLINS = FIGHTS / "goblins.toml"
UNQUOTABLE = {"hex": "0x" + "f" * 5000, "decimal": "9" * 5000, "deep": "[" * 3000}


@pytest.mark.parametrize("kind", UNQUOTABLE)
def test_a_value_too_large_to_quote_is_refused(kind):
    with pytest.raises(Refusal, match=r"fight\.toml: .*too long, or the nesting is too deep"):
        fight_of(f"game = {UNQUOTABLE[kind]}")
    with pytest.raises(Refusal, match="is not a whole number"):
        load_fight(GOBLINS, dict([setting(f"Goblin.hp={UNQUOTABLE[kind]}")]))


def test_a_date_is_quoted_as_it_was_typed():
    with pytest.raises(Refusal, match="hp: 2020-01-01 is not a whole number"):
        load_fight(GOBLINS, dict([setting("Goblin.hp=2020-01-01")]))


def test_settings_go_by_the_name_in_the_file():
    fight = load_fight(GOBLINS, {"Scout.name": "Aino", "Scout.hp": 9})
    assert fight.named("Aino").hp == 9


def test_a_name_that_is_no_text_is_refused_among_other_settings():
    with pytest.raises(Refusal, match="5 is not text"):
        load_fight(GOBLINS, {"Scout.name": 5, "Veteran.name": "Aino"})
