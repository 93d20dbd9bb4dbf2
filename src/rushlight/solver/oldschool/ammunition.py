"""Rule 18 in a series: the odds note which weapons are shot, so that they can run out."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from rushlight.core.frozen import replace
from rushlight.oldschool import Combatant, Fight, Weapon

Shot = tuple[str, str]  # who shoots, by id, and the name of the weapon


@dataclass(frozen=True)
class _Tallied(Weapon):
    shot: bool = False


def with_weapons(bearer: Combatant, change: Callable[[Weapon], Weapon]) -> Combatant:
    held = bearer.weapon and change(bearer.weapon)
    return replace(bearer, weapon=held, spares=tuple(map(change, bearer.spares)))


def tallied(fight: Fight) -> Fight:
    """A first shot makes a new scene, so a fight by itself does without this."""

    def tally(weapon: Weapon) -> Weapon:
        return _Tallied(**vars(weapon)) if weapon.ammunition else weapon

    return fight.having(*(with_weapons(member, tally) for member in fight.side("party")))


def is_first_shot(fighter: Combatant) -> bool:
    return isinstance(weapon := fighter.wielded, _Tallied) and not weapon.shot


def first_shots(fight: Fight) -> set[Shot]:
    """Of a round that has begun."""
    return {(c.id, c.weapon.name) for c in fight.fighters("party") if c.weapon and is_first_shot(c)}


def with_shots(fight: Fight, shots: set[Shot]) -> Fight:
    for who, name in shots:
        fight = fight.having(with_weapons(fight.named(who), partial(_shot, name)))
    return fight


def _shot(name: str, weapon: Weapon) -> Weapon:
    if isinstance(weapon, _Tallied) and weapon.name == name:
        return replace(weapon, shot=True)
    return weapon


def spent(weapon: Weapon) -> Weapon:
    """As it is once its fight is over."""
    if not isinstance(weapon, _Tallied):
        return weapon
    left = Weapon(**{name: value for name, value in vars(weapon).items() if name != "shot"})
    return left.after_fight(extended=False) if weapon.shot else left
