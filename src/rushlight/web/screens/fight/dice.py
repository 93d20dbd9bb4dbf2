"""Real dice, typed one by one or as the total of a group."""

import hashlib
from collections import Counter
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from typing import Any

from rushlight.campaign import encounter
from rushlight.campaign.act import Act
from rushlight.campaign.form import Form
from rushlight.core import limits
from rushlight.core.errors import Refusal
from rushlight.core.games import GAMES
from rushlight.core.sides import SIDES, kind_of
from rushlight.dice.cups import faces_in
from rushlight.dice.throws import Faces, Throw, Throws
from rushlight.dice.totals import faces_totalling
from rushlight.files.fields import whole_number


def dice_words(dice: Sequence[int]) -> str:
    return " + ".join(f"{n if n > 1 else ''}d{sides}" for sides, n in Counter(dice).items())


@dataclass(frozen=True)
class Handful:
    """Throws that can be given as one total."""

    label: str
    throws: tuple[Throw, ...]

    @property
    def dice(self) -> list[int]:
        return [sides for throw in self.throws for sides in throw.dice]

    @property
    def key(self) -> str:
        """Changes with who is in it, so that a total never goes to other dice than were shown."""
        return hashlib.sha256(repr(self.throws).encode()).hexdigest()[:12]


def handfuls(fight: Any, need: Throws) -> list[Handful]:
    """Each kind, and then each side. Those out of reach are apart, since they deal no damage."""
    found: dict[tuple[Throw, ...], str] = {}
    power = [(fight.named(t.who), t) for t in need.throws if t.purpose == "power"]
    for whole_side in (False, True):
        groups: dict[tuple[str, Hashable], list[Throw]] = {}
        for roller, throw in power:
            label = f"All the {roller.side}" if whole_side else f"Every {kind_of(roller.name)}"
            label += " out of reach" * (not fight.dice_of(roller).in_reach)
            groups.setdefault((label, SIDES.index(roller.side)), []).append(throw)
        for (label, _), throws in groups.items():
            if len(throws) > 1:
                found.setdefault(tuple(throws), label)
    return [Handful(label, throws) for throws, label in found.items()]


def typed_faces(throw: Throw, text: str) -> tuple[int, ...]:
    """A face for each die, or one number for them all."""
    numbers = faces_in(text)
    if len(numbers) == 1 < len(throw.dice):
        return faces_totalling(numbers[0], throw.dice, throw.who)
    # A real d10 shows its ten as 0.
    return throw.check([10 if n == 0 and set(throw.dice) == {10} else n for n in numbers])


def take_dice(act: Act[Any], form: Form) -> None:
    """Answers with what was typed. The rest are rolled, unless the GM will `wait` for them."""
    fight = act.campaign.fight
    if not isinstance(need := GAMES[fight.game].rules.need(fight), Throws):
        raise Refusal("The fight is not waiting for dice.")
    typed, totals = form.each("die"), form.each("total")
    faces = {t.who: typed_faces(t, typed.pop(t.who)) for t in need.throws if t.who in typed}
    for late in typed:
        act.notify(f"{late} had rolled already, and that roll stands.")
    for handful in handfuls(fight, need):
        if total := totals.pop(handful.key, None):
            faces |= _spread(handful, whole_number(total, 0, limits.SIDE * limits.DIE * 2), faces)
            act.confide(f"{handful.label}: {total} in all, spread over their dice.", kind="detail")
    if totals:
        raise Refusal("Some of those dice have changed meanwhile. Check the total.")
    if not form.flag("wait"):
        faces |= {t.who: act.cup.throw(t) for t in need.throws if t.who not in faces}
    if not faces:
        raise Refusal("Type some dice first.")
    act.label = f"Dice in round {fight.round}."
    encounter.answer(act, Faces(faces))


def _spread(
    handful: Handful, total: int, known: dict[str, tuple[int, ...]]
) -> dict[str, tuple[int, ...]]:
    """Faces for those of the handful whose own were not typed."""
    counted = sum(sum(known.get(throw.who, ())) for throw in handful.throws)
    rest = Handful(handful.label, tuple(t for t in handful.throws if t.who not in known))
    who = f"{handful.label}, less the {counted} typed already," if counted else handful.label
    faces = iter(faces_totalling(total - counted, rest.dice, who))
    return {throw.who: tuple(next(faces) for _ in throw.dice) for throw in rest.throws}
