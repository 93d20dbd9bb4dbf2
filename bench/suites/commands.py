"""Whole commands, imports included, beside those of the last release."""

import os
import shutil
import statistics
import subprocess
import sys
from functools import cache, partial
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

from bench.report import Section, duration
from bench.timing import ENOUGH_SECONDS, RUNS

RELEASE = "0819fdd"
CHECKOUT = Path(__file__).parents[2]
COMMANDS = (
    "roll 3d6",
    "status",
    "odds goblins",
    "odds horde",
    "odds war-band --split best",
    "advise war-band",
    "advise skirmish",
    "lab skirmish --vary soak",
    "delve --auto --runs 200 --bot both",
)


@cache
def release() -> TemporaryDirectory[str]:
    folder = TemporaryDirectory()
    archive = subprocess.check_output(["git", "archive", RELEASE, "src"], cwd=CHECKOUT)
    subprocess.run(["tar", "-x", "-C", folder.name], input=archive, check=True)
    return folder


def seconds(tree: Path, command: str, first: bool) -> float:
    """The median, after a run that writes bytecode and compiles, unless each is to be a `first`."""
    with TemporaryDirectory() as folder:
        source = shutil.copytree(
            tree / "src", f"{folder}/src", ignore=shutil.ignore_patterns("__pycache__")
        )
        names = {"PYTHONPATH": str(source), "RUSHLIGHT_CAMPAIGN": f"{folder}/a.rushlight"}

        def run(words: str) -> float:
            start = perf_counter()
            subprocess.run(
                [sys.executable, "-m", "rushlight", *words.split()],
                check=True,
                stdout=subprocess.DEVNULL,
                cwd=folder,
                env=os.environ | names | {"PYTHONDONTWRITEBYTECODE": "1" if first else ""},
            )
            return perf_counter() - start

        run("campaign new a.rushlight --game oldschool")
        run(command)
        times: list[float] = []
        while len(times) < RUNS and sum(times) < ENOUGH_SECONDS:
            times.append(run(command))
        return statistics.median(times)


def row(command: str, first: bool = False) -> list[str]:
    then, now = (seconds(tree, command, first) for tree in (Path(release().name), CHECKOUT))
    return [duration(now), f"{duration(then)} ({then / now:.1f}×)"]


def sections() -> list[Section]:
    rows = {f"`{command}`": partial(row, command) for command in COMMANDS}
    rows |= {f"`{command}`, first run": partial(row, command, True) for command in COMMANDS[:3]}
    return [Section("Whole commands", ("command", "time", f"at {RELEASE}"), rows)]
