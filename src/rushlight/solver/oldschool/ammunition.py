"""What a fight does to weapons in a series: ammunition is spent, and heavy ones are put away."""

from collections.abc import Callable
from dataclasses import dataclass, fields
from functools import partial
from itertools import count

from rushlight.core.frozen import replace
from rushlight.oldschool import Combatant, Fight, Weapon

Shot = tuple[str, int]  # who shoots, by id, and the weapon's number


@dataclass(frozen=True)
class _Tallied(Weapon):
    number: int = 0  # since two may have one name
    heavy: bool = False
    shot: bool = False


def tallied(fight: Fight) -> Fight:
    """A first shot makes a new scene, so a fight by itself does without this."""
    numbers = count()

    def tally(weapon: Weapon) -> Weapon:
        if weapon.ready and not weapon.ammunition:
            return weapon
        return _Tallied(**vars(weapon), number=next(numbers), heavy=not weapon.ready)

    return fight.having(*(_with_weapons(member, tally) for member in fight.side("party")))


def first_shot(fighter: Combatant) -> Shot | None:
    weapon = fighter.wielded
    if isinstance(weapon, _Tallied) and weapon.ammunition and not weapon.shot:
        return fighter.id, weapon.number
    return None


def first_shots(fight: Fight) -> set[Shot]:
    """Of a round that has begun."""
    return set(filter(None, map(first_shot, fight.fighters("party"))))


def with_shots(fight: Fight, shots: set[Shot]) -> Fight:
    for who, number in shots:
        fight = fight.having(_with_weapons(fight.named(who), partial(_shot, number)))
    return fight


def after_fight(member: Combatant) -> Combatant:
    """Rules 14 and 18."""
    return _with_weapons(member, _put_away)


def _with_weapons(bearer: Combatant, change: Callable[[Weapon], Weapon]) -> Combatant:
    held = bearer.weapon and change(bearer.weapon)
    return replace(bearer, weapon=held, spares=tuple(map(change, bearer.spares)))


def _shot(number: int, weapon: Weapon) -> Weapon:
    if isinstance(weapon, _Tallied) and weapon.number == number:
        return replace(weapon, shot=True)
    return weapon


def _put_away(weapon: Weapon) -> Weapon:
    if not isinstance(weapon, _Tallied):
        return weapon
    left = Weapon(*(getattr(weapon, field.name) for field in fields(Weapon)))
    left = replace(left, ready=not weapon.heavy)
    return left.after_fight(extended=False) if weapon.shot else left
