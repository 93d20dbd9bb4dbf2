"""An Old School fight, changed for a question that is asked of it."""

from collections.abc import Sequence
from dataclasses import replace
from typing import get_args

from rushlight.core.errors import pick
from rushlight.oldschool import Combatant, Fight
from rushlight.oldschool.switches import Split


def with_split(fight: Fight, split: str) -> Fight:
    return replace(fight, split=pick(split, get_args(Split), "split"))


def simplified(fight: Fight) -> Fight:
    return replace(fight, split="careful") if fight.split == "best" else fight


def fair_fight(fight: Fight, foes: Sequence[Combatant]) -> Fight:
    party = (replace(member, undetected=False, arrives_in=0) for member in fight.side("party"))
    return Fight((*party, *foes), fight.switches, own_perks=fight.own_perks)


def recast(fight: Fight, everyone: tuple[Combatant, ...], old: set[str], new: list[str]) -> Fight:
    return replace(fight, combatants=everyone)
