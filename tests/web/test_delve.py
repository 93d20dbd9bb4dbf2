"""Delving at the table, through its pages and forms."""

import html
import random
import re
from dataclasses import replace

import pytest
from seating import Phone, gm
from web_table import table_of

from rushlight.campaign import drafts, encounter
from rushlight.campaign import form as forms
from rushlight.campaign.book import Book
from rushlight.core.games import GAMES
from rushlight.delve import expedition, moves
from rushlight.dice.cups import SeededCup
from rushlight.dungeon.checks import check
from rushlight.dungeon.model import Passage, Room, Treasure
from rushlight.dungeon.reading import load_dungeon
from rushlight.files.examples import marpg_dungeon, starter_dungeon
from rushlight.web.demo import demo_book
from rushlight.web.screens.prepare.drafting import template

BELL = "The Drowned Bell"


def read(table, path="/delve"):
    return html.unescape(table.page(path))


def situation(table):
    return re.search(r'name="situation" value="(\w+)"', table.page("/delve"))[1]


def do(table, action, **fields):
    return table.do(f"delve-{action}", situation=situation(table), **fields)


def move(table, label):
    key = next(each.key for each in moves.moves(table.campaign) if each.label.startswith(label))
    return do(table, "move", move=key)


def begin(table, **fields):
    gm(table, encounter.end, "party")
    table.do("delve-begin", source="kept", name=table.campaign.sites[-1].name, **fields)


def to_the_porch(table, **fields):
    begin(table, **fields)
    move(table, "Set out")
    move(table, "Take")


@pytest.fixture
def table(tmp_path):
    with table_of(demo_book("oldschool"), tmp_path) as table:
        yield table


@pytest.fixture
def empty(tmp_path):
    with table_of(
        Book.in_memory(GAMES["oldschool"].campaign_rules.Campaign(name="New")), tmp_path
    ) as table:
        yield table


def test_the_demos_fight_leads_on_to_the_adventure(table):
    assert "A fight is under way" in read(table)
    for winner in ("foes", "party"):
        gm(table, encounter.end, winner)
        assert f"On to {BELL}" in read(table, "/")
        table.state.book.undo()
    assert read(table).count("Play alone") == 1


def test_the_marpg_demos_dungeon_passes_the_check():
    assert check(load_dungeon(marpg_dungeon())).ok


def test_the_starter_brings_its_characters_to_an_empty_party(empty):
    assert "ready-made" in read(empty)
    assert empty.post("/do/delve-begin", source="starter").status_code == 400
    assert empty.campaign.dungeons == ()
    empty.do("delve-begin", source="starter", ready_made=1, solo=1)
    assert (len(empty.campaign.party), empty.campaign.solo) == (4, True)


def test_an_unplaced_draft_asks_where_and_a_faulty_one_says_why(table):
    gm(table, encounter.end, "party")
    gm(table, drafts.add, "<b>Pit</b>", 'hook = { style = "unplaced" }\n' + template("oldschool"))
    gm(table, drafts.add, "Broken", "rooms = 3")
    page = table.page("/delve")
    assert "Where is the party going?" in page
    assert "Mend it" in page
    assert "<b>Pit" not in page
    assert table.post("/do/delve-begin", source="draft", name="<b>Pit</b>").status_code == 400
    table.do("delve-begin", source="draft", name="<b>Pit</b>", where="the ford")
    assert table.campaign.sites[-1].where == "the ford"


def test_a_draft_can_be_playtested_without_changing_the_campaign(table):
    gm(table, drafts.add, "Cellar", template("oldschool"))
    stamp, editor = table.state.stamp, read(table, "/prepare/dungeons/edit?name=Cellar")
    assert "/delve/choose?draft=Cellar" in editor
    page = read(table, re.search(r'href="([^"]*playtest[^"]*)"', editor)[1] + "&runs=2")
    assert "Anyone comes home" in read(table, re.search(r'data-load="([^"]+)"', page)[1])
    assert table.state.stamp == stamp


def test_of_many_drafts_the_older_are_a_link_away(table):
    for n in range(9):
        gm(table, drafts.add, f"Cellar{n}", f'[[rooms]]\nid = "hall{n}"')
    page = read(table, "/delve/choose")
    assert ["offer-draft-Cellar0" in page, "offer-draft-Cellar1" in page] == [False, True]
    link = re.search(r'href="(/delve/choose\?draft=[^"]+)"', page)[1]
    assert "offer-draft-Cellar0" in read(table, link)


def test_a_stale_page_or_a_double_tap_makes_no_move(table):
    to_the_porch(table, solo=1)
    sent = {"situation": situation(table), "move": "listen", "stamp": table.state.stamp}
    table.do("delve-move", **sent)
    after = table.campaign
    table.do("delve-move", **sent)
    assert "moved on" in table.post("/do/delve-move", **sent | {"move": "search"}).text
    assert table.campaign == after


