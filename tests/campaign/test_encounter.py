import pytest
from campaign_play import Table, in_hand

from rushlight.campaign import encounter, foes, roster, rulings
from rushlight.campaign.marpg import characters
from rushlight.campaign.oldschool import (
    fight_actions,
    health,
)
from rushlight.core.time_units import HOUR
from rushlight.oldschool import Action, Fight, Ground, Plans
from rushlight.oldschool.combat import Clash, Total


def play(table, faces, **actions):
    table.do(encounter.answer, Plans(actions))
    table.do(encounter.proceed, faces=faces)


def test_wounds_lost_weapons_poison_and_dying_reach_the_sheet():
    table = Table().add(picks=["thrown", "armour"]).meet("orc poison=true")
    play(table, [1, 3])
    assert (table.hp(), in_hand(table["Aino"])) == (2, None)
    assert "javelins" not in table.items()
    play(table, [1, 6])
    assert (table["Aino"].health.dying, table.campaign.fighting) == (3 * HOUR, False)
    assert "Poisoners wounded Aino" in table.notices
    table.do(roster.set_status, "Aino", "dead")
    table.do(health.poison, "Aino", 0)
    assert not any(sheet.maybe_poisoned for sheet in table.campaign.characters)


@pytest.mark.parametrize(("extended", "left"), [(False, 2), (True, 0)])
@pytest.mark.parametrize("totals", [False, True])
def test_a_fight_uses_ammunition(extended, left, totals):
    table = Table().add(picks=["ranged"]).meet("orc", setting=Fight((), ground=Ground("long")))
    table.do(fight_actions.extend, extended)
    table.do(encounter.answer, Plans())
    if totals:
        table.do(encounter.answer, Clash(Total(2, 2), Total(1, 0)))
    table.do(encounter.proceed)
    table.do(encounter.end)
    assert table["Aino"].item("bow").weapon.ammunition == left


def test_giving_and_fast_draw():
    table = Table().add("Aino", 4, 4, "fast draw", picks=["weapon", "weapon:axe"]).add("Bo")
    table.meet("orc")
    play(table, [2, 1, 3], Aino=Action(fast_draw="axe"))
    assert in_hand(table["Aino"]) == "axe"
    play(table, [2, 1], Aino=Action("give", "sword", ("Bo",)))
    assert ("sword" in table.items(), "sword" in table.items("Bo")) == (False, True)
    assert in_hand(table["Bo"]) == "knife"


def test_joining_ending_and_keeping_a_foe():
    table = Table().add(picks=["weapon"]).add("Bo").meet("orc", who=["Aino"])
    play(table, [3, 1])
    table.do(encounter.join, ["bo", *foes.muster(table.campaign, "2 goblins")])
    assert (len(table.fight.standing("party")), len(table.fight.standing("foes"))) == (2, 3)
    table.do(encounter.surrender, "foes")
    table.do(encounter.keep, "orc")
    orc = table["orc"]
    assert (orc.health.hp, orc.build.max_hp, orc.status) == (3, 5, "absent")
    assert {item.origin for item in orc.items} == {"loot"}


def test_a_watcher_who_falls_asleep_does_not_hold_up_the_round():
    table = Table().add(hp=6).meet("orc")
    table.do(encounter.answer, Plans({"Aino": Action("watch")}))
    table.do(rulings.overrule, "Aino", "posture", "asleep")
    table.do(encounter.proceed, faces=[1])
    assert (table.fight.round, table.fight.named("Aino").doing.kind) == (2, "wake")


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize("game", ["oldschool", "marpg"])
def test_the_hidden_are_never_named_in_public(game, seed):
    table = Table(game, seed)
    for name in ("Aino", "Spy"):
        table.add(name) if game == "oldschool" else table.do(
            characters.create, characters.Recipe(name, body=5)
        )
    stats = {"hp": 6, "power": 6} if game == "oldschool" else {"body": 6}
    table.entries.clear()
    table.meet(
        {"name": "Lurker", **stats}, {"name": "Lurker King", **stats}, hidden=["Lurker", "Spy"]
    )
    table.do(rulings.overrule, "Spy", "hp", 1)
    table.do(encounter.proceed, 30)
    assert "Lurker King" in table.public
    assert "Lurker" not in table.public.replace("Lurker King", "")
    assert "Spy" not in table.public
