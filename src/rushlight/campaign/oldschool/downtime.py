"""Between raids: selling, spending for experience, advancing, healing and fitting out."""

from collections.abc import Iterator
from functools import partial

from rushlight.campaign import inventory, party
from rushlight.campaign.act import Act
from rushlight.campaign.oldschool import creation, health, towns, trade
from rushlight.campaign.oldschool.campaign_rules import as_known
from rushlight.campaign.oldschool.clock import food_of
from rushlight.campaign.oldschool.gear import TORCHES
from rushlight.campaign.oldschool.state import FOOD, OldSchoolCampaign, Sheet
from rushlight.campaign.tasks import LIGHTS, Errand, has_any
from rushlight.campaign.world import HOME
from rushlight.core.time_units import DAY
from rushlight.oldschool.health import UNHEALING

_DAYS_OF_FOOD = 3

Errands = Iterator[Errand[OldSchoolCampaign]]


def town_of(act: Act[OldSchoolCampaign]) -> str:
    """Where home is. A campaign with no town gets one, where the party is."""
    if not act.campaign.towns:
        towns.found(act, act.campaign.reached or HOME)
    return act.campaign.place or act.campaign.towns[-1].name


def place_words(campaign: OldSchoolCampaign) -> str:
    """Where the party is between raids."""
    return campaign.place or towns.TERRAINS[campaign.terrain].capitalize()


def leave(act: Act[OldSchoolCampaign]) -> str | None:
    """The party sets out. Gives the town that it leaves, if any."""
    town = act.campaign.place
    act.change(place=None, terrain="barren")
    return town


def arrive(act: Act[OldSchoolCampaign], town: str | None) -> None:
    towns.enter(act, town or town_of(act))
    _tend(act)


def _tend(act: Act[OldSchoolCampaign]) -> None:
    """A town's healer sees to the dying and the poisoned."""
    for sheet in act.campaign.party:
        if sheet.health.dying is not None:
            health.stabilise(act, sheet.name, hired=True)
        if sheet.health.poison:
            health.poison(act, sheet.name, 0)


def start_again(act: Act[OldSchoolCampaign], town: str | None) -> None:
    """The next party gathers in the town that the lost one set out from."""
    act.change(place=town)


def errands(campaign: OldSchoolCampaign) -> Errands:
    """The usual things to do at home. Anything else is an action of the campaign's."""
    yield from _points_to_place(campaign)
    yield from _in_town(campaign) if campaign.town else _ways_to_town(campaign)


def worth_saving_for(campaign: OldSchoolCampaign) -> list[str]:
    """The dearest weapons and armour in town that nobody can afford, with their prices."""
    if not (town := campaign.town):
        return []
    richest = max((town.rates.value(sheet.purse.coins) for sheet in campaign.party), default=0)
    dear = (w for w in town.wares if w.item.slot and town.rates.value(w.price) > richest)
    by_price = sorted(dear, key=lambda ware: town.rates.value(ware.price))
    return [f"{ware.item.name} ({ware.price})" for ware in by_price[-2:]]


def curable(campaign: OldSchoolCampaign) -> list[Sheet]:
    """The hurt who, as far as the party knows, can be healed."""
    hurt = (sheet for sheet in campaign.party if sheet.health.hp < sheet.build.max_hp)
    return [sheet for sheet in hurt if UNHEALING not in as_known(sheet).health.conditions]


def _points_to_place(campaign: OldSchoolCampaign) -> Errands:
    for sheet in campaign.party:
        if creation.is_due(campaign, sheet):
            for gain in ("power", "hp", "misc"):
                place = partial(creation.advance, who=sheet.id, gain=gain)
                yield Errand(f"advance {gain}", f"A point of {gain}", place, sheet.name)


def _ways_to_town(campaign: OldSchoolCampaign) -> Errands:
    for town in campaign.towns:
        yield Errand("town", f"Go to {town.name}", partial(_go_to, town=town.name))


def _go_to(act: Act[OldSchoolCampaign], town: str) -> None:
    towns.go(act, town)
    if act.campaign.town:
        _tend(act)


def _in_town(campaign: OldSchoolCampaign) -> Errands:
    if any(item.worth for sheet in campaign.party for item in sheet.items):
        yield Errand("sell", "Sell the valuables, and divide the money", _sell)
    for sheet in campaign.party:
        yield from _wanted(campaign, sheet)
    if any(sheet.purse.adventure for sheet in campaign.party):
        yield Errand("spend", "Spend all the loot, for experience", _carouse)
    if hurt := curable(campaign):
        days = max(sheet.build.max_hp - sheet.health.hp for sheet in hurt)
        tended = partial(party.rest, span=days * DAY, how=party.Rest(calm=True, healer=True))
        yield Errand(
            "rest", f"Rest under a healer's care until all are well (days: {days})", tended
        )


def _wanted(campaign: OldSchoolCampaign, sheet: Sheet) -> Errands:
    """What this character lacks, and can afford."""
    assert campaign.town is not None
    rates = campaign.town.rates
    carried = [item.name for each in campaign.party for item in each.items]
    weapons = [item.weapon for item in sheet.items if item.weapon and item.weapon.usable]
    armour = [item.armour for item in sheet.items if item.armour is not None]
    lacks = {
        "sword": not weapons and "brawler" not in sheet.build.perks,
        "poor armour": not armour and "tough" not in sheet.build.perks,
        "ammunition": any(item.weapon and item.weapon.ammunition == 0 for item in sheet.items),
        TORCHES: not has_any(carried, LIGHTS),
        "rope": not has_any(carried, ["rope"]),
        FOOD: food_of(sheet) == 0,
        "healing potion": not any(item.potion for item in sheet.items),
        "fine sword": not any(weapon.bonus for weapon in weapons),
        "fine mail": not any(isinstance(rating, int) for rating in armour),
        "masterwork sword": all(weapon.bonus < 3 for weapon in weapons),
        "masterwork mail": not any(isinstance(rating, int) and rating > 1 for rating in armour),
    }
    for ware in campaign.town.wares:
        count = _DAYS_OF_FOOD if ware.item.name == FOOD else 1
        price = ware.price * count
        if lacks.get(ware.item.name) and rates.value(price) <= rates.value(sheet.purse.coins):
            buy = partial(_buy, who=sheet.id, what=ware.item.name, count=count)
            yield Errand("buy", f"Buy {ware.item.name} for {price}", buy, sheet.name)


def _buy(act: Act[OldSchoolCampaign], who: str, what: str, count: int) -> None:
    trade.buy(act, who, what, count)
    if (bought := act.campaign.sheet(who).items[-1]).slot and bought.name.startswith(what):
        act.put(inventory.holding(act.campaign.sheet(who), bought))


def _sell(act: Act[OldSchoolCampaign]) -> None:
    for sheet in act.campaign.party:
        for item in sheet.items:
            if item.worth:
                act.put(inventory.without_item(act.campaign.sheet(sheet.name), item.name)[0])
                act.tell(f"{sheet.name} sells {inventory.item_words(item)}.")
                trade.loot(act, None, item.worth * item.count, other=item.origin != "loot")


def _carouse(act: Act[OldSchoolCampaign]) -> None:
    for sheet in act.campaign.party:
        if sheet.purse.adventure:
            trade.spend(act, sheet.name, sheet.purse.adventure, "high living")
