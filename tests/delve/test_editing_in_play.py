"""Edits reach the dungeon in play, and what has happened there stays happened."""

from dataclasses import replace

import pytest
from campaign_play import Table

from rushlight.campaign.actions import declare_all
from rushlight.campaign.drafts import version_of
from rushlight.core.errors import Refusal
from rushlight.delve import expedition, moves
from rushlight.delve.choosing import draft_of
from rushlight.delve.scene import Scene

declare_all("rushlight.delve")

DEN = """
name = "Den"
procedures = { wander_chance = 0 }
factions = [{ name = "Orcs", toll = "1g" }]
passages = [{ from = "outside", to = "hall" }, { from = "hall", to = "lair" }]

[[rooms]]
id = "hall"
name = "Hall"
treasure = ["3g", { name = "ruby", hidden = true }]

[[rooms]]
id = "lair"
faction = "Orcs"
residents = ["3 goblins", "orc"]
"""


def scene(table):
    return Scene.of(table.campaign)


def living(table):
    return [(d.combatant.name, d.combatant.hp, d.room) for d in scene(table).site.denizens]


def retype(table, old, new, name="Den"):
    text = table.campaign.drafts[name]
    assert old in text
    table.take("draft-save", name=name, text=text.replace(old, new), version=version_of(text))


def strike(act):
    """One goblin is slain, and the orc has lost 2 hp."""
    first, *_, orc = (here := Scene(act)).site.denizens
    here.put(
        *(
            replace(d, combatant=d.combatant.with_wounds(n))
            for d, n in ((first, first.max_hp), (orc, 2))
        )
    )
    here.set_regard("Orcs", by=-3)


@pytest.fixture
def table():
    table = Table().add("Aino")
    table.take("draft-add", name="Den", text=DEN)
    table.take("delve-begin", source="draft", name="Den")
    for move in ("set out", "go", "take"):
        table.do(moves.make, move)
    table.do(strike)
    return table


@pytest.mark.parametrize(
    ("new", "goblins"),
    [('"4 goblins"', 3), ('"2 goblins"', 2), ('"goblin"', 1), ('"3 goblins hp=9"', 2)],
)
def test_the_slain_stay_slain(table, new, goblins):
    retype(table, '"3 goblins"', new)
    retype(table, 'name = "Hall"', 'name = "Porch"')
    assert [name for name, *_ in living(table)].count("Goblin") == goblins


def test_residents_who_are_changed_or_moved_keep_their_wounds(table):
    retype(table, '"orc"', '"orc hp=9"')
    retype(table, 'residents = ["3', '[[rooms]]\nid = "cave"\nresidents = ["3')
    assert [each[1:] for each in living(table)] == [(3, "cave"), (3, "cave"), (7, "cave")]


def test_taken_treasure_stays_taken_wherever_it_comes_in_the_list(table):
    retype(table, '["3g", ', '["a crown", "3g", ')
    assert [each.name for _, each in scene(table).hoard] == ["a crown", "ruby"]
    table.take("build-set", name="Den", path="rooms/hall/treasure/1/value", value="4g")
    table.take("build-remove", name="Den", path="rooms/hall/treasure/0")
    assert [each.name for _, each in scene(table).hoard] == ["ruby"]


def test_new_names_keep_what_is_remembered(table):
    for old, new in (('"hall"', '"1"'), ('"Orcs"', '"Tusks"'), ('"Den"', '"Pit"')):
        retype(table, old, new)
    table.take("draft-rename", name="Den", new="Hole")
    now = scene(table)
    assert (now.site.name, now.site.draft, now.room.id, now.site.visited) == (
        "Hole",
        "Hole",
        "1",
        ("1",),
    )
    assert (now.regard("Tusks").mood, now.site.denizens[0].faction, now.treasure) == (
        -3,
        "Tusks",
        [],
    )


def test_the_partys_room_and_the_foes_in_a_fight_cannot_be_taken_away(table):
    with pytest.raises(Refusal, match="while any of the party is in it"):
        table.take("build-remove", name="Den", path="rooms/hall")
    with pytest.raises(Refusal, match="End that first"):
        table.take("draft-delete", name="Den")
    table.do(moves.make, "go 2")
    table.take("delve-decide", answer="attack")
    with pytest.raises(Refusal, match="is in the fight"):
        table.take("build-remove", name="Den", path="rooms/lair/residents/1")


