"""Files of every kind, as the first release wrote them. If these fail, mend the code.

Beside each campaign is what that release showed of it at every step of its history.
"""

import gzip
import json
import shutil
import sqlite3
from contextlib import closing

import pytest
from support import DATA
from web_table import table_of

from rushlight import load_dungeon, load_party
from rushlight.campaign import encounter
from rushlight.campaign.book import Book, backups, database, export_json, import_json, restore
from rushlight.campaign.book.upgrades import STEPS
from rushlight.core.errors import Refusal
from rushlight.delve import moves, turn_loop
from rushlight.dice.cups import SeededCup
from rushlight.files.records import data_of
from rushlight.render.fights import fight_facts
from rushlight.render.sheets import sheet_facts

KEPT = DATA / "campaigns" / "format-1"
NAMES = sorted(path.stem for path in KEPT.glob("*.rushlight"))
every_campaign = pytest.mark.parametrize("name", NAMES)


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(KEPT, tmp_path / "kept")


def opened(folder, name):
    return Book.open(folder / f"{name}.rushlight")


def restored(folder, name):
    path = folder / f"{name}.rushlight"
    (folder / f"{path.name}.backups").mkdir(exist_ok=True)
    path.rename(folder / f"{path.name}.backups" / "2020-01-01T00-00-00.000000Z-manual.rushlight")
    restore(path, "2020-01-01T00-00-00.000000Z-manual")
    return Book.open(path)


def imported(folder, name):
    return import_json((folder / f"{name}.json").read_text("utf-8"), name, folder / "new")


def shown(book):
    campaign = book.campaign
    fight, delve = campaign.encounter, campaign.delve
    sheets = [sheet_facts(campaign, sheet.name) for sheet in campaign.characters]
    facts = {
        "undo": book.undoable,
        "name": campaign.name,
        "minute": campaign.minute,
        "sheets": sheets,
        "fight": fight and {**fight_facts(fight.fight), "hidden": fight.hidden_names},
        "poison_asked": [sheet["name"] for sheet in sheets if sheet.get("maybe_poisoned")],
        "foes": [foe.name for foe in campaign.foes],
        "drafts": dict(campaign.drafts),
        "towns": [data_of(town) for town in getattr(campaign, "towns", ())],
        "delve": delve
        and {
            "solo": campaign.solo,
            "room": delve.room,
            "question": delve.question and delve.question.text,
        },
        "sites": [
            {
                "name": site.name,
                "visited": site.visited,
                "taken": site.taken,
                "denizens": [[d.combatant.name, d.combatant.hp, d.room] for d in site.denizens],
            }
            for site in campaign.sites
        ],
        "lines": len(book.journal()),
    }
    return json.loads(json.dumps(facts, default=str))


def within(now, then):
    """`now`, less the keys that later releases have added."""
    if isinstance(now, dict) and isinstance(then, dict):
        return {key: within(now[key], then[key]) for key in then if key in now}
    if isinstance(now, list) and isinstance(then, list) and len(now) == len(then):
        return [within(*pair) for pair in zip(now, then, strict=True)]
    return now


def assert_shows(book, then):
    now = shown(book)
    now["poison_asked"].sort()
    assert within(now, then) == then | {"poison_asked": sorted(then["poison_asked"])}


def seen_of(name):
    return json.loads(gzip.decompress((KEPT / f"{name}.seen.json.gz").read_bytes()))


def test_the_kept_campaigns_are_all_here():
    assert len(NAMES) == 5
    assert sorted(STEPS) == list(range(1, database.FORMAT))


@every_campaign
@pytest.mark.parametrize("way", [opened, restored, imported])
def test_it_shows_what_it_showed_at_every_step(folder, name, way):
    seen = seen_of(name)
    states, now = seen["states"], len(seen["states"]) - 1 - seen["redo"]
    with way(folder, name) as book:
        lines = [[e.id, e.minute, e.kind, e.text, e.is_public] for e in book.journal()]
        assert lines == seen["journal"]
        assert [line.text for line in book.journal(public=True)] == seen["public"]
        for state in reversed(states[1 : now + 1]):
            assert_shows(book, state)
            book.undo()
        assert book.undoable is None
        for state in states[:-1]:
            assert_shows(book, state)
            book.redo()
        assert_shows(book, states[-1])
        assert book.redoable is None


@every_campaign
def test_it_plays_on_and_every_screen_opens(folder, name):
    with table_of(opened(folder, name), folder) as table:
        book, left = table.state.book, table.campaign
        for screen in ("/", "/delve", "/party", "/town", "/journal", "/prepare/library"):
            table.page(screen)
        for seed in range(12):
            with book.act(SeededCup(seed)) as act:
                if act.campaign.fighting:
                    encounter.proceed(act)
                elif act.campaign.delve and act.campaign.delve.question:
                    turn_loop.decide(act)
                elif act.campaign.delve and (offered := moves.moves(act.campaign)):
                    moves.make(act, offered[0].key)
                else:
                    act.tell("The evening ends.")
        assert table.campaign != left
        for _ in range(12):
            book.undo()
        assert table.campaign == left


