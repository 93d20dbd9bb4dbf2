"""Turns, step by step (rules 8–10): the fight says what it needs, and takes the answer."""

from rushlight.core.errors import Refusal
from rushlight.core.frozen import replace
from rushlight.core.sides import Ending, Step, Surrender, by_side, ending_of, numbered
from rushlight.dice.rolling import Roll
from rushlight.dice.throws import Faces, Throw, Throws
from rushlight.dice.tree import Expression, dice_in
from rushlight.marpg import combat
from rushlight.marpg.character import Character, Defence
from rushlight.marpg.checks import Check, check
from rushlight.marpg.choices import (
    Answer,
    Arrival,
    Attack,
    Damage,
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
from rushlight.marpg.switches import ATTACK, DAMAGE, DAMAGES, TO_ARMOUR, TO_HP, Soak, Switches


def need(fight: Fight) -> Need | None:
    """What the fight waits for, or None when it is over."""
    if fight.ending:
        return None
    if fight.exchange is None:
        actor = fight.up_next
        return Turn(actor.name) if _can_act(actor) and not fight.traps else Opening()
    strike, hit, defence = fight.exchange.strike, fight.exchange.attack, fight.exchange.defence
    spelt = fight.spelt(strike)
    # Dice are asked for by name, so a trap must not pass for a combatant.
    namesake = not strike.weapon and any(c.name == spelt.by for c in fight.combatants)
    striker = f"{spelt.by} (a trap)" if namesake else spelt.by
    if hit is None:
        return Throws((Throw(striker, fight.switches.dice, "attack", summed=True),))
    if fight.exchange.lands:
        return Throws((Throw.of(striker, _damage(strike, hit, fight.switches), "damage"),))
    if defence is None:
        return Defending(spelt.victim, hit, _options(fight, strike))
    return Throws((Throw(spelt.victim, fight.switches.dice, defence, summed=True),))


def _damage(strike: Strike, hit: Check, switches: Switches) -> Expression:
    return DAMAGE.given(switches.damage_formula, combat.damage_names(strike, hit))


def damage_dice(strike: Strike, hit: Check, switches: Switches) -> tuple[int, ...]:
    return dice_in(_damage(strike, hit, switches))


def advance(fight: Fight, answer: Answer) -> Step[Fight, Event]:
    """Takes an answer, and plays on until the fight needs another."""
    log: list[Event] = []
    lands = fight.exchange is not None and fight.exchange.lands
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
                fight = _land(fight, faces, log) if lands else _roll(fight, sum(faces), log)
        case Throws(), Damage(total) if lands:
            fight = _hurt(fight, total, None, log)
        case Defending(), Defend(defence):
            fight = _defend(fight, defence, log)
        case _:
            raise Refusal("The fight is not waiting for that.")
    return _onwards(fight, log)


def reconsider(fight: Fight) -> Step[Fight, Event]:
    """Sets a fight going again after the GM has changed it, even in mid-exchange."""
    if fight.ending:
        return Step(fight)
    log: list[Event] = []
    if fight.exchange:
        strike, lands = fight.exchange.strike, fight.exchange.lands
        if not fight.named(strike.victim).standing or (
            strike.weapon and not fight.up_next.standing
        ):
            fight = replace(fight, exchange=None)
        elif lands:  # the formula may have lost its dice
            fight = _finish(fight, log, stopped=False)
    return _onwards(_judged(fight), log)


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
    victim, switches = fight.named(strike.victim), fight.switches
    if hit is None or defence is None:
        hit = check(combat.attack_target(strike, victim, switches), roll, switches)
        aim = ATTACK.rolled(switches.attack, combat.attack_names(strike, victim), ())
        log.append(
            Attacked(fight.spelt(strike), hit, None if switches.attack == Switches.attack else aim)
        )
        fight = replace(fight, exchange=Exchange(strike, hit, defence))
        if defence is None and hit.success and len(_options(fight, strike)) > 1:
            return fight
        return _defend(fight, defence or "take", log)
    guard = check(combat.defence_target(victim, defence), roll, switches)
    pays = hit.success and combat.costs_turn(defence, switches)
    log.append(Defended(victim.name, defence, guard, hit, pays))
    fight = fight.having(replace(victim, owes_turn=victim.owes_turn or pays))
    return _finish(fight, log, stopped=combat.stops(guard, hit))


def _defend(fight: Fight, defence: Defence, log: list[Event]) -> Fight:
    assert fight.exchange is not None
    if _allowed(fight, fight.exchange.strike, defence) == "take":
        return _finish(fight, log, stopped=False)
    return replace(fight, exchange=replace(fight.exchange, defence=defence))


def _finish(fight: Fight, log: list[Event], *, stopped: bool) -> Fight:
    assert fight.exchange is not None
    strike, hit = fight.exchange.strike, fight.exchange.attack
    if not (hit and hit.success) or stopped:
        return _end_exchange(fight, strike)
    if damage_dice(strike, hit, fight.switches):
        return replace(fight, exchange=replace(fight.exchange, lands=True))
    return _land(fight, (), log)


def _land(fight: Fight, faces: tuple[int, ...], log: list[Event]) -> Fight:
    assert fight.exchange is not None
    assert fight.exchange.attack is not None
    names = combat.damage_names(fight.exchange.strike, fight.exchange.attack)
    dealt = DAMAGE.rolled(fight.switches.damage_formula, names, faces)
    return _hurt(fight, dealt.total, None if fight.switches.damage in DAMAGES else dealt, log)


def _hurt(fight: Fight, damage: int, dealt: Roll | None, log: list[Event]) -> Fight:
    assert fight.exchange is not None
    assert fight.exchange.attack is not None
    strike, hit, switches = fight.exchange.strike, fight.exchange.attack, fight.switches
    victim, blow = fight.named(strike.victim), combat.blow_of(hit, damage, switches)
    soaked, soaking = combat.soak(blow, victim, switches), list[Roll]()
    if isinstance(own := switches.soak, Soak) and not blow.piercing:
        names = combat.soak_names(blow, victim) | {"to_armour": soaked.to_armour}
        soaking += TO_ARMOUR.rolled(own.to_armour, names, ()), TO_HP.rolled(own.to_hp, names, ())
    after = combat.hurt(victim, soaked)
    log.append(Struck(fight.spelt(strike), hit, blow, soaked, victim, after, dealt, tuple(soaking)))
    return _end_exchange(fight.having(after) if after.hp else _judged(fight.having(after)), strike)


def _end_exchange(fight: Fight, strike: Strike) -> Fight:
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
