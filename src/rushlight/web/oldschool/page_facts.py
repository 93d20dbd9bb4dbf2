"""What Old School's templates are given."""

from collections.abc import Mapping
from contextlib import suppress

from rushlight.campaign.library import library_of
from rushlight.campaign.oldschool import narration as words
from rushlight.campaign.oldschool.clock import food_of
from rushlight.campaign.oldschool.creation import is_due
from rushlight.campaign.oldschool.fight_actions import MOST_SHARE, Split, handfuls, sharing_in
from rushlight.campaign.oldschool.fight_view import plain_actions
from rushlight.campaign.oldschool.gear import PICKS
from rushlight.campaign.oldschool.health import healers
from rushlight.campaign.oldschool.library import ARTICLES
from rushlight.campaign.oldschool.magic import known_spells
from rushlight.campaign.oldschool.perks import known_perks
from rushlight.campaign.oldschool.proposals import pending
from rushlight.campaign.oldschool.sheet_renderer import spell_words, town_words
from rushlight.campaign.oldschool.state import OldSchoolCampaign
from rushlight.campaign.oldschool.towns import rates_words
from rushlight.campaign.oldschool.trade import fetches
from rushlight.core.errors import Refusal
from rushlight.core.sides import Side
from rushlight.dice.formulas import BadFormula
from rushlight.dice.throws import Throws
from rushlight.narration.words import listed
from rushlight.oldschool import Combatant, Fight, Goal, Plans, Sharing, need
from rushlight.oldschool.character import REPEATABLE
from rushlight.oldschool.damage import hp_after
from rushlight.oldschool.events import Clashed
from rushlight.oldschool.magic import SCHOOL_LISTS
from rushlight.oldschool.play import shares_of
from rushlight.oldschool.tactics import usual_plans
from rushlight.solver.oldschool import simplified
from rushlight.solver.oldschool.autopilot import Autopilot, careful_split
from rushlight.web.pages import Facts

# Each bearer, their share, and the hit points that it leaves them.
Outcome = list[tuple[Combatant, int, int]]

_PICKS = {
    word: listed([item.name for item in items]) if items else "something else"
    for word, items in PICKS.items()
}


def for_sheets(campaign: OldSchoolCampaign) -> Facts:
    return {
        "perks": known_perks(campaign),
        "repeatable": REPEATABLE,
        "spells": known_spells(campaign),
        "gear_names": [name for kind in ARTICLES for name in library_of(campaign).known(kind)],
        "spell_words": spell_words,
        "school_lists": SCHOOL_LISTS,
        "picks": _PICKS,
        "has_healer": bool(healers(campaign)),
    }


def for_player(known: OldSchoolCampaign, who: str) -> Facts:
    sheet, town = known.sheet(who), known.town
    spells = [spell.name for spell in sheet.spells]
    can_learn = len(spells) < sheet.build.perks.count("spellcaster")
    return {
        "due": is_due(known, sheet),
        "build": sheet.build.points,
        "perks": known_perks(known) if sheet.build.held else {},
        "picks": _PICKS if sheet.picks else {},
        "to_learn": {
            name: spell_words(spell)
            for name, spell in known_spells(known).items()
            if can_learn and name not in spells
        },
        "spells": {spell.name: spell.ritual for spell in sheet.spells},
        "in_a_ritual": sheet.ritual is not None,
        "dying": [each.name for each in known.party if each.health.dying is not None],
        "heals": sheet in healers(known),
        "coins": str(sheet.purse.coins),
        "loot": str(sheet.purse.adventure) if sheet.purse.adventure else "",
        "earns": not sheet.leader,
        "potions": [item.name for item in sheet.items if item.potion],
        "fetches": {
            item.name: str(price) for item in sheet.items if (price := fetches(item, town))
        },
        "market": town and town_words(town),
    }


def for_switches(campaign: OldSchoolCampaign) -> Facts:
    return {}


def for_town(campaign: OldSchoolCampaign) -> Facts:
    return {
        "due": [sheet.name for sheet in campaign.party if is_due(campaign, sheet)],
        "has_healer": bool(healers(campaign)),
        "food": sum(map(food_of, campaign.party)),
        "rates": {each.name: rates_words(each.rates) for each in campaign.towns},
    }


def for_fight(campaign: OldSchoolCampaign) -> Facts:
    if not campaign.fighting:
        return {"has_healer": bool(healers(campaign))}
    awaits = need(fight := campaign.fight)
    usual: Mapping[Side, Goal | None] = dict(fight.goals)
    with suppress(BadFormula):  # the round will be refused, and say why
        usual = usual_plans(fight).goals if fight.stage == "declare" else usual
    shown: Facts = {
        "ground": words.ground_words(fight.ground),
        "goals": {side: words.goal_words(goal) for side, goal in usual.items() if goal},
        "plain_actions": lambda names: plain_actions(fight, names),
        "proposals": pending(campaign),
        "handfuls": handfuls(fight, awaits) if isinstance(awaits, Throws) else [],
    }
    if isinstance(awaits, Sharing) and fight.clash:
        shown |= {"clash": words.line(Clashed(fight.clash)).text, "most_share": MOST_SHARE}
        shown["outcome"] = _suggested(fight, awaits)
    return shown


def _suggested(fight: Fight, sharing: Sharing) -> Outcome:
    """The usual split, but sparing someone who concentrates if no more would fall for it."""
    split = Autopilot().choose(simplified(fight), sharing)
    assert not isinstance(split, Plans)
    outcomes, bearers = [outcome(fight, split)], fight.standing(sharing.side)
    caster = next((c for c in bearers if c.doing.needs_concentration), None)
    if caster and sharing.by_agreement and bearers[1:] and fight.split in ("careful", "best"):
        with suppress(Refusal):
            outcomes.insert(0, outcome(fight, careful_split(fight, sharing, sparing=caster.name)))
    return min(outcomes, key=lambda each: sum(not hp for *_, hp in each))


def outcome(fight: Fight, split: Split) -> Outcome:
    shares = shares_of(fight, sharing_in(fight), split)
    return [(c, share, hp_after(c, share)) for c, share in shares]
