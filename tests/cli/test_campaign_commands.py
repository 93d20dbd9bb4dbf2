import shlex
from pathlib import Path

import pytest
import typer

from rushlight.cli import app_for

AINO = "character new Aino --hp 4 --power 5 --perk tough --profession mercenary --pick weapon"
GUARD = "character new Bo --body 6 --mind 5 --soul 5 --skill swords=4 --weapon 'long sword'"


@pytest.fixture
def run(rushlight, monkeypatch):
    monkeypatch.setenv("RUSHLIGHT_CAMPAIGN", "keep.rushlight")
    return lambda line, **more: rushlight(*shlex.split(line), **more)


@pytest.fixture
def do(run):
    def each(*lines, **more):
        return [run(f"{line} --json", **more).json for line in lines][-1]

    return each


@pytest.fixture
def old(do):
    do("campaign new keep.rushlight --game oldschool", AINO, "town new Ferrygate")


@pytest.fixture
def marpg(do):
    do("campaign new keep.rushlight --game marpg", f"{GUARD} --armour leather")


def story(do, flags=""):
    return "\n".join(entry["text"] for entry in do(f"journal {flags}")["entries"])


def test_an_evening_of_carousing(old, do, run):
    do("loot Aino 24g")
    assert "rushlight character advance Aino" in run("spend Aino 24g --on carousing").out
    do("character advance Aino power", "character advance aino hp", "hurt Aino 3", "rest 7d")
    sheet = do("character show Aino")
    assert [sheet[key] for key in ("points", "xp", "power", "max_hp", "hp")] == [12, 1, 6, 5, 3]
    assert {"gold", "silver", "copper"} <= set(sheet["purse"])
    assert "rests" in run("undo").out
    assert do("character show Aino")["hp"] == 2
    assert do("redo", "character show Aino")["hp"] == 3


def test_every_command_has_help_and_json():
    def leaves(command):
        inner = getattr(command, "commands", None)
        return [leaf for each in inner.values() for leaf in leaves(each)] if inner else [command]

    for leaf in leaves(typer.main.get_command(app_for())):
        names = {parameter.name for parameter in leaf.params}
        assert leaf.help
        assert "campaign" not in names or "as_json" in names


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("campaign new keep.rushlight --game marpg", "--force"),
        ("campaign export -o keep.rushlight --force", "the campaign itself"),
        ("character new Bo --body 5", "Leave out --body"),
        ("character new Bo --hp 4", "--power"),
        ("character new Bo --hp 9 --power 9", "--allow"),
        ("character new Bo --ask", "nobody was made"),
        ("character check Aino swords", "belongs to MARPG"),
        ("item add Aino tonic --potion 2", "HOURS:DIE"),
        ("item add Aino axe --weapon melee --armour 1", "Choose one"),
        ("spend Aino 1c --xp Aino=lots", "lots"),
        ("journal hide 999", "no such entry"),
        ("rule clock noon", "not a time"),
        ("take Aino Aino --all", "not dead"),
        ("encounter next", "no fight"),
        ("encounter start 3 gobblins", "Goblin"),
    ],
)
def test_bad_input_is_refused_and_changes_nothing(old, do, run, line, words):
    before = do("campaign export")
    ran = run(line)
    assert (ran.code, words in ran.err) == (2, True), ran.err
    assert do("campaign export") == before


def test_a_campaign_must_be_named(rushlight):
    assert "RUSHLIGHT_CAMPAIGN" in rushlight("status").refusal


def test_guided_creation_shows_the_budget_and_asks_again(old, do, run):
    ran = run("character new Bo --ask", typed=["30", "4", "4", "tuff", "tough", "", "smith", ""])
    assert "6 of 10 points left" in ran.out
    assert "rushlight character pick Bo" in ran.out
    assert do("character show Bo")["max_hp"] == 4


def test_guided_creation_in_marpg(marpg, do):
    do("character new Cy --ask", typed=[5, 5, 6, "swords 3", "", "knife", ""])
    assert do("character check Cy swords --mod rain=-2 --faces 1,2")["target"] == 6


def test_a_score_past_its_limit_is_refused_at_once(marpg, run, do):
    ran = run("character new Cy --ask", typed=[300, 7, 5, 6, "", "", ""])
    assert ran.out.index("from 1 to 250") < ran.out.index("Mind (7 so far")
    assert do("character show Cy")["max_hp"] == 28
    ran = run("character new Di --soul 300 --ask")
    assert (ran.code, ran.out) == (2, "")
    assert "from 1 to 250" in ran.err


def test_secrets_stay_out_of_the_public_journal(old, do):
    do("note the ferryman lies --secret")
    assert "ferryman" not in story(do, "--public")
    do(f"journal show {do('journal --last 1')['entries'][0]['id']}")
    do("journal --public -o story.md")
    assert "ferryman" in Path("story.md").read_text(encoding="utf-8")


def test_rolls_reach_the_journal_only_when_told_to(old, do):
    do("roll d20 --faces 17")
    assert "A roll" not in story(do)
    do("roll d20 --faces 17 --campaign keep.rushlight", "sneak orc --campaign keep.rushlight")
    assert "A roll" in story(do)
    assert "Sneaking past Orc" in story(do)


def test_rulings(old, do):
    assert do("rule Aino hp 1 --note cursed", "rule Aino")["values"]["health.hp"] == 1
    assert do("rule clock 'day 3 14:00'", "status")["minute"] == 62 * 60


