"""One combatant, and what they have declared for the round."""

from dataclasses import dataclass, field
from typing import Literal

from rushlight.core import sides
from rushlight.core.bounded_types import Hp, Power
from rushlight.core.errors import pick
from rushlight.core.frozen import replace
from rushlight.core.orders import Order
from rushlight.oldschool.gear import POOR_WEAPON, Armour, Weapon
from rushlight.oldschool.magic import Spell
from rushlight.oldschool.stealth import Sense

Posture = Literal["up", "down", "asleep"]

ActionKind = Literal[
    "fight",
    "run",
    "draw",
    "cast",
    "watch",
    "wake",
    "get up",
    "prepare",
    "give",
    # Beyond the nine that the game lists:
    "hurl",
    "sneak",
    "wait",
    "other",
]


@dataclass(frozen=True)
class Action:
    """A way to spend a round (rule 14)."""

    kind: ActionKind = "fight"
    what: str = ""  # the weapon drawn, the spell cast, the item given, or free text
    targets: tuple[str, ...] = ()  # by id, once it is declared
    damage: str = ""  # dice notation for a free-form action; each target takes it as a share
    concentrates: bool = False
    fast_draw: str = ""  # a weapon to change to first, for free

    @property
    def fights(self) -> bool:
        return self.kind in ("fight", "hurl")

    @property
    def needs_concentration(self) -> bool:
        return self.kind == "cast" or self.concentrates


_FIGHT = Action()


@dataclass(frozen=True)
class Modifier:
    name: str
    amount: int
    secret: bool = False  # players are not told of it


@dataclass(frozen=True)
class Combatant(sides.Combatant):
    hp: Hp
    power: Power
    weapon: Weapon | None = POOR_WEAPON
    armour: Armour = "poor"
    perks: tuple[str, ...] = ()
    spares: tuple[Weapon, ...] = ()
    spells: tuple[Spell, ...] = ()
    senses: tuple[Sense, ...] = ()
    ally: bool = False  # fights beside the party without being a companion (rule 11)
    poison: bool = False  # whether those that their side wounds may be poisoned (rule 25)

    posture: Posture = "up"
    enchantments: tuple[Modifier, ...] = ()
    undetected: bool = False
    maybe_poisoned: bool = False
    arrives_in: Hp = 0  # rounds until they join the fight

    # These last one round.
    action: Action | None = None
    faces: tuple[int, ...] | None = None
    share: int = 0
    boosts: tuple[Modifier, ...] = ()  # what the GM's own perks add to power
    guards: tuple[Modifier, ...] = ()  # and to protection

    max_hp: Hp = 0  # never less than `hp`, which is what it is unless given
    text: str = ""  # of a kind of foe, for the GM
    worn: str = field(default="", compare=False)  # the name of their armour, if it has one
    plan: tuple[Order, ...] | None = None  # what sensible tactics chose, once they have

    def __post_init__(self) -> None:
        if self.max_hp < self.hp:
            object.__setattr__(self, "max_hp", self.hp)

    @property
    def follows(self) -> tuple[Order, ...]:
        return self.orders or self.plan or ()

    @property
    def on_the_way(self) -> bool:
        return self.arrives_in > 0

    @property
    def wielded(self) -> Weapon | None:
        """The weapon in hand, if it arms its holder."""
        return self.weapon if self.weapon and self.weapon.usable else None

    @property
    def all_perks(self) -> tuple[str, ...]:
        """Their own, and those of the weapon that they wield."""
        return (
            (*self.perks, *self.weapon.perks) if self.weapon and self.weapon.usable else self.perks
        )

    @property
    def doing(self) -> Action:
        """The declared action, or else whatever leads back to fighting."""
        if self.action:
            return self.action
        if self.posture != "up":
            return Action("wake" if self.posture == "asleep" else "get up")
        return Action("prepare") if self.weapon and not self.weapon.ready else _FIGHT

    @property
    def combat_spells(self) -> tuple[Spell, ...]:
        """Those that do something in a fight with no ruling."""
        return tuple(spell for spell in self.spells if spell.effect != "text" and not spell.ritual)

    def with_wounds(self, wounds: int) -> "Combatant":
        return replace(self, hp=self.max_hp - wounds)

    def spare(self, name: str) -> Weapon:
        spares = {weapon.name: weapon for weapon in reversed(self.spares)}
        return spares[pick(name, spares, f"spare weapon of {self.name}:")]

    def spell(self, name: str) -> Spell:
        spells = {spell.name: spell for spell in self.spells}
        return spells[pick(name, spells, f"spell of {self.name}:")]
