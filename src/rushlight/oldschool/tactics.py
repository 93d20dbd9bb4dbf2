"""What combatants do when nobody is asked. Self-play and the odds both follow this."""

from dataclasses import replace

from rushlight.core import limits
from rushlight.core.sides import SIDES, Side
from rushlight.oldschool.choices import Plans
from rushlight.oldschool.combatant import Combatant
from rushlight.oldschool.declaring import after_fast_draw
from rushlight.oldschool.fight import Fight
from rushlight.oldschool.orders import CONDITION, under_orders
from rushlight.oldschool.positioning import Goal, Ground


def usual_goal(ground: Ground, side: Side, *, out_of_reach: bool) -> Goal | None:
    """Close in while any fighter is out of reach, and push against any hold."""
    if out_of_reach:
        return Goal("close")
    return Goal(text="break through") if ground.hold_on(side) else None


def usual_plans(fight: Fight) -> Plans:
    """Whatever has been declared already; the rest follow their orders, or fight."""
    ordered, goals = under_orders(fight), {}
    for side in SIDES:
        fighters = map(after_fast_draw, ordered.fighters(side))
        out_of_reach = any(not ordered.dice_of(c).in_reach for c in fighters)
        goal = usual_goal(fight.ground, side, out_of_reach=out_of_reach)
        goals[side] = fight.goal_of(side) or goal
    pairs = zip(fight.combatants, ordered.combatants, strict=True)
    return Plans({new.id: new.action for old, new in pairs if new.action and not old.action}, goals)


def is_stalemate(fight: Fight) -> bool:
    """Whether the usual plans can only ever tie, with nobody in reach to be hurt by it."""
    if fight.stage != "declare" or fight.goals or any(c.arrives_in for c in fight.combatants):
        return False
    fight = under_orders(fight)
    for each in fight.standing():
        timed = any("round" in CONDITION.used_by(order.when or "1") for order in each.follows)
        idle = each.doing.kind in ("fight", "wait", "watch") and not each.doing.fast_draw
        if not idle or (timed and fight.round < limits.LAST_COUNTED_ROUND):
            return False
        if each.follows and each.undetected:
            return False
    party, foes = fight.fighters("party"), fight.fighters("foes")
    dice = map(fight.dice_of, (*party, *foes))
    return len(party) == len(foes) and all(d.sides == 1 and not d.in_reach for d in dice)


def unplanned(fight: Fight) -> Fight:
    """For a fight that has changed so much that tactics must be chosen again."""
    return fight.having(*(replace(c, plan=None) for c in fight.combatants if c.plan is not None))


def may_plan(combatant: Combatant) -> bool:
    """Rule 39: whether they have no orders, and a spell or a spare weapon to use."""
    spells = (spell.effect != "text" and not spell.ritual for spell in combatant.spells)
    spares = (spare.arms and spare.ammunition != 0 for spare in combatant.spares)
    return not combatant.orders and (any(spells) or any(spares))


def awaits_plans(fight: Fight) -> bool:
    left = (c for c in fight.combatants if c.plan is None and c.hp and not c.fled)
    return fight.tactics == "sensible" and not fight.ending and any(map(may_plan, left))
