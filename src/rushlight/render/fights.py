"""Fights and their odds in words, for either game."""

import math
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from rushlight.core.games import GAMES
from rushlight.core.orders import Order
from rushlight.core.sides import Fight, called, kind_of
from rushlight.files.orders import usable_orders
from rushlight.narration.words import Grid, counted, crowd_words, percent
from rushlight.solver.result import Odds, interval
from rushlight.solver.solve import as_met, mixes_poisoners, simplified

OUTCOMES = {
    "party": "The party wins",
    "foes": "The foes win",
    "both": "Both sides fall",
    "stalemate": "Stalemate",
    "fled": "It ends with a side running",
}
_LEFT = {"dying": "A win leaves {} down", "poisoned": "A win leaves {} open to poison"}


def fight_facts(fight: Fight) -> dict[str, object]:
    return {
        "result": fight.ending.result if fight.ending else "unfinished",
        "gave_way": fight.ending and fight.ending.gave_way,
        "rounds": fight.rounds_played,
        "combatants": [GAMES[fight.game].narrator.facts(c) for c in fight.combatants],
    }


def rounds_words(odds: Odds, unit: str = "") -> str:
    return "may never end" if odds.rounds is None else f"{odds.rounds:,.1f}{unit}"


def chance_words(odds: Odds, chance: float) -> str:
    """What never came up in a simulation is still not shown as impossible."""
    if odds.fights and chance in (0, 1):
        unseen = math.ceil(1000 * interval(0, odds.fights)[1]) / 10
        return f">{100 - unseen:.1f}%" if chance else f"<{unseen:.1f}%"
    return percent(chance)


def rough_words(odds: Odds, chance: float) -> str:
    """For simulated odds that finer ones are to follow."""
    low, high = interval(chance, odds.fights or 1)
    return f"{chance:.0%} ±{math.ceil(100 * max(high - chance, chance - low))}"


def _outcome_words(odds: Odds, outcome: str) -> str:
    words = chance_words(odds, odds.outcomes[outcome])
    if not odds.intervals or odds.outcomes[outcome] in (0, 1):
        return words
    low, high = odds.intervals[outcome]
    return f"{words} ({100 * low:.1f}–{100 * high:.1f})"


def method_words(odds: Odds) -> str:
    if odds.fights:
        return f"simulated odds, from {odds.fights:,} fights, with 95% intervals"
    return "exact odds"


def odds_grid(columns: Mapping[str, Odds]) -> Grid:
    """One or more sets of odds side by side, under their headings."""
    every = list(columns.values())
    rows = [
        (words, *(_outcome_words(odds, outcome) for odds in every))
        for outcome, words in OUTCOMES.items()
        if outcome in ("party", "foes") or any(odds.outcomes[outcome] for odds in every)
    ]
    if any(odds.routed for odds in every):
        rows.append(("…and that side is the foes", *(chance_words(o, o.routed) for o in every)))
    rows += [
        (f"Still winning after fight {n + 1}", *(chance_words(o, o.stages[n]) for o in every))
        for n in range(len(every[0].stages) - 1)
    ]
    rows.append(("Rounds, on average", *map(rounds_words, every)))
    rows += [(f"{n} falls", *(chance_words(o, o.falls[n]) for o in every)) for n in every[0].falls]
    for words, chances in (
        ("dying", [o.dying for o in every]),
        ("poisoned", [o.poisoned for o in every]),
    ):
        names = [name for name in chances[0] if any(each[name] >= 0.0005 for each in chances)]
        rows += [
            (
                _LEFT[words].format(name),
                *(chance_words(o, each[name]) for o, each in zip(every, chances, strict=True)),
            )
            for name in names
        ]
    return Grid(("", *columns), rows)


def orders_words(followed: Mapping[str, list[str]], fights: Sequence[Fight]) -> list[str]:
    bidden = {c.name for fight in fights for c in fight.combatants if c.orders}
    alike: dict[tuple[str, bool], list[str]] = {}
    for name, orders in followed.items():
        alike.setdefault(("; ".join(orders), name in bidden), []).append(name)
    return [
        f"{crowd_words(names) if names[1:] else names[0]}, "
        f"by {'orders' if own else 'sensible tactics'}: {orders}."
        for (orders, own), names in alike.items()
    ]


def idle_orders(fights: Sequence[Fight]) -> Iterator[str]:
    aimless: dict[Order, list[bool]] = defaultdict(list)  # in each fight that it is given in
    for fight in fights:
        schema, here = GAMES[fight.game].schema, dict[Order, bool]()
        for c in fight.standing():
            usable = usable_orders(c, schema.orders_in)
            for order in c.orders:
                if str(order) not in usable:
                    yield f"the order “{order}”, as {kind_of(c.name)} lacks what it takes"
                elif order.on:
                    marks = called(schema.marks_for(fight, c, order), order.on)
                    here[order] = here.get(order, False) or not marks
        for order, is_aimless in here.items():
            aimless[order].append(is_aimless)
    for order, each in aimless.items():
        if any(each):
            where = ", which" if all(each) else f" in {counted(sum(each), 'fight')} where it"
            yield f"the order “{order}”{where} names nobody whom it could be aimed at"


def not_counted(fights: Sequence[Fight], *more: str) -> list[str]:
    """A sentence on what the odds of these fights ignore, if there is anything."""
    left_out = (each for fight in fights for each in GAMES[fight.game].narrator.left_out(fight))
    ignored = dict.fromkeys([*left_out, *idle_orders(fights), *more])
    return [f"Not counted: {'; '.join(ignored)}."] if ignored else []


def beside_the_odds(fights: Sequence[Fight], odds: Odds, *more: str) -> list[str]:
    """The orders that were followed, and what the figure ignores. These are never folded away."""
    said = orders_words(odds.orders, fights)
    if odds.split == "careful" and simplified(fights[0]) != fights[0]:
        said.append("The split is the careful one: the best is found only for one plain fight.")
    if odds.method == "exact" and any(odds.poisoned.values()) and mixes_poisoners(fights):
        how = "simulated under the careful split" if odds.split == "best" else "simulated"
        said.append(f"The chances of poison are {how}, since only some foes are poisoners.")
    return [*said, *not_counted(as_met(fights), *more)]
