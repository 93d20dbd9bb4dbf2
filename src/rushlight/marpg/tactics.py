"""What characters do when nobody is asked. Self-play and the odds both follow this."""

from collections import deque
from collections.abc import Iterator
from fractions import Fraction

from rushlight.core import limits
from rushlight.core.frozen import replace
from rushlight.core.sides import enemy_of
from rushlight.dice.throws import Faces, Throws
from rushlight.dice.totals import faces_totalling
from rushlight.marpg.character import Character, Defence, Habit
from rushlight.marpg.checks import rolls, successes
from rushlight.marpg.choices import Answer, Damage, Defend, Defending, Proceed, Turn
from rushlight.marpg.combat import attack, attack_target, blows_of, damage_names, soak
from rushlight.marpg.fight import Fight
from rushlight.marpg.orders import goes_by_the_round, usual_deed
from rushlight.marpg.play import advance, need
from rushlight.marpg.switches import DAMAGE


def habitual(habit: Habit, options: tuple[Defence, ...]) -> tuple[Defence, ...]:
    """The defences that a habit might choose: one, or for `best` any that is allowed."""
    if habit == "best":
        return options
    return tuple(option for option in options if option == habit) or ("take",)


def usual_answers(fight: Fight) -> Iterator[tuple[Answer, Fraction | None]]:
    """Every answer that self-play might give: rolls with their chances, choices without."""
    match need(fight):
        case Turn():
            yield usual_deed(fight), None
        case Defending(name, _, options):
            for defence in habitual(fight.named(name).defence, options):
                yield Defend(defence), None
        case Throws() if (now := fight.exchange) and now.lands and now.attack:
            names = damage_names(now.strike, now.attack)
            for total, chance in DAMAGE.chances(fight.switches.damage_formula, names).items():
                yield Damage(total), chance
        case Throws([throw]):
            for roll, chance in rolls(throw.dice).items():
                yield Faces({throw.who: faces_totalling(roll, throw.dice, throw.who)}), chance
        case _:
            yield Proceed(), None


def _can_harm(fight: Fight, attacker: Character) -> bool:
    """Whether any roll of the usual attack would cost something, if it were not stopped."""
    if attacker.orders:
        return True
    victim, switches = fight.standing(enemy_of(attacker.side))[0], fight.switches
    strike = attack(attacker, victim.name)
    hits = successes(attack_target(strike, victim, switches), switches)
    blows = (blow for hit in hits for blow in blows_of(strike, hit, switches))
    return any(each.to_hp or each.to_armour for each in (soak(b, victim, switches) for b in blows))


def is_stalemate(fight: Fight) -> bool:
    """Whether no run of rolls could ever cost anyone a hit point or an armour point."""
    if fight.ending:
        return False
    # The search below would take minutes to learn this of a crowd.
    if not (fight.traps or fight.exchange or any(_can_harm(fight, c) for c in fight.standing())):
        return True
    state = [(c.wounds, c.wear, c.fled) for c in fight.combatants]
    if fight.round < limits.LAST_COUNTED_ROUND and goes_by_the_round(fight):
        return False
    seen, waiting = set(), deque([fight])
    while waiting:
        now = waiting.popleft()
        for answer, _ in usual_answers(now):
            after = replace(advance(now, answer).fight, round=fight.round)
            if [(c.wounds, c.wear, c.fled) for c in after.combatants] != state:
                return False
            if after not in seen:
                seen.add(after)
                waiting.append(after)
    return True


def awaits_plans(fight: Fight) -> bool:
    """There are no spells or spare weapons to plan for."""
    return False
