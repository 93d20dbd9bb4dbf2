"""A fight at any moment, half-played rounds included, as plain data."""

from dataclasses import dataclass, field
from typing import Literal

from rushlight.core import sides
from rushlight.core.frozen import replace
from rushlight.core.sides import SIDES, Side
from rushlight.oldschool.combat import Clash, PowerDice, power_dice
from rushlight.oldschool.combatant import Action, Combatant
from rushlight.oldschool.perks import Perk, worked_out
from rushlight.oldschool.positioning import Goal, Ground
from rushlight.oldschool.stealth import Hiding
from rushlight.oldschool.switches import Split, Switches

# The order of a round (rule 6). Spells come last, with all else that a wound would spoil.
Stage = Literal["declare", "roll", "share", "actions", "spells"]


@dataclass(frozen=True)
class Fight(sides.Fight[Combatant]):
    combatants: tuple[Combatant, ...]
    switches: Switches = field(default_factory=Switches)
    ground: Ground = field(default_factory=Ground)
    split: Split = "careful"
    stage: Stage = "declare"
    goals: tuple[tuple[Side, Goal], ...] = ()
    clash: Clash | None = None
    hiding: Hiding = field(default_factory=Hiding)  # what the place offers a sneak (rule 19)
    own_perks: tuple[Perk, ...] = ()  # the GM's, whether or not anyone here has them
    game: Literal["oldschool"] = field(default="oldschool", kw_only=True)

    def __post_init__(self) -> None:
        """Rule 35: what perks give follows every change until the round begins, and then holds."""
        if self.own_perks and self.stage == "declare":
            friends = {side: len(self.standing(side)) - 1 for side in SIDES}
            everyone = (
                worked_out(c, self.own_perks, friends[c.side], self.ground.range)
                if c.standing
                else c
                for c in self.combatants
            )
            object.__setattr__(self, "combatants", tuple(everyone))

    def spelt(self, action: Action) -> Action:
        """The action with names for its targets, to be put into words."""
        return replace(action, targets=tuple(self.named(who).name for who in action.targets))

    def _willing(self, side: Side) -> list[Combatant]:
        return [c for c in self.combatants if c.side == side and c.standing and c.doing.fights]

    def fighters(self, side: Side) -> list[Combatant]:
        """Who rolls this round. Under a cap, the first listed of those who want to."""
        return self._willing(side)[: self.ground.cap_on(side)]

    def held_back(self, side: Side) -> list[Combatant]:
        return self._willing(side)[cap:] if (cap := self.ground.cap_on(side)) else []

    def dice_of(self, fighter: Combatant) -> PowerDice:
        return power_dice(fighter, self.ground.range, self.switches)

    def unplanned(self) -> "Fight":
        return self.having(*(replace(c, plan=None) for c in self.combatants if c.plan is not None))

    def goal_of(self, side: Side) -> Goal | None:
        return dict(self.goals).get(side)

    def surprises(self, side: Side) -> bool:
        """Rule 20: whether any of this side attacks undetected."""
        return any(fighter.undetected for fighter in self.fighters(side))

    @property
    def rounds_played(self) -> int:
        return self.round - (self.clash is None)
