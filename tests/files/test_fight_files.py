import re

import pytest
from support import FIGHTS, fight_of

from rushlight import Refusal, load_fight, load_party
from rushlight.files.examples import example, examples

GOBLINS, DUEL, AMBUSH = (
    (FIGHTS / f"{name}.toml").read_text() for name in ("goblins", "duel", "ambush")
)

AS_PEOPLE_SAVE = {
    "byte-order mark": lambda text: "\ufeff" + text,
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "American": lambda text: text.replace("armour", "armor"),
    "capital keys": lambda text: re.sub(r"(?m)^\[*\w+", lambda key: key[0].upper(), text),
    "capital values": lambda text: re.sub(r'(?<!name = )"[a-z ]+"', lambda v: v[0].title(), text),
    "run together": lambda text: text.replace("long sword", "longsword").replace(
        "chain mail", "chainmail"
    ),
    "quoted numbers": lambda text: re.sub(r"= (\d+)", r'= "\1"', text),
    "power as a die": lambda text: re.sub(r"power = (\d+)", r'power = "d\1"', text),
}


@pytest.mark.parametrize("clean", [DUEL, AMBUSH], ids=["duel", "ambush"])
@pytest.mark.parametrize("saved", AS_PEOPLE_SAVE.values(), ids=AS_PEOPLE_SAVE)
def test_a_file_as_people_save_it_reads_as_a_clean_one(clean, saved, tmp_path):
    (path := tmp_path / "fight.toml").write_bytes(saved(clean).encode())
    assert load_fight(path) == fight_of(clean)


@pytest.mark.parametrize(
    ("text", "old", "new", "message"),
    [
        (
            GOBLINS,
            "power = 6",
            "powr = 6",
            "line 11, party 2 ('Veteran'), powr: Unknown key 'powr'. Did you mean 'power'?",
        ),
        (
            GOBLINS,
            "hp = 3",
            "hp = -3",
            "line 5, party 1 ('Scout'), hp: -3 is too small. Write a whole number from 1 to 1,000.",
        ),
        (GOBLINS, "hp = 3", "hp = 1001", "1001 is too large"),
        (GOBLINS, "hp = 3", "hp = true", "true is not a whole number"),
        (GOBLINS, "hp = 3", "hp = 2.5", "2.5 is not a whole number"),
        (GOBLINS, "hp = 3\n", "", "line 3, party 1 ('Scout'), hp: This is missing"),
        (GOBLINS, "hp = 3", "hp = 3\nHP = 4", "'hp' is given twice"),
        (GOBLINS, "hp = 3", "hp = ", "not valid TOML"),
        (GOBLINS, "hp = 3", "body = 3", 'game = "marpg"'),
        (GOBLINS, "hp = 3", 'hp = 3\nweapon = "sword"\nbody = 3', 'game = "marpg"'),
        (GOBLINS, "hp = 3", 'hp = 3\nally = "maybe"', "ally: 'maybe' is not true or false"),
        (GOBLINS, "hp = 3", 'hp = 3\ngiven = ["hp"]', "Unknown key 'given'"),
        (
            GOBLINS,
            "hp = 3",
            'hp = 3\nkind = "orcz"',
            "Unknown kind of foe 'orcz'. Did you mean 'Orc'?",
        ),
        (
            GOBLINS,
            "hp = 3",
            'hp = 3\nweapon = { ammunition = "none" }',
            "line 6, party 1 ('Scout'), weapon, ammunition: 'none' is not a whole number",
        ),
        (GOBLINS, "hp = 3", "hp = 3\nundetected = true", 'surprise = "party"'),
        (GOBLINS, "power = 6", "power = 1001", "too large"),
        (GOBLINS, "count = 3", "count = 201", "too large"),
        (GOBLINS, "hp = 3", "hp = 3\ncount = 200", "201 is too many"),
        (GOBLINS, '"Scout"', '"\\u001b[2J"', "control character"),
        (
            GOBLINS,
            "oldschool",
            "old skool",
            "line 1, game: Unknown game 'old skool'. Did you mean 'oldschool'?",
        ),
        (
            AMBUSH,
            '"archer"',
            '"archery"',
            "line 10, party 1 ('Poacher'), perks: Unknown perk 'archery'. Did you mean 'archer'?",
        ),
        (AMBUSH, "armour = 1", 'armour = "plate"', "write its rating as a number"),
        (
            AMBUSH,
            'weapon = "none"',
            'weapon = "none"\nweapon_bonus = 1',
            "no weapon to have a bonus",
        ),
        (
            DUEL,
            "swords = 6",
            "sword = 6",
            "foes 1 ('Thief'), skills: Unknown skill 'sword'. Did you mean 'swords'?",
        ),
        (
            DUEL,
            '"long sword"',
            '{name = "sabre", skill = "sword", stw = 1, dp = 5}',
            "Did you mean 'swords'?",
        ),
        (DUEL, '"leather"', '"lether"', "Did you mean 'leather'?"),
        (DUEL, "body = 5", "body = 5\nhp = 20", "follows from body"),
        (DUEL, 'game = "marpg"', 'game = "marpg"\norder = ["Theif"]', "Did you mean 'Thief'?"),
    ],
    ids=lambda value: "" if "[[" in value else value[:20],
)
def test_a_fault_is_refused_with_its_place_and_mend(text, old, new, message):
    with pytest.raises(Refusal, match=f"^fight.toml.*{re.escape(message)}"):
        fight_of(text.replace(old, new, 1))


