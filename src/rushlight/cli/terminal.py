"""Printing and prompting. Users' text is always printed as text, never as markup."""

import json
import re
import sys
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager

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
_PATIENCE, _GLANCE = 0.5, 0.1  # seconds
_LONG_TABLE = 2_500  # rows, past which Rich takes a noticeable time to lay one out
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
        columns = list(zip(grid.headings, *grid.rows, strict=True))
        figures = [any(map(_FIGURE.fullmatch, cells[1:])) for cells in columns]
        self.say()
        if grid.title:
            self.say(grid.title, "heading")
        if len(grid.rows) > _LONG_TABLE:
            padded = map(_padded, columns, figures)
            print(*map("   ".join, zip(*padded, strict=True)), sep="\n", file=self.console.file)
            return
        table = Table(box=box.SIMPLE_HEAD, pad_edge=False, show_edge=False)
        for heading, right in zip(grid.headings, figures, strict=True):
            table.add_column(heading, justify="right" if right else "left", overflow="fold")
        for row in grid.rows:
            table.add_row(*row)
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
        """A bar on standard error, shown only in a terminal and only if the work is long.

        It counts the seconds by itself, so it serves too for work that tells it nothing.
        """
        done, over = 0.0, threading.Event()

        def tell(share: float) -> None:
            nonlocal done
            done = share

        bar = threading.Thread(target=_show_bar, args=(what, lambda: done, over), daemon=True)
        if sys.stderr.isatty():
            bar.start()
        try:
            yield tell
        finally:
            over.set()
            if bar.ident:
                bar.join()

    def ask(self, prompt: str) -> str:
        """One line of input. Raises `EOFError` when there is no more."""
        self.console.print(f"{prompt} > ", end="", style="bold", soft_wrap=True)
        answer = input().strip()
        if not sys.stdin.isatty():
            self.say(answer if answer.isprintable() else repr(answer))
        return answer


def _padded(cells: Sequence[str], right: bool) -> list[str]:
    width = max(map(len, cells))
    return [cell.rjust(width) if right else cell.ljust(width) for cell in cells]


def _show_bar(what: str, done: Callable[[], float], over: threading.Event) -> None:
    if over.wait(_PATIENCE):
        return
    from rich import progress

    columns = (progress.BarColumn(), progress.TaskProgressColumn(), progress.TimeElapsedColumn())
    with progress.Progress(
        "{task.description}",
        *columns,
        "Ctrl-C stops it.",
        console=Console(stderr=True),
        transient=True,
    ) as bar:
        task = bar.add_task(what, total=None)
        while not over.wait(_GLANCE):
            if share := done():
                bar.update(task, completed=min(share, 0.99), total=1)


def complain(message: str) -> None:
    shown = "".join(char if char.isprintable() or char == "\n" else " " for char in message)
    print(f"rushlight: {shown}", file=sys.stderr)
