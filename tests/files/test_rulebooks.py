"""House rules in files: formulas, perks, the library and the settings that change them."""

import re

import pytest
from support import DATA, fight_of, rows_of

from rushlight import Refusal, load_dungeon, load_fight, odds
from rushlight.core.games import GAMES
from rushlight.dungeon.generator import generate
from rushlight.dungeon.reading import combatants_of, dungeon_in
from rushlight.dungeon.writing import dungeon_toml, standing_alone
from rushlight.files.document import Document
from rushlight.files.examples import example
from rushlight.files.fight_writing import opening_toml
from rushlight.files.library import Library
from rushlight.files.rulebooks import Rulebook, read_rulebook
from rushlight.files.writing import to_toml
from rushlight.marpg.switches import DAMAGES, SOAKS
from rushlight.solver.lab import sweep, variations
from rushlight.solver.worth import advise

RULEBOOK = """
[perks.Berserk]
power = "if(hp < max_hp, 2, 0)"
[perks."Thick hide"]
protection = 1
[perks.Lucky]
text = "Finds coins."
[spells.Ember]
damage = "d6"
[weapons."St. Olaf's axe"]
bonus = 1
perks = "berserk"
price = "30g"
[armours.scales]
rating = 2
[items.tonic]
potion = "3:8"
[bestiary.Troll]
hp = 9
power = 7
perks = ["thick hide"]
spells = ["ember"]
text = "Hates fire."
[bestiary.Orc]
kind = "orc"
hp = 7
"""
HILD = '[[party]]\nname = "Hild"\nhp = 5\npower = 6\n'
DUELS = [row for row in rows_of(DATA / "house-rules" / "expected.jsonl") if "duel" in row["file"]]


def rulebook(text=RULEBOOK, game="oldschool"):
    return read_rulebook(Document.parse(text, "house.toml"), Rulebook(Library(game)))


@pytest.mark.parametrize("row", DUELS, ids=lambda row: row["file"])
def test_reference_duels(row):
    found = odds(load_fight(DATA / "house-rules" / row["file"]))
    assert (found.party, found.rounds) == pytest.approx((row["party"], row["rounds"]), abs=1e-7)


@pytest.mark.parametrize(("soak", "damage"), list(zip(SOAKS, [*DAMAGES] * 3, strict=False)))
def test_a_named_value_is_its_formula(soak, damage):
    named = load_fight(example("duel"), {"soak": soak, "damage": damage})
    spelt = {key: f"0 + {formula}" for key, formula in vars(SOAKS[soak]).items()}
    own = load_fight(example("duel"), {"soak": spelt, "damage": f"({DAMAGES[damage]})"})
    assert named.switches != own.switches
    assert odds(named) == odds(own)


@pytest.mark.parametrize(
    ("key", "value", "message"),
    [
        ("hit_points", "4 * bdy", "Column 5: the name 'bdy' is unknown. The names here are body,"),
        ("hit_points", "body + d6", "Column 8: dice cannot be rolled here"),
        ("hit_points", "body - 5", 'hit_points = "body - 5" will not do: body [5] − 5 comes to 0'),
        ("passive_defense", "body / ar", "body [5] / ar [0] divides by zero"),
        ("damage", "dp / quality", 'damage = "dp / quality" will not do'),
        ("damage", "dp * 9999", "the limits are"),
        ("damage", "900d900", "past the budget"),
        ("damage", "wepon", "Write quality or weapon, or a formula"),
        ("attack", "__import__(os)", "Column"),
        ("soak.to_armour", "to_armour", "The names here are damage, ar, ap, pd, critical."),
        ("check_dice", "2d6+1", "dice of one size"),
        ("weapons.long swrod.dp", 9, "Did you mean 'long sword'?"),
        ("perks.Lucky.power", 1, "Unknown"),
    ],
)
def test_a_bad_formula_is_refused_by_name(key, value, message):
    with pytest.raises(Refusal, match=re.escape(message)):
        odds(load_fight(example("duel"), {key: value}))


def test_the_lab_varies_formulas_and_entries():
    duel = Document.read(example("duel"))
    texts = ["damage=dp,min(quality, dp) + d2", 'weapons."long sword".dp=2,12', "check_dice=3d6"]
    trials = sweep(duel, variations(duel, texts), {"hit_points": 6})
    assert [(t.fight.switches.damage, t.fight.named("Tracker").dp) for t in trials] == [
        ("weapon", 1),
        ("weapon", 11),
        ("min(quality, dp) + d2", 1),
        ("min(quality, dp) + d2", 11),
    ]
    assert trials[0].odds.party < 0.5 < trials[1].odds.party


