"""Towns, with their own coin rates and prices (rule 31)."""

from dataclasses import replace
from typing import cast, get_args

from rushlight import limits
from rushlight.campaign.act import Act
from rushlight.campaign.oldschool.gear import price_list
from rushlight.campaign.oldschool.state import Item, OldSchoolCampaign, Terrain, Town, Ware
from rushlight.errors import Refusal, pick, plain
from rushlight.files.fields import clean_name, whole_number
from rushlight.oldschool.money import GOLD_DICE, SILVER_DICE, Coins, Rates
from rushlight.sides import named, swapped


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


def found(
    act: Act[OldSchoolCampaign], name: str, silver: int | None = None, gold: int | None = None
) -> None:
    """A new town, with the party in it. Rates that are not given are rolled."""
    name = clean_name(name)
    if any(plain(town.name) == plain(name) for town in act.campaign.towns):
        raise Refusal(f"There is a town called {name} already. Go there, or choose another name.")
    town = Town(name, _rates(act, silver, gold), price_list(act))
    act.change(towns=(*act.campaign.towns, town))
    go(act, name)


def go(act: Act[OldSchoolCampaign], name: str) -> None:
    town = town_named(act.campaign, name)
    act.change(place=town.name)
    act.tell(f"The party comes to {town.name}, where {rates_words(town.rates)}.")


def leave(act: Act[OldSchoolCampaign], terrain: str = "wilderness") -> None:
    kinds = {"forest": "wilderness", "desert": "barren", "dungeon": "barren"}
    terrain = pick(terrain, (*get_args(Terrain), *kinds), "terrain")
    act.change(place=None, terrain=cast(Terrain, kinds.get(terrain, terrain)))
    act.tell(
        "The party is out in "
        f"{'the wilderness' if act.campaign.terrain == 'wilderness' else 'barren country'}."
    )


def reroll(
    act: Act[OldSchoolCampaign],
    name: str | None = None,
    silver: int | None = None,
    gold: int | None = None,
) -> None:
    town = replace(town_named(act.campaign, name), rates=_rates(act, silver, gold))
    act.change(towns=swapped(act.campaign.towns, [town]))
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
