"""Printing and prompting. Users' text is always printed as text, never as markup."""

import json
import re
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager

from rich import box
from rich.console import Console
from rich.table import Table

from rushlight.narration.words import Grid, Line, Tone

_STYLES: dict[Tone, str] = {
    "plain": "",
    "heading": "bold",
    "total": "cyan",
    "hurt": "red",
    "aside": "dim",
}
_PATIENCE = 0.5  # seconds
_FIGURE = re.compile(r"[<>+−±-]?\d[\d.,/]*( to -?\d+)?%?( ±.*)?")


class Terminal:
    """With `--json`, standard output gets the one document and all else goes to standard error."""

    def __init__(self, as_json: bool = False, console: Console | None = None) -> None:
        self.as_json = as_json
        self.console = console or Console(
            stderr=as_json, markup=False, highlight=False, emoji=False
        )
        if not self.console.is_terminal:
            self.console.width = 10_000  # what is piped is never wrapped

    def say(self, text: str = "", tone: Tone = "plain") -> None:
        self.console.print(text, style=_STYLES[tone], soft_wrap=True)

    def narrate(self, lines: Iterable[Line]) -> None:
        for line in lines:
            self.say(f"\n{line.text}" if line.tone == "heading" else f"  {line.text}", line.tone)

    def grid(self, grid: Grid) -> None:
        table = Table(box=box.SIMPLE_HEAD, pad_edge=False, show_edge=False)
        for n, heading in enumerate(grid.headings):
            figures = any(_FIGURE.fullmatch(row[n]) for row in grid.rows)
            table.add_column(heading, justify="right" if figures else "left", overflow="fold")
        for row in grid.rows:
            table.add_row(*row)
        self.say()
        if grid.title:
            self.say(grid.title, "heading")
        self.console.print(table)

    def report(self, facts: object, *shown: str | Line | Grid) -> None:
        """The facts as JSON, or else what shows them to a person."""
        if self.as_json:
            self.print_file(json.dumps(facts, indent=2, default=str) + "\n")
        else:
            self.show(*shown)

    def print_file(self, text: str) -> None:
        """To standard output as UTF-8, with its own line ends, whatever the console uses."""
        sys.stdout.flush()
        sys.stdout.buffer.write(text.encode())
        sys.stdout.buffer.flush()

    def show(self, *shown: str | Line | Grid) -> None:
        for item in shown:
            if isinstance(item, Grid):
                self.grid(item)
            elif isinstance(item, Line):
                self.say(item.text, item.tone)
            else:
                self.say(item)

    @contextmanager
    def progress(self, what: str) -> Iterator[Callable[[float], None]]:
        """A bar on standard error, shown only in a terminal and only if the work is long."""
        began, bar = time.monotonic(), None
        with ExitStack() as stack:

            def show(done: float) -> None:
                nonlocal bar
                if bar is None and time.monotonic() - began > _PATIENCE and sys.stderr.isatty():
                    from rich.progress import Progress

                    bar = stack.enter_context(
                        Progress(console=Console(stderr=True), transient=True)
                    )
                    bar.add_task(what, total=1)
                if bar:
                    bar.update(bar.task_ids[0], completed=done)

            yield show

    def ask(self, prompt: str) -> str:
        """One line of input. Raises `EOFError` when there is no more."""
        self.console.print(f"{prompt} > ", end="", style="bold", soft_wrap=True)
        answer = input().strip()
        if not sys.stdin.isatty():
            self.say(answer if answer.isprintable() else repr(answer))
        return answer


def complain(message: str) -> None:
    shown = "".join(char if char.isprintable() or char == "\n" else " " for char in message)
    print(f"rushlight: {shown}", file=sys.stderr)
