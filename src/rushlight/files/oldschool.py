"""The schema of an Old School fight file."""

import re
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from typing import Annotated, Any, Self, get_args

from pydantic import BeforeValidator, model_validator

from rushlight.core import limits
from rushlight.core.errors import Refusal, pick, plain
from rushlight.core.sides import Side
from rushlight.dice.notation import parse
from rushlight.files.fields import (
    LISTED,
    Count,
    Misplaced,
    Name,
    Table,
    Text,
    between,
    one_of,
    shown,
    whole_number,
)
from rushlight.files.line_up import roster
from rushlight.oldschool import BESTIARY, Combatant, Fight, Ground, Hold, Spell, Switches, Weapon
from rushlight.oldschool.combatant import Perk
from rushlight.oldschool.gear import KNIFE, Armour, Range, WeaponKind
from rushlight.oldschool.magic import SPELLS, SpellEffect
from rushlight.oldschool.stealth import Concealment, Hiding, Sense
from rushlight.oldschool.switches import Overkill, Split


def _die(value: Any) -> int:
    """A die size, written as 6 or as "d6"."""
    return whole_number(re.sub(r"(?i)^\s*1?d(?=\d)", "", str(value)), 1, limits.DIE)


def _dice_on_the_table(value: Any) -> tuple[int, ...] | None:
    if value is None or plain(str(value)) == "any":
        return None
    sizes = value if isinstance(value, list | tuple) else re.split(r"[,\s]+", str(value).strip())
    if not sizes:
        raise Refusal('No dice are listed. Write "any", or sizes such as [4, 6, 8].')
    return tuple(sorted({_die(size) for size in sizes}))


def _share(value: Any) -> Fraction:
    text = str(value).strip()
    if re.fullmatch(r"\d{0,9}\.?\d{1,9}|\d{1,9}/[1-9]\d{0,8}", text) and Fraction(text) <= 1:
        return Fraction(text)
    raise Refusal(f'{shown(value)} is not a share. Write 0 to 1, such as 0.5 or "1/3".')


def _armour(value: Any) -> Any:
    if isinstance(value, str) and not re.search(r"\d", value):
        try:
            return pick(value, ("poor", "none"), "armour")
        except Refusal as unknown:
            raise Refusal(f"{unknown} For quality armour, write its rating as a number.") from None
    return whole_number(value, 0, limits.HP)


def _weapon(value: Any) -> Any:
    if isinstance(value, dict):
        return value
    word = pick(str(value), (*get_args(WeaponKind), "none", KNIFE.name), "weapon")
    return {"none": None, KNIFE.name: vars(KNIFE)}.get(word, {"kind": word})


def _spell(value: Any) -> Any:
    return value if isinstance(value, dict) else vars(SPELLS[pick(str(value), SPELLS, "spell")])


def _notation(value: Any) -> str:
    if text := str(value).strip():
        parse(text)
    return text


Bonus = Annotated[int, between(-limits.DIE, limits.DIE)]
Die = Annotated[int, BeforeValidator(_die)]
SideName = Annotated[Side, one_of(Side, "side")]


class WeaponTable(Table):
    name: Name | None = None
    kind: Annotated[WeaponKind, one_of(WeaponKind, "kind of weapon")] = "melee"
    bonus: Bonus = 0
    arms: bool = True
    ready: bool = True
    ammunition: Annotated[int, between(0, 1000)] | None = None

    def build(self) -> Weapon:
        return Weapon(**{**dict(self), "name": self.name or f"{self.kind} weapon"})


class SpellTable(Table):
    name: Name
    effect: Annotated[SpellEffect, one_of(SpellEffect, "effect")] | None = None
    damage: Annotated[str, BeforeValidator(_notation)] = ""
    power: Annotated[int, between(0, limits.DIE)] = 0
    targets: Count = 1
    text: Text = ""
    ritual: bool = False

    @model_validator(mode="after")
    def _fits_its_effect(self) -> Self:
        if self.effect and (self.effect == "damage") != bool(self.damage):
            raise Refusal('`damage = "d6"` and `effect = "damage"` go together.')
        if (self.effect in ("buff", "curse")) != bool(self.power):
            raise Refusal('`power = 2` goes together with `effect = "buff"` or `"curse"`.')
        return self

    def build(self) -> Spell:
        effect = self.effect or ("damage" if self.damage else "text")
        return Spell(**{**dict(self), "effect": effect})


WeaponOrNone = Annotated[WeaponTable | None, BeforeValidator(_weapon)]
Spells = Annotated[Sequence[Annotated[SpellTable, BeforeValidator(_spell)]], LISTED]