def test_export_import_and_restore(old, do):
    do("campaign export -o all.json", "campaign import all.json two.rushlight")
    assert do("campaign export --campaign two.rushlight") == do("campaign export")
    do("campaign backup", "hurt Aino 1", "campaign restore")
    assert do("character show Aino")["hp"] == 4
    do("character export Aino -o a.toml", "character import a.toml --as Twin")
    assert [each["name"] for each in do("character list")["characters"]] == ["Aino", "Twin"]


def test_the_dead_can_be_stripped(old, do):
    do("character random Bo --seed 1", "loot Bo 3g", "give Bo Aino 1g", "character status Bo dead")
    assert do("take Aino Bo --all", "character show Aino")["purse"]["gold"] == 3


OLD_SCHOOL = """
status; campaign show; campaign switches; campaign switches dying_hours=3; campaign rename Keep
campaign backups; party show; party export; town list; town show; town reroll --silver 10 --gold 50
character new Mage --hp 3 --power 4 --perk spellcaster:healing --perk healer
character new Rolled --random --seed 2; character school Mage --source stars
define spell Spark --damage d6; define perk Lucky finds coins; define foe Ogre hp=9 power=8
define foe Chief kind=orc hp=7; define foe --file goblins; define foe Ogre --forget; define list
character learn Mage spark --allow; character perk Mage lucky; character pick Mage armour horse
character rebuild Mage --hp 4 --power 3; character notes Mage owes money --secret
character rename Rolled Cy; character show Mage; character sheet --all -o all.html; loot party 30g
town price maul 2s --bonus 1 --heavy; town price rope --remove; buy Aino maul; sell Aino maul
buy Aino food --count 3; change Aino 1g --into silver; spend Aino 1g --xp Aino=2 --xp Mage
item add Aino tonic --potion 2:6; item add Aino mail --armour 1; item equip Aino mail
item unequip Aino mail; give Aino Mage mail; item drop Mage mail; hurt Aino 4; stabilise Aino
drink Aino; cast Mage healing --on Aino --hours 2; heal Aino; poison Aino; poison Aino --cure
condition Aino unhealing; condition Aino unhealing --lift; contest Aino --against orc
town leave barren; wait 3h; town go ferrygate
encounter start --file goblins --hidden goblin --extended --who Aino; encounter; status
encounter reveal goblin 1; encounter hide goblin; encounter join Mage; encounter join 2 orcs
encounter remove orc; encounter share odds; encounter extended --off; encounter odds
encounter advice; rule fight; encounter surrender foes; encounter keep goblin; encounter show
encounter start chief --range short --surprise party; encounter end fled --note dusk; journal
"""
MARPG = """
define skill axes body; define weapon axe --skill axes --stw 3 --dp 5
define armour hide --ar 1 --ap 5; define foe Thug body=5 weapon=axe; define list
item add Bo axe; character train Bo axes; character check Bo axes --against Thug --secret
check 9 --campaign keep.rushlight; hurt Bo 2; heal Bo; repair Bo; rest 1d; character show Bo
encounter start 2 thugs; encounter show; encounter next --seed 1; encounter auto --seed 1; status
"""


@pytest.mark.parametrize(
    ("game", "script"), [("old", OLD_SCHOOL), ("marpg", MARPG)], ids=["old", "marpg"]
)
@pytest.mark.parametrize("flag", ["", "--json"])
def test_every_command_runs(request, run, game, script, flag):
    request.getfixturevalue(game)
    for line in script.strip().replace("\n", ";").split(";"):
        ran = run(f"{line} {flag}")
        assert ran.code == 0, (line, ran.err)
        assert ran.json if flag else ran.out


def test_foes_need_no_quotes(old, do):
    names = [c["name"] for c in do("encounter start 2 goblins 1 orc hp=7")["combatants"]]
    assert names == ["Aino", "Goblin 1", "Goblin 2", "Orc"]


def test_real_dice_that_run_out_leave_the_round_waiting(old, do):
    assert "Orc" in do("encounter start orc", "encounter next --faces 1")["waiting_for"]
    assert do("encounter next --faces 3")["rounds"] == 1
    assert do("character show Aino")["hp"] < 4


def test_orders_and_dice_one_at_a_time(old, do):
    do("encounter start orc", "encounter order Aino run")
    assert "Aino run" in do("undo")["undone"]
    assert do("encounter order 1 1")["rounds"] == 1


def test_the_prompt_saves_each_answer_and_can_undo(old, do, run):
    do("encounter start orc")
    ran = run("encounter play", typed=["join foes goblin", "", "1 1 1", "undo", "9 9 9", "quit"])
    assert "Undone" in ran.out
    assert "cannot show 9" in ran.out
    left = do("encounter")
    assert (len(left["combatants"]), left["waiting_for"][:4]) == (3, "Dice")
    assert do("encounter play --seed 1", typed=["auto"])["result"] != "unfinished"


def test_a_definition_is_struck_out_and_undo_brings_it_back(old, do):
    assert do("define perk lucky Rerolls", "define forget perk lucky", "define list")["perks"] == []
    assert len(do("undo", "define list")["perks"]) == 1


def test_healing_the_unhurt_leaves_nothing_to_undo(marpg, do, run):
    assert "unhurt" in run("heal Bo").out
    assert "joins the party" in run("undo").out


def test_the_bestiarys_variants_can_be_typed_as_it_gives_them(old, do):
    assert "weapon=thrown" in do("bestiary")["variants"]["orc"]
    do("encounter start orc weapon=thrown poison=true hellhound poison=true")
    assert "Orc and Hellhound" in story(do)