def test_a_preset_replaces_the_files_rules_and_other_settings_change_it():
    quick = DATA / "house-rules" / "quick-duel.toml"
    switches = load_fight(quick, {"fumble": True, "preset": "post"}).switches
    assert (switches.hit_points, switches.fumble) == ("4 * body", True)


def test_a_fight_names_a_rulebook_in_its_own_folder(tmp_path):
    (tmp_path / "house.toml").write_text(RULEBOOK)
    own = "[perks.Berserk]\npower = 5\n"
    text = f'rulebook = "house.toml"\n{HILD}weapon = "st. olaf\'s axe"\n{own}'
    (tmp_path / "fight.toml").write_text(f'{text}[[foes]]\nkind = "trolls"\n[[foes]]\nkind = "orc"')
    fight = load_fight(tmp_path / "fight.toml")
    hild, troll, orc = fight.combatants
    assert (fight.dice_of(hild).sides, troll.hp, orc.hp, orc.senses) == (12, 9, 7, ("dark",))
    assert odds(fight_of(opening_toml(fight))) == odds(fight)
    assert "Lucky" not in opening_toml(fight)


def test_a_fault_in_a_rulebook_is_blamed_on_it(tmp_path):
    (tmp_path / "house.toml").write_text('[perks."Odd one"]\n\npower = "6 / friends"')
    (tmp_path / "fight.toml").write_text(f'rulebook = "house.toml"\n{HILD}')
    with pytest.raises(Refusal, match=r"house.toml, line 3, perks, Odd one, power: .* by zero"):
        load_fight(tmp_path / "fight.toml")


def test_typed_text_opens_no_file(tmp_path):
    (tmp_path / "house.toml").write_text(RULEBOOK)
    with pytest.raises(Refusal, match="no folder"):
        fight_of(f"rulebook = '{tmp_path / 'house.toml'}'\n{HILD}[[foes]]\nkind = 'troll'")


@pytest.mark.parametrize("game", GAMES)
def test_every_entry_reads_back_as_it_was_written(game):
    whole = Library(game)
    for kind in GAMES[game].schema.KINDS:
        fixed = kind.word == "perk"
        whole = whole.having(kind, *(e for e in kind.built_in if not fixed and e.name != "Healing"))
    whole = whole.reading(Document.parse(RULEBOOK, "").data) if game == "oldschool" else whole
    assert rulebook(to_toml(whole.tables()), game).library.tables() == whole.tables()
    assert list(rulebook(to_toml(whole.tables()), game).library.entries()) == list(whole.entries())


def test_advise_weighs_the_gms_perks():
    fight = fight_of(f'{HILD}[[foes]]\nkind = "goblin"\ncount = 2\n{RULEBOOK}')
    worths = {worth.name: worth for worth in advise(fight).worths["Hild"]}
    berserk = fight_of(f'{HILD}perks = "Berserk"\n[[foes]]\nkind = "goblin"\ncount = 2\n{RULEBOOK}')
    assert worths["Berserk"].odds == odds(berserk)
    assert worths["Berserk"].gain > 0.05
    assert (worths["Lucky"].gain, worths["Lucky"].note[:11]) == (None, "Only a note")


def test_a_dungeon_names_a_rulebook(tmp_path):
    (tmp_path / "house.toml").write_text(RULEBOOK)
    room = '[[rooms]]\nid = "a"\nresidents = "2 trolls"\ntreasure = ["2 tonics", "5 gold"]'
    (tmp_path / "den.toml").write_text(f'rulebook = "house.toml"\n{room}')
    den = load_dungeon(tmp_path / "den.toml")
    assert [foe.hp for foe in combatants_of(den, den.rooms[0].residents[0])] == [9, 9]
    assert [(t.name, t.value) for t in den.rooms[0].treasure] == [("2 tonics", ""), (None, "5g")]
    assert dungeon_in(Document.parse(dungeon_toml(den), "den.toml")) == den


@pytest.mark.parametrize("seed", range(4))
def test_the_generator_draws_on_a_rulebook_and_its_file_carries_the_entries(seed):
    made = generate(14, seed=seed, rulebook=rulebook())
    alone = dungeon_in(Document.parse(standing_alone(dungeon_toml(made), made), "made.toml"))
    foes = [foe for r in alone.rooms for each in r.residents for foe in combatants_of(alone, each)]
    trolls = {(foe.hp, foe.power, foe.perks) for foe in foes if foe.name.startswith("Troll")}
    assert trolls == {(9, 7, ("Thick hide",))}
    found = {each.name for room in alone.rooms for each in room.treasure}
    assert found & {"tonic", "scales", "St. Olaf's axe"}
