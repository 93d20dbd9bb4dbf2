"""The lab's results as a table, JSON, CSV and an HTML report."""

import csv
import io
import json
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass
from typing import TYPE_CHECKING

from rushlight.core.games import GAMES
from rushlight.core.sides import SIDES
from rushlight.narration.words import Grid, counted, listed, percent
from rushlight.render.fights import OUTCOMES, beside_the_odds, chance_words, rounds_words
from rushlight.render.own_files import MARK
from rushlight.render.preparing import margin_words
from rushlight.solver.lab import CHARTED, SAMPLE, Trial, damage_per_attack
from rushlight.solver.solve import splits_best

if TYPE_CHECKING:
    from rushlight.render.charts import Panel, Rows

PANELS = 8  # the most combatants that a chart follows

_MOST_NOTES, _MOST_ROWS_NAMED = 12, 4
_SHORT = {
    "fled": "Flight",
    "party": "Party wins",
    "foes": "Foes win",
    "both": "Both fall",
    "stalemate": "Stalemate",
}


def value_words(value: object) -> str:
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False, default=str)


def _values(trial: Trial) -> list[str]:
    return [value_words(value) for value in trial.set.values()]


def _names(tables: Iterable[Mapping[str, object]]) -> list[str]:
    return list(dict.fromkeys(name for table in tables for name in table))


def lab_facts(trials: Sequence[Trial]) -> dict[str, object]:
    return {"rows": [_facts(trial) for trial in trials]}


def _facts(trial: Trial) -> dict[str, object]:
    if trial.odds is None:
        return {"set": trial.set, "refused": trial.refused}
    dealt = {name: asdict(each) for name, each in damage_per_attack(trial.fight).items()}
    return {"set": trial.set, **asdict(trial.odds), **({"damage": dealt} if dealt else {})}


def lab_grid(trials: Sequence[Trial]) -> Grid:
    seen = [
        outcome
        for outcome in OUTCOMES
        if outcome in ("party", "foes") or any(t.odds and t.odds.outcomes[outcome] for t in trials)
    ]
    routs = ["…by the foes"] * any(t.odds and t.odds.routed for t in trials)
    rows = [
        (
            *_values(trial),
            *(chance_words(trial.odds, trial.odds.outcomes[outcome]) for outcome in seen),
            *[chance_words(trial.odds, trial.odds.routed)] * len(routs),
            rounds_words(trial.odds),
            margin_words(trial.odds),
        )
        if trial.odds
        else (*_values(trial), *[""] * (len(seen) + len(routs) + 1), "too large")
        for trial in trials
    ]
    return Grid((*trials[0].set, *map(_SHORT.__getitem__, seen), *routs, "Rounds", "Method"), rows)


def lab_notes(trials: Sequence[Trial]) -> list[str]:
    """Why any were refused, the orders that any followed, and what the figures leave out."""
    rows: dict[str, list[str]] = defaultdict(list)
    for t in trials:
        for note in beside_the_odds([t.fight], t.odds) if t.odds else [t.refused]:
            rows[note].append(" · ".join(_values(t)))
    notes = [
        note if len(own) == len(trials) else f"{note} ({_rows_words(own)})"
        for note, own in rows.items()
    ]
    more = len(notes) - _MOST_NOTES
    return notes[:_MOST_NOTES] + [f"{counted(more, 'more note')} left out."] * (more > 0)


def _rows_words(rows: Sequence[str]) -> str:
    if len(rows) > _MOST_ROWS_NAMED:
        return f"in {len(rows):,} rows"
    return f"in the {'rows' if rows[1:] else 'row'} {listed(rows)}"


def lab_csv(trials: Sequence[Trial]) -> str:
    rows = [_figures(trial) for trial in trials]
    keys, columns = list(trials[0].set), _names(rows)
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(map(_cell, (*keys, *columns)))
    for trial, row in zip(trials, rows, strict=True):
        writer.writerow(map(_cell, (*trial.set.values(), *map(row.get, columns))))
    return text.getvalue()


