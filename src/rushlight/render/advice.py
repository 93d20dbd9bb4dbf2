"""Advice in words."""

from functools import singledispatch

from rushlight.narration.words import Grid, Line, percent
from rushlight.oldschool import Evenly
from rushlight.solver.marpg.advice import DefenceAdvice
from rushlight.solver.oldschool.advice import FlightAdvice, SpellAdvice, SplitAdvice

_BASES = {
    "best": "with best splits from then on",
    "careful": "with careful splits from then on",
    "simulated": "simulated, with careful splits from then on",
}


@singledispatch
def advice_words(advice: object) -> list[Line | Grid]:
    raise TypeError(advice)


@advice_words.register
def _(advice: SplitAdvice) -> list[Line | Grid]:
    rows = [
        (
            ", ".join(f"{name} {share}" for name, share in option.shares.items())
            + " (even)" * (option.split == Evenly()),
            percent(option.wins),
        )
        for option in advice.options
    ]
    return [Grid(("Split", "Party wins"), rows, f"Ways to split it, {_BASES[advice.basis]}")]


@advice_words.register
def _(advice: FlightAdvice) -> list[Line | Grid]:
    columns = {"Fight on" + " (simulated)" * advice.simulated: advice.fighting_on}
    for flight in advice.flights:
        columns[f"{flight.rearguard} covers" if flight.rearguard else "All run"] = flight.gets_out
    rows = [(name, *(percent(c[name]) for c in columns.values())) for name in advice.fighting_on]
    chase = "The foes pursue." if advice.pursued else "This assumes that the foes do not pursue."
    cover = " Whoever covers fights this round, and runs the next." * (len(advice.flights) > 1)
    return [
        Grid(("", *columns), rows, "The chance to get out standing"),
        Line(chase + cover, "aside"),
    ]


@advice_words.register
def _(advice: SpellAdvice) -> list[Line | Grid]:
    rows = [
        (f"casts {advice.spell} on {advice.target}", percent(advice.wins_casting)),
        ("fights", percent(advice.wins_fighting)),
    ]
    rows = rows if advice.wins_casting > advice.wins_fighting else rows[::-1]
    title = f"This round, {_BASES[advice.basis]}"
    return [Grid((f"If {advice.caster}", "Party wins"), rows, title)]


@advice_words.register
def _(advice: DefenceAdvice) -> list[Line | Grid]:
    rows = [(defence, percent(wins)) for defence, wins in advice.wins.items()]
    title = f"{advice.name}'s answer" + ", simulated to ±1 point" * advice.simulated
    return [Grid(("Defence", "Their side wins"), rows, title)]
