"""Sits players at a test's table."""

import asyncio
import html
import re
from unittest.mock import patch

from web_table import SCRIPTED

from rushlight.web.screens.player import playing

ACTION_NAMES = {"declare": "fight-declare", "pass": "fight-pass"}


class Phone:
    """A guest with a seat, who answers from the page that they last looked at."""

    def __init__(self, table, *characters, seat=None):
        self.table = table
        self.names, ids = characters, [table.campaign.sheet(name).id for name in characters]
        self.seat = seat or table.state.keys.add_seat(table.state.book.id, "A seat", ids)
        self.path = f"/seat/{self.seat.secret}"
        self.moment = ""

    def look(self):
        answer = self.table.guest.get(self.path)
        assert answer.status_code == 200, answer.text
        found = re.search(r'name="moment" value="([^"]+)"', answer.text)
        self.moment = html.unescape(found[1]) if found else ""
        return answer.text

    def send(self, action, **fields):
        action = ACTION_NAMES.get(action, f"player-{action}")
        who = self.names[0] if self.names else ""
        data = {"who": who, "moment": self.moment, **fields}
        return self.table.guest.post(f"{self.path}/do/{action}", data=data, headers=SCRIPTED)

    def post(self, action, /, **fields):
        """One of the actions that the GM has too."""
        return self.table.guest.post(f"{self.path}/do/{action}", data=fields, headers=SCRIPTED)

    def take(self, action, /, **fields):
        answer = self.post(action, **fields)
        assert answer.status_code == 200, answer.text
        return answer.json()

    def do(self, action, **fields):
        self.look()
        answer = self.send(action, **fields)
        assert answer.status_code == 200, answer.text
        return answer.json()


def gm(table, action, *arguments, secret=False, **options):
    with table.state.book.act(secret=secret) as act:
        action(act, *arguments, **options)


def heard(phone, *happenings):
    """All that the seat's event stream sends while these happen, and then as it is revoked."""
    state, looks = phone.table.state, []
    find = state.keys.seat

    async def run():
        async def listen():
            return [chunk async for chunk in playing.events(state, phone.seat.secret).body_iterator]

        async def caught_up():
            # The stream begins a second look only after it has sent what the first one found.
            for _ in range(2):
                before = len(looks)
                state.announce()
                while len(looks) == before:
                    await asyncio.sleep(0.002)
                    state.announce()

        listening = asyncio.create_task(listen())
        for happen in (*happenings, lambda: state.keys.revoke(phone.seat.secret)):
            await asyncio.wait_for(caught_up(), 20)
            happen()
        state.announce()
        return await asyncio.wait_for(listening, 20)

    with patch.object(state.keys, "seat", lambda *asked: looks.append(asked) or find(*asked)):
        return phone.table.gm.portal.call(run)
