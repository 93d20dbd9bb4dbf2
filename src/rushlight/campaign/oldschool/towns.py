"""Towns, with their own coin rates and prices (rule 31)."""

from dataclasses import replace
from typing import cast, get_args

from rushlight.campaign.act import Act
from rushlight.campaign.oldschool.gear import price_list
from rushlight.campaign.oldschool.state import Item, OldSchoolCampaign, Terrain, Town, Ware
from rushlight.core import limits
from rushlight.core.errors import Refusal, pick, plain
from rushlight.core.sides import named, swapped
from rushlight.core.time_units import DAY
from rushlight.files.fields import clean_name, whole_number
from rushlight.oldschool.money import GOLD_DICE, SILVER_DICE, Coins, Rates

TERRAINS = {"wilderness": "the wilderness", "barren": "barren country"}


def rates_words(rates: Rates) -> str:
    return f"1 gold = {rates.gold} silver, and 1 silver = {rates.silver} copper"


def town_named(campaign: OldSchoolCampaign, name: str | None) -> Town:
    """By default, the town that the party is in."""
    if name:
        return named(campaign.towns, pick(name, (town.name for town in campaign.towns), "town"))
    if campaign.town is None:
        raise Refusal("The party is not in a town. Go to one, or name a price.")
    return campaign.town


def _rates(act: Act[OldSchoolCampaign], silver: int | None, gold: int | None) -> Rates:
    return Rates(
        *(
            act.roll(dice, coin).total if given is None else whole_number(given, 1, limits.HP)
            for given, dice, coin in ((silver, SILVER_DICE, "silver"), (gold, GOLD_DICE, "gold"))
        )
    )


def _with_new_rates(
    act: Act[OldSchoolCampaign], town: Town, silver: int | None = None, gold: int | None = None
) -> Town:
    town = replace(town, rates=_rates(act, silver, gold), rolled_at=act.campaign.minute)
    act.change(towns=swapped(act.campaign.towns, [town]))
    return town


def _require_free_to_travel(campaign: OldSchoolCampaign) -> None:
    if campaign.raiding:
        raise Refusal(f"The party is at {campaign.raiding}. Go home first, or end the delve.")


def found(
    act: Act[OldSchoolCampaign], name: str, silver: int | None = None, gold: int | None = None
) -> None:
    """A new town, with the party in it. Rates that are not given are rolled."""
    name = clean_name(name)
    if any(plain(town.name) == plain(name) for town in act.campaign.towns):
        raise Refusal(f"There is a town called {name} already. Go there, or choose another name.")
    town = Town(name, _rates(act, silver, gold), price_list(act), act.campaign.minute)
    act.change(towns=(*act.campaign.towns, town))
    go(act, name)


def go(act: Act[OldSchoolCampaign], name: str) -> None:
    """Rule 31: rates that have held for `rates_days` are rolled again as the party comes back."""
    _require_free_to_travel(act.campaign)
    town, days = town_named(act.campaign, name), act.campaign.switches.rates_days
    stale = days and act.campaign.minute - town.rolled_at >= days * DAY
    if stale and act.campaign.place != town.name:
        town = _with_new_rates(act, town)
        act.tell(f"Money in {town.name} is not worth what it was.")
    act.change(place=town.name)
    act.tell(f"The party comes to {town.name}, where {rates_words(town.rates)}.")


def leave(act: Act[OldSchoolCampaign], terrain: str = "wilderness") -> None:
    _require_free_to_travel(act.campaign)
    kinds = {"forest": "wilderness", "desert": "barren", "dungeon": "barren"}
    terrain = pick(terrain, (*get_args(Terrain), *kinds), "terrain")
    act.change(place=None, terrain=cast(Terrain, kinds.get(terrain, terrain)))
    act.tell(f"The party is out in {TERRAINS[act.campaign.terrain]}.")


def reroll(
    act: Act[OldSchoolCampaign],
    name: str | None = None,
    silver: int | None = None,
    gold: int | None = None,
) -> None:
    town = _with_new_rates(act, town_named(act.campaign, name), silver, gold)
    act.tell(f"The rates in {town.name} change: {rates_words(town.rates)}.")


def set_price(
    act: Act[OldSchoolCampaign], item: Item, price: Coins | None, town_name: str | None = None
) -> None:
    """Prices a ware, or with no price takes it off sale. A bare name keeps what the ware is."""
    town = town_named(act.campaign, town_name)
    wares = {plain(ware.item.name): ware for ware in town.wares}
    if price is None:
        item = ware_in(town, item.name).item
        del wares[plain(item.name)]
    else:
        if item == Item(name=item.name) and plain(item.name) in wares:
            item = wares[plain(item.name)].item
        wares[plain(item.name)] = Ware(replace(item, count=1), price)
    act.change(towns=swapped(act.campaign.towns, [replace(town, wares=tuple(wares.values()))]))
    act.tell(
        f"In {town.name}, {item.name} {'is not for sale' if price is None else f'costs {price}'}.",
        "detail",
    )


def ware_in(town: Town, name: str) -> Ware:
    wares = {ware.item.name: ware for ware in town.wares}
    return wares[pick(name, wares, f"ware in {town.name}:")]
