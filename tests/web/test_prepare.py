"""The Prepare tabs, through their routes."""

import csv
import html
import json
import re
from dataclasses import replace
from pathlib import Path

import pytest
from web_table import SCRIPTED, table_of

import rushlight
from rushlight.campaign import drafts, encounter
from rushlight.core import limits
from rushlight.core.games import GAMES
from rushlight.dice.cups import SeededCup
from rushlight.dungeon.checks import check
from rushlight.dungeon.reading import dungeon_in
from rushlight.files.document import Document
from rushlight.files.examples import example, examples
from rushlight.files.fight_writing import opening_toml
from rushlight.files.fights import fight_in, load_fight
from rushlight.render.fights import chance_words, rounds_words
from rushlight.web.demo import demo_book

FOES = {"oldschool": {"count:Orc": "2"}, "marpg": {"count:Thief": "2"}}
MARKUP = "<img src=x>"


@pytest.fixture(scope="module", params=FOES)
def shared(request, tmp_path_factory):
    """One worker to a game, since a worker is slow to start."""
    with table_of(None, tmp_path_factory.mktemp("prepare")) as table:
        yield table, request.param


@pytest.fixture
def table(shared):
    table, game = shared
    table.state.open(book := demo_book(game))
    with book.act(SeededCup(1)) as act:
        encounter.end(act)
    return table


def upload(table, path, name, content):
    return table.gm.post(
        path, data={"stamp": table.state.stamp}, files={"upload": (name, content)}, headers=SCRIPTED
    )


def read(text):
    return dungeon_in(Document.parse(text, "test"))


def editing(table, name):
    text = table.campaign.drafts[name]
    return {"name": name, "text": text, "version": drafts.version_of(text)}


@pytest.mark.parametrize("tab", ["", "/dungeons", "/lab", "/library", "/switches", "/rules"])
def test_each_tab_is_for_the_gm_only(table, tab):
    assert f'href="/prepare{tab}" aria-current' in table.page(f"/prepare{tab}")
    assert table.guest.get(f"/prepare{tab}").status_code == 401


@pytest.mark.parametrize("name", examples())
def test_a_written_fight_reads_back_the_same(name):
    fight = load_fight(example(name))
    assert fight_in(Document.parse(opening_toml(fight), name)) == fight


def test_the_odds_the_file_and_the_fight_agree(table):
    plan = FOES[table.campaign.game] | {"surprise": "foes"}
    plan |= {"range": "short"} if table.campaign.game == "oldschool" else {}
    shown = table.post("/prepare/encounter/preview", **plan).text
    written = fight_in(Document.parse(table.page("/prepare/encounter.toml"), "file"))
    odds = rushlight.odds(written)
    assert f"<dd>{html.escape(chance_words(odds, odds.party))}</dd>" in shown
    assert f"<dd>{rounds_words(odds)}</dd>" in shown
    hidden = {key.replace("count", "hidden"): "1" for key in FOES[table.campaign.game]}
    assert table.do("fight-start", **plan, **hidden)["go"] == "/fight"
    begun = table.campaign.encounter
    assert [replace(foe, given_id="") for foe in begun.fight.side("foes")] == written.side("foes")
    assert begun.hidden_names == tuple(foe.name for foe in written.side("foes"))


@pytest.mark.parametrize(("question", "words"), [("balance", "Nearest to 60%"), ("worth", "Gain")])
def test_the_builder_answers_other_questions(table, question, words):
    plan = FOES[table.campaign.game] | {"question": question, "chance": "60"}
    assert words in table.post("/prepare/encounter/preview", **plan).text


def test_a_fault_in_the_builder_loses_nothing(table):
    shown = table.post("/prepare/encounter/preview", foes=MARKUP, **{"hidden:Orc": "1"}).text
    assert "Unknown key" in shown
    assert 'name="hidden:Orc"' in shown
    assert html.escape(MARKUP) in table.page("/prepare")
    assert MARKUP not in shown + table.page("/prepare")


def test_only_those_ticked_take_part(table):
    names, plan = [s.name for s in table.campaign.party], FOES[table.campaign.game]
    assert "Nobody takes" in table.post("/do/fight-start", offered=names, **plan).text
    table.do("fight-start", offered=names, who=names[-1], **plan)
    assert table.campaign.encounter.characters == (table.campaign.sheet(names[-1]).id,)


