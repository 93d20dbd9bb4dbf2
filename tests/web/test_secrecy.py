"""Two campaigns that differ only in secrets send a player the same bytes."""

from dataclasses import replace

import pytest
from seating import Phone, gm, heard
from web_table import SCRIPTED, table_of

from rushlight import marpg, oldschool
from rushlight.campaign import encounter, foes, goods, inventory, party, rulings
from rushlight.campaign.lining_up import lined_up
from rushlight.campaign.oldschool import health, magic
from rushlight.campaign.oldschool.homebrew import define_spell
from rushlight.campaign.player_view import view_of
from rushlight.dice.throws import Faces
from rushlight.oldschool.combatant import Modifier
from rushlight.web.demo import demo_book

LURKER = {
    "oldschool": {"name": "Lurker", "hp": 9, "power": 6},
    "marpg": {"name": "Lurker", "body": 6},
}


def lurk(table):
    gm(table, encounter.join, foes.muster(table.campaign, LURKER[table.campaign.game]), hidden=True)


def scheme(table, character):
    lurk(table)
    gm(table, rulings.note, "The ferryman lies.", secret=True)
    gm(table, lambda act: act.tell(f"Rolled {act.roll('d20', 'luck').total}."), secret=True)
    gm(table, rulings.overrule, character, "secrets", "A changeling.")
    gm(table, rulings.note, "Never mind.")
    table.state.book.undo()


class Tap:
    """Keeps all that a phone and the shared screen are sent, less their own secrets."""

    def __init__(self, table, *characters):
        self.phone, self.screen, self.sent = Phone(table, *characters), Phone(table), []

    def look(self):
        self.sent += [p.look().replace(p.seat.secret, "") for p in (self.phone, self.screen)]

    def send(self, action, status=200, **fields):
        self.look()
        answer = self.phone.send(action, **fields)
        assert answer.status_code == status, answer.text
        self.sent += [answer.text, dict(answer.headers)]
        self.look()


def oldschool_evening(table, secrets):
    tap = Tap(table, "Aino")
    gm(table, health.poison, "Aino", 9 if secrets else 2)
    gm(table, rulings.overrule, "Orc", "hp", 30 if secrets else 20)
    if secrets:
        scheme(table, "Aino")
        gm(table, rulings.overrule, "Orc", "power", 12)
        gm(
            table,
            encounter.answer,
            oldschool.Plans(goals={"foes": oldschool.Goal("block")}, begin=False),
        )
    for guess in ("Lurker", "Lurke", "zzz"):
        tap.send("declare", 400, kind="other", what="pokes", target=guess)
    tap.send("declare", kind="fight")
    tap.send("goal", effect="pursue")
    gm(table, encounter.answer, oldschool.Plans())
    tap.send("roll", faces="4")
    theirs = {"Orc": [1], "Lurker": [1]} if secrets else {"Orc": [2]}
    dice = {"Brannock": [4], "Edda": [4], "Goblin 1": [1], "Goblin 2": [1], **theirs}
    gm(table, encounter.answer, Faces(dice))
    tap.look()
    gm(table, encounter.answer, oldschool.InOrder(("Orc",)))
    tap.look()
    assert "Orc is hurt." in tap.sent[-2]
    return tap


