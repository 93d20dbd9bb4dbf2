"""Turns, step by step (rules 8–10): the fight says what it needs, and takes the answer."""

from dataclasses import replace

from rushlight.core.errors import Refusal
from rushlight.core.sides import Ending, Step, Surrender, by_side, ending_of, numbered
from rushlight.dice.throws import Faces, Throw, Throws
from rushlight.marpg import combat
from rushlight.marpg.character import Character, Defence
from rushlight.marpg.checks import DICE, check
from rushlight.marpg.choices import (
    Answer,
    Arrival,
    Attack,
    Defend,
    Defending,
    Flee,
    Need,
    Opening,
    Pass,
    Proceed,
    Spring,
    Turn,
)
from rushlight.marpg.combat import Strike
from rushlight.marpg.events import Attacked, Befell, Defended, Event, RoundBegan, Struck
from rushlight.marpg.fight import Exchange, Fight


def need(fight: Fight) -> Need | None:
    """What the fight waits for, or None when it is over."""
    if fight.ending:
        return None
    if fight.exchange is None:
        actor = fight.up_next
        return Turn(actor.name) if _can_act(actor) and not fight.traps else Opening()
    strike, hit, defence = fight.exchange.strike, fight.exchange.attack, fight.exchange.defence
    spelt = fight.spelt(strike)
    if hit is None:
        # Dice are asked for by name, so a trap must not pass for a combatant.
        namesake = not strike.weapon and any(c.name == spelt.by for c in fight.combatants)
        return Throws((Throw(f"{spelt.by} (a trap)" if namesake else spelt.by, DICE, "attack"),))
    if defence is None:
        return Defending(spelt.victim, hit, _options(fight, strike))
    return Throws((Throw(spelt.victim, DICE, defence),))


def advance(fight: Fight, answer: Answer) -> Step[Fight, Event]:
    """Takes an answer, and plays on until the fight needs another."""
    log: list[Event] = []
    match need(fight), answer:
        case Opening(), Proceed():
            pass
        case Turn() | Opening(), Surrender(side):
            fight = replace(fight, ending=Ending("surrendered", side))
        case Turn() | Opening(), Arrival(newcomers):
            fight = _arrive(fight, newcomers, log)
        case Turn() | Opening(), Spring(trap):
            sprung = replace(trap, victim=_victim(fight, trap.victim).id)
            fight = replace(fight, traps=(*fight.traps, sprung))
        case Turn(), Attack() | Pass() | Flee():
            fight = _take_turn(fight, answer, log)
        case Throws() as throws, Faces():
            for faces in throws.check(answer).values():
                fight = _roll(fight, sum(faces), log)
        case Defending(), Defend(defence):
            fight = _defend(fight, defence, log)
        case _:
            raise Refusal("The fight is not waiting for that.")
    return _onwards(fight, log)


def reconsider(fight: Fight) -> Step[Fight, Event]:
    """Sets a fight going again after the GM has changed it, even in mid-exchange."""
    if fight.ending:
        return Step(fight)
    if fight.exchange:
        strike = fight.exchange.strike
        if not fight.named(strike.victim).standing or (
            strike.weapon and not fight.up_next.standing
        ):
            fight = replace(fight, exchange=None)
    return _onwards(_judged(fight), [])


def _onwards(fight: Fight, log: list[Event]) -> Step[Fight, Event]:
    while isinstance(need(fight), Opening):
        fight = _spring(fight) if fight.traps else _skip_turn(fight, log)
    return Step(fight, tuple(log))


def _can_act(actor: Character) -> bool:
    return actor.standing and not actor.surprised and not actor.owes_turn


def _victim(fight: Fight, name: str) -> Character:
    victim = fight.named(name)
    if not victim.standing:
        raise Refusal(f"{victim.name} is not in the fight.")
    return victim


def _options(fight: Fight, strike: Strike) -> tuple[Defence, ...]:
    return combat.defences(fight.named(strike.victim), strike, fight.switches)


def _allowed(fight: Fight, strike: Strike, defence: Defence) -> Defence:
    if defence not in (options := _options(fight, strike)):
        victim = fight.named(strike.victim)
        raise Refusal(f"{victim.name} cannot {defence} now. Choose from: {', '.join(options)}.")
    return defence


