"""What an Old School character can buy with one more point."""

from collections.abc import Iterator

from rushlight.core.frozen import replace
from rushlight.core.sides import numbered
from rushlight.oldschool import Combatant, Fight
from rushlight.oldschool.character import COMPANIONS
from rushlight.oldschool.combat import die_for
from rushlight.oldschool.tactics import may_plan
from rushlight.solver.result import Purchase

BUILDS = 4  # ways to divide a companion's points that are tried, the most even first


def purchases(fight: Fight, name: str) -> Iterator[Purchase]:
    pc = fight.named(name)
    hardier = replace(pc, hp=pc.hp + 1, max_hp=pc.max_hp + 1)
    yield Purchase("hp", fight.having(hardier), f"from {pc.max_hp} to {hardier.max_hp}")
    same_die = die_for(pc.power + 1, fight.switches) == die_for(pc.power, fight.switches)
    yield Purchase(
        "power",
        fight.having(replace(pc, power=pc.power + 1)),
        f"from {pc.power} to {pc.power + 1}",
        f"Nothing: the table has no d{pc.power + 1}." if same_die else "",
    )
    for perk, why in _idle_perks(fight, pc).items():
        if perk not in pc.all_perks:
            bought = fight.having(replace(pc, perks=(*pc.perks, perk)))
            yield Purchase(
                perk,
                fight if why and _is_settled(fight, pc) else bought,
                idle=why and f"Nothing: {why}.",
            )
    for own in fight.own_perks:
        if own.formulas:
            bought = fight.having(replace(pc, perks=(*pc.perks, own.name)))
            again = "a second time" if own.name in pc.perks else ""
            yield Purchase(own.name, bought, again, "Nothing: it makes no difference here.")
        elif own.name not in pc.perks:
            yield Purchase(own.name, None, idle="Only a note, so it cannot be weighed.")
    for perk in () if pc.ally else COMPANIONS:
        yield from _companions(fight, pc, perk)


def _idle_perks(fight: Fight, pc: Combatant) -> dict[str, str]:
    """Each combat perk, with the reason that it would go unused, if there is one."""
    kind = pc.weapon.kind if pc.weapon else None
    no_shot = "the fight starts in melee" if fight.ground.range == "melee" else ""
    unseen = "is out of reach while undetected" if not fight.dice_of(pc).in_reach else ""
    return {
        "backstabbing": unseen if pc.undetected else "does not attack from surprise",
        "archer": no_shot if kind == "ranged" else "has no ranged weapon in hand",
        "brawler": "is never unarmed" if kind == "melee" and pc.wielded else "",
        "tough": "wears armour" if pc.armour != "none" else "",
        "fast draw": "" if any(spare.arms for spare in pc.spares) else "has no spare weapon",
    }


def _is_settled(fight: Fight, pc: Combatant) -> bool:
    """Whether nothing can give a use to a perk that is idle now, so that it needs no solving."""
    changes = any(c.orders or may_plan(c) for c in fight.combatants)
    return not changes and not pc.arrives_in and pc.wielded == pc.weapon


def _companions(fight: Fight, pc: Combatant, perk: str) -> Iterator[Purchase]:
    title, count = COMPANIONS[perk].role.title(), COMPANIONS[perk].count
    # The point that buys them is one of the PC's points too.
    points = COMPANIONS[perk].points(pc.max_hp + pc.power + len(pc.perks) + 1)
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