@every_campaign
def test_the_upgrade_keeps_the_old_file_and_gives_todays_tables(folder, name):
    path = folder / f"{name}.rushlight"
    with closing(sqlite3.connect(path)) as db:
        before = list(db.iterdump())
    with opened(folder, name) as book, book.reading() as db, closing(database.blank()) as blank:
        assert database.format_of(db) == database.FORMAT
        assert database.layout(db) == database.layout(blank)
    opened(folder, name).close()
    (kept,) = (backup for backup in backups(path) if backup.reason == "upgraded")
    with closing(sqlite3.connect(kept.path)) as db:
        assert (list(db.iterdump()), database.format_of(db)) == (before, 1)


@pytest.mark.parametrize("name", ["keep-fight", "marches-fight"])
def test_a_backup_made_in_format_1_is_restored(folder, name):
    path = folder / f"{name}.rushlight"
    path.write_bytes(path.read_bytes()[:9000])
    assert restore(path).reason == "manual"
    with Book.open(path) as book:
        label = book.undoable
        assert_shows(book, next(s for s in seen_of(name)["states"] if s["undo"] == label))


@pytest.fixture(params=["the file", "its backups"])
def unwritable(request, folder, monkeypatch):
    """Permissions do not bind root, so SQLite is told instead."""
    if request.param == "the file":
        uri = database._uri
        monkeypatch.setattr(database, "_uri", lambda p, query: uri(p, query.replace("=rw", "=ro")))
    else:
        (folder / "keep-delve.rushlight.backups").write_text("in the way")
    return folder / "keep-delve.rushlight"


def test_a_file_that_cannot_be_upgraded_is_read_and_exported_and_left_alone(unwritable, folder):
    content = unwritable.read_bytes()
    with Book.open(unwritable) as book:
        assert [line.text for line in book.journal(public=True)] == seen_of("keep-delve")["public"]
        exported = export_json(book)
        with pytest.raises(Refusal, match="can only be read"):
            book.undo()
    assert unwritable.read_bytes() == content
    assert json.loads(exported)["format"] == database.FORMAT


def test_a_history_that_did_not_fit_is_upgraded_as_far_back_as_it_does(folder):
    with closing(sqlite3.connect(folder / "keep-fight.rushlight")) as db, db:
        misfit = '[{"path":["name"],"before":"A","after":"B"}]'
        db.execute("UPDATE history SET changes = ? WHERE step = 45", [misfit])
    with opened(folder, "keep-fight") as book:
        for _ in range(3):
            book.undo()
        assert_shows(book, seen_of("keep-fight")["states"][45])
        with pytest.raises(Refusal, match="history does not fit"):
            book.undo()


def test_the_upgrade_dates_rates_and_gives_foes_their_full_hit_points(folder):
    with opened(folder, "keep-fight") as book:
        assert [town.rolled_at for town in book.campaign.towns] == [480 + 3 * 24 * 60, 480]
    with opened(folder, "keep-battle") as book:
        foes = book.campaign.encounter.fight.standing("foes")
        assert any(foe.hp < foe.max_hp for foe in foes)


def test_its_seats_keep_their_links_and_characters(folder, tmp_path):
    (tmp_path / "keys").mkdir()
    shutil.copy(folder / "keys.sqlite", tmp_path / "keys")
    with closing(sqlite3.connect(folder / "keys.sqlite")) as db:
        ((secret,),) = db.execute("SELECT secret FROM seats WHERE name = 'Two hands'")
    with table_of(opened(folder, "keep-fight"), tmp_path) as table:
        page = table.guest.get(f"/seat/{secret}").text
    held = [name for name in ("Aino", "Łucja", "Brannock", "Huey") if f"<h2>{name}</h2>" in page]
    assert held == ["Łucja", "Brannock", "Huey"]


@pytest.mark.parametrize(
    ("file", "names"),
    [("aino", ["Aino", "Bo"]), ("lucja", ["Łucja"]), ("tracker", ["Tracker"])],
)
def test_its_character_files_import(rushlight, file, names):
    game = "marpg" if file == "tracker" else "oldschool"
    rushlight("campaign", "new", "new", "--game", game)
    ran = rushlight("character", "import", KEPT / f"{file}.toml", "--campaign", "new", "--json")
    assert ran.json["names"] == names
    sheet = rushlight("character", "show", names[0], "--campaign", "new", "--json").json
    states = seen_of("marches-fight" if game == "marpg" else "keep-fight")["states"]
    then = next(each for each in states[-2]["sheets"] if each["name"] == names[0])
    assert within(sheet, then) == then


def test_its_party_and_dungeon_files_load():
    assert len(load_party(KEPT / "party.toml").combatants) == 8
    assert len(load_dungeon(KEPT / "barrow.toml").rooms) == 8
