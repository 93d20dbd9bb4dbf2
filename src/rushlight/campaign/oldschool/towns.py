"""Towns, with their own coin rates and prices (rule 31)."""

from typing import Annotated, cast, get_args

from rushlight.campaign import travel
from rushlight.campaign.act import Act
from rushlight.campaign.actions import action
from rushlight.campaign.goods import PLAIN, Gear
from rushlight.campaign.oldschool.gear import described, price_list
from rushlight.campaign.oldschool.state import OldSchoolCampaign, Terrain, Town, Ware
from rushlight.campaign.parameters import Arg, Opt
from rushlight.core.bounded_types import MaxHp
from rushlight.core.errors import Refusal, pick, plain
from rushlight.core.frozen import replace
from rushlight.core.money import Coins, Rates
from rushlight.core.sides import named, swapped
from rushlight.core.time_units import DAY
from rushlight.files.fields import Read
from rushlight.oldschool.money import GOLD_DICE, SILVER_DICE

TERRAINS = {"wilderness": "the wilderness", "barren": "barren country"}

_COINS = Read(lambda typed: Coins.parse(str(typed)))
Money = Annotated[Coins, Arg("MONEY", "Such as 24g, or 3s 10c.", words=True), _COINS]
Price = Annotated[Coins, _COINS] | None
Name = Annotated[str, Arg("NAME", "The town's name.", words=True)]
Silver = Annotated[MaxHp | None, Opt("N", "Copper to the silver piece.")]
Gold = Annotated[MaxHp | None, Opt("N", "Silver to the gold piece.")]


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
            act.roll(dice, coin).total if given is None else given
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


@action("town-found", "town new", rolls=True)
def found(
    act: Act[OldSchoolCampaign], name: Name, silver: Silver = None, gold: Gold = None
) -> None:
    """Make a town, with the party in it. Rates that are not given are rolled."""
    if any(plain(town.name) == plain(name) for town in act.campaign.towns):
        raise Refusal(f"There is a town called {name} already. Go there, or choose another name.")
    town = Town(name, _rates(act, silver, gold), price_list(act), act.campaign.minute)
    act.change(towns=(*act.campaign.towns, town))
    enter(act, name)


@action("town-go", "town go", rolls=True)
def go(act: Act[OldSchoolCampaign], name: Name) -> None:
    """Bring the party to a town, by road if one leads there."""
    travel.travel(act, town_named(act.campaign, name).name)


def take_the_road(act: Act[OldSchoolCampaign], *, barren: bool) -> None:
    act.change(place=None, terrain="barren" if barren else "wilderness")


def come_to(act: Act[OldSchoolCampaign], place: str) -> None:
    if plain(place) in map(plain, act.campaign.settlements):
        enter(act, place)
    else:
        act.change(place=None)
        act.announce(f"The party comes to {place}.")


def enter(act: Act[OldSchoolCampaign], name: str) -> None:
    """Rule 31: rates that have held for `rates_days` are rolled again as the party comes back."""
    _require_free_to_travel(act.campaign)
    town, days = town_named(act.campaign, name), act.campaign.switches.rates_days
    stale = days and act.campaign.minute - town.rolled_at >= days * DAY
    if stale and act.campaign.place != town.name:
        town = _with_new_rates(act, town)
        act.tell(f"Money in {town.name} is not worth what it was.")
    act.change(place=town.name, reached=town.name, journey=None)
    act.tell(f"The party comes to {town.name}, where {rates_words(town.rates)}.")


@action("town-leave", "town leave")
def leave(
    act: Act[OldSchoolCampaign],
    terrain: Annotated[str, Arg("[TERRAIN]", "wilderness, or barren.")] = "wilderness",
) -> None:
    """Take the party out of town. Nothing can be foraged in barren country."""
    _require_free_to_travel(act.campaign)
    kinds = {"forest": "wilderness", "desert": "barren", "dungeon": "barren"}
    terrain = pick(terrain, (*get_args(Terrain), *kinds), "terrain")
    act.change(place=None, terrain=cast(Terrain, kinds.get(terrain, terrain)))
    act.tell(f"The party is out in {TERRAINS[act.campaign.terrain]}.")


@action("town-rates", "town reroll", rolls=True)
def reroll(
    act: Act[OldSchoolCampaign],
    name: Annotated[str, Arg("[NAME]", "By default, where the party is.")] = "",
    silver: Silver = None,
    gold: Gold = None,
) -> None:
    """Roll or set a town's rates anew."""
    town = _with_new_rates(act, town_named(act.campaign, name), silver, gold)
    act.tell(f"The rates in {town.name} change: {rates_words(town.rates)}.")


@action("town-price", "town price")
def set_price(
    act: Act[OldSchoolCampaign],
    item: Annotated[str, Arg("ITEM", "The ware's name.")],
    price: Annotated[Price, Arg("[MONEY]", "Such as 24g, or 3s 10c.", words=True)] = None,
    town: Annotated[str, Opt("NAME", "By default, where the party is.")] = "",
    remove: Annotated[bool, Opt(None, "Take it off sale.")] = False,
    gear: Gear = PLAIN,
) -> None:
    """Set the price of a ware, old or new.

    A bare name keeps what the ware is.
    """
    if (price is None) != remove:
        raise Refusal("Give a price, such as 12c, or else take it off sale (--remove).")
    market, ware = (
        town_named(act.campaign, town),
        replace(described(act.campaign, item, gear), count=1),
    )
    wares = {plain(each.item.name): each for each in market.wares}
    if price is None:
        ware = ware_in(market, ware.name).item
        del wares[plain(ware.name)]
    else:
        if gear.shown == PLAIN and plain(ware.name) in wares:
            ware = wares[plain(ware.name)].item
        wares[plain(ware.name)] = Ware(ware, price)
    act.change(towns=swapped(act.campaign.towns, [replace(market, wares=tuple(wares.values()))]))
    costs = "is not for sale" if price is None else f"costs {price}"
    act.tell(f"In {market.name}, {ware.name} {costs}.", "detail")


def ware_in(town: Town, name: str) -> Ware:
    wares = {ware.item.name: ware for ware in town.wares}
    return wares[pick(name, wares, f"ware in {town.name}:")]
