"""Rolls and distributions in words."""

from fractions import Fraction
from itertools import accumulate, groupby

from rushlight.dice.cups import Cup, RealCup
from rushlight.dice.exact import Distribution, distribution
from rushlight.dice.notation import parse
from rushlight.dice.rolling import PoolRoll, Roll
from rushlight.dice.tree import Expression, Name, Number, is_comparison
from rushlight.dice.writing import notation
from rushlight.narration.words import Grid, percent

_MOST_BARS = 100
_BAR_WIDTH = 24
_LONGEST_FRACTION = 21


def working(roll: Roll) -> str:
    """The roll with each face shown, and dropped faces in parentheses."""
    written = notation(roll.expression, [_faces(pool) for pool in roll.pools])
    if is_comparison(roll.expression):
        return f"{written}: {'yes' if roll.total else 'no'}"
    bare = isinstance(roll.expression, Name) or roll.expression == Number(roll.total)
    return written if bare else f"{written} = {roll.total}"


def _faces(roll: PoolRoll) -> str:
    return ", ".join(f"({f})" if n in roll.dropped else str(f) for n, f in enumerate(roll.faces))


def bar(share: float, width: int = _BAR_WIDTH) -> str:
    """A bar that fills `share` of the width, to an eighth of a character."""
    full, part = divmod(round(share * width * 8), 8)
    return "█" * full + " ▏▎▍▌▋▊▉"[part].strip()


def chances_of(dice: str) -> tuple[str, Grid]:
    expression = parse(dice)
    exact = distribution(expression)
    grid = chart(exact, comparison=is_comparison(expression), every_value=False)
    return headline(expression, exact), grid


def headline(expression: Expression, exact: Distribution, *, every_value: bool = False) -> str:
    """The chance of a comparison, or else the mean."""
    comparison, fraction = is_comparison(expression), str(exact.mean)
    words = f"chance {percent(exact.mean)}" if comparison else f"mean {float(exact.mean):,.2f}"
    words += f", exactly {fraction}" if every_value or len(fraction) <= 50 else ""
    return f"{notation(expression)}: {words}"


def chart(distribution: Distribution, *, comparison: bool, every_value: bool) -> Grid:
    """A row for each value or, where there are many, for each run of values."""
    values = list(distribution.chances)
    span = values[-1] - values[0] + 1
    step = 1 if every_value or len(values) <= _MOST_BARS else -(-span // (_MOST_BARS // 3))
    runs = [list(run) for _, run in groupby(values, key=lambda v: (v - values[0]) // step)]
    chances = [sum((distribution.chances[v] for v in run), Fraction()) for run in runs]
    at_least = list(accumulate(reversed(chances)))[::-1]
    tallest = max(chances)
    columns = {
        "Total": [f"{run[0]} to {run[-1]}" if len(run) > 1 else str(run[0]) for run in runs],
        "Chance": [percent(chance) for chance in chances],
        "Exactly": [str(chance) for chance in chances],
        "At least": [percent(chance) for chance in at_least],
        "": [bar(float(chance / tallest)) for chance in chances],
    }
    if not every_value and max(map(len, columns["Exactly"])) > _LONGEST_FRACTION:
        del columns["Exactly"]
    if comparison:
        del columns["At least"], columns["Total"]
        columns = {"Holds": ["yes" if value else "no" for value in values], **columns}
    return Grid(list(columns), list(zip(*columns.values(), strict=True)))


def leftovers(cup: Cup) -> list[str]:
    """What became of real dice that were not simply used as faces."""
    if not isinstance(cup, RealCup):
        return []
    notes = [
        f"{throw.who}: {total} is taken as the sum of the dice alone, and spread over them."
        for throw, total in cup.totals
    ]
    return [*notes, f"Faces left over: {', '.join(map(str, cup.left))}."] if cup.left else notes
