"""Goals, and the ground that they win (rule 13)."""

from dataclasses import dataclass
from typing import Literal

from rushlight.core.errors import Refusal
from rushlight.core.frozen import replace
from rushlight.core.sides import Side, enemy_of
from rushlight.oldschool.gear import Range, shifted

GoalEffect = Literal["none", "close", "open", "cap", "pursue", "block"]


@dataclass(frozen=True)
class Goal:
    effect: GoalEffect = "none"
    text: str = ""
    cap: int | None = None

    def __post_init__(self) -> None:
        sound = (self.cap or 0) >= 1 if self.effect == "cap" else self.cap is None
        if not sound:
            raise Refusal("A cap, and only a cap, names how many enemies can fight: 1 or more.")


@dataclass(frozen=True)
class Hold:
    """What one side keeps up against the other, until that other wins a goal."""

    side: Side
    cap: int | None = None
    block: bool = False


@dataclass(frozen=True)
class Ground:
    range: Range = "melee"
    hold: Hold | None = None

    def hold_on(self, side: Side) -> Hold | None:
        return self.hold if self.hold and self.hold.side == enemy_of(side) else None

    def cap_on(self, side: Side) -> int | None:
        return hold.cap if (hold := self.hold_on(side)) else None

    def blocks(self, side: Side) -> bool:
        return hold.block if (hold := self.hold_on(side)) else False

    def moved(self, side: Side, effect: str) -> "Ground":
        """The ground after a side tries to `close` or `open` the range by one band."""
        steps = 0 if self.blocks(side) else {"close": -1, "open": +1}.get(effect, 0)
        return replace(self, range=shifted(self.range, steps))

    def held(self, side: Side, goal: Goal) -> "Ground":
        """The ground once a won goal has broken the enemy's hold and set up any of its own."""
        hold = self.hold if self.hold and self.hold.side == side else Hold(side)
        hold = Hold(side, goal.cap or hold.cap, hold.block or goal.effect == "block")
        return replace(self, hold=hold if hold.cap or hold.block else None)
