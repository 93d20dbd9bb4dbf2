"""How many foes of one kind make the fight that the GM wants."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from rushlight.core import limits
from rushlight.core.errors import Refusal, TooLarge, pick, plain
from rushlight.core.frozen import replace
from rushlight.core.games import GAMES
from rushlight.core.sides import Fight, kind_of, numbered
from rushlight.files.document import Document
from rushlight.files.fights import fight_in
from rushlight.files.rulebooks import rulebook_of
from rushlight.solver.budget import Progress, part_of, unwatched
from rushlight.solver.result import Odds
from rushlight.solver.solve import odds

HOPELESS = 0.05
ONE_BY_ONE = 12  # past this many foes, the table takes longer strides


@dataclass(frozen=True)
class Muster:
    """A fight in which the number of one kind of foe is still open."""

    fight: Fight
    foe: str
    keep_others: bool = False
    model: str = ""  # which of several namesakes to copy, if not the first

    def of(self, count: int) -> Fight:
        """The fight with this many of the foe, listed where the first of them was."""
        foes = self.fight.side("foes")
        alike = [foe for foe in foes if kind_of(foe.name) == self.foe]
        kept = [foe for foe in foes if self.keep_others and foe not in alike]
        if not 1 <= count <= self.most:
            raise Refusal(f"{count:,} foes will not do. Write a number from 1 to {self.most}.")
        party = self.fight.side("party")
        names = numbered([self.foe] * count, [each.name for each in (*party, *kept)])
        place = foes.index(alike[0])
        model = next((foe for foe in alike if plain(foe.name) == plain(self.model)), alike[0])
        copies = [replace(model, name=name) for name in names]
        everyone = (*party, *kept[:place], *copies, *kept[place:])
        replaced = {foe.name for foe in alike}
        return GAMES[self.fight.game].solver.recast(self.fight, everyone, replaced, names)

    @property
    def listed(self) -> int:
        """How many the file has: 1 for a kind from the bestiary."""
        return sum(kind_of(foe.name) == self.foe for foe in self.fight.side("foes"))

    @property
    def most(self) -> int:
        others = len(self.fight.side("foes")) - self.listed
        return limits.SIDE - others if self.keep_others else limits.SIDE


def muster(
    document: Document,
    foe: str | None = None,
    settings: Mapping[str, object] | None = None,
    *,
    keep_others: bool = False,
) -> Muster:
    """`foe` is one in the file or else in the bestiary; by default, the file's first."""
    written = fight_in(document, needs_foes=False)
    listed = [kind_of(each.name) for each in written.side("foes")]
    bestiary = rulebook_of(document).library.known(GAMES[written.game].schema.FOES)
    if not listed and not foe:
        mend = f", or name a kind such as --foe {next(iter(bestiary)).lower()!r}"
        raise Refusal(f"{document.source}: Nobody is listed under [[foes]]. Add someone{mend}.")
    if foe is None:
        fight = fight_in(document, settings)
        return Muster(fight, kind_of(fight.side("foes")[0].name), keep_others)
    unlisted = [kind for kind in bestiary if plain(kind) not in map(plain, listed)]
    if (kind := pick(kind_of(foe), [*dict.fromkeys(listed), *unlisted], "foe")) in unlisted:
        entries = document.get("foes", [])
        foes = [*(entries if isinstance(entries, list) else [entries]), {"kind": kind}]
        rest = {key: value for key, value in document.data.items() if plain(key) != "foes"}
        document = replace(document, data={**rest, "foes": foes}, whole_cast=False)
    fight = fight_in(document, settings)
    kinds = [kind_of(each.name) for each in fight.side("foes")]
    return Muster(fight, pick(kind, kinds, "foe"), keep_others, foe)


@dataclass(frozen=True)
class Balance:
    muster: Muster
    chance: float  # that the party wins, as the GM wants it
    rows: Mapping[int, Odds]  # by the number of foes
    refused: str = ""  # why the table stops short, if it does

    @property
    def nearest(self) -> int:
        return min(self.rows, key=lambda count: abs(self.rows[count].holds - self.chance))


def chance_in(text: str) -> float:
    """
    >>> chance_in("75%"), chance_in("0.75"), chance_in("75"), chance_in("0.5 %")
    (0.75, 0.75, 0.75, 0.005)
    """
    if read := re.fullmatch(r"\s*(\d{1,9}(?:\.\d{0,20})?|\.\d{1,20})\s*(%?)\s*", text):
        number = float(read[1])
        if number <= 100:
            return number / 100 if read[2] or number > 1 else number
    raise Refusal(f"{text!r} is not a chance. Write 0% to 100%, such as 75% or 0.75.")


def balance(
    foes: Muster,
    chance: float = 0.75,
    *,
    up_to: int | None = None,
    seed: int = 0,
    progress: Progress | None = None,
) -> Balance:
    """The odds against more and more foes: until the fight is hopeless, or else `up_to`."""
    if up_to is not None:
        foes.of(up_to)  # refuses a number that cannot be, before any work
    rows: dict[int, Odds] = {}
    watch, done = progress or unwatched, 0.0
    try:
        for count in range(1, up_to + 1) if up_to else _telling(rows, chance, foes.most):
            # How many rows there will be is not known, so each takes a part of what is left.
            start, done = done, count / up_to if up_to else done + (1 - done) / ONE_BY_ONE
            rows[count] = odds(foes.of(count), seed=seed, progress=part_of(watch, start, done))
            watch(done)
    except TooLarge as cause:
        if not rows:
            raise
        return Balance(foes, chance, dict(sorted(rows.items())), str(cause))
    return Balance(foes, chance, dict(sorted(rows.items())))


def _telling(rows: Mapping[int, Odds], chance: float, most: int) -> Iterator[int]:
    """The numbers worth solving. The caller enters each in `rows` before it asks for the next."""
    count = 1
    yield count
    while count < most and rows[count].holds > min(max(chance, 0.001), HOPELESS):
        # Behind a door the party's chance falls slowly, and each long fight costs seconds.
        if count >= ONE_BY_ONE and rows[count].fights and rows[count].holds < chance:
            break
        count = min(count + 1 if count < ONE_BY_ONE else count * 4 // 3, most)
        yield count
    # The wanted chance may lie within a stride.
    low = max((n for n in rows if rows[n].holds > chance), default=count)
    high = min((n for n in rows if n > low), default=low)
    while high - low > 1:
        middle = (low + high) // 2
        yield middle
        low, high = (middle, high) if rows[middle].holds > chance else (low, middle)
