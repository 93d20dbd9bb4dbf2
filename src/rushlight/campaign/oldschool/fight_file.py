"""An Old School fight file: its schema, and how a fight is written as one."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import Annotated, get_args

from rushlight.core import limits
from rushlight.core.errors import Refusal, pick, plain
from rushlight.core.sides import Side
from rushlight.dice.notation import parse
from rushlight.files.fields import (
    Count,
    Given,
    Misplaced,
    Name,
    Read,
    Text,
    Toml,
    between,
    boolean,
    one_of,
    shown,
    whole_number,
)
from rushlight.files.line_up import Surprising, kind_in, roster
from rushlight.files.records import changed, choices_of, record_of
from rushlight.oldschool import BESTIARY, Combatant, Fight, Ground, Hold, Spell, Switches, Weapon
from rushlight.oldschool.character import PERKS
from rushlight.oldschool.gear import KNIFE, POOR_WEAPON, Armour, Range, WeaponKind
from rushlight.oldschool.magic import SPELLS, SpellEffect
from rushlight.oldschool.stealth import Concealment, Hiding, Sense
from rushlight.oldschool.switches import Overkill, Split


def _die(value: object) -> int:
    """A die size, written as 6 or as "d6"."""
    return whole_number(re.sub(r"(?i)^\s*1?d(?=\d)", "", str(value)), 1, limits.DIE)


def _dice_on_the_table(value: object) -> tuple[int, ...] | None:
    if value is None or plain(str(value)) == "any":
        return None
    sizes = value if isinstance(value, list | tuple) else re.split(r"[,\s]+", str(value).strip())
    if not sizes:
        raise Refusal('No dice are listed. Write "any", or sizes such as [4, 6, 8].')
    return tuple(sorted({_die(size) for size in sizes}))


def _share(value: object) -> Fraction:
    text = str(value).strip()
    if re.fullmatch(r"\d{0,9}\.?\d{1,9}|\d{1,9}/[1-9]\d{0,8}", text) and Fraction(text) <= 1:
        return Fraction(text)
    raise Refusal(f'{shown(value)} is not a share. Write 0 to 1, such as 0.5 or "1/3".')


def _armour(value: object) -> str | int:
    if isinstance(value, str) and not re.search(r"\d", value):
        try:
            return pick(value, ("poor", "none"), "armour")
        except Refusal as unknown:
            raise Refusal(f"{unknown} For quality armour, write its rating as a number.") from None
    return whole_number(value, 0, limits.HP)


def _weapon(value: object) -> Weapon | None:
    if not isinstance(value, dict):
        word = pick(str(value), (*get_args(WeaponKind), "none", KNIFE.name), "weapon")
        if word in ("none", KNIFE.name):
            return KNIFE if word == KNIFE.name else None
        value = {"kind": word}
    return record_of(WeaponTable, value).build()


def _spell(value: object) -> Spell:
    if isinstance(value, dict):
        return record_of(SpellTable, value).build()
    return SPELLS[pick(str(value), SPELLS, "spell")]


def _hold(value: object) -> Hold:
    hold = record_of(HoldTable, value)
    if not hold.cap and not hold.block:
        raise Refusal("Nothing is held. Add `cap = 2` or `block = true`.")
    return Hold(hold.side, hold.cap, hold.block)


def _notation(value: object) -> str:
    if text := str(value).strip():
        parse(text)
    return text


Bonus = Annotated[int, between(-limits.DIE, limits.DIE)]
Die = Annotated[int, Read(_die)]
SideName = Annotated[Side, one_of(get_args(Side), "side")]


@dataclass(frozen=True, kw_only=True)
class WeaponTable:
    name: Name | None = None
    kind: Annotated[WeaponKind, one_of(get_args(WeaponKind), "kind of weapon")] = "melee"
    bonus: Bonus = 0
    arms: bool = True
    ready: bool = True
    ammunition: Annotated[int, between(0, 1000)] | None = None

    def build(self) -> Weapon:
        return Weapon(**{**vars(self), "name": self.name or f"{self.kind} weapon"})


@dataclass(frozen=True, kw_only=True)
class SpellTable:
    name: Name
    effect: Annotated[SpellEffect, one_of(get_args(SpellEffect), "effect")] | None = None
    damage: Annotated[str, Read(_notation)] = ""
    power: Annotated[int, between(0, limits.DIE)] = 0
    targets: Count = 1
    text: Text = ""
    ritual: bool = False

    def __post_init__(self) -> None:
        if self.effect and (self.effect == "damage") != bool(self.damage):
            raise Refusal('`damage = "d6"` and `effect = "damage"` go together.')
        if (self.effect in ("buff", "curse")) != bool(self.power):
            raise Refusal('`power = 2` goes together with `effect = "buff"` or `"curse"`.')

    def build(self) -> Spell:
        effect = self.effect or ("damage" if self.damage else "text")
        return Spell(**{**vars(self), "effect": effect})


WeaponOrNone = Annotated[Weapon | None, Read(_weapon)]


@dataclass(frozen=True, kw_only=True)
class CombatantTable:
    name: Name | None = None
    kind: Annotated[str, Read(lambda word: kind_in(word, BESTIARY))] | None = None
    count: Count = 1
    hp: Annotated[int, between(1, limits.HP)] | None = None
    power: Die | None = None
    weapon: WeaponOrNone = None
    weapon_bonus: Bonus = 0
    armour: Annotated[Armour, Read(_armour)] = "poor"
    perks: tuple[Annotated[str, one_of(PERKS, "perk")], ...] = ()
    spares: tuple[WeaponOrNone, ...] = ()
    spells: tuple[Annotated[Spell, Read(_spell)], ...] = ()
    senses: tuple[Annotated[Sense, one_of(get_args(Sense), "sense")], ...] = ()
    ally: bool = False
    poison: bool = False
    asleep: bool = False
    down: bool = False
    undetected: Annotated[bool, Read(boolean)] | None = None
    arrives: Annotated[int, between(1, limits.LATEST_ARRIVAL)] = 1
    given: Given = frozenset()

    @staticmethod
    def mend_for(key: str) -> str | None:
        if plain(key) in ("body", "mind", "soul", "skills", "defence"):
            return 'That key is MARPG\'s. Put game = "marpg" at the top of the file, or remove it.'
        return None

    def __post_init__(self) -> None:
        for key, value in (("name", self.name), ("hp", self.hp), ("power", self.power)):
            if value is None and not self.kind:
                raise Misplaced('This is missing. Add it, or a kind such as kind = "orc".', key)
        if self.weapon_bonus and "weapon" in self.given and self.weapon is None:
            raise Misplaced("There is no weapon to have a bonus. Remove one.", "weapon_bonus")
        if self.weapon_bonus and self.weapon and self.weapon.bonus:
            raise Misplaced("The weapon has a bonus already. Remove one.", "weapon_bonus")

    @property
    def title(self) -> str:
        return self.name or BESTIARY[self.kind or ""].name

    def build(self, name: str, side: Side) -> Combatant:
        base = BESTIARY[self.kind] if self.kind else Combatant(name, side, hp=1, power=1)
        overridden = self.given & {"hp", "power", "weapon", "armour", "perks", "senses"}
        built = replace(
            base,
            **{key: value for key, value in vars(self).items() if key in overridden},
            name=name,
            side=side,
            max_hp=self.hp or base.hp,
            spares=tuple(spare for spare in self.spares if spare),
            spells=self.spells,
            ally=self.ally,
            poison=self.poison,
            posture="asleep" if self.asleep else "down" if self.down else "up",
            undetected=bool(self.undetected),
            arrives_in=self.arrives - 1,
        )
        if built.weapon and self.weapon_bonus:
            return replace(built, weapon=replace(built.weapon, bonus=self.weapon_bonus))
        return built


@dataclass(frozen=True, kw_only=True)
class RulesTable:
    dice: Annotated[tuple[int, ...] | None, Read(_dice_on_the_table)] = Switches.dice
    overkill: Annotated[Overkill, one_of(get_args(Overkill), "overkill")] = Switches.overkill
    dying_hours: Annotated[int, between(1, 1000)] = Switches.dying_hours
    cohort_share: Annotated[Fraction, Read(_share)] = Switches.cohort_share
    rates_days: Annotated[int, between(0, 100_000)] = Switches.rates_days

    def build(self) -> Switches:
        return Switches(**vars(self))


@dataclass(frozen=True, kw_only=True)
class HoldTable:
    side: SideName
    cap: Count | None = None
    block: bool = False


@dataclass(frozen=True, kw_only=True)
class FightTable:
    game: str = "oldschool"
    surprise: Surprising = "none"
    range: Annotated[Range, one_of(get_args(Range), "range")] = "melee"
    split: Annotated[Split, one_of(get_args(Split), "split")] = "careful"
    hold: Annotated[Hold, Read(_hold)] | None = None
    hiding: Annotated[Concealment, one_of(get_args(Concealment), "hiding place")] = Hiding.behind
    downwind: bool = False
    rules: RulesTable = field(default_factory=RulesTable)
    party: tuple[CombatantTable, ...] = ()
    foes: tuple[CombatantTable, ...] = ()

    def build(self) -> Fight:
        combatants = []
        for name, side, entry in roster(self.party, self.foes):
            if entry.ally and side == "foes":
                place = (side, self.foes.index(entry), "ally")
                raise Misplaced("Only the party has allies. Remove this.", *place)
            combatant = entry.build(name, side)
            combatants.append(replace(combatant, undetected=self._is_undetected(side, entry)))
        ground = Ground(self.range, self.hold)
        hiding = Hiding(self.hiding, scent_masked=self.downwind)
        return Fight(tuple(combatants), self.rules.build(), ground, self.split, hiding=hiding)

    def _is_undetected(self, side: Side, entry: CombatantTable) -> bool:
        """A surprising side is all undetected, unless the file says which of them are."""
        entries = self.party if side == "party" else self.foes
        if entry.undetected and entry.arrives == 1 and self.surprise != side:
            mend = f'Put surprise = "{side}" at the top of the file, or remove this.'
            place = (side, entries.index(entry), "undetected")
            raise Misplaced(f"Only a side that surprises can start undetected. {mend}", *place)
        if entry.undetected is not None or entry.arrives > 1:
            return bool(entry.undetected)
        return self.surprise == side and not any(e.undetected and e.arrives == 1 for e in entries)


SWITCHES = choices_of(RulesTable)
SETTINGS = choices_of(FightTable, "surprise", "range", "split", "hold")
HABITS: dict[str, list[object]] = {}
VARIED = ["hp", "power", "armour", "count"]
EXAMPLE = '{ kind = "goblin", count = 2 }'


def read_fight(data: Toml) -> Fight:
    return record_of(FightTable, data).build()


def read_switches(data: Toml) -> Switches:
    return record_of(RulesTable, data).build()


def read_residents(entry: Toml, skills: Mapping[str, str]) -> tuple[Combatant, ...]:
    return read_fight({"foes": entry}).combatants


def expose(entry: Toml) -> None:
    """Only a side that surprises can start undetected, but a latecomer can be so on either."""
    keys = {plain(key): key for key in entry}
    if "undetected" in keys and str(entry.get(keys.get("arrives", ""), 1)) == "1":
        del entry[keys["undetected"]]


def entry_of(combatant: Combatant) -> Toml:
    entry = changed(combatant, "name", "hp", "power", "armour", "senses", "ally", "poison")
    if combatant.weapon != POOR_WEAPON:
        entry["weapon"] = _written(combatant.weapon)
    lists = {
        "perks": [perk for perk in dict.fromkeys(combatant.perks) if perk in PERKS],
        "spares": [_written(spare) for spare in combatant.spares],
        "spells": [s.name if s == SPELLS.get(s.name) else changed(s) for s in combatant.spells],
    }
    entry |= {combatant.posture: True} if combatant.posture != "up" else {}
    return entry | {key: items for key, items in lists.items() if items}


def _written(weapon: Weapon | None) -> str | Toml:
    if weapon is None or weapon == KNIFE:
        return weapon.name if weapon else "none"
    ordinary = weapon == Weapon(f"{weapon.kind} weapon", weapon.kind)
    return weapon.kind if ordinary else changed(weapon)


def definitions_of(fight: Fight) -> Toml:
    return {}


def opening_entry_of(combatant: Combatant) -> Toml:
    entry = entry_of(combatant)
    # A file has no key for a spell that is at work already.
    entry["power"] = max(1, combatant.power + sum(m.amount for m in combatant.enchantments))
    entry |= {"undetected": True} if combatant.undetected else {}
    entry |= {"arrives": combatant.arrives_in + 1} if combatant.arrives_in else {}
    return entry


def opening_of(fight: Fight, left: Sequence[Combatant]) -> Toml:
    return {
        "range": fight.ground.range,
        "split": fight.split,
        "surprise": next((c.side for c in left if c.undetected and not c.arrives_in), None),
        "hold": fight.ground.hold and changed(fight.ground.hold),
        "hiding": changed(fight.hiding).get("behind"),
        "downwind": fight.hiding.scent_masked,
    }
