"""Walks the registry: every front end takes an action alike, and a seat takes only its own."""

import shutil
from dataclasses import replace

import pytest
from campaign_play import Table
from seating import Phone
from web_table import SCRIPTED, table_of

from rushlight.campaign import encounter, foes
from rushlight.campaign.act import Act
from rushlight.campaign.actions import ACTIONS, declare_all
from rushlight.campaign.book import Book
from rushlight.campaign.fight_token import moment_of
from rushlight.campaign.form import Form
from rushlight.campaign.lookups import Who
from rushlight.campaign.parameters import Arg, filled
from rushlight.campaign.state import Player
from rushlight.core.errors import Refusal
from rushlight.dice.cups import SeededCup
from rushlight.web.demo import demo_book

declare_all("rushlight.delve")
COMMANDS = {name: action for name, action in ACTIONS.items() if action.command}

# What is typed into a field of this name, unless the action has its own below.
TYPED = {
    **{"who": "aino", "name": "Ylva", "text": "A few words", "item": "knife", "amount": "1"},
    **{"status": "absent", "side": "foes", "span": "1h", "money": "1g", "into": "silver"},
    **{"condition": "burning", "against": "3", "skill": "swords", "characteristic": "mind"},
    **{"stw": "3", "dp": "4", "ar": "2", "ap": "9", "gain": "hp", "spell": "healing"},
}
OWN = {
    "fight-keep": {"who": "orc"},
    "fight-end": {"result": "fled", "side": "foes", "note": "They run"},
    "homebrew-forget": {"kind": "foe", "name": "ogre"},
    "homebrew-spell": {"effect": "damage", "damage": "2d6", "ritual": True},
    "item-add": {"item": "maul", "count": "2", "weapon": "melee", "bonus": "1", "heavy": True},
    "item-show": {"item": "ring"},
    "money-buy": {"item": "rope", "count": "2"},
    "money-sell": {"price": "2s"},
    "money-spend": {"on": "ale", "share": {"Aino": "1", "Bo": "2"}},
    "sheet-learn": {"spell": "strength", "allow": True},
    "sheet-perk": {"perk": "tough", "allow": True},
    "sheet-pick": {"pick": ["weapon:axe", "armour"]},
    "sheet-rebuild": {"hp": "3"},
    "sheet-school": {"source": "the moon"},
    "sheet-stabilise": {"who": "Cy", "hired": True},
    "town-go": {"name": "Ford"},
    "town-price": {"item": "ale", "price": "2c"},
    "adventure-rule": {"name": "The Drowned Bell", "outcome": "won"},
    "contact-ask": {"name": "Mirkka", "boon": "news"},
    "event-add": {"when": "day 3"},
    "event-drop": {"number": "1"},
    "page-new": {"kind": "place", "text": "A mill.", "hidden": "It grinds bones."},
    **{f"page-{verb}": {"name": "Weather"} for verb in ("write", "reveal", "delete", "roll")},
    "road-set": {"start": "Ford", "end": "Mill", "days": "2", "table": "weather"},
    "travel": {"to": "Ford"},
    "check-skill": {"mod": ["rain=-2", "+1"], "against": "7"},
}


def old_school():
    table = Table().add("Aino", 4, 4, "spellcaster:healing").add("Bo").add("Cy")
    table.take("town-found", name="Ford")
    table.take("money-loot", who="Aino", money="40g")
    table.take("money-spend", who="Aino", money="20g")
    table.take("item-add", who="Aino", item="cordial", potion="2:6")
    table.do(lambda act: act.put(replace(table["Aino"], secret_items=(ring(table),))))
    table.do(foes.define_foe, replace(foes.muster(table.campaign, "orc")[0], name="Ogre"))
    table.take("sheet-hurt", who="Cy", amount=9)
    return table.meet("orc")


def ring(table):
    return replace(table["Aino"].item("bedroll"), id="#ring", name="ring")


def marpg():
    table = Table("marpg")
    table.take("sheet-create-marpg", name="Aino", body=6, armour="leather")
    table.take("overrule", who="Aino", key="wear", value=2)
    return table


def campaign_for(action):
    if vars(action.campaign_kind).get("game") == "marpg":
        return marpg().campaign
    table = old_school()
    if action.name not in ("fight-end", "fight-surrender"):
        table.do(encounter.end)
    if action.name.partition("-")[0] in ("page", "road", "event", "contact"):
        table.take("page-new", kind="table", name="Weather", text="Rain\nFog")
        table.take("event-add", when="2d", text="A fair.")
        table.take("sheet-perk", who="Bo", perk="contact:Mirkka", allow=True)
    if action.name == "adventure-rule":
        table.take("delve-offer", source="starter")
    if action.name == "sheet-stop-ritual":
        table.take("sheet-cast", who="Aino", spell="healing", begin=True)
    return table.campaign


