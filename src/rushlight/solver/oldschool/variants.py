"""An Old School fight, changed for a question that is asked of it."""

from collections.abc import Sequence
from typing import get_args

from rushlight.core.errors import pick
from rushlight.core.frozen import replace
from rushlight.oldschool import Combatant, Fight
from rushlight.oldschool.switches import Split
from rushlight.solver.oldschool.ammunition import after_fight


def with_split(fight: Fight, split: str) -> Fight:
    return replace(fight, split=pick(split, get_args(Split), "split"))


def split_of(fight: Fight) -> Split:
    """Best play is found only for a fight in which everyone just fights."""
    if fight.split != "best":
        return fight.split
    left = (c for c in fight.combatants if c.hp and not c.fled)
    return "careful" if any(o.verb != "fight" for c in left for o in c.follows) else "best"


def simplified(fight: Fight) -> Fight:
    return replace(fight, split="careful") if fight.split == "best" else fight


def fair_fight(fight: Fight, foes: Sequence[Combatant]) -> Fight:
    party = (replace(c, undetected=False, arrives_in=0, plan=None) for c in fight.side("party"))
    return Fight((*party, *foes), fight.switches, own_perks=fight.own_perks, tactics=fight.tactics)


def recast(fight: Fight, everyone: tuple[Combatant, ...], old: set[str], new: list[str]) -> Fight:
    return replace(fight, combatants=everyone).unplanned()


def next_fight(party: Sequence[Combatant], last: Fight, fight: Fight) -> Fight:
    """Spells lapse, sleepers wake, and whoever ran or was on the way has caught up."""
    unseen = any(c.undetected and not c.arrives_in for c in fight.side("party"))
    rested = (
        replace(
            after_fight(c),
            posture="up",
            enchantments=(),
            arrives_in=0,
            undetected=unseen,
            plan=None,
            boosts=(),
            guards=(),
        )
        for c in party
    )
    own = {perk.name: perk for perk in (*fight.own_perks, *last.own_perks)}
    return replace(
        fight,
        combatants=(*rested, *fight.side("foes")),
        switches=last.switches,
        split=last.split,
        tactics=last.tactics,
        own_perks=tuple(own.values()),
    )
