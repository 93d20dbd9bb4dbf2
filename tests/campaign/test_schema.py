"""No stored field changes unnoticed."""

import json
from dataclasses import make_dataclass
from typing import Literal

import pytest
from stored_schema import RECORD, breaks, fields_of, steps_digest

from rushlight.core.games import GAMES

MEND = "Record it with `scripts/uv run python tests/stored_schema.py`, which checks the change."


def test_the_stored_state_is_as_recorded():
    recorded, now = (
        json.loads(RECORD.read_text("utf-8")),
        fields_of({name: game.campaign_rules.Campaign for name, game in GAMES.items()}),
    )
    assert breaks(recorded["fields"], now) == [], f"This needs an upgrade step. {MEND}"
    assert recorded == {"steps": steps_digest(), "fields": now}, MEND


def stored(*fields):
    inner = make_dataclass("Inner", fields)
    return fields_of({"game": make_dataclass("Outer", [("inner", tuple[inner, ...] | None, None)])})


HP, MOOD = ("hp", int), ("mood", Literal["calm", "angry"], "calm")


@pytest.mark.parametrize(
    ("fields", "fault"),
    [
        ((HP, MOOD, ("luck", int, 0)), None),
        ((HP, ("mood", Literal["calm", "angry", "sly"], "calm")), None),
        ((HP, ("luck", int), MOOD), "luck is new, and has no default"),
        ((HP,), "mood is gone"),
        ((("hp", str), MOOD), "hp has changed"),
        ((HP, ("mood", Literal["calm", "sly"], "calm")), "mood has lost a value"),
        ((HP, ("mood", Literal["calm", "angry"], "angry")), "mood has changed"),
    ],
)
def test_only_a_change_that_old_files_survive_goes_without_a_step(fields, fault):
    found = breaks(stored(HP, MOOD), stored(*fields))
    assert [each.rpartition(".")[2] for each in found] == ([fault] if fault else [])