class CombatantTable(Table):
    name: Name | None = None
    kind: Annotated[str, one_of(BESTIARY, "kind")] | None = None
    count: Count = 1
    hp: Annotated[int, between(1, limits.HP)] | None = None
    power: Die | None = None
    weapon: WeaponOrNone = None
    weapon_bonus: Bonus = 0
    armour: Annotated[Armour, BeforeValidator(_armour)] = "poor"
    perks: Annotated[Sequence[Annotated[Perk, one_of(Perk, "perk")]], LISTED] = ()
    spares: Annotated[Sequence[WeaponOrNone], LISTED] = ()
    spells: Spells = ()
    senses: Annotated[Sequence[Annotated[Sense, one_of(Sense, "sense")]], LISTED] = ()
    ally: bool = False
    poison: bool = False
    asleep: bool = False
    down: bool = False
    undetected: bool | None = None
    arrives: Annotated[int, between(1, limits.LATEST_ARRIVAL)] = 1

    @classmethod
    def mend_for(cls, typed: str, keys: list[str]) -> str:
        if plain(typed) in ("body", "mind", "soul", "skills", "defence"):
            return 'That key is MARPG\'s. Put game = "marpg" at the top of the file, or remove it.'
        return super().mend_for(typed, keys)

    @model_validator(mode="after")
    def _is_complete(self) -> Self:
        for key in () if self.kind else ("name", "hp", "power"):
            if getattr(self, key) is None:
                raise Misplaced('This is missing. Add it, or a kind such as kind = "orc".', key)
        if self.weapon_bonus and "weapon" in self.model_fields_set and self.weapon is None:
            raise Misplaced("There is no weapon to have a bonus. Remove one.", "weapon_bonus")
        if self.weapon_bonus and self.weapon and self.weapon.bonus:
            raise Misplaced("The weapon has a bonus already. Remove one.", "weapon_bonus")
        return self

    @property
    def title(self) -> str:
        return self.name or BESTIARY[self.kind or ""].name

    def build(self, name: str, side: Side) -> Combatant:
        base = BESTIARY[self.kind] if self.kind else Combatant(name, side, hp=1, power=1)
        weapon = self.weapon and self.weapon.build()
        given: dict[str, Any] = {
            "hp": self.hp,
            "power": self.power,
            "weapon": weapon,
            "armour": self.armour,
            "perks": tuple(self.perks),
            "senses": tuple(self.senses),
        }
        built = replace(
            base,
            **{key: value for key, value in given.items() if key in self.model_fields_set},
            name=name,
            side=side,
            max_hp=self.hp or base.hp,
            spares=tuple(spare.build() for spare in self.spares if spare),
            spells=tuple(spell.build() for spell in self.spells),
            ally=self.ally,
            poison=self.poison,
            posture="asleep" if self.asleep else "down" if self.down else "up",
            undetected=bool(self.undetected),
            arrives_in=self.arrives - 1,
        )
        if built.weapon and self.weapon_bonus:
            return replace(built, weapon=replace(built.weapon, bonus=self.weapon_bonus))
        return built


class RulesTable(Table):
    dice: Annotated[tuple[int, ...] | None, BeforeValidator(_dice_on_the_table)] = Switches.dice
    overkill: Annotated[Overkill, one_of(Overkill, "overkill")] = Switches.overkill
    dying_hours: Annotated[int, between(1, 1000)] = Switches.dying_hours
    cohort_share: Annotated[Any, BeforeValidator(_share)] = Switches.cohort_share
    rates_days: Annotated[int, between(0, 100_000)] = Switches.rates_days

    def build(self) -> Switches:
        return Switches(**dict(self))


class HoldTable(Table):
    side: SideName
    cap: Count | None = None
    block: bool = False

    @model_validator(mode="after")
    def _holds_something(self) -> Self:
        if not self.cap and not self.block:
            raise Refusal("Nothing is held. Add `cap = 2` or `block = true`.")
        return self


class FightTable(Table):
    game: str = "oldschool"
    surprise: Annotated[str, one_of((*get_args(Side), "none"), "side")] = "none"
    range: Annotated[Range, one_of(Range, "range")] = "melee"
    split: Annotated[Split, one_of(Split, "split")] = "careful"
    hold: HoldTable | None = None
    hiding: Annotated[Concealment, one_of(Concealment, "hiding place")] = Hiding.behind
    downwind: bool = False
    rules: RulesTable | None = None
    party: Annotated[Sequence[CombatantTable], LISTED] = ()
    foes: Annotated[Sequence[CombatantTable], LISTED] = ()

    def build(self) -> Fight:
        combatants = []
        for name, side, entry in roster(self.party, self.foes):
            if entry.ally and side == "foes":
                place = (side, self.foes.index(entry), "ally")
                raise Misplaced("Only the party has allies. Remove this.", *place)
            combatant = entry.build(name, side)
            combatants.append(replace(combatant, undetected=self._is_undetected(side, entry)))
        hold = Hold(**dict(self.hold)) if self.hold else None
        switches = self.rules.build() if self.rules else Switches()
        ground, hiding = Ground(self.range, hold), Hiding(self.hiding, scent_masked=self.downwind)
        return Fight(tuple(combatants), switches, ground, self.split, hiding=hiding)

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
