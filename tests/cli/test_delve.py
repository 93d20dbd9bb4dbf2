import re
from pathlib import Path

import pytest

from rushlight import load_party
from rushlight.campaign.book import Book
from rushlight.files.examples import starter_party

CELLAR = """\
name = "Cellar"
hook = "Rats, they say."
procedures = {wander_chance = 0}
factions = [{name = "Orcs", toll = "1c", motive = "A SECRET motive."}]
passages = [
    {from = "outside", to = "stair"},
    {from = "stair", to = "den"},
    {from = "stair", to = "SECRET vault", hidden = true},
]

[[rooms]]
id = "stair"
description = "Wet steps."
secret = "A SECRET stone."
treasure = ["5g", {name = "SECRET ring", value = "9g", hidden = true}]

[[rooms]]
id = "den"
name = "Orc Den"
faction = "Orcs"
residents = ["orc hp=77"]

[[rooms]]
id = "SECRET vault"
"""
CRYPT = """\
name = "Crypt"
game = "marpg"
procedures = {wander_chance = 0}
passages = [{from = "outside", to = "tomb"}]
rooms = [{id = "tomb", residents = [{name = "Ghoul", body = 3, mind = 3, soul = 3}]}]
"""
KNIGHT = 'game = "marpg"\nparty = [{name = "Knight", body = 9, mind = 5, soul = 5}]'
IN = ("set out", "take the entrance")
KEEP = ("--campaign", "keep.rushlight")


@pytest.fixture
def delve(rushlight):
    for name, text in (("cellar", CELLAR), ("crypt", CRYPT), ("knight", KNIGHT)):
        Path(f"{name}.toml").write_text(text)

    def run(*arguments, moves=(), typed=None):
        script = [word for move in moves for word in ("--move", move)]
        asked = ["--ask"] * (typed is not None)
        return rushlight("delve", *arguments, *script, *asked, "--seed", 1, typed=typed or ())

    return run


@pytest.fixture
def kept(rushlight, delve):
    rushlight("campaign", "new", "keep.rushlight", "--game", "oldschool")
    return delve("cellar.toml", "--party", "four-delvers", *KEEP, "--json", moves=IN).json


def revision(path="keep.rushlight"):
    with Book.open(path) as book:
        return book.revision


def test_by_itself_it_shows_the_starter_once_and_writes_nothing(rushlight, monkeypatch):
    monkeypatch.setenv("RUSHLIGHT_CAMPAIGN", "keep.rushlight")
    assert "[1] Set out for The Drowned Bell" in rushlight("delve").out
    assert len(rushlight("delve", "--json").json["party"]) == 4
    assert list(Path().iterdir()) == []


def test_alone_no_secret_is_shown(delve):
    looks = ("look", "map", "map m.svg", "journal 99", "rooms", "odds", "factions", "rule x")
    out = delve("cellar.toml", typed=[*IN, *looks]).out
    assert "Wet steps." in out
    assert out.count("Only the GM has") == 4
    facts = delve("cellar.toml", "--json", moves=IN).out
    for text in (out, facts, Path("m.svg").read_text()):
        assert not re.search(r"SECRET|Orc|\bden\b", text)


def test_alone_a_foes_numbers_are_not_shown(delve):
    fought = delve("cellar.toml", typed=[*IN, "go 2", "attack", "round", "journal"]).out
    assert "against Orc" in fought
    assert not re.search(r"\b(7\d)\b", fought)


def test_the_gm_sees_everything_and_can_change_a_proposal(delve):
    typed = [*IN, "go 2", "welcome", "factions", "rooms", "odds"]
    out = delve("cellar.toml", "--gm", typed=typed).out
    for words in ("SECRET stone", "SECRET ring", "SECRET vault", "SECRET motive", "77", "%"):
        assert words in out
    assert "(proposed)" in out
    assert "Orc, at peace with you" in out


def test_details_are_not_repeated_until_they_are_asked_for(delve):
    out = delve("cellar.toml", "--gm", typed=[*IN, "listen", "look"]).out
    assert [part.count("SECRET stone") for part in out.split("> look")] == [1, 1]


def test_a_ruling_has_effects_and_a_bad_one_has_none(delve):
    ruled = delve("cellar.toml", "--gm", "--json", moves=[*IN, "rule Ow. hurt=aino damage=1"]).json
    assert ruled["party"]["Aino"] == "3/4"
    bad = ["rule x minutes=5 move=moon", "rule x minutes=-1", "rule x mod=1", "rule x hurt=Aino"]
    out = delve("cellar.toml", "--gm", typed=[*IN, *bad, "look"]).out
    assert "Ruling: x" not in out
    assert "Did you mean 'mood'" in out
    assert re.findall(r"Day 1, \S+", out)[-1] == "Day 1, 09:05"


