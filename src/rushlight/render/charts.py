"""Charts as SVG. Each has one row for each label, and its panels in pairs on one scale."""

import io
import re
import threading
import warnings
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

import matplotlib
import numpy as np
from markupsafe import Markup
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Patch
from matplotlib.ticker import LogLocator, MaxNLocator, NullLocator, PercentFormatter

from rushlight.solver.arrays import Floats, Ints

BLUE, RUST, GOLD, GREY, INK = "#2f6690", "#b5502a", "#d9a441", "#b9b2a7", "#2a2521"
GREEN = "#5b7f4a"

_STYLE: Any = {
    "svg.fonttype": "none",
    "svg.hashsalt": "rushlight",
    "text.parse_math": False,
    "font.sans-serif": ["DejaVu Sans", "Verdana", "Arial"],
    "font.size": 9,
    "text.color": INK,
    "axes.titlesize": 10,
    "axes.titleweight": "bold",
    "axes.titlelocation": "left",
    "axes.edgecolor": GREY,
    "axes.axisbelow": True,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.spines.left": False,
    "grid.color": "#ebe6dc",
    "xtick.color": GREY,
    "xtick.labelcolor": INK,
    "ytick.major.size": 0,
    "ytick.major.pad": 7,
}
_ONE_AT_A_TIME = threading.Lock()  # matplotlib's settings are global


@dataclass(frozen=True)
class Rows:
    heading: str
    labels: Sequence[str]
    group: int = 0  # a line is ruled after every so many


@dataclass(frozen=True)
class Panel:
    """For each row, its values (None where it has none) and a few words to stand beside them."""

    title: str
    values: Sequence[Any]
    notes: Sequence[str]
    heights: Sequence[float] = ()  # of histograms, as shares of a row; full by default


def bars(
    rows: Rows, panels: Sequence[Panel], parts: Mapping[str, str], axis: str, *, whole: bool = False
) -> list[Markup]:
    """Stacked bars. A row has a value for each of `parts` (name → colour), which may be `whole`."""
    longest = max((sum(row) for panel in panels for row in panel.values if row), default=0)
    end = 1 if whole else 1.04 * longest or 1
    return [_bars(rows, pair, parts, axis, end, whole) for pair in _pairs(panels)]


def _bars(
    rows: Rows,
    panels: Sequence[Panel],
    parts: Mapping[str, str],
    axis: str,
    end: float,
    whole: bool,
) -> Markup:
    with _styled():
        figure, axes = _frame(rows, panels, axis, 0.27)
        used = np.zeros(len(parts), bool)
        for ax, panel in zip(axes, panels, strict=True):
            table = np.array([row or [0] * len(parts) for row in panel.values], float)
            used |= table.any(axis=0)
            lefts = table.cumsum(axis=1) - table
            for widths, left, colour in zip(table.T, lefts.T, parts.values(), strict=True):
                drawn = ax.barh(range(len(table)), widths, 0.72, left=left, color=colour)
                if whole:
                    shares = [f"{width:.1%}" if 0.08 < width < 0.999 else "" for width in widths]
                    shade = INK if colour in (GOLD, GREY) else "white"
                    ax.bar_label(drawn, shares, label_type="center", color=shade, fontsize=8)
        axes[0].set_xlim(0, end)
        if whole:
            axes[0].xaxis.set_major_formatter(PercentFormatter(1))
        keys = [Patch(color=c, label=n) for (n, c), u in zip(parts.items(), used, strict=True) if u]
        if keys:
            figure.legend(handles=keys, loc="outside upper right", ncols=len(keys), frameon=False)
        return _svg(figure)


def ridges(rows: Rows, panels: Sequence[Panel], colour: str, axis: str) -> list[Markup]:
    """Histograms of rounds, each with a mark at its median."""
    every = [each for panel in panels for each in panel.values if each is not None and len(each)]
    edges, stretched = _bins(every)
    return [_ridges(rows, pair, colour, axis, edges, stretched) for pair in _pairs(panels)]