def _figures(trial: Trial) -> dict[str, object]:
    if (odds := trial.odds) is None:
        return {"method": "too large"}
    row: dict[str, object] = {"method": odds.method, **odds.outcomes}
    del row["fled"]  # which comes later, and only where anyone runs
    row |= {"rounds": odds.rounds, "anyone_falls": odds.anyone_falls}
    row["party_low"], row["party_high"] = (odds.intervals or {}).get("party", (None, None))
    row |= {"fled": odds.fled, "routed": odds.routed} if odds.fled else {}
    row |= {f"falls: {name}": chance for name, chance in odds.falls.items()}
    for name, dealt in damage_per_attack(trial.fight).items():
        row |= {f"{where}: {name}": mean for where, mean in asdict(dealt).items()}
    return row


def _cell(value: object) -> object:
    """A spreadsheet would run text that begins like a formula.

    >>> _cell("=1+1"), _cell(-2), _cell(True)
    ("'=1+1", -2, 'true')
    """
    if value is None or (isinstance(value, int | float) and not isinstance(value, bool)):
        return value
    text = " ".join(value_words(value).split())
    # Where the list separator is a semicolon, one of those begins a cell too.
    return ";".join(
        f"'{piece}" if piece.lstrip(' "').startswith(tuple("=+-@")) else piece
        for piece in text.split(";")
    )


@dataclass(frozen=True)
class Chart:
    title: str
    method: str
    caption: str
    svgs: Sequence[str]


def lab_charts(trials: Sequence[Trial]) -> list[Chart]:
    """The charts that these trials have figures for. Those of rounds need `courses`."""
    from rushlight.render.charts import Rows

    keys = list(trials[0].set)
    last = len({_values(trial)[-1] for trial in trials}) if len(keys) > 1 else 0
    shown = trials[:CHARTED]
    labels = [" · ".join(_values(trial)) or "as written" for trial in shown]
    rows = Rows(" · ".join(keys), labels, last)
    charts = (draw(shown, rows) for draw in (_wins, _lengths, _damage, _armour))
    return [chart for chart in charts if chart.svgs]


def _wins(trials: Sequence[Trial], rows: "Rows") -> Chart:
    from rushlight.render.charts import BLUE, GOLD, GREEN, GREY, RUST, Panel, bars

    chances = [t.odds and list(t.odds.outcomes.values()) for t in trials]
    notes = [rounds_words(t.odds, " rounds") if t.odds else "too large" for t in trials]
    parts = dict(zip(OUTCOMES.values(), (BLUE, RUST, GOLD, GREY, GREEN), strict=True))
    return Chart(
        "Who wins",
        listed(sorted({trial.odds.method for trial in trials if trial.odds})),
        "The chance of each outcome, with the fight's mean length beside it.",
        bars(rows, [Panel("", chances, notes)], parts, "Chance", whole=True),
    )


def _lengths(trials: Sequence[Trial], rows: "Rows") -> Chart:
    from rushlight.render.charts import Panel, quantile, ridges

    notes = []
    for course in (trial.course for trial in trials):
        if course is None or not len(course.lengths):
            notes.append("none ended" if course else "too large")
            continue
        low, median, high = (quantile(course.lengths, share) for share in (0.05, 0.5, 0.95))
        going = 1 - len(course.lengths) / course.fights
        unended = f"; {percent(going)} did not end" if going else ""
        notes.append(f"{median:,} ({low:,} to {high:,}){unended}")
    caption = (
        f"Up to {SAMPLE:,} fights in each row. The line marks the median, which stands at the "
        "right with the range of the middle 90%."
    )
    if any(splits_best(trial.fight) for trial in trials):
        caption += " The best split cannot be simulated, so the careful one stands in for it here."
    panel = Panel("", [trial.course and trial.course.lengths for trial in trials], notes)
    svgs = ridges(rows, [panel], "#7fa6c4", "Rounds") if any(t.course for t in trials) else []
    return Chart("How long it lasts", "simulated", caption, svgs)


