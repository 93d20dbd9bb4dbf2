"""A round, step by step (rule 6): the fight says what it needs, and takes the answer."""

from rushlight.core.errors import Refusal
from rushlight.core.frozen import remembered, replace
from rushlight.core.sides import SIDES, Ending, Step, Surrender, by_side, enemy_of, numbered
from rushlight.dice.notation import parse
from rushlight.dice.throws import Faces, Throw, Throws
from rushlight.oldschool.actions import act, wound
from rushlight.oldschool.aftermath import end_round, ending_now, gain_goal, lose_weapons
from rushlight.oldschool.choices import (
    Agreed,
    Answer,
    Arrival,
    Declarations,
    Evenly,
    InOrder,
    Need,
    Plans,
    Regroup,
    Sharing,
)
from rushlight.oldschool.combat import TIE_SHARE, Clash, total_of
from rushlight.oldschool.combatant import Action, Combatant
from rushlight.oldschool.damage import check_agreed, check_least, even_share, in_order, lethal_share
from rushlight.oldschool.declaring import after_fast_draw, declared, still_declared
from rushlight.oldschool.events import Befell, Clashed, Event, Rolled, RoundBegan
from rushlight.oldschool.fight import Fight


@remembered
def need(fight: Fight) -> Need | None:
    """What the fight waits for, or None when it is over."""
    if fight.ending:
        return None
    if fight.stage == "declare":
        return Declarations()
    if fight.stage == "share":
        return _sharing(fight)
    return Throws(_throws(fight))


def advance(fight: Fight, answer: Answer) -> Step[Fight, Event]:
    """Takes an answer, and plays on until the fight needs another."""
    log: list[Event] = []
    match need(fight), answer:
        case Declarations(), Plans():
            fight = _plan(fight, answer, log)
        case Declarations(), Arrival(newcomers):
            fight = _arrive(fight, newcomers, log).unplanned()
        case Declarations(), Regroup(names):
            fight = _regroup(fight, names).unplanned()
        case Declarations(), Surrender(side):
            fight = replace(fight, ending=Ending("surrendered", side))
        case Throws() as throws, Faces():
            faces = throws.check(answer)
            rollers = (c for c in fight.combatants if c.name in faces)
            fight = fight.having(*(replace(c, faces=faces[c.name]) for c in rollers))
        case Throws(), Clash() if fight.stage == "roll":
            fighters = (c for side in SIDES for c in fight.fighters(side))
            fight = _settle(fight.having(*(replace(c, faces=()) for c in fighters)), answer, log)
        case Sharing() as sharing, InOrder() | Evenly() | Agreed():
            fight = wound(fight, shares_of(fight, sharing, answer), log)
            fight = _after_damage(fight, log)
        case _:
            raise Refusal("The fight is not waiting for that.")
    return _onwards(fight, log)


def reconsider(fight: Fight) -> Step[Fight, Event]:
    """Sets a fight going again after the GM has changed it, at whatever stage it is."""
    if fight.ending:
        return Step(fight)
    fight = fight.having(
        *(c for each in fight.standing() if (c := still_declared(fight, each)) != each)
    )
    if ending := ending_now(fight):
        return Step(replace(fight, ending=ending))
    log: list[Event] = []
    if fight.stage == "share" and not fight.standing(_sharing(fight).side):
        fight = _after_damage(fight, log)
    return _onwards(fight, log)


def _onwards(fight: Fight, log: list[Event]) -> Step[Fight, Event]:
    while isinstance(wanted := need(fight), Throws) and not wanted.throws:
        fight = _clash(fight, log) if fight.stage == "roll" else _act(fight, log)
    return Step(fight, tuple(log))


def shares_of(
    fight: Fight, sharing: Sharing, split: InOrder | Evenly | Agreed
) -> list[tuple[Combatant, int]]:
    """Who takes what under a split, if rules 10, 11 and 20 allow it."""
    bearers = fight.standing(sharing.side)
    if isinstance(split, InOrder):
        first = {bearer.name: bearer for bearer in _bearers(fight, sharing, *split.first)}
        bearers = [*first.values(), *(bearer for bearer in bearers if bearer.name not in first)]
        shares = in_order([lethal_share(bearer, bearer.hp) for bearer in bearers], sharing.damage)
        if split.first and sharing.by_agreement:
            check_least(bearers, shares, sharing.damage)
    elif not sharing.by_agreement:
        raise Refusal(f"The {sharing.side} must take this damage in order.")
    elif isinstance(split, Evenly):
        shares = [even_share(sharing.damage, len(bearers))] * len(bearers)
    else:
        names = (bearer.name for bearer in _bearers(fight, sharing, *split.shares))
        agreed = dict(zip(names, split.shares.values(), strict=True))
        shares = [agreed.get(bearer.name, 0) for bearer in bearers]
        check_agreed(bearers, shares, sharing.damage, fight.switches.overkill)
    return list(zip(bearers, shares, strict=True))


