import subprocess
import sys

import pytest


def test_roll_takes_real_dice_and_reports_those_left_over(rushlight):
    assert rushlight("roll", "2d6+1", "--faces", "3,4", "--json").json["total"] == 8
    assert "Faces left over: 5." in rushlight("roll", "2d6", "--faces", "3,4,5").out
    assert "cannot show 7" in rushlight("roll", "2d6", "--faces", "3,7").refusal
    assert "ran out" in rushlight("roll", "2d6", "--faces", "3").refusal


def test_a_seed_repeats_a_roll(rushlight):
    first, again, other = (rushlight("roll", "20d20", "--seed", seed).out for seed in (1, 1, 2))
    assert first == again != other


def test_notation_may_begin_with_a_minus(rushlight):
    assert rushlight("roll", "-1+d6", "--faces", "4", "--json").json["total"] == 3


def test_chance_gives_fractions_and_bars(rushlight):
    assert rushlight("chance", "2d10<=9", "--json").json == {
        "mean": "9/25",
        "distribution": {"0": "16/25", "1": "9/25"},
    }
    assert rushlight("chance", "2d6", "--json").json["mean"] == "7"
    assert ["7", "16.7%", "1/6", "58.3%", "█" * 24] in [
        line.split() for line in rushlight("chance", "2d6").out.splitlines()
    ]


def test_a_wide_chart_is_drawn_in_runs(rushlight):
    out = rushlight("chance", "100d6").out
    assert "100 to 115" in out
    assert "<0.1%" in out


def test_check_with_modifiers_and_opposition(rushlight):
    made = rushlight(
        "check", 8, "--mod", "rain=-2", "--against", 8, "--faces", "5,5,1,4", "--json"
    ).json
    assert [made[key] for key in ("target", "chance", "roll", "success", "quality")] == [
        8,
        0.28,
        5,
        True,
        3,
    ]
    assert "rain=-2" in rushlight("check", 8, "--mod", "rain").refusal


@pytest.mark.parametrize("arguments", [["--help"], ["roll", "2d6"]])
def test_light_commands_load_nothing_heavy(arguments):
    command = [sys.executable, "-X", "importtime", "-m", "rushlight", *arguments]
    timings = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    loaded = {line.split("|")[-1].strip() for line in timings.splitlines()}
    assert "typer" in loaded
    assert not loaded & {"numpy", "numba", "networkx", "pydantic", "fastapi", "uvicorn", "jinja2"}


@pytest.mark.parametrize(
    ("arguments", "undetected", "signs"),
    [
        (["soldier", "--behind", "dark"], 1, []),
        (["hellhound", "--behind", "dark"], 0, ["seen", "smelled"]),
        (["hellhound", "--downwind"], 1, []),
        (["--searching", 1], 0, ["searched for"]),
        (["--searching", 1, "--sneaks", 2], 1, []),
    ],
)
def test_sneaking_turns_on_the_watchers_senses(rushlight, arguments, undetected, signs):
    assert rushlight("sneak", *arguments, "--json").json == {
        "undetected": undetected,
        "giveaways": signs,
    }