def _ridges(
    rows: Rows, panels: Sequence[Panel], colour: str, axis: str, edges: Floats, stretched: bool
) -> Markup:
    widths = np.diff(np.log(edges) if stretched else edges)
    with _styled():
        figure, axes = _frame(rows, panels, f"{axis} (log scale)" if stretched else axis, 0.33)
        for ax, panel in zip(axes, panels, strict=True):
            for row, rounds in enumerate(panel.values):
                if rounds is not None and len(rounds):
                    density = np.histogram(rounds, edges)[0] / widths
                    tall = 0.8 * (panel.heights[row] if panel.heights else 1)
                    floor, heights = row + 0.4, tall * density / (density.max() or 1)
                    ax.stairs(floor - heights, edges, baseline=floor, fill=True, color=colour, lw=0)
                    ax.vlines(quantile(rounds, 0.5), floor - tall - 0.06, floor, color=INK, lw=1.2)
            if stretched:
                ax.set_xscale("log")
                few = edges[-1] / edges[0] < 150 * (3 - len(panels)) ** 3
                ax.xaxis.set_major_locator(LogLocator(subs=(1, 2, 5) if few else (1,)))
                ax.xaxis.set_minor_locator(NullLocator())
                ax.xaxis.set_major_formatter("{x:,g}")
            else:
                ax.xaxis.set_major_locator(MaxNLocator("auto", integer=True, min_n_ticks=1))
            ax.set_xlim(edges[0], edges[-1])
        return _svg(figure)


def _pairs(panels: Sequence[Panel]) -> list[Sequence[Panel]]:
    return [panels[n : n + 2] for n in range(0, len(panels), 2)]


def quantile(rounds: Ints, share: float) -> int:
    return int(np.quantile(rounds, share, method="inverted_cdf"))


def _bins(samples: Sequence[Ints]) -> tuple[Floats, bool]:
    """Edges between whole rounds, and whether the samples differ enough to need a log scale."""
    low = max(min((quantile(each, 0.002) for each in samples), default=1), 1)
    high = max((quantile(each, 0.998) for each in samples), default=1) + 1
    medians = [quantile(each, 0.5) for each in samples] or [1]
    if high > 60 and max(medians) > 4 * min(medians):
        return np.unique(np.geomspace(low, high, 90).round()) - 0.5, True
    step = high // 90 + 1
    return np.arange(1, high + step, step, dtype=np.float64) - 0.5, False


@contextmanager
def _styled() -> Iterator[None]:
    with _ONE_AT_A_TIME, matplotlib.rc_context(), warnings.catch_warnings():
        matplotlib.rcdefaults()
        matplotlib.rcParams.update(_STYLE)
        # The browser draws the text, and has fonts that matplotlib lacks.
        warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently does not support")
        yield


def _frame(
    rows: Rows, panels: Sequence[Panel], axis: str, pitch: float
) -> tuple[Figure, list[Axes]]:
    count = len(rows.labels)
    figure = Figure(figsize=(9.5, 1.05 + pitch * count), layout="constrained")
    axes = list(figure.subplots(1, len(panels), sharex=True, sharey=True, squeeze=False)[0])
    axes[0].set_yticks(range(count), [_short(label, 44) for label in rows.labels])
    axes[0].set_ylim(count - 0.5, -0.5)
    axes[0].annotate(
        _short(rows.heading, 44),
        (0, 1),
        (-8, 6),
        xycoords="axes fraction",
        textcoords="offset points",
        ha="right",
        style="italic",
    )
    for ax, panel in zip(axes, panels, strict=True):
        ax.set_title(_short(panel.title, 28))
        ax.set_xlabel(axis)
        ax.grid(axis="x")
        beside = ax.secondary_yaxis("right")
        beside.set_yticks(range(count), panel.notes, fontsize=8)
        beside.spines["right"].set_visible(False)
        for row in range(rows.group, count, rows.group) if rows.group > 1 else ():
            ax.axhline(row - 0.5, color=GREY, lw=0.6)
    return figure, axes


def _short(text: str, longest: int) -> str:
    return text if len(text) <= longest else f"{text[: longest - 1]}…"


def _svg(figure: Figure) -> Markup:
    """Markup, since matplotlib has escaped the text. Ids go, as a page holds several charts."""
    drawn = io.StringIO()
    figure.savefig(
        drawn, format="svg", metadata=dict.fromkeys(("Date", "Creator", "Format", "Type"))
    )
    svg = drawn.getvalue()
    return Markup(re.sub(r'<g id="[^"]*"', "<g", svg[svg.index("<svg") :]))