def _bearers(fight: Fight, sharing: Sharing, *names: str) -> list[Combatant]:
    bearers = [fight.named(name) for name in names]
    for bearer in bearers:
        if bearer.side != sharing.side or not bearer.standing:
            raise Refusal(f"{bearer.name} is not standing among the {sharing.side}.")
    return bearers


def _plan(fight: Fight, plans: Plans, log: list[Event]) -> Fight:
    fight = fight.having(*(declared(fight, name, action) for name, action in plans.actions.items()))
    goals = {**dict(fight.goals), **plans.goals}
    fight = replace(fight, goals=tuple((side, goal) for side, goal in goals.items() if goal))
    return begun(fight, log) if plans.begin else fight


def begun(fight: Fight, log: list[Event]) -> Fight:
    """The round under way as it is declared, and waiting for its clash."""
    standing = fight.standing()
    log.append(
        RoundBegan(fight.round, fight.ground, tuple(c.name for c in standing if c.undetected))
    )
    log += [Befell(c.name, "drew fast", c.doing.fast_draw) for c in standing if c.doing.fast_draw]
    fight = fight.having(*(after_fast_draw(replace(c, action=c.doing)) for c in standing))
    held_back = [c for side in SIDES for c in fight.held_back(side)]
    log += [Befell(c.name, "held back") for c in held_back]
    fight = fight.having(*(replace(c, action=Action("wait")) for c in held_back))
    return replace(fight, stage="roll")


def _arrive(fight: Fight, newcomers: tuple[Combatant, ...], log: list[Event]) -> Fight:
    names = numbered([c.name for c in newcomers], taken=[c.name for c in fight.combatants])
    joined = [replace(c, name=name) for c, name in zip(newcomers, names, strict=True)]
    log += [Befell(c.name, "arrived") for c in joined if c.standing]
    return replace(fight, combatants=by_side((*fight.combatants, *joined)))


def _regroup(fight: Fight, names: tuple[str, ...]) -> Fight:
    movers = [fight.named(name) for name in names]
    if gone := next((c for c in movers if c.fled or not c.hp), None):
        raise Refusal(f"{gone.name} is not in the fight.")
    moved = [replace(c, side=enemy_of(c.side), ally=c.side == "foes") for c in movers]
    fight = replace(fight, combatants=by_side(fight.having(*moved).combatants))
    if not all(fight.standing(side) for side in SIDES):
        raise Refusal("That would leave a side with nobody standing.")
    return fight


def _throws(fight: Fight) -> tuple[Throw, ...]:
    if fight.stage == "roll":
        waiting = (c for side in SIDES for c in fight.fighters(side) if c.faces is None)
        return tuple(Throw(c.name, fight.dice_of(c).dice, "power", summed=True) for c in waiting)
    waiting = (c for c in _actors(fight) if c.doing.damage and c.faces is None)
    throws = (Throw.of(c.name, parse(c.doing.damage), "damage") for c in waiting)
    return tuple(throw for throw in throws if throw.dice)


def _clash(fight: Fight, log: list[Event]) -> Fight:
    totals = []
    for side in SIDES:
        rolls = [Rolled(c.name, fight.dice_of(c), c.faces or ()) for c in fight.fighters(side)]
        totals.append(total_of([(roll.dice, roll.faces) for roll in rolls]))
        log += rolls
    return _settle(fight, Clash(*totals), log)


def _settle(fight: Fight, clash: Clash, log: list[Event]) -> Fight:
    log.append(Clashed(clash))
    fight = replace(fight, clash=clash, stage="share")
    if clash.winner and clash.damage and fight.standing(enemy_of(clash.winner)):
        return fight
    tied = [(c, TIE_SHARE) for side in clash.hurt_by_tie for c in fight.standing(side)]
    return _after_damage(wound(fight, tied, log), log)


def _sharing(fight: Fight) -> Sharing:
    assert fight.clash is not None
    assert fight.clash.winner is not None
    winner = fight.clash.winner
    loser, surprised = enemy_of(winner), fight.surprises(winner)
    chooser = winner if surprised else loser
    return Sharing(loser, fight.clash.damage, chooser, by_agreement=loser == "party" == chooser)


def _after_damage(fight: Fight, log: list[Event]) -> Fight:
    return replace(gain_goal(lose_weapons(fight, log), log), stage="actions")


def _actors(fight: Fight) -> list[Combatant]:
    """Who acts at this stage: not the fallen (rule 6), nor the interrupted (rule 21)."""
    busy = (
        c for c in fight.standing() if not c.doing.fights and c.doing.kind not in ("run", "wait")
    )
    if fight.stage == "actions":
        return [c for c in busy if not c.doing.needs_concentration]
    return [c for c in busy if c.doing.needs_concentration and not c.share]


def _act(fight: Fight, log: list[Event]) -> Fight:
    if fight.stage == "spells":
        spoiled = (c for c in fight.standing() if c.doing.needs_concentration and c.share)
        log += [Befell(c.name, "interrupted", c.doing.what) for c in spoiled]
    # Those who act at one stage act at once, so none of them can stop another.
    for actor in _actors(fight):
        fight = act(fight, actor, log)
    return replace(fight, stage="spells") if fight.stage == "actions" else end_round(fight, log)