def _damage(trials: Sequence[Trial], rows: "Rows") -> Chart:
    from rushlight.render.charts import GOLD, RUST, Panel, bars

    tables = [damage_per_attack(trial.fight) for trial in trials]
    panels = []
    for name in _names(tables):
        each = [table.get(name) for table in tables]
        notes = [f"{d.to_hp:.2f} HP, {d.to_armour:.2f} AP" if d else "" for d in each]
        values = [d and (d.to_hp, d.to_armour) for d in each]
        panels.append(Panel(f"{name} attacks", values, notes))
    parts = {"To hit points": RUST, "To armour": GOLD}
    return Chart(
        "Damage per attack",
        "exact",
        "The mean of one attack, misses included, on the first enemy, whose armour is new and who "
        f"does not defend.{_left_out(panels)}",
        bars(rows, panels[:PANELS], parts, "Points per attack"),
    )


def _armour(trials: Sequence[Trial], rows: "Rows") -> Chart:
    from rushlight.render.charts import GOLD, Panel, quantile, ridges

    panels = []
    for name in _names(trial.course.armour_gone for trial in trials if trial.course):
        gone = [trial.course.armour_gone.get(name) if trial.course else None for trial in trials]
        shares = [
            len(rounds) / trial.course.fights if trial.course and rounds is not None else 0
            for trial, rounds in zip(trials, gone, strict=True)
        ]
        notes = [""] * len(trials)
        for row, (rounds, share) in enumerate(zip(gone, shares, strict=True)):
            if rounds is not None:
                notes[row] = (
                    f"{percent(share)}, round {quantile(rounds, 0.5):,}" if share else "held"
                )
        panels.append(Panel(f"Worn by {name}", gone, notes, shares))
    return Chart(
        "When the armour gives out",
        "simulated",
        "The round in which AP reach 0. The height shows how often that happens at all; at the "
        f"right are that share of fights and their median round.{_left_out(panels)}",
        ridges(rows, panels[:PANELS], GOLD, "Round"),
    )


def _left_out(panels: Sequence["Panel"]) -> str:
    return f" The first {PANELS} of {len(panels)} are shown." if len(panels) > PANELS else ""


def lab_page(
    trials: Sequence[Trial], source: str, command: str = "", notes: Sequence[str] = ()
) -> str:
    """The report: one file that needs nothing else."""
    from rushlight.render.pages import page

    keys, fight = list(trials[0].set), trials[0].fight
    falls = [trial.odds.falls if trial.odds else {} for trial in trials]
    names = _names(falls)
    rows = [
        (*_values(trial), *(percent(each[name]) if name in each else "" for name in names))
        for trial, each in zip(trials, falls, strict=True)
    ]
    cut = [f"The charts show the first {CHARTED} combinations."] if len(trials) > CHARTED else []
    return page(
        "lab.html",
        mark=MARK,
        title=f"{source}: varying {listed(keys)}" if keys else source,
        game=GAMES[fight.game].title,
        summary=_summary(trials),
        notes=[*cut, *lab_notes(trials), *notes],
        charts=lab_charts(trials),
        keys=len(keys),
        figures=lab_grid(trials),
        falls=Grid((*keys, *names), rows),
        standing=GAMES[fight.game].narrator.standing(fight),
        assumptions=GAMES[fight.game].narrator.assumptions(fight),
        command=command,
    )


def _summary(trials: Sequence[Trial]) -> str:
    solved = [trial.odds for trial in trials if trial.odds]
    wins = sorted(odds.party for odds in solved)
    rounds = sorted(odds.rounds for odds in solved if odds.rounds is not None)
    said = f"The party wins {_span(map(percent, wins))} of the time"
    if rounds:
        said += f", and the fight lasts {_span(f'{r:,.1f}' for r in rounds)} rounds on average"
    casts = {tuple(_cast([c.name for c in t.fight.side(side)]) for side in SIDES) for t in trials}
    who = "{} (the party) against {}, in ".format(*casts.pop()) if len(casts) == 1 else ""
    return f"{who}{counted(len(trials), 'combination')}. {said}."


def _cast(names: Sequence[str]) -> str:
    return listed(names if len(names) <= 6 else [*names[:4], f"{len(names) - 4} more"])


def _span(rising: Iterable[str]) -> str:
    low, *rest = dict.fromkeys(rising)
    return f"from {low} to {rest[-1]}" if rest else low