def words_of(action, typed):
    """The command line that says the same."""
    words = action.command.split("|")[0].split()
    for field in action.fields:
        if (value := typed.get(field.name)) is None:
            continue
        if isinstance(value, dict):
            value = [f"{key}={each}" for key, each in value.items()]
        for each in value if isinstance(value, list) else [value]:
            if isinstance(field.offered, Arg):
                words += each.split() if field.offered.words else [each]
            else:
                flag = (*field.offered.flags, f"--{field.name.replace('_', '-')}")[0]
                words += [flag] if each is True else [flag, each]
    return words


@pytest.mark.parametrize("action", COMMANDS.values(), ids=COMMANDS)
def test_the_terminal_and_the_browser_leave_the_same_campaign(action, rushlight, tmp_path):
    typed = {f.name: TYPED.get(f.name) for f in action.fields if f.required}
    typed |= OWN.get(action.name, {})
    dice = {"faces": " ".join("1" * 40)} if action.rolls else {}
    Book.create(tmp_path / "terminal", before := campaign_for(action)).close()
    shutil.copy(tmp_path / "terminal", tmp_path / "browser")

    faces = ["--faces", dice["faces"]] if dice else []
    ran = rushlight(*words_of(action, typed), *faces, "--campaign", "terminal")
    assert ran.code == 0, ran.err

    sent = {"moment": moment_of(before, gm=True), **dice}
    for key, value in Form.of(**typed).pairs:
        sent.setdefault(key, []).append(value)
    with table_of(Book.open(tmp_path / "browser"), tmp_path) as table:
        table.do(action.name, **sent)
        with Book.open(tmp_path / "terminal") as book:
            assert book.campaign == table.campaign
            assert book.journal() == table.state.book.journal()
            assert book.undoable == table.state.book.undoable is not None


@pytest.mark.parametrize("game", ["oldschool", "marpg"])
def test_a_seat_is_refused_all_that_it_is_not_granted(game, tmp_path):
    withheld = [action for action in ACTIONS.values() if "seat" not in action.by]
    assert len(withheld) > len(ACTIONS) - len(withheld) > 0
    with table_of(demo_book(game), tmp_path) as table:
        phone, before = Phone(table, table.campaign.party[0].name), table.state.stamp
        phone.look()
        fields = TYPED | {"who": phone.names[0], "moment": phone.moment, "stamp": before}
        for action in withheld:
            sent = table.guest.post(f"{phone.path}/do/{action.name}", data=fields, headers=SCRIPTED)
            assert sent.status_code == 404, action.name
            with pytest.raises(Refusal, match="not yours"):
                action.perform(
                    Act(table.campaign, SeededCup(), seat=table.state.players()[phone.seat.id]),
                    Form(()),
                )
        assert table.state.stamp == before


def test_a_foe_is_hurt_and_healed_as_a_character_is():
    table = Table().add().meet("orc")
    table.take("sheet-hurt", who="orc", amount=3)
    assert table.fight.named("Orc").hp == 2
    table.take("sheet-heal", who="orc")
    assert (table.fight.named("Orc").hp, "→" in table.public) == (5, False)


def test_only_an_entry_that_exists_can_be_shown(tmp_path):
    with table_of(demo_book("oldschool"), tmp_path) as table:
        assert "no such entry" in table.post("/do/journal-publish", show=99999).text
        table.do("journal-publish", hide=1)
        assert not table.state.book.journal()[0].is_public


@pytest.mark.parametrize(
    ("marks", "undetected"),
    [
        ({"Bo": "undetected = true", "Eve": ""}, ["Bo"]),
        ({"Dee": "undetected = true", "Eve": ""}, ["Aino"]),
        ({"Dee": "", "Eve": ""}, ["Aino", "Bo", "Cy"]),
    ],
)
def test_a_files_sneaks_start_alike_in_both_front_ends(marks, undetected, rushlight, tmp_path):
    text = 'surprise = "party"\n[[foes]]\nkind = "orcs"\n' + "".join(
        f'[[party]]\nname = "{name}"\nhp = 4\npower = 4\n{mark}\n' for name, mark in marks.items()
    )
    (tmp_path / "fight.toml").write_text(text, "utf-8")
    campaign = Table().add("Aino").add("Bo").add("Cy").campaign
    Book.create(tmp_path / "terminal", campaign).close()
    assert (
        rushlight("encounter", "start", "--file", "fight.toml", "--campaign", "terminal").code == 0
    )
    with table_of(Book.create(tmp_path / "browser", campaign), tmp_path) as table:
        table.do("fight-start", file=text)
        with Book.open(tmp_path / "terminal") as book:
            assert book.campaign == table.campaign
        assert [c.name for c in table.campaign.fight.combatants if c.undetected] == undetected


