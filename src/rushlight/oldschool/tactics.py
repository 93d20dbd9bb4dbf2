"""What combatants do when nobody is asked. Self-play and the odds both follow this."""

from rushlight.core import limits
from rushlight.core.frozen import replace
from rushlight.core.sides import SIDES, Side
from rushlight.oldschool.choices import Plans
from rushlight.oldschool.combat import Clash, Total, in_reach
from rushlight.oldschool.combatant import Combatant
from rushlight.oldschool.declaring import after_fast_draw
from rushlight.oldschool.fight import Fight
from rushlight.oldschool.orders import goes_by_the_round, under_orders
from rushlight.oldschool.play import advance, begun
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
        out_of_reach = any(not in_reach(c, fight.ground.range) for c in fighters)
        goal = usual_goal(fight.ground, side, out_of_reach=out_of_reach)
        goals[side] = fight.goal_of(side) or goal
    pairs = zip(fight.combatants, ordered.combatants, strict=True)
    return Plans({new.id: new.action for old, new in pairs if new.action and not old.action}, goals)


def is_stalemate(fight: Fight) -> bool:
    """Whether the usual plans can never bring anyone within reach of harm, or take anyone away."""
    if fight.stage != "declare" or fight.goals or any(c.arrives_in for c in fight.combatants):
        return False
    if fight.round < limits.LAST_COUNTED_ROUND and goes_by_the_round(fight):
        return False
    met = [fight]
    for before in met:
        now = advance(before, replace(usual_plans(before), begin=False)).fight
        dice = [[now.dice_of(after_fast_draw(c)) for c in now.fighters(side)] for side in SIDES]
        telling = (c.doing.damage or c.doing.kind == "run" for c in now.standing())
        if any(each.in_reach for team in dice for each in team) or any(telling):
            return False
        (low, high), (least, most) = ((len(t), sum(each.sides for each in t)) for t in dice)
        can_be = {(1, 0): high > least, (0, 1): most > low, (0, 0): low <= most and least <= high}
        for totals in filter(can_be.get, can_be):
            after = advance(begun(now, []), Clash(*map(Total, totals))).fight
            if (after := replace(after, round=fight.round)) not in met:
                met.append(after)
    return True


def may_plan(combatant: Combatant) -> bool:
    """Rule 39: whether they have no orders, and a spell or a spare weapon to use."""
    if combatant.orders or not (combatant.spells or combatant.spares):
        return False
    spares = (spare.arms and spare.ammunition != 0 for spare in combatant.spares)
    return bool(combatant.combat_spells) or any(spares)


def awaits_plans(fight: Fight) -> bool:
    """Whether tactics are still to be chosen, or to be dropped."""
    if fight.tactics == "plain":
        return any(c.plan for c in fight.combatants)
    left = (c for c in fight.combatants if c.plan is None and c.hp and not c.fled)
    return not fight.ending and any(map(may_plan, left))
