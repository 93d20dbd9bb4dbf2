"""A suite's tables, and the words for their figures."""

import os
import platform
import re
import shutil
import subprocess
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from importlib.metadata import PackageNotFoundError, version
from statistics import fmean, stdev

Row = Callable[[], Sequence[str]]


class Disagreement(Exception):  # noqa: N818
    """A wrong answer, which fails the run."""


@dataclass(frozen=True)
class Section:
    title: str
    columns: Sequence[str]
    rows: Mapping[str, Row]  # the first cell, and what measures the others


def markdown(columns: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
    lines = [columns, ["---"] * len(columns), *rows]
    padded = ([*line, *[""] * (len(columns) - len(line))] for line in lines)
    return "\n".join(f"| {' | '.join(line)} |" for line in padded)


def duration(seconds: float) -> str:
    return f"{seconds * 1000:.3g} ms" if seconds < 0.1 else f"{seconds:.3g} s"


def megabytes(size: float) -> str:
    return f"{size / 1e6:,.0f} MB"


def hardware() -> str:
    memory = os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES")
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    versions = ", ".join(map(_release, ("numpy", "numba", "stormpy", "icepool")))
    return (
        f"{_processor()}, {cores} cores, {memory / 2**30:.0f} GiB, {platform.system()}. "
        f"Python {platform.python_version()}, {versions}."
    )


def _processor() -> str:
    info = subprocess.getoutput("lscpu") if shutil.which("lscpu") else ""
    model = re.search(r"Model name:\s*(.+)", info)
    return model[1] if model else platform.processor() or platform.machine()


def _release(package: str) -> str:
    try:
        return f"{package} {version(package)}"
    except PackageNotFoundError:
        return f"no {package}"


def paired(ones: Sequence[float], others: Sequence[float]) -> list[str]:
    """Both means, and their difference with its 95% interval."""
    gaps = [one - other for one, other in zip(ones, others, strict=True)]
    margin = 1.96 * stdev(gaps) / len(gaps) ** 0.5
    return [f"{fmean(ones):.2f}", f"{fmean(others):.2f}", f"{fmean(gaps):+.2f} ± {margin:.2f}"]
