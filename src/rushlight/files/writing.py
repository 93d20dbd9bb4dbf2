"""Writes combatants and fights as a fight file has them, leaving out what is the default."""

from collections.abc import Mapping
from dataclasses import MISSING, fields
from fractions import Fraction
from functools import singledispatch
from typing import Any

import tomlkit

from rushlight import marpg, oldschool
from rushlight.core.sides import SIDES
from rushlight.games import Fight
from rushlight.oldschool.character import PERKS
from rushlight.oldschool.gear import KNIFE, POOR_WEAPON
from rushlight.oldschool.magic import SPELLS


def changed(record: Any, *only: str) -> dict[str, Any]:
    """The fields of a dataclass that differ from their defaults."""
    return {
        field.name: value
        for field in fields(record)
        if (not only or field.name in only)
        and ((value := getattr(record, field.name)) != field.default or field.default is MISSING)
    }


@singledispatch
def entry_of(combatant: object) -> dict[str, Any]:
    raise TypeError(combatant)


@entry_of.register
def _(combatant: oldschool.Combatant) -> dict[str, Any]:
    entry = changed(combatant, "name", "hp", "power", "armour", "senses", "ally", "poison")
    if combatant.weapon != POOR_WEAPON:
        entry["weapon"] = _oldschool_weapon(combatant.weapon)
    lists: dict[str, list[Any]] = {
        "perks": [perk for perk in dict.fromkeys(combatant.perks) if perk in PERKS],
        "spares": [_oldschool_weapon(spare) for spare in combatant.spares],
        "spells": [s.name if s == SPELLS.get(s.name) else changed(s) for s in combatant.spells],
    }
    entry |= {combatant.posture: True} if combatant.posture != "up" else {}
    return entry | {key: items for key, items in lists.items() if items}


def _oldschool_weapon(weapon: oldschool.Weapon | None) -> Any:
    if weapon is None or weapon == KNIFE:
        return weapon.name if weapon else "none"
    plain = weapon == oldschool.Weapon(f"{weapon.kind} weapon", weapon.kind)
    return weapon.kind if plain else changed(weapon)


@entry_of.register
def _(combatant: marpg.Character) -> dict[str, Any]:
    entry = changed(combatant, "name", "body", "mind", "soul", "defence", "wounds", "wear")
    if combatant.skills:
        entry["skills"] = {skill.name: ranks for skill, ranks in combatant.skills}
    if weapon := combatant.weapon:
        own = {**vars(weapon), "skill": weapon.skill.name}
        entry["weapon"] = weapon.name if weapon == marpg.WEAPONS.get(weapon.name) else own
    if armour := combatant.armour:
        entry["armour"] = armour.name if armour == marpg.ARMOURS.get(armour.name) else vars(armour)
    return entry


def fight_toml(fight: Fight) -> str:
    """The combatants who stand, and the switches. With no foes, it is a party file."""
    data: dict[str, Any] = {"game": fight.game, "rules": changed(fight.switches)}
    if fight.game == "marpg":
        used = [skill for c in fight.combatants for skill in (c.wielded.skill, *dict(c.skills))]
        data["skills"] = {s.name: s.characteristic for s in used if s != marpg.SKILLS.get(s.name)}
    data |= {side: [entry_of(combatant) for combatant in fight.standing(side)] for side in SIDES}
    return to_toml({key: value for key, value in data.items() if value})


def to_toml(data: Mapping[str, Any]) -> str:
    """Tables at the top get headings, and those inside them are written inline."""
    loose = {key: value for key, value in data.items() if not _has_heading(value)}
    parts = [tomlkit.dumps({key: inline(value) for key, value in loose.items()})]
    for key, value in data.items():
        if isinstance(value, Mapping):
            parts.append(f"[{key}]\n{table(value).as_string()}")
        elif key not in loose:
            parts += [f"[[{key}]]\n{table(each).as_string()}" for each in value]
    return "\n".join(filter(None, parts))


def _has_heading(value: Any) -> bool:
    listed = (
        isinstance(value, list | tuple) and value and all(isinstance(v, Mapping) for v in value)
    )
    return bool(listed) or isinstance(value, Mapping)


def table(data: Mapping[str, Any]) -> Any:
    written = tomlkit.table()
    written.update({key: inline(value) for key, value in data.items() if value is not None})
    return written


def inline(value: Any) -> Any:
    if isinstance(value, Mapping):
        written = tomlkit.inline_table()
        written.update({key: inline(each) for key, each in value.items() if each is not None})
        return written
    if isinstance(value, list | tuple):
        array = tomlkit.array()
        array.extend(map(inline, value))
        return array.multiline(len(value) > 1 and isinstance(value[0], Mapping))
    return str(value) if isinstance(value, Fraction) else value
