"""What a round leaves behind: lost weapons, won goals, escapes and arrivals."""

from rushlight.core.frozen import replace
from rushlight.core.sides import SIDES, Ending, Side, ending_of, enemy_of
from rushlight.oldschool.actions import move
from rushlight.oldschool.combat import loses_weapon
from rushlight.oldschool.combatant import Combatant
from rushlight.oldschool.events import Befell, Event, GoalGained, Noticed
from rushlight.oldschool.fight import Fight
from rushlight.oldschool.positioning import Goal
from rushlight.oldschool.stealth import PEOPLE_A_WATCHER_COVERS, Giveaway, giveaways


def lose_weapons(fight: Fight, log: list[Event]) -> Fight:
    """Rule 17, for everyone who rolled, whether or not they still stand."""
    disarmed = []
    for fighter in fight.combatants:
        if (
            fighter.faces is not None
            and fighter.weapon
            and loses_weapon(fighter, fight.ground.range)
        ):
            log.append(Befell(fighter.name, "lost weapon", fighter.weapon.name))
            disarmed.append(replace(fighter, weapon=None))
    return fight.having(*disarmed)


def won_goal(fight: Fight) -> tuple[Side, Goal] | None:
    """Rule 7: the winners of the clash gain their goal, if they named one."""
    winner = fight.clash and fight.clash.winner
    return (winner, goal) if winner and (goal := fight.goal_of(winner)) else None


def gain_goal(fight: Fight, log: list[Event]) -> Fight:
    """The range changes at once. Holds are made and broken when the round ends."""
    if not (won := won_goal(fight)):
        return fight
    side, goal = won
    log.append(GoalGained(side, goal, broke_hold=bool(fight.ground.hold_on(side))))
    return move(fight, side, goal.effect, log)


def end_round(fight: Fight, log: list[Event]) -> Fight:
    """Runners leave; then the fight is over, or the next round awaits its declarations."""
    fight = _escapes(fight, log)
    if ending := ending_now(fight):
        return replace(fight, ending=ending)
    won = won_goal(fight)
    hidden = {name for side in SIDES for name in _undetected_next_round(fight, side, log)}
    log += [Befell(c.name, "arrived") for c in fight.combatants if c.arrives_in == 1]
    return replace(
        fight,
        combatants=tuple(_rested(c, c.name in hidden) for c in fight.combatants),
        ground=fight.ground.held(*won) if won else fight.ground,
        round=fight.round + 1,
        stage="declare",
        goals=(),
        clash=None,
    )


def ending_now(fight: Fight) -> Ending | None:
    return ending_of(
        left={c.side for c in fight.combatants if c.hp > 0 and not c.fled},
        fled={c.side for c in fight.combatants if c.fled},
    )


def _escapes(fight: Fight, log: list[Event]) -> Fight:
    """Rule 12."""
    if all(c.doing.kind != "run" for c in fight.combatants):
        return fight
    won = won_goal(fight)
    gone = []
    for side in SIDES:
        enemy = enemy_of(side)
        opposed = bool(fight.standing(enemy))
        for runner in (c for c in fight.standing(side) if c.doing.kind == "run"):
            if opposed and fight.ground.blocks(side):
                log.append(Befell(runner.name, "blocked"))
            elif opposed and won and won[0] == enemy and won[1].effect == "pursue":
                log.append(Befell(runner.name, "pursued"))
            else:
                log.append(Befell(runner.name, "escaped"))
                gone.append(replace(runner, fled=True))
    return fight.having(*gone)


def _undetected_next_round(fight: Fight, side: Side, log: list[Event]) -> list[str]:
    """Rule 19: hidden sneaks and stealthy arrivals, but for those whom enemy watchers cover."""
    sneaks = []
    for c in fight.side(side):
        sneaking = c.doing.kind == "sneak" and c.standing
        if sneaking and (signs := _signs_of_sneaks(fight, side)):
            log.append(Noticed(c.name, signs))
        elif sneaking or (c.arrives_in == 1 and c.undetected):
            sneaks.append(c.name)
    if not sneaks:
        return []
    watchers = sum(c.doing.kind == "watch" for c in fight.standing(enemy_of(side)))
    covered = watchers * PEOPLE_A_WATCHER_COVERS
    log += [Befell(name, "spotted") for name in sneaks[:covered]]
    return sneaks[covered:]


def _signs_of_sneaks(fight: Fight, side: Side) -> tuple[Giveaway, ...]:
    """At arm's length, nobody slips out of sight unless a friend keeps the enemy busy."""
    awake = [c for c in fight.standing(enemy_of(side)) if c.posture != "asleep"]
    if not awake:
        return ()
    in_plain_sight = fight.ground.range == "melee" and not fight.fighters(side)
    hiding = replace(fight.hiding, behind="nothing") if in_plain_sight else fight.hiding
    return tuple(giveaways(hiding, {sense for c in awake for sense in c.senses}, searched=False))


def _rested(combatant: Combatant, hidden: bool) -> Combatant:
    return replace(
        combatant,
        undetected=combatant.undetected if combatant.arrives_in > 1 else hidden,
        arrives_in=max(combatant.arrives_in - 1, 0),
        action=None,
        faces=None,
        share=0,
    )
