"""Writes a whole fight file: who fights, and also the ground, the surprise and the traps."""

import tomllib
from itertools import groupby
from typing import Any

from rushlight import marpg, oldschool
from rushlight.core.sides import SIDES, enemy_of, kind_of, numbered
from rushlight.files.writing import changed, entry_of, fight_toml, to_toml
from rushlight.games import Fight


def opening_toml(fight: Fight) -> str:
    """A fight under way is written as a new one, between those who are left, as they are now."""
    data = tomllib.loads(fight_toml(fight))
    left: list[Any] = [c for c in fight.combatants if c.hp and not c.fled]
    data |= _ground(fight, left) if fight.game == "oldschool" else _order(fight, left)
    data |= {side: _counted([_entry(c) for c in left if c.side == side]) for side in SIDES}
    return to_toml({key: value for key, value in data.items() if value})


def _ground(fight: oldschool.Fight, left: list[oldschool.Combatant]) -> dict[str, Any]:
    return {
        "range": fight.ground.range,
        "split": fight.split,
        "surprise": next((c.side for c in left if c.undetected and not c.arrives_in), None),
        "hold": fight.ground.hold and changed(fight.ground.hold),
        "hiding": changed(fight.hiding).get("behind"),
        "downwind": fight.hiding.scent_masked,
    }


def _order(fight: marpg.Fight, left: list[marpg.Character]) -> dict[str, Any]:
    names = {c.name for c in left}
    return {
        "surprise": next((enemy_of(c.side) for c in left if c.surprised), None),
        "order": [c.name for c in map(fight.named, fight.first) if c.name in names],
        "traps": [
            {"name": t.by, "victim": t.victim, "target": t.base, "dp": t.dp}
            | {"noticed": t.noticed}
            for t in map(fight.spelt, fight.traps)
            if t.victim in names
        ],
    }


def _entry(combatant: oldschool.Combatant | marpg.Character) -> dict[str, Any]:
    entry = entry_of(combatant)
    if isinstance(combatant, oldschool.Combatant):
        # A file has no key for a spell that is at work already.
        entry["power"] = max(1, combatant.power + sum(m.amount for m in combatant.enchantments))
        entry |= {"undetected": True} if combatant.undetected else {}
        entry |= {"arrives": combatant.arrives_in + 1} if combatant.arrives_in else {}
    return entry


def _counted(entries: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """Copies become one entry with a count, where reading that gives the same names back."""
    written: list[dict[str, Any]] = []
    for kind, group in groupby(entries, lambda entry: entry | {"name": kind_of(entry["name"])}):
        copies = list(group)
        alike = [copy["name"] for copy in copies] == numbered([kind["name"]] * len(copies))
        written += [kind | {"count": len(copies)}] if alike else copies
    return written
