"""Attack, defence, damage and soak (rules 9–14)."""

from dataclasses import dataclass, replace

from rushlight.marpg.character import Character, Defence
from rushlight.marpg.checks import Check, Modifier, target_of
from rushlight.marpg.switches import Switches


@dataclass(frozen=True)
class Strike:
    """An attack before it is rolled: by a character, or by a trap."""

    by: str  # the attacker's id, or what the trap is called
    victim: str  # an id
    weapon: str | None  # None for a trap
    base: int
    dp: int
    modifiers: tuple[Modifier, ...] = ()
    noticed: bool = True

    @property
    def target(self) -> int:
        return target_of(self.base, self.modifiers)


def attack(attacker: Character, victim: str, modifiers: tuple[Modifier, ...] = ()) -> Strike:
    """Rule 9: attackers roll against their skill with what they wield."""
    weapon = attacker.wielded
    base = attacker.target(weapon.skill)
    return Strike(attacker.id, victim, weapon.name, base, attacker.dp, modifiers)


def trap(name: str, victim: str, *, target: int, dp: int, noticed: bool = False) -> Strike:
    """Rule 14."""
    return Strike(name, victim, None, target, dp, noticed=noticed)


def costs_turn(defence: Defence, switches: Switches) -> bool:
    """Rule 10: whether defending against a hit costs the defender's next turn."""
    paid = {"next-attack": ("parry", "dodge"), "parry-only": ("parry",), "free": ()}
    return defence in paid[switches.defence_cost]


def defences(defender: Character, strike: Strike, switches: Switches) -> tuple[Defence, ...]:
    """What the defender may do about a strike. Taking it is always allowed."""
    if not strike.noticed or (defender.surprised and strike.weapon):
        return ("take",)
    able: list[Defence] = ["parry", "dodge"] if defender.weapon and strike.weapon else ["dodge"]
    return ("take", *(d for d in able if not (defender.owes_turn and costs_turn(d, switches))))


def defence_target(defender: Character, defence: Defence) -> int:
    """Rule 9: parrying goes by skill with the weapon in hand, and dodging by Body."""
    return defender.target(defender.wielded.skill) if defence == "parry" else defender.body


def stops(defence: Check, hit: Check) -> bool:
    return defence.success and defence.quality >= hit.quality


@dataclass(frozen=True)
class Blow:
    damage: int
    piercing: bool = False


def blow_of(hit: Check, dp: int, switches: Switches) -> Blow:
    """Rules 11 and 12."""
    damage = dp if switches.damage == "weapon" else min(hit.quality, dp)
    if not hit.critical or switches.critical == "capped":
        return Blow(damage)
    return Blow(max(damage, hit.quality), piercing=switches.critical == "piercing")


@dataclass(frozen=True)
class Soaked:
    """Where a blow went."""

    by_pd: int = 0
    to_armour: int = 0
    to_hp: int = 0


def soak(blow: Blow, victim: Character, switches: Switches) -> Soaked:
    """Rule 13."""
    if blow.piercing:
        return Soaked(to_hp=blow.damage)
    by_pd = min(blow.damage, victim.pd) if switches.soak.startswith("pd") else 0
    rest = blow.damage - by_pd
    match switches.soak:
        case "pd":
            return Soaked(by_pd, 0, rest)
        case "pd-to-armour":
            return Soaked(by_pd, min(by_pd, victim.ap), rest)
        case "armour-all":
            absorbed = min(rest, victim.ap)
        case "armour" | "pd-then-armour":
            absorbed = min(rest, victim.ar, victim.ap)
    return Soaked(by_pd, absorbed, rest - absorbed)


def hurt(victim: Character, soaked: Soaked) -> Character:
    wounds = victim.wounds + min(soaked.to_hp, victim.hp)
    return replace(victim, wounds=wounds, wear=victim.wear + soaked.to_armour)
