"""MARPG's sheets."""

from rushlight.campaign.card import Card, Figure, Track, gear_grid, orders_reminder
from rushlight.campaign.links import written
from rushlight.campaign.marpg.characters import skills
from rushlight.campaign.marpg.state import Item, MarpgCampaign, Sheet
from rushlight.dice.formulas import Quantity
from rushlight.dice.tree import labelled
from rushlight.dice.writing import notation
from rushlight.marpg import Character, Skill, Switches
from rushlight.marpg.switches import AS_POSTED, ATTACK, DAMAGE, HIT_POINTS, PASSIVE_DEFENSE
from rushlight.narration.words import Grid, that_hold

HEADINGS = ("Name", "Status", "HP", "AP", "Body", "Mind", "Soul", "PD", "DP", "In hand")


def _skills(campaign: MarpgCampaign, sheet: Sheet) -> list[Skill]:
    """The trained ones first. Anyone can try the rest."""
    trained = [training.skill for training in sheet.skills]
    return list(dict.fromkeys((*trained, *skills(campaign).values())))


def facts(campaign: MarpgCampaign, sheet: Sheet) -> dict[str, object]:
    now = campaign.character(sheet)
    return {
        **written(campaign, sheet),
        **{key: getattr(now, key) for key in ("max_hp", "hp", "ap", "ar", "pd", "dp")},
        "max_ap": now.armour.ap if now.armour else 0,
        "skills": {training.skill.name: training.ranks for training in sheet.skills},
        "targets": {skill.name: now.target(skill) for skill in _skills(campaign, sheet)},
    }


def row(campaign: MarpgCampaign, sheet: Sheet) -> tuple[str, ...]:
    now = campaign.character(sheet)
    return (
        sheet.name,
        sheet.status,
        f"{now.hp}/{now.max_hp}",
        f"{now.ap}/{now.armour.ap}" if now.armour else "",
        *map(str, (now.body, now.mind, now.soul, now.pd, now.dp)),
        now.wielded.name,
    )


def card(campaign: MarpgCampaign, sheet: Sheet) -> Card:
    now = campaign.character(sheet)
    armour = [Track("Armour points", now.ap, now.armour.ap)] if now.armour else []
    targets = [
        (skill.name, skill.characteristic.title(), str(now.ranks(skill)), str(now.target(skill)))
        for skill in _skills(campaign, sheet)
    ]
    return Card(
        sheet.name,
        sheet.status,
        [
            Figure("Body", str(now.body)),
            Figure("Mind", str(now.mind)),
            Figure("Soul", str(now.soul)),
            Figure("HP", f"{now.hp}/{now.max_hp}", _working(HIT_POINTS, now.hp_formula, now)),
            Figure("Attack", str(now.target(now.wielded.skill)), now.wielded.name),
            Figure("DP", str(now.dp)),
            Figure("AR", str(now.ar), now.armour.name if now.armour else "no armour"),
            Figure("PD", str(now.pd), _working(PASSIVE_DEFENSE, now.pd_formula, now)),
        ],
        [Track("Hit points", now.hp, now.max_hp), *armour],
        ["down"] if not now.hp and sheet.status != "dead" else [],
        [*_reminders(now, campaign.switches), *orders_reminder(sheet)],
        [Grid(("Skill", "Goes by", "Ranks", "Target"), targets, "Skills")],
        [gear_grid(sheet, _details)],
        sheet.notes,
    )


def _working(quantity: Quantity, formula: str, now: Character) -> str:
    """Only of a house rule."""
    if formula == vars(AS_POSTED)[quantity.key]:
        return ""
    return notation(quantity.given(formula, now.scores | {"ar": now.ar}))


def _reminders(now: Character, switches: Switches) -> list[str]:
    own = now.scores | {"dp": now.dp, "target": now.target(now.wielded.skill)}
    aim, damage = ATTACK.read(switches.attack), DAMAGE.read(switches.damage_formula)
    return that_hold(
        {
            f"Usual defence: {now.defence}.": now.defence != "never",
            f"Checks roll {switches.check_dice}.": switches.check_dice != AS_POSTED.check_dice,
            f"An attack rolls at or under {notation(labelled(aim, own))}, by the victim's "
            "PD and AR.": switches.attack != AS_POSTED.attack,
            f"A hit deals {notation(labelled(damage, own))}.": switches.damage != AS_POSTED.damage,
        }
    )


def _details(item: Item) -> list[str]:
    if weapon := item.weapon:
        return [weapon.skill.name, f"StW {weapon.stw}", f"DP {weapon.dp}"]
    if armour := item.armour:
        return [f"AR {armour.ar}", f"AP {max(armour.ap - item.wear, 0)}/{armour.ap}"]
    return []
