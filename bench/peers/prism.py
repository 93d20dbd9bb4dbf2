"""A melee as a PRISM model: a DTMC for the even split, and an MDP for the best.

A round is one step, with a branch for each margin between the sides' totals. Its chance is looked
up from who stands, so no state is spent on half-rolled dice.
"""

from collections import Counter
from collections.abc import Iterator
from functools import cache
from itertools import product

import numpy as np

from bench.peers.melee import Team

Counts = tuple[int, ...]  # how many stand, for each size of die


def model(party: Team, foes: Team, split: str) -> str:
    """The label "won" marks the party's victory."""
    best = {"even": False, "best": True}[split]
    lines = ["mdp" if best else "dtmc", *_formulas("p", party), *_formulas("f", foes)]
    lines += ["module fight", *_variables("p", party), *_variables("f", foes)]
    if best:
        lines += [f"due : [0..{_highest(foes)}] init 0;", f"turn : [0..{len(party)}] init 0;"]
    branches = (
        f"({chance}) : {_outcome(party, foes, margin, best=best)}"
        for margin, chance in _chances(party, foes)
    )
    idle = "due=0 & " if best else ""
    lines.append(f"[] {idle}p_up>0 & f_up>0 -> " + "\n + ".join(branches) + ";")
    lines.append("[] p_up=0 | f_up=0 -> true;")
    if best:
        lines += _choices(party)
    return "\n".join([*lines, "endmodule", 'label "won" = p_up>0 & f_up=0;', ""])


def _variables(side: str, team: Team) -> list[str]:
    return [f"{side}{n} : [0..{fighter.hp}] init {fighter.hp};" for n, fighter in enumerate(team)]


def _sizes(team: Team) -> list[int]:
    return sorted({fighter.die for fighter in team})


def _highest(team: Team) -> int:
    return sum(fighter.die for fighter in team)


def _formulas(side: str, team: Team) -> Iterator[str]:
    for size in _sizes(team):
        up = "+".join(f"min({side}{n},1)" for n, f in enumerate(team) if f.die == size)
        yield f"formula {side}_d{size} = {up};"
    yield f"formula {side}_up = {'+'.join(f'{side}_d{size}' for size in _sizes(team))};"
    for n, fighter in enumerate(team):
        hp = f"{side}{n}"
        lethal = f"({hp}<=1 ? {hp} : {hp}{fighter.protection:+})" if fighter.protection else hp
        yield f"formula {hp}_lethal = {lethal};"


def _lethal(side: str, bearers: range) -> str:
    return f"({'+'.join(f'{side}{n}_lethal' for n in bearers) or 0})"


def _takes(side: str, team: Team, n: int, share: int | str) -> str:
    """The update for one bearer's share. A share of 0 or less costs nothing."""
    hp, protection = f"{side}{n}", team[n].protection
    if isinstance(share, int):
        cost = str(max(1, share - protection) if share else 0)
    elif protection:
        cost = f"({share}>0 ? max(1,{share}{-protection:+}) : 0)"
    else:
        cost = f"max(0,{share})"
    return f"({hp}'=max(0,{hp}-{cost}))"


def _all_take(side: str, team: Team, share: int | str) -> str:
    return "&".join(_takes(side, team, n, share) for n in range(len(team)))


def _outcome(party: Team, foes: Team, margin: int, *, best: bool) -> str:
    if margin > 0:
        left = (f"({margin}-{_lethal('f', range(n))})" for n in range(len(foes)))
        return "&".join(_takes("f", foes, n, share) for n, share in enumerate(left))
    if margin == 0:
        return f"{_all_take('p', party, 1)}&{_all_take('f', foes, 1)}"
    return f"(due'={-margin})" if best else _all_take("p", party, f"ceil({-margin}/p_up)")


def _choices(party: Team) -> Iterator[str]:
    """The even split, or an agreed one, chosen a bearer at a time so that splits share states."""
    last = len(party) - 1
    yield f"[] due>0 & turn=0 -> {_all_take('p', party, 'ceil(due/p_up)')}&(due'=0);"
    for n, fighter in enumerate(party[:last]):
        for share in range(max(1, fighter.hp + fighter.protection) + 1):
            rest = f"(due-{share})"
            fits = f"{share}<=p{n}_lethal & {rest}<={_lethal('p', range(n + 1, len(party)))}"
            if n + 1 == last:
                onward = f"{_takes('p', party, last, rest)}&(due'=0)&(turn'=0)"
            else:
                onward = f"(due'={rest})&(turn'={rest}>0 ? {n + 1} : 0)"
            # Damage beyond all the lethal shares fits no agreed split here. It would drop
            # everyone, so the even split is at least as good.
            guard = f"turn={n} & due>={max(share, 1)} & {fits}"
            yield f"[] {guard} -> {_takes('p', party, n, share)}&{onward};"


def _foe_counts(foes: Team) -> set[Counts]:
    """Foes fall from the front, or together in ties."""
    standing = (
        Counter(f.die for f in foes[front:] if f.hp > ties * max(1, 1 - f.protection))
        for front in range(len(foes))
        for ties in range(max(f.hp for f in foes))
    )
    return {tuple(dice[size] for size in _sizes(foes)) for dice in standing if dice}


def _chances(party: Team, foes: Team) -> Iterator[tuple[int, str]]:
    """Each margin, with its chance as an expression."""

    @cache
    def totals(team: Team, counts: Counts) -> np.ndarray:
        chances = np.ones(1)
        for size, count in zip(_sizes(team), counts, strict=True):
            for _ in range(count):
                chances = np.convolve(chances, [0] + [1 / size] * size)
        return np.pad(chances, (0, _highest(team) + 1 - len(chances)))

    dice = Counter(fighter.die for fighter in party)
    margins = {
        ours + theirs: np.convolve(totals(party, ours), totals(foes, theirs)[::-1])
        for ours in product(*(range(dice[size] + 1) for size in _sizes(party)))
        for theirs in _foe_counts(foes)
        if any(ours)
    }
    names = [f"p_d{size}" for size in _sizes(party)] + [f"f_d{size}" for size in _sizes(foes)]
    for n, margin in enumerate(range(-_highest(foes), _highest(party) + 1)):
        chance = _lookup(names, {counts: float(row[n]) for counts, row in margins.items()})
        if chance != "0.0":
            yield margin, chance


def _lookup(names: list[str], table: dict[Counts, float]) -> str:
    """A tree of conditions that finds a value by halving."""
    if len(values := set(table.values())) == 1:
        return repr(values.pop())
    column = next(n for n in range(len(names)) if len({key[n] for key in table}) > 1)
    counts = sorted({key[column] for key in table})
    pivot = counts[len(counts) // 2]
    low = _lookup(names, {key: value for key, value in table.items() if key[column] < pivot})
    high = _lookup(names, {key: value for key, value in table.items() if key[column] >= pivot})
    return f"({names[column]}<{pivot} ? {low} : {high})"
