"""The odds against figures from an independent, plain solver."""

import pytest
from support import FIGHTS, rows_of

from rushlight import load_fight, odds

ROWS = rows_of(FIGHTS / "expected.jsonl")


@pytest.mark.parametrize(
    "row", ROWS, ids=lambda row: f"{row['file']} {row.get('split') or row['set']}"
)
def test_reference_odds(row):
    result = odds(load_fight(FIGHTS / row["file"], row.get("set")), split=row.get("split"))
    assert (result.method, result.stalemate) == ("exact", 0)
    # Equally good splits may differ in all but the chance to win.
    for key in (
        ("party",) if row.get("split") == "best" else ("party", "foes", "both", "rounds", "falls")
    ):
        if key in row:
            assert getattr(result, key) == pytest.approx(row[key], abs=1e-9, rel=0)
