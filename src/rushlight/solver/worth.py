"""What a character's next point is worth in one fight."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from rushlight import marpg, oldschool
from rushlight.core.errors import TooLarge, pick
from rushlight.core.sides import numbered
from rushlight.games import Fight, GameName
from rushlight.oldschool import Combatant
from rushlight.oldschool.character import COMPANIONS
from rushlight.oldschool.combat import die_for
from rushlight.solver.budget import Progress, part
from rushlight.solver.result import Odds
from rushlight.solver.solve import odds

BUILDS = 4  # ways to divide a companion's points that are tried, the most even first


@dataclass(frozen=True)
class Purchase:
    """One use of the point. Where there are several of a name, the best is reported."""

    name: str
    fight: Fight | None  # None if it cannot be bought
    detail: str = ""
    idle: str = ""  # why it is expected to do nothing here


@dataclass(frozen=True)
class Worth:
    name: str
    odds: Odds | None
    gain: float | None  # in the party's chance to win
    note: str


@dataclass(frozen=True)
class Advice:
    fight: Fight
    now: Odds
    worths: dict[str, list[Worth]]  # by character, the best first


def advise(
    fight: Fight, who: Sequence[str] = (), *, seed: int = 0, progress: Progress | None = None
) -> Advice:
    """Solves the fight again for each use of a point by these characters, or by all the party."""
    party = [member.name for member in fight.side("party")]
    names = dict.fromkeys(pick(name, party, "party member") for name in who or party)
    offers = [(name, each) for name in names for each in _PURCHASES[fight.game](fight, name)]
    now = odds(fight, seed=seed, progress=part(progress, 0, len(offers) + 1))
    best: dict[str, dict[str, Worth]] = {name: {} for name in names}
    for n, (name, purchase) in enumerate(offers, start=1):
        worth = _worth(purchase, now, seed, part(progress, n, len(offers) + 1))
        best[name][worth.name] = max(best[name].get(worth.name, worth), worth, key=_merit)
    ranked = {name: sorted(each.values(), key=_merit, reverse=True) for name, each in best.items()}
    return Advice(fight, now, ranked)


def _merit(worth: Worth) -> float:
    return -math.inf if worth.gain is None else worth.gain


def _worth(purchase: Purchase, now: Odds, seed: int, progress: Progress | None) -> Worth:
    if purchase.fight is None:
        return Worth(purchase.name, None, None, purchase.idle)
    try:
        after = odds(purchase.fight, seed=seed, progress=progress)
    except TooLarge as cause:
        return Worth(purchase.name, None, None, str(cause))
    gain = after.party - now.party
    if abs(gain) < 1e-12:
        return Worth(purchase.name, after, 0.0, purchase.idle or purchase.detail)
    return Worth(purchase.name, after, gain, purchase.detail)


def _oldschool(fight: oldschool.Fight, name: str) -> Iterator[Purchase]:
    pc = fight.named(name)
    yield Purchase("hp", fight.having(replace(pc, hp=pc.hp + 1)), f"from {pc.hp} to {pc.hp + 1}")
    same_die = die_for(pc.power + 1, fight.switches) == die_for(pc.power, fight.switches)
    yield Purchase(
        "power",
        fight.having(replace(pc, power=pc.power + 1)),
        f"from {pc.power} to {pc.power + 1}",
        f"Nothing: the table has no d{pc.power + 1}." if same_die else "",
    )
    for perk, why in _idle_perks(fight, pc).items():
        if perk not in pc.perks:
            bought = fight.having(replace(pc, perks=(*pc.perks, perk)))
            yield Purchase(perk, bought, idle=why and f"Nothing: {why}.")
    for perk in () if pc.ally else COMPANIONS:
        yield from _companions(fight, pc, perk)


def _idle_perks(fight: oldschool.Fight, pc: Combatant) -> dict[str, str]:
    """Each combat perk, with the reason that it would go unused, if there is one."""
    kind = pc.weapon.kind if pc.weapon else None
    no_shot = "the fight starts in melee" if fight.ground.range == "melee" else ""
    unseen = "is out of reach while undetected" if not fight.dice_of(pc).in_reach else ""
    return {
        "backstabbing": unseen if pc.undetected else "does not attack from surprise",
        "archer": no_shot if kind == "ranged" else "has no ranged weapon in hand",
        "brawler": "is never unarmed" if kind == "melee" and pc.wielded else "",
        "tough": "wears armour" if pc.armour != "none" else "",
        "fast draw": "the odds assume that nobody changes weapon",
    }


def _companions(fight: oldschool.Fight, pc: Combatant, perk: str) -> Iterator[Purchase]:
    title, count = COMPANIONS[perk].role.title(), COMPANIONS[perk].count
    # The point that buys them is one of the PC's points too.
    points = COMPANIONS[perk].points(pc.hp + pc.power + len(pc.perks) + 1)
    if points < 2:
        yield Purchase(perk, None, idle="Too few points: a companion needs 1 hp and 1 power.")
    names = numbered([title] * count, [each.name for each in fight.combatants])
    for hp in sorted(range(1, points), key=lambda hp: abs(2 * hp - points))[:BUILDS]:
        one = Combatant(title, "party", hp, points - hp)
        one = replace(one, posture=pc.posture, undetected=pc.undetected, arrives_in=pc.arrives_in)
        joined = (*fight.side("party"), *(replace(one, name=name) for name in names))
        yield Purchase(
            perk,
            replace(fight, combatants=(*joined, *fight.side("foes"))),
            f"{count} with {hp} hp and power {points - hp}",
        )


def _marpg(fight: marpg.Fight, name: str) -> Iterator[Purchase]:
    pc = fight.named(name)
    skill = pc.wielded.skill
    for characteristic in dict.fromkeys(("body", skill.characteristic)):
        score = getattr(pc, characteristic)
        change: dict[str, Any] = {characteristic: score + 1}
        raised = fight.having(replace(pc, **change))
        yield Purchase(characteristic, raised, f"from {score} to {score + 1}")
    ranks = pc.ranks(skill)
    trained = replace(pc, skills=tuple((dict(pc.skills) | {skill: ranks + 1}).items()))
    yield Purchase(f"rank in {skill.name}", fight.having(trained), f"from {ranks} to {ranks + 1}")


_PURCHASES: dict[GameName, Callable[[Any, str], Iterator[Purchase]]] = {
    "oldschool": _oldschool,
    "marpg": _marpg,
}
