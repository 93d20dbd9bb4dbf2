"""One combatant of Old School as a file has them, in a fight or in the bestiary."""

import re
from collections import Counter
from dataclasses import dataclass
from typing import Annotated, get_args

from rushlight.campaign.oldschool.library import (
    ARMOUR_WORDS,
    ARMOURS,
    PERKS,
    SPELLS,
    WEAPON_WORDS,
    WEAPONS,
    Bonus,
    SpellTable,
    WeaponTable,
    article_in,
    perks_named,
    rating_in,
)
from rushlight.campaign.oldschool.order_words import orders_in
from rushlight.core import limits
from rushlight.core.errors import Refusal, pick, plain, suggest
from rushlight.core.frozen import replace
from rushlight.core.sides import Side
from rushlight.files.fields import (
    Count,
    Given,
    Misplaced,
    Name,
    Read,
    Text,
    Toml,
    at,
    between,
    boolean,
    each_of,
    one_of,
    whole_number,
)
from rushlight.files.library import Kind, Library, named
from rushlight.files.orders import usable_orders
from rushlight.files.records import changed, record_of
from rushlight.oldschool import BESTIARY, Combatant, Spell, Weapon
from rushlight.oldschool.gear import POOR_WEAPON, Article
from rushlight.oldschool.stealth import Sense

Arrives = Annotated[int, between(1, limits.LATEST_ARRIVAL)]


def die(value: object) -> int:
    """A die size, written as 6 or as "d6"."""
    return whole_number(re.sub(r"(?i)^\s*1?d(?=\d)", "", str(value)), 1, limits.DIE)


def _weapon(value: object, library: Library) -> Weapon | None:
    if plain(str(value)) in WEAPON_WORDS:
        value = None if plain(str(value)) == "none" else {"kind": value}
    if value is None or isinstance(value, dict):
        return None if value is None else record_of(WeaponTable, value).build(library)
    if (found := article_in(str(value), library)) and found[0].weapon:
        return found[0].weapon
    mend = suggest(str(value), (*WEAPON_WORDS, *library.known(WEAPONS)))
    raise Refusal(f"Unknown weapon {str(value)!r}. {mend}")


def _armour(value: object, library: Library) -> Article:
    if (found := article_in(str(value), library)) and found[0].armour is not None:
        return found[0]
    if isinstance(value, str) and not re.search(r"\d", value):
        try:
            pick(value, (*ARMOUR_WORDS, *library.known(ARMOURS)), "armour")
        except Refusal as unknown:
            raise Refusal(f"{unknown} For quality armour, write its rating as a number.") from None
    return Article("", armour=rating_in(value))


def _spell(value: object, library: Library) -> Spell:
    if isinstance(value, dict):
        return record_of(SpellTable, value).build()
    return library.named(SPELLS, str(value))


@dataclass(frozen=True, kw_only=True)
class FoeTable:
    """What is said of a kind of foe. Gear and spells are read once the library is at hand."""

    name: Name | None = None
    kind: Name | None = None
    hp: Annotated[int, between(1, limits.HP)] | None = None
    max_hp: Annotated[int, between(1, limits.HP)] | None = None
    power: Annotated[int, Read(die)] | None = None
    weapon: object = None
    weapon_bonus: Bonus = 0
    armour: object = None
    perks: tuple[Name, ...] = ()
    spares: tuple[object, ...] = ()
    spells: tuple[object, ...] = ()
    senses: tuple[Annotated[Sense, one_of(get_args(Sense), "sense")], ...] = ()
    ally: bool = False
    poison: bool = False
    asleep: bool = False
    down: bool = False
    orders: object = None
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

    def build(self, side: Side, library: Library) -> Combatant:
        with at("kind"):
            base = (
                library.named(FOES, self.kind, "kind of foe")
                if self.kind
                else Combatant("", side, 1, 1)
            )
        hp = self.hp or min(base.hp, self.max_hp or base.hp)
        if self.max_hp and self.max_hp < hp:
            raise Misplaced("That is less than hp. Raise it, or remove it.", "max_hp")
        plain_keys = self.given & {"name", "power", "senses", "ally", "poison"}
        built = replace(
            base,
            **{key: value for key, value in vars(self).items() if key in plain_keys},
            side=side,
            hp=hp,
            max_hp=self.max_hp or self.hp or base.max_hp,
            text="",
            entry=base.name,
        )
        if self.given & {"asleep", "down"}:
            built = replace(
                built, posture="asleep" if self.asleep else "down" if self.down else "up"
            )
        built = self._armed(self._equipped(built, library), library)
        return (
            built if self.orders is None else replace(built, orders=orders_in(self.orders, built))
        )

    def _equipped(self, built: Combatant, library: Library) -> Combatant:
        if "perks" in self.given:
            built = replace(built, perks=perks_named(self.perks, library))
        if "armour" in self.given:
            with at("armour"):
                worn = _armour(self.armour, library)
            assert worn.armour is not None
            built = replace(
                built, armour=worn.armour, worn=worn.name, perks=(*built.perks, *worn.perks)
            )
        if "spells" in self.given:
            built = replace(
                built, spells=each_of("spells", self.spells, lambda s: _spell(s, library))
            )
        return built

    def _armed(self, built: Combatant, library: Library) -> Combatant:
        if "spares" in self.given:
            spares = each_of("spares", self.spares, lambda spare: _weapon(spare, library))
            built = replace(built, spares=tuple(filter(None, spares)))
        if "weapon" in self.given:
            with at("weapon"):
                built = replace(built, weapon=_weapon(self.weapon, library))
        if not self.weapon_bonus:
            return built
        if built.weapon is None:
            raise Misplaced("There is no weapon to have a bonus. Remove one.", "weapon_bonus")
        if "weapon" in self.given and built.weapon.bonus:
            raise Misplaced("The weapon has a bonus already. Remove one.", "weapon_bonus")
        return replace(built, weapon=replace(built.weapon, bonus=self.weapon_bonus))


