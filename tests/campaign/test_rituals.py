"""Stopping a ritual, and beginning one too late."""

import pytest
from campaign_play import Table

from rushlight.campaign.oldschool import magic
from rushlight.campaign.oldschool.delve_rules import remedies
from rushlight.core.errors import Allowable, Refusal


@pytest.fixture
def table():
    return Table().add("Edda", 4, 4, "spellcaster:healing").add("Bo")


def test_a_stopped_ritual_comes_to_nothing(table):
    table.take("sheet-hurt", who="Bo", amount=3)
    table.take("sheet-cast", who="Edda", spell="healing", on="Bo", begin=True)
    table.take("sheet-stop-ritual", who="Edda")
    table.take("clock-wait", span="2h")
    assert (table["Edda"].ritual, table.hp("Bo")) == (None, 1)
    with pytest.raises(Refusal, match="not performing"):
        table.take("sheet-stop-ritual", who="Edda")


def test_a_secret_ritual_is_stopped_in_secret(table):
    def begin(act):
        with act.secretly(True):
            magic.cast(act, "Edda", "healing")

    table.do(begin)
    table.take("sheet-stop-ritual", who="Edda")
    assert "breaks off" in table.entries[-1].text
    assert "ritual" not in table.public


def test_a_ritual_that_its_target_would_not_outlive_needs_the_gms_word(table):
    table.take("sheet-hurt", who="Bo", amount=9)
    late = {"who": "Edda", "spell": "healing", "on": "Bo", "hours": 3}
    with pytest.raises(Allowable, match="Bo has 3 hours to live"):
        table.take("sheet-cast", **late)
    table.take("sheet-cast", **late, allow=True, begin=True)
    table.take("sheet-stop-ritual", who="Edda")
    table.take("sheet-cast", **late | {"hours": 2})
    assert table.hp("Bo") > 0


def test_a_delve_offers_healing_only_while_there_is_time(table):
    table.take("sheet-hurt", who="Bo", amount=9)
    table.take("clock-wait", span="119m")
    assert [each.kind for each in remedies(table.campaign)] == ["heal"]
    table.take("clock-wait", span="1m")
    assert list(remedies(table.campaign)) == []