def test_an_optional_name_is_looked_up_like_any_other():
    def wave(act, who: Who | None = None, others: tuple[Who, ...] = ()):
        return who, others

    table = Table().add("Aino").add("Bo")
    act = Act(table.campaign, SeededCup(), seat=Player("1", "Ann", (table["Aino"].id,)))
    assert filled(wave, act, Form.of(who="aino"), act) == (table["Aino"].id, ())
    for field in ("who", "others"):
        with pytest.raises(Refusal, match="only for your own"):
            filled(wave, act, Form.of(**{field: "Bo"}), act)


@pytest.mark.parametrize(
    ("line", "name", "fields"),
    [
        ("encounter hide orc", "fight-hide", {"who": "Orc"}),
        ("encounter remove orc", "fight-remove", {"who": "Orc"}),
        ("encounter join 2 goblins", "fight-join", {"foes": "2 goblins"}),
        ("encounter share odds", "fight-arrange", {"flag": "odds_shown", "on": "1"}),
        ("encounter extended", "fight-extended", {"on": "1"}),
        ("give aino bo cordial", "item-give", {"who": "Aino", "to": "Bo", "item": "cordial"}),
        ("give aino bo 2g", "money-give", {"who": "Aino", "to": "Bo", "money": "2g"}),
        ("rule orc power 3", "overrule", {"who": "Orc", "key": "power", "value": "3"}),
        ("rule clock 9:00", "clock-set", {"time": "9:00"}),
    ],
)
def test_hand_made_commands_agree_with_the_browser_too(line, name, fields, rushlight, tmp_path):
    Book.create(tmp_path / "terminal", before := old_school().campaign).close()
    assert rushlight(*line.split(), "--campaign", "terminal").code == 0
    with table_of(Book.create(tmp_path / "browser", before), tmp_path) as table:
        table.do(name, moment=moment_of(before, gm=True), **fields)
        with Book.open(tmp_path / "terminal") as book:
            assert before != book.campaign == table.campaign
            assert book.journal() == table.state.book.journal()


def test_a_trap_does_not_pass_for_its_namesake():
    table = marpg().meet({"name": "Thief", "body": 5})
    table.take("fight-trap", name="Aino", victim="Thief", target=10, dp=3, real=True)
    act = Act(table.campaign, SeededCup(), seat=Player("1", "Ann", (table["Aino"].id,)))
    with pytest.raises(Refusal, match="not asked"):
        ACTIONS["player-roll"].perform(act, Form.of(who="Aino"))


@pytest.mark.parametrize(("word", "hidden"), [("orc", 1), ("orcs", 3), ("orc 2", 1)])
def test_a_plural_means_the_kind_though_one_bears_its_name(word, hidden, rushlight, tmp_path):
    table = Table().add("Orc").meet("2 orcs", hidden=[word])
    assert len(table.campaign.encounter.hidden) == hidden
    Book.create(tmp_path / "keep", Table().add("Orc").meet("2 orcs").campaign).close()
    assert rushlight("encounter", "hide", word, "--campaign", "keep").code == 0
    with Book.open(tmp_path / "keep") as book:
        assert book.campaign.encounter.hidden == table.campaign.encounter.hidden


def test_a_side_may_be_shortened():
    table = Table().add().meet("orc")
    table.take("fight-surrender", side="foe")
    assert table.fight.ending.gave_way == "foes"


def test_a_stale_id_is_not_shown():
    table = Table().add()
    knife = table["Aino"].item("knife").id
    table.take("item-drop", who="Aino", item=knife)
    with pytest.raises(Refusal, match=r"^That is no longer there"):
        table.take("item-drop", who="Aino", item=knife)


def test_a_share_that_is_left_blank_is_refused(rushlight, tmp_path):
    Book.create(tmp_path / "keep", old_school().campaign).close()
    assert (
        "no value" in rushlight("spend", "aino", "1g", "--xp", "bo=", "--campaign", "keep").refusal
    )
