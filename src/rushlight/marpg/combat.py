"""Attack, defence, damage and soak (rules 9–14)."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction

from rushlight.core.frozen import replace
from rushlight.marpg.character import Character, Defence
from rushlight.marpg.checks import Check, Modifier, successes, target_of
from rushlight.marpg.switches import ATTACK, DAMAGE, SCORES, TO_ARMOUR, TO_HP, Switches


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
    scores: tuple[int, int, int] = (0, 0, 0)  # the attacker's Body, Mind and Soul


def attack(attacker: Character, victim: str, modifiers: tuple[Modifier, ...] = ()) -> Strike:
    """Rule 9: attackers roll against their skill with what they wield."""
    weapon = attacker.wielded
    base = attacker.target(weapon.skill)
    scores = attacker.body, attacker.mind, attacker.soul
    return Strike(attacker.id, victim, weapon.name, base, attacker.dp, modifiers, scores=scores)


def trap(name: str, victim: str, *, target: int, dp: int, noticed: bool = False) -> Strike:
    """Rule 14."""
    return Strike(name, victim, None, target, dp, noticed=noticed)


def attack_names(strike: Strike, victim: Character) -> dict[str, int]:
    return {"target": strike.base, "pd": victim.pd, "ar": victim.ar}


def attack_target(strike: Strike, victim: Character, switches: Switches) -> int:
    """Rule 9: the number to roll under. The GM's modifiers come after the formula."""
    return target_of(ATTACK.of(switches.attack, attack_names(strike, victim)), strike.modifiers)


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


def chance_to_stop(target: int, hit: Check, switches: Switches) -> Fraction:
    """For a defence that has this target."""
    guards = successes(target, switches)
    return sum((chance for guard, chance in guards.items() if stops(guard, hit)), Fraction())


@dataclass(frozen=True)
class Blow:
    damage: int
    critical: bool = False
    piercing: bool = False


def damage_names(strike: Strike, hit: Check) -> dict[str, int]:
    own = {"quality": hit.quality, "dp": strike.dp, "critical": int(hit.critical)}
    return own | dict(zip(SCORES, strike.scores, strict=True))


def blow_of(hit: Check, damage: int, switches: Switches) -> Blow:
    """Rules 11 and 12, for what the damage formula came to."""
    if not hit.critical or switches.critical == "capped":
        return Blow(max(damage, 0), hit.critical)
    return Blow(max(damage, hit.quality), critical=True, piercing=switches.critical == "piercing")


def blows_of(strike: Strike, hit: Check, switches: Switches) -> Mapping[Blow, Fraction]:
    """Each blow that a hit can deal, with its chance."""
    blows: dict[Blow, Fraction] = defaultdict(Fraction)
    for damage, chance in DAMAGE.chances(
        switches.damage_formula, damage_names(strike, hit)
    ).items():
        blows[blow_of(hit, damage, switches)] += chance
    return blows


@dataclass(frozen=True)
class Soaked:
    """Where a blow went."""

    by_pd: int = 0
    to_armour: int = 0
    to_hp: int = 0


def soak_names(blow: Blow, victim: Character) -> dict[str, int]:
    own = {"ar": victim.ar, "ap": victim.ap, "pd": victim.pd}
    return own | {"damage": blow.damage, "critical": int(blow.critical)}


def soak(blow: Blow, victim: Character, switches: Switches) -> Soaked:
    """Rule 13."""
    if blow.piercing:
        return Soaked(to_hp=blow.damage)
    formulas, names = switches.soak_formulas, soak_names(blow, victim)
    to_armour = min(max(TO_ARMOUR.of(formulas.to_armour, names), 0), names["ap"])
    to_hp = max(TO_HP.of(formulas.to_hp, names | {"to_armour": to_armour}), 0)
    # Where PD has a part, it is credited with all that the armour did not keep from HP.
    used = TO_HP.used_by(formulas.to_hp)
    kept = blow.damage - to_hp - (to_armour if "to_armour" in used else 0)
    return Soaked(max(kept, 0) if "pd" in used else 0, to_armour, to_hp)


def hurt(victim: Character, soaked: Soaked) -> Character:
    wounds = victim.wounds + min(soaked.to_hp, victim.hp)
    return replace(victim, wounds=wounds, wear=victim.wear + soaked.to_armour)
