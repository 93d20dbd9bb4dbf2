"""The clock: poison, dying, rituals, rest and food, in time order (rules 23–25, 33)."""

from collections import defaultdict
from collections.abc import Iterator

from rushlight.campaign.act import Act, Notice
from rushlight.campaign.inventory import without_item
from rushlight.campaign.oldschool.health import ail, healers
from rushlight.campaign.oldschool.magic import finish_ritual
from rushlight.campaign.oldschool.state import FOOD, OldSchoolCampaign, Sheet
from rushlight.campaign.party import Rest
from rushlight.core.errors import plain
from rushlight.core.frozen import remembered, replace
from rushlight.core.sides import kind_of
from rushlight.core.time_units import DAY
from rushlight.narration.words import counted, listed, time_words
from rushlight.oldschool.health import BURNING

# The clock stops this many minutes before someone dies, so that there is a last chance to help.
LAST_CHANCE = 1


def run_clock(act: Act[OldSchoolCampaign], minutes: int, rest: Rest | None = None) -> bool:
    """Lets time pass for those present. Gives False if it stopped for the GM."""
    if rest and rest.healer and not (rest.calm or act.campaign.town):
        act.notify("A healer speeds rest only in a town, or in a place as calm.")
    meals: dict[str, int] = defaultdict(int)
    end, stopped = act.campaign.minute + minutes, False
    while act.campaign.minute < end and not stopped:
        campaign = act.campaign
        tended = bool(rest and (rest.calm or campaign.town) and (rest.healer or healers(campaign)))
        changing = [sheet for sheet in campaign.party if rest or _changes_with_time(sheet)]
        due = (n for sheet in changing for n in _events(sheet, resting=bool(rest), tended=tended))
        step = min(end - campaign.minute, DAY - campaign.minute % DAY, *due)
        act.change(minute=campaign.minute + step)
        for sheet in changing:
            stopped |= _live(act, sheet, step, resting=bool(rest), tended=tended)
        # Rituals end after the minute's harm, which can still spoil them.
        for who in [sheet.id for sheet in changing if sheet.ritual]:
            if (caster := act.campaign.sheet(who)).ritual and not caster.ritual.left:
                finish_ritual(act, caster, caster.ritual)
        if act.campaign.minute % DAY == 0:
            _eat(act, meals)
    if meals:
        _tell_meals(act, meals)
    if stopped and act.campaign.minute < end:
        act.tell(f"The clock stops early, at {time_words(act.campaign.minute)}.", "detail")
    return not stopped


@remembered
def _changes_with_time(sheet: Sheet) -> bool:
    return bool(sheet.enchantments) or any(_events(sheet, resting=False, tended=False))


def _events(sheet: Sheet, *, resting: bool, tended: bool) -> Iterator[int]:
    """The minutes until each thing that is coming to this character."""
    health = sheet.health
    recovery = health.next_recovery(sheet.build.max_hp, tended=tended) if resting else None
    dying = health.dying and (
        health.dying - LAST_CHANCE if health.dying > LAST_CHANCE else health.dying
    )
    for minutes in (
        health.next_harm(),
        recovery,
        dying,
        sheet.ritual.left if sheet.ritual else None,
    ):
        if minutes is not None:
            yield max(minutes, 1)


def _live(
    act: Act[OldSchoolCampaign], sheet: Sheet, minutes: int, *, resting: bool, tended: bool
) -> bool:
    """One character's share of an uneventful stretch, and what ends it. Gives whether to stop."""
    health, harm = sheet.health.after(minutes)
    if resting:
        health = health.resting(minutes, sheet.build.max_hp, tended=tended)
    ritual = sheet.ritual and replace(sheet.ritual, left=max(sheet.ritual.left - minutes, 0))
    lasting = tuple(
        replace(e, left=e.left - minutes) for e in sheet.enchantments if e.left > minutes
    )
    act.put(now := replace(sheet, health=health, ritual=ritual, enchantments=lasting))
    if health.hp > sheet.health.hp:
        act.tell(f"{sheet.name} recovers to {health.hp} hp.", "detail")
    if health.dying == 0:
        act.put(replace(now, status="dead", health=replace(health, dying=None, poison=0)))
        act.announce(f"{sheet.name} dies.")
        return True
    if health.dying == LAST_CHANCE:
        act.tell(f"{sheet.name} is about to die.")
        return True
    by_poison = harm > (BURNING in health.conditions)
    falls = bool(harm) and health.dying is None and ail(act, sheet.name, harm, poison=by_poison)
    if sheet.health.poison and not health.poison:
        act.tell(
            f"The poison in {sheet.name} has run its course.", "detail", secret=sheet.secret_poison
        )
        act.put(replace(act.campaign.sheet(sheet.name), secret_poison=False))
    return falls


def food_of(sheet: Sheet) -> int:
    return sum(item.count for item in sheet.items if plain(kind_of(item.name)) == FOOD)


def _eat(act: Act[OldSchoolCampaign], meals: dict[str, int]) -> None:
    """At midnight everyone eats: what is foraged, else their own food, else a friend's."""
    campaign = act.campaign
    fruitful = campaign.town is None and campaign.terrain == "wilderness"
    foraged = fruitful * sum(
        s.all_perks.count("hunter/gatherer") for s in campaign.party if s.health.hp
    )
    eaters = sorted(campaign.party, key=food_of)
    meals["foraged"] += min(foraged, len(eaters))
    for eater in reversed(eaters[foraged:]):
        own = act.campaign.sheet(eater.name)
        larder = own if food_of(own) else max(act.campaign.party, key=food_of)
        if ration := next(
            (item for item in larder.items if plain(kind_of(item.name)) == FOOD), None
        ):
            act.put(without_item(larder, ration.name, 1)[0])
        meals["eaten" if ration else "missed"] += 1


def _tell_meals(act: Act[OldSchoolCampaign], meals: dict[str, int]) -> None:
    had = [
        f"{counted(meals[how], 'ration')} of {words}"
        for how, words in (("eaten", "its food"), ("foraged", "foraged food"))
        if meals[how]
    ]
    if had:
        act.tell(f"The party eats {listed(had)}.", "detail")
    if meals["missed"]:
        short = meals["missed"] + sum(n.amount for n in act.notices if n.concern == "hunger")
        words = f"The party was {counted(short, 'ration')} of food short. The rules set no penalty."
        others = (notice for notice in act.notices if notice.concern != "hunger")
        act.notices = [*others, Notice(words, "hunger", amount=short)]
