"""Runs the suites and prints their tables as Markdown."""

import argparse
import sys
from importlib import import_module

from bench.report import Disagreement, Section, hardware, markdown
from rushlight.core.errors import Refusal

SUITES = ("odds", "commands", "campaign", "table", "dungeon", "delve", "careers", "rules")


def run(section: Section, only: str) -> bool:
    """Prints the rows whose name holds `only`. False if any of them got a wrong answer, or none."""
    rows, agreed = [], True
    for name, cells in section.rows.items():
        if only in name.lower():
            print(f"Running {name}", file=sys.stderr, flush=True)
            try:
                rows.append([name, *cells()])
            except (Disagreement, Refusal, TimeoutError) as wrong:
                rows.append([name, f"**FAILED**: {wrong}"])
                agreed = False
    if rows:
        print(f"\n### {section.title}\n\n{markdown(section.columns, rows)}", flush=True)
    return agreed


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m bench", description=__doc__)
    parser.add_argument("suites", nargs="*", metavar="SUITE", help=f"from: {', '.join(SUITES)}")
    parser.add_argument("--only", default="", metavar="TEXT", help="rows whose name holds TEXT")
    options = parser.parse_args()
    if unknown := [name for name in options.suites if name not in SUITES]:
        parser.error(f"There is no suite {unknown[0]!r}. Choose from: {', '.join(SUITES)}.")

    suites = [import_module(f"bench.suites.{name}") for name in options.suites or SUITES]
    sections = [section for suite in suites for section in suite.sections()]
    names, only = [name for section in sections for name in section.rows], options.only.lower()
    if not any(only in name.lower() for name in names):
        parser.error(f"No row's name holds {options.only!r}. The rows are: {'; '.join(names)}.")

    print(hardware(), flush=True)
    agreed = [run(section, only) for section in sections]
    return 0 if all(agreed) else 1


if __name__ == "__main__":
    try:
        sys.exit(main())
    except KeyboardInterrupt:
        sys.exit(130)