def _arrive(fight: Fight, newcomers: tuple[Character, ...], log: list[Event]) -> Fight:
    names = numbered([c.name for c in newcomers], taken=[c.name for c in fight.combatants])
    joined = [replace(c, name=name) for c, name in zip(newcomers, names, strict=True)]
    log += [Befell(name, "arrived") for name in names]
    everyone = by_side((*fight.combatants, *joined))
    # Newcomers go last, so that nobody gains or loses a turn.
    return replace(fight, combatants=everyone, first=tuple(c.id for c in fight.order))


def _spring(fight: Fight) -> Fight:
    trap, *later = fight.traps
    exchange = Exchange(trap) if fight.named(trap.victim).standing else None
    return replace(fight, traps=tuple(later), exchange=exchange)


def _begin_turn(fight: Fight, log: list[Event]) -> None:
    if fight.turn == 0:
        log.append(RoundBegan(fight.round))


def _skip_turn(fight: Fight, log: list[Event]) -> Fight:
    _begin_turn(fight, log)
    actor = fight.up_next
    if actor.standing:
        log.append(Befell(actor.name, "surprised" if actor.surprised else "recovering"))
        fight = fight.having(replace(actor, owes_turn=False))
    return _end_turn(fight)


def _take_turn(fight: Fight, answer: Attack | Pass | Flee, log: list[Event]) -> Fight:
    _begin_turn(fight, log)
    actor = fight.up_next
    match answer:
        case Pass(text):
            log.append(Befell(actor.name, "passed", text))
            return _end_turn(fight)
        case Flee():
            log.append(Befell(actor.name, "fled"))
            return _end_turn(_judged(fight.having(replace(actor, fled=True))))
    victim = _victim(fight, answer.victim)
    if victim.name == actor.name:
        raise Refusal(f"{actor.name} must attack someone else.")
    strike = combat.attack(actor, victim.id, answer.modifiers)
    defence = _allowed(fight, strike, answer.defence) if answer.defence else None
    return replace(fight, exchange=Exchange(strike, defence=defence))


def _roll(fight: Fight, roll: int, log: list[Event]) -> Fight:
    assert fight.exchange is not None
    strike, hit, defence = fight.exchange.strike, fight.exchange.attack, fight.exchange.defence
    if hit is None or defence is None:
        hit = check(strike.target, roll, fumble=fight.switches.fumble)
        log.append(Attacked(fight.spelt(strike), hit))
        fight = replace(fight, exchange=Exchange(strike, hit, defence))
        if defence is None and hit.success and len(_options(fight, strike)) > 1:
            return fight
        return _defend(fight, defence or "take", log)
    defender = fight.named(strike.victim)
    guard = check(combat.defence_target(defender, defence), roll, fumble=fight.switches.fumble)
    pays = hit.success and combat.costs_turn(defence, fight.switches)
    log.append(Defended(defender.name, defence, guard, hit, pays))
    fight = fight.having(replace(defender, owes_turn=defender.owes_turn or pays))
    return _finish(fight, log, stopped=combat.stops(guard, hit))


def _defend(fight: Fight, defence: Defence, log: list[Event]) -> Fight:
    assert fight.exchange is not None
    if _allowed(fight, fight.exchange.strike, defence) == "take":
        return _finish(fight, log, stopped=False)
    return replace(fight, exchange=replace(fight.exchange, defence=defence))


def _finish(fight: Fight, log: list[Event], *, stopped: bool) -> Fight:
    assert fight.exchange is not None
    strike, hit = fight.exchange.strike, fight.exchange.attack
    if hit and hit.success and not stopped:
        victim = fight.named(strike.victim)
        blow = combat.blow_of(hit, strike.dp, fight.switches)
        soaked = combat.soak(blow, victim, fight.switches)
        after = combat.hurt(victim, soaked)
        log.append(Struck(fight.spelt(strike), hit, blow, soaked, victim, after))
        fight = fight.having(after) if after.hp else _judged(fight.having(after))
    fight = replace(fight, exchange=None)
    # A trap takes nobody's turn.
    return _end_turn(fight) if strike.weapon else fight


def _judged(fight: Fight) -> Fight:
    fled = {c.side for c in fight.combatants if c.fled}
    return replace(fight, ending=ending_of({c.side for c in fight.standing()}, fled))


def _end_turn(fight: Fight) -> Fight:
    if fight.ending:
        return fight
    if fight.turn + 1 < len(fight.combatants):
        return replace(fight, turn=fight.turn + 1)
    alert = (replace(c, surprised=False) for c in fight.combatants if c.surprised)
    return replace(fight.having(*alert), round=fight.round + 1, turn=0)