def test_play_goes_on_through_a_text_that_cannot_be_read(table):
    before = living(table)
    retype(table, 'id = "lair"', "id = lair")
    assert ("cannot be read yet" in table.notices, living(table)) == (True, before)
    retype(table, "id = lair", 'id = "lair"\nname = "Lair"')
    assert (scene(table).dungeon.title_of("lair"), living(table)) == ("Lair", before)


def test_the_gm_adds_to_the_dungeon_in_mid_raid(table):
    table.take("delve-add-room", room="hall", title="Well")
    table.take("delve-add-treasure", room="hall", value="9g")
    assert {"take", "go 3"} <= {move.key for move in moves.moves(table.campaign)}
    table.take("delve-add-resident", room="hall", kind="Ghoul", count=2)
    assert [each.combatant.name for each in scene(table).residents()] == ["Ghoul", "Ghoul"]
    assert 'name = "Well"' in table.campaign.drafts["Den"]


@pytest.mark.parametrize(("typed", "text"), [("Den", "Den"), ("Cave", "Den (as played)")])
def test_a_copy_from_before_keeps_apart_from_a_draft_that_has_moved_on(typed, text):
    table = Table().add("Aino")
    table.take("draft-add", name="Den", text=DEN)
    played = draft_of(table.campaign, "Den")
    retype(table, 'name = "Hall"', 'name = "Hall"' if typed == "Den" else 'name = "Cave"')
    draft = table.campaign.drafts["Den"]
    table.do(expedition.add, played)
    if typed != "Den":
        with pytest.raises(Refusal, match="Another dungeon called Den is in play"):
            table.take("delve-begin", source="draft", name="Den")
    table.take("draft-open", site="Den")
    assert (table.campaign.sites[0].draft, table.campaign.drafts["Den"]) == (text, draft)
    table.take("build-set", name=text, path="rooms/lair/name", value="Lair")
    assert [room.name for room in table.campaign.dungeons[0].rooms] == ["Hall", "Lair"]


@pytest.mark.parametrize(
    ("field", "value", "newcomers"),
    [
        ("kind", "Ghoul", ["Ghoul"]),
        ("name", "Snag", ["Snag"]),
        ("count", "2", ["Goblin"] * 2),
        ("", "", []),
    ],
)
def test_a_newcomer_is_never_taken_for_one_of_the_slain(table, field, value, newcomers):
    retype(table, '"3 goblins"', '"goblin"')
    table.do(lambda act: Scene(act).set_site(denizens=()))
    table.take("build-add", name="Den", path="rooms/lair/residents")
    path = f"rooms/lair/residents/2/{field}".rstrip("/")
    table.take("build-set" if field else "build-remove", name="Den", path=path, value=value)
    assert [name for name, *_ in living(table)] == newcomers


def test_removing_what_was_taken_leaves_its_twin(table):
    table.take("delve-add-treasure", room="hall", value="3g")
    table.take("build-remove", name="Den", path="rooms/hall/treasure/0")
    assert [each.value for _, each in scene(table).treasure] == ["3g"]


def test_all_that_a_reroll_brings_is_new(table):
    text = table.campaign.drafts["Den"]
    new = text.replace('"3g"', '"5g"')
    table.take("draft-save", name="Den", text=new, version=version_of(text), anew="hall")
    assert [each.value for _, each in scene(table).treasure] == ["5g"]


def test_a_room_that_gets_anothers_id_is_known_by_its_name(table):
    retype(table, 'id = "hall"', 'id = "hall"\nname = "Porch"\n[[rooms]]\nid = "2"')
    assert (scene(table).room.name, scene(table).site.visited) == ("Hall", ("2",))


def test_a_key_that_was_taken_opens_its_lock_under_any_later_name(table):
    def can_unlock():
        return any(move.key.startswith("unlock") for move in moves.moves(table.campaign))

    retype(table, 'to = "lair"', 'to = "lair", locked = true, key = "iron key"')
    retype(table, '["3g", ', '["3g", { name = "iron key" }, ')
    assert not can_unlock()
    table.do(moves.make, "take")
    for name in ("bone key", "jade key"):
        table.take("build-set", name="Den", path="rooms/hall/treasure/1/name", value=name)
        assert scene(table).dungeon.passages[1].key == name
        assert can_unlock()
    retype(table, 'key = "jade key"', 'key = "glass key"')
    assert not can_unlock()