def test_the_gm_gives_orders_and_the_delve_goes_on(delve):
    typed = [*IN, "go 2", "attack", "orders", "foes surrender"]
    out = delve("cellar.toml", "--gm", typed=typed).out
    assert "── Orc Den" in out.partition("have surrendered")[2]


@pytest.mark.parametrize("typed", ["1", "set out", "SET O", "out cellar"])
def test_a_move_is_named_in_several_ways(delve, typed):
    assert delve("cellar.toml", "--json", moves=[typed]).json["phase"] == "outside"


@pytest.mark.parametrize("typed", ["0", "99", "²", "dance", "", "-", "take the", "map"])
def test_what_names_no_one_move_is_refused(delve, typed):
    assert delve("cellar.toml", "--json", moves=[*IN, typed]).refusal


def test_a_campaign_resumes_and_looking_changes_nothing(delve, kept):
    before = revision()
    for arguments in ((), ("cellar",), ("cellar.toml", "--party", "four-delvers"), ("--gm",)):
        assert delve(*arguments, *KEEP, "--json").json["here"] == kept["here"] == "stair"
    assert revision() == before
    assert delve(*KEEP, "--json", moves=["take"]).json["treasure"] == []
    assert revision() == before + 1
    assert delve(*KEEP, "--json", moves=["undo"]).json["treasure"] == ["5g in coin"]


def test_a_draft_can_be_played_after_another_delve_ends(delve, kept):
    with Book.open("keep.rushlight") as book, book.act() as act:
        act.change(drafts={"Idea": CELLAR.replace("Cellar", "Attic")})
    assert "Go home first" in delve("idea", *KEEP).refusal
    assert delve(*KEEP, "--json", moves=["end"]).json["phase"] == "ended"
    assert "'Cellar', 'Idea'" in delve(*KEEP).refusal
    assert delve("idea", *KEEP, "--json").json["dungeon"] == "Attic"


def test_undo_stops_where_the_delve_began(delve):
    out = delve("cellar.toml", typed=["1", "undo", "undo", "redo"]).out
    assert "nothing more to undo" in out
    assert "── Outside" in out.partition("Redone.")[2]


def test_leaving_offers_to_save_but_never_over_a_file(delve):
    delve("cellar.toml", typed=[*IN, "quit", "cellar.toml", "no/folder", ""])
    assert Path("cellar.toml").read_text() == CELLAR
    assert delve("--campaign", "cellar.rushlight", "--json").json["here"] == "stair"


def test_an_interrupt_offers_to_save(delve, monkeypatch):
    answers = iter(["1", None, "keep.rushlight"])

    def typing():
        if (answer := next(answers)) is None:
            raise KeyboardInterrupt
        return answer

    monkeypatch.setattr("builtins.input", typing)
    assert delve("cellar.toml", typed=[]).code == 0
    assert delve(*KEEP, "--json").json["phase"] == "outside"


def test_once_saved_every_move_is_saved(delve):
    delve("cellar.toml", typed=["save keep.rushlight", *IN])
    assert delve(*KEEP, "--json").json["here"] == "stair"


def test_marpg_is_played_with_its_own_party(delve):
    assert "needs a --party" in delve("crypt.toml").refusal
    assert "that party plays MARPG" in delve("--party", "knight.toml").refusal
    typed = [*IN, "", "odds", "fight on", "sheet kn"]
    out = delve("crypt.toml", "--party", "knight.toml", "--gm", typed=typed).out
    assert "against Ghoul" in out
    assert "Knight (" in out


def test_a_playtest_repeats_and_changes_no_campaign(delve, kept):
    before = revision()
    both = delve(*KEEP, "--auto", "--runs", 3, "--bot", "both", "--json").json
    assert revision() == before
    assert (both["runs"], both["bot"], list(both["bots"])) == (3, "cautious", ["cautious", "bold"])
    one = delve(*KEEP, "--auto", "--runs", 3, "--json").json
    assert (one["survived"], one["gold"]) == (both["survived"], both["gold"])
    assert "--auto" in delve("--runs", 3).refusal


def test_the_starters_files_go_by_their_bare_names(rushlight):
    assert {"drowned-bell", "four-delvers"} < set(rushlight("examples", "--json").json["examples"])
    assert rushlight("dungeon", "check", "drowned-bell").code == 0
    assert rushlight("dungeon", "new", "--rooms", 5, "--party", "four-delvers").code == 0
    assert rushlight("examples", "four-delvers").code == 0
    assert Path("four-delvers.toml").read_text("utf-8") == starter_party().read_text("utf-8")
    assert [c.power for c in load_party("four-delvers.toml").combatants] == [5, 4, 5, 5]
