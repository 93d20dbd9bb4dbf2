"""Real dice in a fight, typed one by one or as the total of a group."""

import hashlib
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Annotated

from annotated_types import Interval

from rushlight.campaign import encounter
from rushlight.campaign.act import Act
from rushlight.campaign.actions import action
from rushlight.campaign.lookups import Fighter
from rushlight.campaign.state import Campaign
from rushlight.core import limits
from rushlight.core.errors import Refusal
from rushlight.core.games import GAMES
from rushlight.dice.throws import Faces, Throw, Throws
from rushlight.dice.totals import faces_totalling
from rushlight.dice.typed import faces_for, faces_in
from rushlight.files.fields import Read

Total = Annotated[int, Interval(ge=0, le=limits.SIDE * limits.DIE * 2)]
OwnFaces = Annotated[Sequence[int], Read(lambda typed: faces_in(str(typed)))]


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


@dataclass(frozen=True)
class Dice:
    """Those that are not typed are rolled, unless the GM will `wait` for them."""

    die: Mapping[str, str]
    total: Mapping[str, Total]
    wait: bool = False


def awaited(campaign: Campaign) -> Throws:
    if not isinstance(need := GAMES[campaign.game].rules.need(campaign.fight), Throws):
        raise Refusal("The fight is not waiting for dice.")
    return need


def take_dice(act: Act, dice: Dice, handfuls: Sequence[Handful] = ()) -> None:
    throws, typed, totals = awaited(act.campaign).throws, dict(dice.die), dict(dice.total)
    faces = {t.who: faces_for(t, faces_in(typed.pop(t.who))) for t in throws if t.who in typed}
    for late in typed:
        act.notify(f"{late} had rolled already, and that roll stands.")
    for handful in handfuls:
        if (total := totals.pop(handful.key, None)) is not None:
            faces |= _spread(handful, total, faces)
            act.confide(f"{handful.label}: {total} in all, spread over their dice.", kind="detail")
    if totals:
        raise Refusal("Some of those dice have changed meanwhile. Check the total.")
    if not dice.wait:
        faces |= {t.who: act.cup.throw(t) for t in throws if t.who not in faces}
    if not faces:
        raise Refusal("Type some dice first.")
    act.label = f"Dice in round {act.campaign.fight.round}."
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


def require_asked(asked: bool) -> None:
    if not asked:
        raise Refusal("That is not asked of you now.")


def roll_own(act: Act, who: str, faces: Sequence[int]) -> bool:
    """A player's real dice or, without any, the cup's. Gives whether any were awaited."""
    need = (
        GAMES[act.campaign.game].rules.need(act.campaign.fight) if act.campaign.fighting else None
    )
    name = act.campaign.sheet(who).name
    for throw in need.throws if isinstance(need, Throws) else ():
        if throw.who == name:
            shown = faces_for(throw, faces) if faces else act.cup.throw(throw)
            encounter.answer(act, Faces({name: shown}))
            return True
    return False


@action("player-roll", by=("seat",), timely=True)
def roll(act: Act, who: Fighter, faces: OwnFaces = ()) -> None:
    act.label = f"{act.campaign.sheet(who).name} rolls."
    require_asked(roll_own(act, who, faces))
