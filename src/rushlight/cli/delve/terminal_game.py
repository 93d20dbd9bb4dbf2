"""One game at a delve: its campaign, and how much of it the one who plays may see."""

import os.path
import textwrap
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from rushlight.campaign.act import Act
from rushlight.campaign.book import Book
from rushlight.cli.campaign.context import TONES, Context
from rushlight.cli.options import cup_facts
from rushlight.cli.terminal import Terminal
from rushlight.core.errors import Refusal
from rushlight.delve import moves, turn_loop
from rushlight.delve.moves import Move
from rushlight.dice.cups import Cup
from rushlight.narration.words import Grid, Line
from rushlight.render import delve as words

_MEASURE = 100  # columns: longer lines are hard to read

_DECIDE = "decide"


class TerminalGame(Context):
    def __init__(self, book: Book, terminal: Terminal, cup: Cup, *, gm: bool) -> None:
        super().__init__(book.path or Path(), terminal, cup, secret=False)
        self.book, self.gm = self.enter_context(book), gm
        self._on_screen: list[Line | Grid] = []  # the asides and tables of the last look

    @contextmanager
    def act(self, cup: Cup | None = None, *, live: bool = False) -> Iterator[Act]:
        with self.terminal.progress("Working"), self.book.act(cup or self.cup) as act:
            yield act
        self.done.append(act)
        if not self.terminal.as_json:
            for kind, text, public in self._entries(act):
                self.tell(kind, text, public=public)
            self.show(*(Line(notice, "total") for notice in self._notices(act)))

    def _entries(self, act: Act) -> list[tuple[str, str, bool]]:
        told = ((e.kind, e.text if self.gm else e.public, bool(e.public)) for e in act.entries)
        return [(kind, text, public) for kind, text, public in told if text]

    def _notices(self, act: Act) -> list[str]:
        return [notice.text for notice in act.notices if self.gm or notice.is_for_players_too]

    def tell(self, kind: str, text: str, *, public: bool) -> None:
        marks = ("" if public else "[GM] ") + ("Ruling: " if kind == "ruling" else "")
        self._on_screen.append(Line(marks + text, "aside"))
        self.show(Line(marks + text, TONES.get(kind, "plain")))

    def show(self, *shown: Line | Grid) -> None:
        """Prose is wrapped between its words, whatever the lines of the file that it came from."""
        console = self.terminal.console
        width = min(console.width, _MEASURE) if console.is_terminal else console.width
        for item in shown:
            if isinstance(item, Line):
                item = Line(textwrap.fill(item.text, max(width, 1)), item.tone)
            self.terminal.show(item)

    def choices(self) -> list[Move]:
        """The party's moves, or the answers to what waits for the GM."""
        campaign = self.campaign
        if not campaign.delve or not (question := campaign.delve.question):
            return moves.moves(campaign) if campaign.delve else []
        if not self.gm:
            return [Move("accept", _DECIDE, "Let the program decide what waits for the GM")]
        marks = {question.proposed: " (proposed)"}
        return [Move(o, _DECIDE, o.capitalize() + marks.get(o, "")) for o in question.options]

    def make(self, move: Move) -> None:
        with self.act() as act:
            act.change(solo=not self.gm)
            if move.kind == _DECIDE:
                turn_loop.decide(act, move.key if self.gm else None)
            else:
                moves.make(act, move.key)

    def look(self, *, in_full: bool = False) -> None:
        """Unless `in_full`, it leaves out the details that have only just been shown."""
        campaign = self.campaign
        if not campaign.delve:
            return
        self.terminal.say()
        shown: list[Line | Grid] = [*words.scene_words(campaign, in_full=in_full)]
        shown += words.gm_words(campaign) if self.gm else ()
        self.show(*(each for each in shown if in_full or each not in self._on_screen))
        self._on_screen = [each for each in shown if isinstance(each, Grid) or each.tone == "aside"]
        if self.gm and campaign.delve.question:
            self.show(Line(campaign.delve.question.text, "heading"))
        self.terminal.show(*words.move_words(self.choices()))

    def facts(self) -> dict[str, object]:
        campaign = self.campaign
        return {
            **(words.scene_facts(campaign) if campaign.delve else {"phase": "ended"}),
            **(words.gm_facts(campaign) if campaign.delve and self.gm else {}),
            "moves": [{"key": m.key, "kind": m.kind, "label": m.label} for m in self.choices()],
            "entries": [
                {"kind": kind, "text": text, "public": public}
                for act in self.done
                for kind, text, public in self._entries(act)
            ],
            "notices": [notice for act in self.done for notice in self._notices(act)],
            **cup_facts(self.cup),
        }

    def save(self, path: Path) -> None:
        """A campaign in memory goes on in the file. One that has a file is copied."""
        if os.path.lexists(path):
            raise Refusal(f"{path} exists already. Choose another name.")
        if self.book.path:
            self.book.save_as(path)
        else:
            self.book.move_to(path)
            self.path = path