def marpg_evening(table, secrets):
    tap = Tap(table, "Tracker")
    thief = table.campaign.encounter.fight.side("foes")[0].name
    gm(table, rulings.overrule, thief, "body", 12 if secrets else 11)
    if secrets:
        scheme(table, "Tracker")
        gm(table, rulings.overrule, "fight", "first", "Tracker, Lurker")
    for guess in ("Lurker", "Lurke", "zzz"):
        tap.send("attack", 400, victim=guess)
    tap.send("attack", victim=thief, faces="2 3")
    if isinstance(marpg.need(table.campaign.encounter.fight), marpg.Defending):
        gm(table, encounter.answer, marpg.Defend("take"))
    tap.look()
    if secrets:
        gm(table, encounter.answer, marpg.Pass("Watches."))
    gm(table, encounter.answer, marpg.Attack("Tracker"))
    tap.look()
    target = table.campaign.encounter.fight.exchange.strike.base
    gm(table, encounter.answer, Faces({thief: [(target - 2) // 2, (target - 1) // 2]}))
    tap.send("defend", defence="dodge", faces="1 1")
    assert "Tracker dodges" in tap.sent[-2]
    return tap


def oldschool_sheet(table, secrets):
    """Secret items, ailments and magic, through a night and into a fight."""
    gm(table, encounter.end)
    gm(table, define_spell, "Ward", ritual=True, text="Salt.")
    gm(table, define_spell, "Hex", effect="curse", power=1)
    for spell in ("Ward", "Hex"):
        gm(table, magic.learn, "Edda", spell, allow=True)
    tap = Tap(table, "Aino", "Edda")
    if secrets:
        gm(table, goods.add, "Aino", "Doomblade", 1, "loot", "", goods.Gear("melee"), secret=True)
        gm(table, goods.add, "Aino", "food", 2, "loot", "", secret=True)
        gm(table, goods.add, "Edda", "idol", 1, "loot", "", secret=True)
        gm(table, inventory.give, "Edda", "Aino", "idol")
        gm(table, inventory.drop, "Aino", "idol")
        gm(table, health.set_condition, "Aino", "cursed", secret=True)
        gm(table, health.set_condition, "Edda", "marked", secret=True)
        gm(table, health.set_condition, "Edda", "marked", lift=True)
        gm(table, health.poison, "Aino", 3, secret=True)
        gm(table, rulings.overrule, "Aino", "conditions", "cursed")
        gm(table, magic.cast, "Edda", "Hex", "Aino", secret=True)
        gm(table, magic.cast, "Edda", "Ward", hours=1, secret=True)
    tap.look()
    gm(table, party.wait, 59)
    tap.look()
    if secrets:
        gm(table, health.poison, "Aino", 0)
    gm(table, party.wait, 24 * 60)
    gm(
        table,
        encounter.start,
        lined_up(table.campaign, foes.muster(table.campaign, "orc")),
    )
    tap.send("declare", 400, kind="draw", what="Doomblade")
    tap.send("declare", 400, kind="give", what="Doomblade", target="Edda")
    tap.sent += [table.page("/party/print"), table.page("/journal/markdown?public=1")]
    return tap


def marpg_sheet(table, secrets):
    tap = Tap(table, "Tracker")
    if secrets:
        gm(table, goods.add, "Tracker", "chain mail", 1, "loot", "", secret=True)
    tap.look()
    tap.sent += [table.page("/party/print"), table.page("/journal/markdown?public=1")]
    return tap


def oldschool_hidden_dice(table, secrets):
    """With the foes' numbers shown, and the same margin either way."""
    tap = Tap(table, "Aino")
    gm(table, encounter.end)
    lurkers = foes.muster(table.campaign, "2 goblins" if secrets else "goblin")
    fight = lined_up(table.campaign, lurkers, who=["Aino"])
    gm(table, encounter.start, fight, hidden=["Goblin 1"] if secrets else [])
    gm(table, encounter.arrange, "numbers_shown", True)
    gm(table, encounter.answer, oldschool.Plans())
    totals = oldschool.combat.Total(3, 3), oldschool.combat.Total(*[2 if secrets else 1] * 2)
    tap.look()
    gm(table, encounter.answer, oldschool.combat.Clash(*totals))
    told = table.state.book.journal(public=True)[-1].text
    assert told == f"The party deals {1 if secrets else 2} damage."
    table.state.book.undo()
    return tap


def oldschool_with_numbers(table, secrets):
    tap = Tap(table, "Aino")
    gm(table, encounter.arrange, "numbers_shown", True)
    if secrets:
        scheme(table, "Aino")
    gm(
        table,
        encounter.answer,
        oldschool.Plans({"Lurker": oldschool.Action("wait")} if secrets else {}),
    )
    names = ("Aino", "Brannock", "Edda", "Goblin 1", "Goblin 2", "Orc")
    gm(table, encounter.answer, Faces({name: [1] for name in names}))
    tap.look()
    assert "Orc: d" in tap.sent[-2]
    return tap


@pytest.mark.parametrize(
    ("game", "evening"),
    [
        ("oldschool", oldschool_evening),
        ("oldschool", oldschool_with_numbers),
        ("oldschool", oldschool_sheet),
        ("oldschool", oldschool_hidden_dice),
        ("marpg", marpg_evening),
        ("marpg", marpg_sheet),
    ],
    ids=["oldschool", "numbers shown", "sheet", "hidden dice", "marpg", "marpg sheet"],
)
def test_secrets_change_no_byte(tmp_path, game, evening):
    sent = []
    for secrets in (False, True):
        with table_of(demo_book(game), tmp_path / str(secrets)) as table:
            tap = evening(table, secrets)
            stream = heard(tap.phone, lambda: gm(table, rulings.note, "Dawn."))
            sent.append([*tap.sent, stream])
    assert sent[0] == sent[1]


@pytest.mark.parametrize(("game", "character"), [("oldschool", "Aino"), ("marpg", "Tracker")])
def test_the_stream_speaks_only_of_what_is_public(tmp_path, game, character):
    with table_of(demo_book(game), tmp_path) as table:
        phone = Phone(table, character)
        page = phone.look()
        retry, first, second, last = heard(
            phone,
            lambda: scheme_quietly(table, character),
            lambda: gm(table, rulings.note, "Dawn."),
        )
    assert f'data-stamp="{first.removeprefix("data: ").strip()}"' in page
    assert (retry, last) == ("retry: 500\n\n", "data: gone\n\n")
    assert second != first


def scheme_quietly(table, character):
    lurk(table)
    gm(table, rulings.note, "The ferryman lies.", secret=True)
    gm(table, rulings.overrule, character, "secrets", "A changeling.")


def test_odds_come_only_when_shown_and_name_nobody(tmp_path):
    with table_of(demo_book("oldschool"), tmp_path) as table:
        phone = Phone(table, "Aino")
        lurk(table)
        assert "/odds" not in phone.look()
        assert table.guest.get(f"{phone.path}/odds", headers=SCRIPTED).status_code == 403
        gm(table, encounter.arrange, "odds_shown", True)
        assert f"{phone.path}/odds" in phone.look()
        shown = table.guest.get(f"{phone.path}/odds").text
    assert shown.count("%") == 2
    assert "The party wins" in shown
    assert not any(name in shown for name in ("Lurker", "Orc", "Aino"))


def test_reinforcements_are_unknown_until_they_arrive(tmp_path):
    with table_of(demo_book("oldschool"), tmp_path) as table:
        phone = Phone(table, "Aino")
        before = phone.look()
        (late,) = foes.muster(table.campaign, LURKER["oldschool"])
        gm(table, encounter.join, [replace(late, arrives_in=3)])
        assert phone.look() == before
        gm(table, encounter.remove, ["Lurker"])
        assert phone.look() == before


def foes_seen(table):
    return [foe.name for foe in view_of(table.state.book, ()).fight.foes]


def test_the_numbers_of_the_foes_in_sight_have_no_gaps(tmp_path):
    with table_of(demo_book("oldschool"), tmp_path) as table:
        gm(table, encounter.end)
        fight = lined_up(table.campaign, foes.muster(table.campaign, "3 goblins hp=7"))
        gm(table, encounter.start, fight, hidden=["Goblin 1", "Goblin 2"])
        assert foes_seen(table) == ["Goblin"]
        gm(table, encounter.join, foes.muster(table.campaign, "goblin hp=9"))
        assert foes_seen(table) == ["Goblin", "Goblin 1"]
        assert table.campaign.encounter.fight.named("Goblin 1").hp == 9
        gm(table, encounter.conceal, ["Goblin 3"], reveal=True)
        assert sorted(foes_seen(table)) == ["Goblin", "Goblin 1", "Goblin 2"]
        assert table.campaign.encounter.hidden_names == ("Goblin 3",)
        assert "Goblin 3" not in Phone(table).look()


@pytest.mark.parametrize("numbers", [False, True])
@pytest.mark.parametrize("game", ["oldschool", "marpg"])
def test_guessing_a_hidden_name_in_free_text_confirms_nothing(tmp_path, game, numbers):
    with table_of(demo_book(game), tmp_path) as table:
        lurk(table)
        gm(table, encounter.arrange, "numbers_shown", numbers)
        if game == "marpg":
            Phone(table, "Tracker").do("pass", text="calls the Lurker out")
        else:
            Phone(table, "Aino").do("declare", kind="other", what="calls the Lurker out")
            gm(table, encounter.answer, oldschool.Plans())
            rollers = oldschool.need(table.campaign.encounter.fight).throws
            dice = {t.who: [4 if t.who in ("Brannock", "Edda") else 1] for t in rollers}
            gm(table, encounter.answer, Faces(dice))
            gm(table, encounter.proceed)
        told = [line.text for line in table.state.book.journal(public=True)]
    assert ["calls the Lurker out" in line for line in told if "Lurker" in line] == [True]


@pytest.mark.parametrize("game", ["oldschool", "marpg"])
def test_the_players_odds_leave_out_whom_they_do_not_know_of(tmp_path, game):
    with table_of(demo_book(game), tmp_path) as table:
        gm(table, encounter.arrange, "odds_shown", True)
        path = f"{Phone(table).path}/odds"
        before = table.page(path)
        lurk(table)
        assert table.page(path) == before
        gm(table, encounter.conceal, ["Lurker"], reveal=True)
        assert table.page(path) != before


def test_the_players_odds_leave_out_a_secret_spell(tmp_path):
    with table_of(demo_book("oldschool"), tmp_path) as table:
        gm(table, encounter.arrange, "odds_shown", True)
        path, fight = f"{Phone(table).path}/odds", table.campaign.fight
        before = table.page(path)
        for secret in (True, False):
            cursed = replace(fight.named("Aino"), enchantments=(Modifier("Hex", -3, secret),))
            gm(table, encounter.amend, fight.having(cursed))
            assert (table.page(path) == before) == secret


def test_a_hidden_ally_is_in_no_total(tmp_path):
    with table_of(demo_book("oldschool"), tmp_path) as table:
        gm(table, encounter.join, foes.muster(table.campaign, "soldier", "party"), hidden=True)
        gm(table, encounter.answer, oldschool.Plans())
        gm(table, encounter.answer, Faces({c.name: [2] for c in table.campaign.fight.combatants}))
        told = [line.text for line in table.state.book.journal(public=True)]
    assert [line for line in told if "deals" in line] == ["The party deals 2 damage."]
