from dataclasses import replace
from typing import get_args

import pytest
from small_dungeons import MILL, chart, dungeon_of

from rushlight import load_dungeon
from rushlight.dungeon.checks import Kind, check
from rushlight.dungeon.model import Room

CHARTS = {
    "no-entrance": ("a-goal", False, "no entrance"),
    "unreachable": ("outside-a b>a", False, "b cannot be reached"),
    "too-few-ways": ("outside-a outside-a a-goal", False, "The bottleneck is a – goal."),
    "all-open": ("outside-goal " * 3, False, "all open and safe"),
    "no-exit": ("outside-a a>pit", True, "no way out of pit"),
    "chokepoint": ("outside-a a-goal! " * 3, True, "passes through a"),
    "nothing-important": ("outside-a", True, "No room is marked"),
}
REMOVALS = {
    "no-schism": ['relations = { Hound = "fear" }'],
    "wants-nothing": ['wants = ["the hound gone"]', 'toll = "2g"'],
    "no-use": ['use = "It follows'],
    "no-pressure": ["pressure = ", "encounters = "],
}


def test_every_finding_is_tested():
    in_test_locks = ("key-behind-lock", "no-key")
    in_test_goals = ("goal-out-of-reach",)
    assert {*CHARTS, *REMOVALS, *in_test_locks, *in_test_goals} == set(get_args(Kind))


def test_a_good_dungeon_has_no_findings():
    report = check(load_dungeon(MILL))
    assert (report.ok, report.ways, report.findings) == (True, {"store": 3}, [])


@pytest.mark.parametrize("kind", CHARTS)
def test_faults_of_the_map(kind):
    passages, ok, words = CHARTS[kind]
    report = check(chart(passages))
    (finding,) = (each for each in report.findings if each.kind == kind)
    assert words in finding.text
    assert finding.mend
    assert report.ok == ok


@pytest.mark.parametrize("kind", REMOVALS)
def test_what_the_residents_lack_is_only_advice(kind):
    def without(starts):
        lines = MILL.read_text().splitlines()
        return check(dungeon_of("\n".join(n for n in lines if not n.startswith(tuple(starts)))))

    report = without(REMOVALS[kind])
    assert (report.ok, [each.kind for each in report.findings]) == (True, [kind])
    assert without(REMOVALS[kind][1:]).findings == []  # either of two keys will do


def test_residents_without_a_faction_want_nothing():
    mill = load_dungeon(MILL)
    strays = replace(mill, rooms=tuple(replace(room, faction=None) for room in mill.rooms))
    assert [(f.kind, f.rooms) for f in check(strays).findings] == [("wants-nothing", ("floor",))]


def test_a_room_that_is_cut_off_has_no_bottleneck():
    findings = check(chart("outside-a b-goal")).findings
    assert [f.kind for f in findings[:2]] == ["unreachable", "too-few-ways"]
    assert "bottleneck" not in findings[1].text + findings[1].mend


def test_findings_call_rooms_by_their_numbers_and_pass_over_junctions():
    rooms = (Room("hall"), Room("7", "Vault"), Room("4"), Room("j1", shape="junction"))
    findings = check(replace(chart("outside-hall"), rooms=rooms)).findings
    assert findings[0].text == "Vault (7) and Room 4 cannot be reached."
