"""`delve --auto`: a bot plays, and no campaign is changed."""

from pathlib import Path

from rushlight.campaign.act import Act
from rushlight.cli.delve.opening import muster, opened
from rushlight.cli.terminal import Terminal
from rushlight.core.errors import pick
from rushlight.core.processes import cores
from rushlight.delve.bots import BOTS
from rushlight.delve.playtest import playtests
from rushlight.dice.cups import SeededCup
from rushlight.render.playtest import playtest_facts, playtest_words


def report(
    terminal: Terminal,
    name: str | None,
    party: str | None,
    path: Path | None,
    runs: int,
    bot: str | None,
    seed: int,
) -> None:
    chosen = pick(bot or "cautious", [*BOTS, "both"], "bot")
    bots = ["cautious", "bold"] if chosen == "both" else [chosen]
    book, dungeon, members = opened(name, party, path)
    with book:
        act = Act(book.campaign, SeededCup(seed))
    muster(act, members)
    with terminal.progress("Delving") as progress:
        results = playtests(
            dungeon, act.campaign, bots, runs=runs, seed=seed, cores=cores(), progress=progress
        )
    facts = {result.bot: playtest_facts(result) for result in results}
    terminal.report({**facts[bots[0]], "bots": facts}, *playtest_words(results))
