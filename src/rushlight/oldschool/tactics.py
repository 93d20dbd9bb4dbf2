"""What combatants do when nobody is asked. Self-play and the odds both follow this."""

from rushlight.core.sides import SIDES, Side
from rushlight.oldschool.choices import Plans
from rushlight.oldschool.fight import Fight
from rushlight.oldschool.positioning import Goal, Ground


def usual_goal(ground: Ground, side: Side, *, out_of_reach: bool) -> Goal | None:
    """Close in while any fighter is out of reach, and push against any hold."""
    if out_of_reach:
        return Goal("close")
    return Goal(text="break through") if ground.hold_on(side) else None


def usual_plans(fight: Fight) -> Plans:
    """Whatever has been declared already; the rest fight, or get ready to."""
    goals = {}
    for side in SIDES:
        out_of_reach = any(not fight.dice_of(c).in_reach for c in fight.fighters(side))
        goal = usual_goal(fight.ground, side, out_of_reach=out_of_reach)
        goals[side] = fight.goal_of(side) or goal
    return Plans(goals=goals)


def is_stalemate(fight: Fight) -> bool:
    """Whether the usual plans can only ever tie, with nobody in reach to be hurt by it."""
    if fight.stage != "declare" or fight.goals or any(c.arrives_in for c in fight.combatants):
        return False
    if not all(combatant.doing.fights for combatant in fight.standing()):
        return False
    party, foes = fight.fighters("party"), fight.fighters("foes")
    dice = map(fight.dice_of, (*party, *foes))
    return len(party) == len(foes) and all(d.sides == 1 and not d.in_reach for d in dice)
