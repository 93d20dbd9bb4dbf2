"""A heavy job holds up nothing at the table."""

import re
import socket

import pytest
from heavy_job import work_until_told
from web_table import table_of

from rushlight.core.errors import Refusal
from rushlight.web.demo import demo_book


class Patient:
    """A request whose page stays open."""

    async def is_disconnected(self):
        return False


def test_a_job_in_the_slow_lane_holds_up_neither_a_round_nor_the_live_odds(tmp_path):
    with (
        table_of(demo_book("oldschool"), tmp_path) as table,
        socket.create_server(("127.0.0.1", 0)) as door,
    ):
        door.settimeout(60)
        heavy = table.gm.portal.start_task_soon(
            table.state.slow_lane.run, Patient(), work_until_told, door.getsockname()[1]
        )
        with door.accept()[0] as line:
            before = table.state.stamp
            moment = re.search(r'name="moment" value="([^"]*)"', table.page("/fight"))[1]
            table.do("fight-next", moment=moment, real=1)
            assert table.state.stamp != before
            assert "Party wins" in table.page("/fight/odds")
            assert not heavy.done()
            line.sendall(b"done")
            assert heavy.result() == b"done"


def test_ctrl_c_does_not_wait_for_a_job(tmp_path):
    with table_of(None, tmp_path) as table, socket.create_server(("127.0.0.1", 0)) as door:
        door.settimeout(60)
        heavy = table.gm.portal.start_task_soon(
            table.state.slow_lane.run, Patient(), work_until_told, door.getsockname()[1]
        )
        with door.accept()[0]:
            table.state.wind_down()
            with pytest.raises(Refusal, match="closing"):
                heavy.result()


def test_slow_advice_and_lab_work_hold_up_neither_the_odds_nor_the_dice_box(tmp_path):
    with table_of(demo_book("oldschool"), tmp_path) as table:
        table.state.slow_lane.closing = table.state.advice_lane.closing = True
        assert "closing" in table.gm.get("/fight/advice").text
        assert "Party wins" in table.page("/fight/odds")
        assert table.post("/town/chance", dice="2d6").status_code == 200
