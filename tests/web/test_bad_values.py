"""Whatever a form sends, every action answers with a result or a refusal."""

import pytest
from web_table import table_of

from rushlight.campaign.fight_token import moment_of
from rushlight.web.actions import ACTIONS
from rushlight.web.demo import demo_book

GMS = {name: action for name, action in ACTIONS.items() if "gm" in action.by}
VALUES = {"blank": "", "negative": "-1", "overlong": "9" * 3000, "markup": "'\"<b>/Ж龍"}


@pytest.mark.parametrize("value", VALUES.values(), ids=VALUES)
@pytest.mark.parametrize("game", ["oldschool", "marpg"])
def test_a_refused_action_says_why_and_changes_nothing(tmp_path, game, value):
    with table_of(demo_book(game), tmp_path) as table:
        for name, action in GMS.items():
            fields = (f"{f.name}:Aino" if f.shape == "each" else f.name for f in action.fields)
            before, moment = table.state.stamp, moment_of(table.campaign, gm=True)
            answer = table.post(f"/do/{name}", moment=moment, **dict.fromkeys(fields, value))
            if answer.status_code != 200:
                assert (answer.status_code, table.state.stamp) == (400, before), name
                assert answer.json()["error"], name