def test_a_fight_file_of_this_game_is_taken(table):
    files = {"oldschool": "guardroom", "marpg": "duel"}
    ours, (theirs,) = example(files.pop(table.campaign.game)), files.values()
    path = "/prepare/encounter/upload"
    assert "campaign plays" in upload(table, path, "a.toml", example(theirs).read_bytes()).text
    assert upload(table, path, "a.toml", ours.read_bytes()).status_code == 200
    written = fight_in(Document.parse(table.page("/prepare/encounter.toml"), "file"))
    assert written.side("foes") == load_fight(ours).side("foes")


def test_the_template_is_fixed_with_its_comments_and_undone(table):
    table.post("/prepare/dungeons/template", name="Cellar")
    table.do("build-set", name="Cellar", path="rooms/1/important", value="true")
    for things in ("residents", "treasure"):
        table.do("build-add", name="Cellar", path=f"rooms/1/{things}")
    table.do("build-set", name="Cellar", path="rooms/1/treasure/0/name", value="A strongbox")
    form = editing(table, "Cellar")
    assert "To mend" in table.post("/prepare/dungeons/preview", **form).text
    assert table.post("/prepare/dungeons/fix", **form).status_code == 200
    fixed = table.page("/prepare/dungeons/download?name=Cellar")
    assert fixed.startswith(form["text"])
    assert check(read(fixed)).ok
    assert "Party wins" in table.post("/prepare/dungeons/preview", **form, view="odds").text
    assert "strongbox" in table.page("/prepare/dungeons/print?name=Cellar&odds=1")
    assert "strongbox" not in table.page("/prepare/dungeons/print?name=Cellar&players=1")
    table.post("/history/undo")
    assert table.campaign.drafts == {"Cellar": form["text"]}


def test_faulty_text_is_saved_but_not_over_a_change(table):
    table.post("/prepare/dungeons/template", name="Cellar")
    form = editing(table, "Cellar")
    table.do("draft-save", **form | {"text": "not = [toml"})
    assert "not valid TOML" in table.post("/prepare/dungeons/preview", text="not = [toml").text
    assert "changed since" in table.post("/do/draft-save", **form | {"text": "mine"}).text
    table.do("draft-add", **form | {"text": "mine"})
    assert list(table.campaign.drafts.values()) == ["not = [toml", "mine"]


def test_a_dungeons_words_stay_text(table):
    table.do("draft-add", name=MARKUP, text=f'[[rooms]]\nid = "{MARKUP}"\nimportant = true')
    shown = table.post("/prepare/dungeons/preview", **editing(table, MARKUP)).text
    assert "<svg" in shown
    pages = table.page("/prepare/dungeons") + table.page(f"/prepare/dungeons/edit?name={MARKUP}")
    assert MARKUP not in shown + pages


def test_a_double_tap_generates_once(table):
    form = {"rooms": "6", "stamp": table.state.stamp}
    for _ in range(2):
        answer = table.post("/prepare/dungeons/generate", **form)
        assert answer.status_code == 200, answer.text
    (dungeon,) = map(read, table.campaign.drafts.values())
    assert (dungeon.game, check(dungeon).ok) == (table.campaign.game, True)


def test_a_map_is_imported_and_stocked(table):
    rects = [(0, 0, 4, 4), (4, 1, 1, 1), (5, 0, 4, 4)]
    doors = [{"x": 4, "y": 1, "dir": {"x": 1, "y": 0}, "type": 1}]
    map_ = {"title": "Pit", "rects": [dict(zip("xywh", r, strict=True)) for r in rects]}
    answer = upload(
        table, "/prepare/dungeons/upload", "a.json", json.dumps(map_ | {"doors": doors})
    )
    assert answer.status_code == 200, answer.text
    assert read(table.campaign.drafts["Pit"]).game == table.campaign.game
    table.post("/prepare/dungeons/stock", **editing(table, "Pit"))
    assert any(room.residents for room in read(table.campaign.drafts["Pit"]).rooms)
    assert "not valid JSON" in upload(table, "/prepare/dungeons/upload", "a.json", "{").text