def test_alone_no_page_tells_the_gms_secrets(table):
    to_the_porch(table, solo=1)
    secret = table.campaign.dungeons[0].by_id["porch"].secret
    assert any(secret in line.text for line in table.state.book.journal())
    for path in ("/delve", "/journal", "/journal/markdown", "/party", "/delve/map.svg"):
        assert secret not in read(table, path)
        assert "Chandlery" not in read(table, path)
    assert table.gm.get("/fight").url.path == "/delve"
    assert table.post("/history/undo").json()["said"] == ["Undone."]


def test_the_gm_decides_fights_and_carries_on(table):
    to_the_porch(table)
    assert table.campaign.dungeons[0].by_id["porch"].secret in read(table)
    assert "Chandlery" in read(table, "/delve/map.svg")
    assert "Chandlery" not in read(table, "/delve/map.svg?players=1")
    do(table, "rule", text="The floor gives way.", move="nave", damage=1, hurt="Fenn")
    assert (table.campaign.delve.room, table.campaign.sheet("Fenn").health.hp) == ("nave", 3)
    assert "Party wins" in read(table, "/delve/odds")
    assert do(table, "decide", answer="attack")["go"] == "/fight"
    gm(table, encounter.proceed, 100)
    assert "Carry on with the delve" in read(table, "/")
    table.do("delve-carry-on")
    assert table.campaign.delve.battle is None
    assert table.gm.get("/").url.path == "/delve"
    do(table, "end")
    assert "1 raid so far" in read(table)


@pytest.mark.parametrize("solo", [0, 1])
@pytest.mark.parametrize("game", ["oldschool", "marpg"])
def test_the_page_offers_each_move_once_wherever_the_party_goes(tmp_path, monkeypatch, game, solo):
    chance = random.Random(solo)
    monkeypatch.setattr(forms, "SeededCup", lambda _: SeededCup(chance.getrandbits(32)))
    with table_of(demo_book(game), tmp_path) as table:
        begin(table, solo=solo)
        phone = Phone(table)
        for _ in range(40):
            offered = moves.moves(table.campaign)
            keys = re.findall(r'<button[^>]* name="move" value="([^"]+)"', read(table))
            assert sorted(keys) == sorted(each.key for each in offered if each.kind != "buy")
            assert ("Buy gear at the market" in read(table)) == (len(keys) < len(offered))
            assert table.campaign.fighting or table.campaign.delve.site in phone.look()
            if table.campaign.delve.question:
                do(table, "decide")
            elif offered:
                onward = [each for each in offered if each.kind in ("set out", "sneak")]
                do(table, "move", move=chance.choice(offered + onward * 3).key)


def with_secrets(dungeon):
    def changed(room):
        if room.id == "porch":
            return replace(room, secret="Ha.", treasure=(Treasure("ruby", hidden=True),))
        return replace(room, name=f"Other {room.id}", description="Other.", residents=())

    return replace(
        dungeon,
        rooms=(Room("vault", "Vault", x=-9, y=30), *map(changed, dungeon.rooms)),
        passages=(Passage("porch", "vault", hidden=True), *dungeon.passages),
    )


def test_what_is_undiscovered_changes_no_byte_for_a_phone(tmp_path):
    sent, plain = [], load_dungeon(starter_dungeon())
    for n, dungeon in enumerate((plain, with_secrets(plain))):
        with table_of(demo_book("oldschool"), tmp_path / str(n)) as table:
            gm(table, expedition.forget, BELL)
            gm(table, expedition.add, dungeon)
            to_the_porch(table)
            phones = Phone(table, "Aino"), Phone(table)
            sent.append([each.look().replace(each.seat.secret, "") for each in phones])
            sent[-1].append(table.guest.get(f"{phones[0].path}/map.svg").text)
            assert table.guest.get("/delve/map.svg").status_code in (401, 403)
    assert sent[0] == sent[1]
    assert all("Porch" in each for each in sent[0])


def test_the_marpg_demo_can_go_on_without_the_tracker_and_tells_long_fights_briefly(tmp_path):
    with table_of(demo_book("marpg"), tmp_path) as table:
        assert [s.name for s in table.campaign.party] == ["Tracker", "Warden", "Poacher"]
        assert table.campaign.encounter.characters == (table.campaign.sheet("Tracker").id,)
        to_the_porch(table)
        gm(
            table,
            lambda act: [act.tell(f"Round {n}.", "heading", topic="round") for n in range(1, 31)],
        )
        scene = re.search(r'id="story".*?</ol>', read(table), re.DOTALL)[0]
    assert re.findall(r"Round (\d+)", scene) == ["29", "30"]


@pytest.mark.parametrize(("slain", "left"), [(1, "Goblin"), (2, None)])
def test_a_phone_lists_no_slain_foe_as_here(table, slain, left):
    to_the_porch(table)
    do(table, "rule", text="In they go.", move="nave")
    do(table, "decide", answer="attack")
    for foe in table.campaign.fight.side("foes")[:slain]:
        table.do("sheet-hurt", who=foe.name, amount=20)
    if table.campaign.fighting:
        gm(table, encounter.end)
    assert table.campaign.delve.battle
    here = re.search(r"Here: <b>(.*?)</b>", Phone(table, "Aino").look())
    assert (here and here[1]) == left
