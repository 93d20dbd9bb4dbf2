from pathlib import Path

import pytest

KEEP = ("--campaign", "keep.rushlight")


@pytest.mark.parametrize(
    ("line", "kind"),
    [
        ("odds drowned-bell", "dungeon"),
        ("fight drowned-bell", "dungeon"),
        ("balance drowned-bell", "dungeon"),
        ("odds four-delvers", "character"),
        ("odds keep.rushlight", "campaign"),
        ("dungeon check goblins", "fight"),
        ("dungeon check four-delvers", "character"),
        ("character import drowned-bell --campaign keep.rushlight", "dungeon"),
        ("encounter start --file four-delvers --campaign keep.rushlight", "character"),
    ],
)
def test_a_file_of_another_kind_is_named_for_what_it_is(rushlight, line, kind):
    rushlight("campaign", "new", "keep.rushlight", "--game", "oldschool")
    assert f"a {kind} file" in rushlight(*line.split()).refusal


def test_a_character_file_can_still_be_given_foes(rushlight):
    assert rushlight("balance", "four-delvers", "--foe", "goblin", "--up-to", 1).code == 0


@pytest.mark.parametrize("text", ["", 'game = "marpg"', "characters = []"])
def test_an_empty_character_file_says_what_to_add(rushlight, text):
    rushlight("campaign", "new", "keep.rushlight", "--game", "marpg")
    Path("nobody.toml").write_text(text, encoding="utf-8")
    assert "Add a [[characters]]" in rushlight("character", "import", "nobody.toml", *KEEP).refusal