def test_text_that_is_not_utf8_is_named_as_such(tmp_path):
    (path := tmp_path / "fight.toml").write_text(GOBLINS, encoding="utf-16")
    with pytest.raises(Refusal, match="Save it as UTF-8"):
        load_fight(path)


@pytest.mark.parametrize("kind", ["orcs", "ORCS", " Orcs "])
def test_a_kind_may_be_plural(kind):
    assert fight_of(GOBLINS, **{"Goblin.kind": kind}) == fight_of(GOBLINS, **{"Goblin.kind": "orc"})


def test_repeated_names_are_numbered():
    fight = fight_of(
        'party = [{name = "Orc", hp = 1, power = 1}]\nfoes = [{kind = "orc", count = 2, hp = 9}]'
    )
    assert [(c.name, c.hp, c.power) for c in fight.combatants] == [
        ("Orc 1", 1, 1),
        ("Orc 2", 9, 6),
        ("Orc 3", 9, 6),
    ]


@pytest.mark.parametrize(
    ("settings", "undetected"),
    [({}, 3), ({"Poacher.undetected": True}, 1), ({"Knight.undetected": False}, 2)],
)
def test_part_of_a_side_can_surprise(settings, undetected):
    assert sum(c.undetected for c in fight_of(AMBUSH, **settings).combatants) == undetected


def test_the_gms_own_skills_and_gear():
    text = DUEL.replace("swords = 4", "whips = 3").replace(
        '"long sword"', '{name = "whip", skill = "whips", stw = 7, dp = 5}'
    )
    by_body, by_soul = (
        fight_of(t).named("Tracker") for t in (text, text + '[skills]\nwhips = "soul"')
    )
    assert [(c.target(c.weapon.skill), c.dp) for c in (by_body, by_soul)] == [(8, 3), (9, 3)]


def test_a_party_file_has_no_foes(tmp_path):
    (path := tmp_path / "party.toml").write_text(GOBLINS.split("[[foes]]")[0])
    assert [c.name for c in load_party(path).combatants] == ["Scout", "Veteran"]
    with pytest.raises(Refusal, match=r"Nobody is listed under \[\[foes"):
        load_fight(path)


def test_a_bad_setting_is_blamed_on_the_setting():
    with pytest.raises(Refusal, match=r"with soak=pdd.*Did you mean 'pd'"):
        fight_of(DUEL, soak="pdd")


@pytest.mark.parametrize("name", examples())
def test_every_example_loads(name):
    assert load_fight(example(name)).standing("foes")