def test_the_shelf_has_a_limit_and_no_namesakes(table):
    for _ in range(limits.DUNGEONS):
        table.do("draft-add", name="Pit", text="")
    assert "Delete one" in table.post("/do/draft-add", name="Pit").text
    first, second, *_ = table.campaign.drafts
    assert "already" in table.post("/do/draft-rename", name=first, new=second).text
    table.do("draft-delete", name=second)
    table.do("draft-rename", name=first, new=second)
    assert (next(iter(table.campaign.drafts)), len(table.campaign.drafts)) == (second, 49)


def test_the_lab_studies_the_encounter_that_was_built(table):
    table.post("/prepare/encounter/preview", **FOES[table.campaign.game])
    kind = next(iter(FOES[table.campaign.game])).removeprefix("count:")
    query = f"source=built&vary=surprise&key:1={kind}.count&values:1=1.."
    assert "<svg" in table.page(f"/prepare/lab/findings?{query}2")
    rows = list(csv.DictReader(table.page(f"/prepare/lab/figures.csv?{query}2").splitlines()))
    assert len(rows) == 6
    assert float(rows[0]["party"]) > float(rows[1]["party"])
    assert "Who wins" in table.page(f"/prepare/lab/report.html?{query}2")
    assert "limit here" in table.gm.get(f"/prepare/lab/findings?{query}30").text


def test_every_switch_is_explained_and_can_be_set(table):
    cards = re.findall(r'(?s)id="switch-(\w+)"(.*?)</form>', table.page("/prepare/switches"))
    fields = re.findall(r'name="settings:(\w+)', table.page("/prepare/switches"))
    assert set(fields) == set(GAMES[table.campaign.game].schema.SWITCHES)
    for key, card in cards:
        (rule,) = re.findall(r"#(rule-\d+)", card)
        assert f'id="{rule}"' in table.page("/prepare/rules")
        values = re.findall(r'type="radio" name="[^"]+" value="([^"]+)"', card)
        known = GAMES[table.campaign.game].schema.SWITCHES[key]
        assert sorted(values) == sorted(str(each).lower() for each in known)
        for value in values or [{"dice": "4, 6", "cohort_share": "1/3"}.get(key, "5")]:
            table.do("campaign-switches", **{f"settings:{key}": value})
            checked = " checked" if values else ""
            assert f'name="settings:{key}" value="{value}"{checked}' in table.page(
                "/prepare/switches"
            )
    table.do("journal-retitle", name="Winter")
    assert table.campaign.name == "Winter"


def test_homebrew_is_kept(table):
    if table.campaign.game == "oldschool":
        table.do("homebrew-spell", name="Ember", damage="2d4", targets="1")
        table.do("homebrew-perk", name="Lucky", text="Finds coins")
        table.do(
            "homebrew-foe", name="Hag", more="poison=true", **{"foe:hp": "9", "foe:power": "8"}
        )
        words = ["Deals 2d4", "Finds coins", "9 hp, power 8, melee weapon, armour: poor, poison"]
    else:
        table.do("homebrew-skill", name="axes", characteristic="body")
        table.do("homebrew-weapon", name="axe", skill="axes", stw="4", dp="9")
        table.do("homebrew-armour", name="hide", ar="2", ap="10")
        gear = {"foe:body": "6", "foe:weapon": "axe", "foe:armour": "hide"}
        table.do("homebrew-foe", name="Hag", **{"skills:axes": "3"}, **gear)
        words = ["StW 4, DP 9", "AR 2, AP 10", "axe (target 9, DP 9), hide (AR 2, AP 10), axes 3"]
    kinds = GAMES[table.campaign.game].schema.KINDS
    pages = "".join(table.page(f"/prepare/library?kind={kind.word}") for kind in kinds)
    assert all(each in pages for each in words)
    assert 'name="count:Hag"' in table.page("/prepare")
    table.do("homebrew-forget", kind="foe", name="Hag")
    assert 'name="count:Hag"' not in table.page("/prepare")


def test_every_ruling_has_its_badge_and_every_link_leads_somewhere(table):
    manual = Path(__file__).parents[2] / "docs" / f"{table.campaign.game}.md"
    grades = re.findall(r"(?m)\| ([TIH]) \|$", manual.read_text(encoding="utf-8"))
    article = table.page("/prepare/rules").partition("<article")[2]
    assert re.findall(r"grade-(\w)", article) == grades
    for link in re.findall(r'href="([^"#]+)', article):
        assert table.gm.get(link).status_code == 200