@dataclass(frozen=True, kw_only=True)
class CombatantTable(FoeTable):
    count: Count = 1
    undetected: Annotated[bool, Read(boolean)] | None = None
    arrives: Arrives = 1


@dataclass(frozen=True, kw_only=True)
class BestiaryTable(FoeTable):
    text: Text = ""
    arrives: Arrives = 1


def entry_of(combatant: Combatant, library: Library) -> Toml:
    entry = changed(combatant, "name", "hp", "power", "armour", "senses", "ally", "poison")
    entry |= {"max_hp": combatant.max_hp} if combatant.max_hp > combatant.hp else {}
    perks, worn = list(combatant.perks), library.find(ARMOURS, combatant.worn)
    if worn and worn.armour == combatant.armour and not Counter(worn.perks) - Counter(perks):
        entry["armour"], perks = worn.name, list((Counter(perks) - Counter(worn.perks)).elements())
    if combatant.weapon != POOR_WEAPON:
        entry["weapon"] = _weapon_entry(combatant.weapon, library)
    lists = {
        "perks": _perks_entry(tuple(perks), library),
        "spares": [_weapon_entry(spare, library) for spare in combatant.spares],
        "spells": [
            s.name if s == library.find(SPELLS, s.name) else changed(s) for s in combatant.spells
        ],
        "orders": usable_orders(combatant, orders_in),
    }
    entry |= {combatant.posture: True} if combatant.posture != "up" else {}
    return entry | {key: items for key, items in lists.items() if items}


def _perks_entry(perks: tuple[str, ...], library: Library) -> list[str]:
    """A perk counts twice only if it has a formula. One that is unknown does nothing."""
    found = ((n, name, library.find(PERKS, name)) for n, name in enumerate(perks))
    return [name for n, name, perk in found if perk and (perk.formulas or name not in perks[:n])]


def _weapon_entry(weapon: Weapon | None, library: Library) -> str | Toml:
    if weapon is None:
        return "none"
    if weapon == Weapon(f"{weapon.kind} weapon", weapon.kind):
        return weapon.kind
    known = library.find(WEAPONS, weapon.name)
    if known and known.weapon == weapon:
        return weapon.name
    return changed(replace(weapon, perks=tuple(_perks_entry(weapon.perks, library))))


def _foe(name: str, written: object, library: Library) -> Combatant:
    table = record_of(BestiaryTable, named(name, written))
    return replace(table.build("foes", library), text=table.text, arrives_in=table.arrives - 1)


def _foe_entry(foe: Combatant, library: Library) -> Toml:
    entry = entry_of(foe, library) | changed(foe, "text")
    entry |= {"arrives": foe.arrives_in + 1} if foe.arrives_in else {}
    return {key: value for key, value in entry.items() if key != "name"}


FOES: Kind[Combatant] = Kind("foe", list(BESTIARY.values()), _foe, _foe_entry)
