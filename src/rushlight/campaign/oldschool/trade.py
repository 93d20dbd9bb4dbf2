"""Loot, spending for experience, buying, selling and changing money (rules 28 and 29)."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Annotated

from rushlight.campaign.act import Act
from rushlight.campaign.actions import action
from rushlight.campaign.goods import PLAIN, Gear
from rushlight.campaign.inventory import (
    Count,
    ItemName,
    Some,
    handed_words,
    item_words,
    two_parties,
    with_item,
    without_item,
)
from rushlight.campaign.lookups import CHARACTER, Who, Whom
from rushlight.campaign.oldschool.gear import AMMUNITION, described
from rushlight.campaign.oldschool.state import Item, OldSchoolCampaign, Sheet, Town
from rushlight.campaign.oldschool.towns import Money, Price, town_named, ware_in
from rushlight.campaign.parameters import Arg, Lookup, Opt
from rushlight.core.errors import Refusal, pick, plain
from rushlight.core.frozen import replace
from rushlight.core.money import Coins
from rushlight.core.sides import kind_of, updated
from rushlight.narration.words import fraction_words, listed
from rushlight.oldschool.gear import STARTING_AMMUNITION
from rushlight.oldschool.money import Purse, divide, experience, pay, shortfall_after

_COINS = ("gold", "silver", "copper")


def _some(coins: Coins) -> Coins:
    if not coins:
        raise Refusal("That is no money at all. Name some coins, such as 24g.")
    return coins


def _shares(campaign: OldSchoolCampaign) -> dict[str, Fraction]:
    """A full share for each PC and a part for each cohort. Followers and allies get none.

    Nor does the cohort of a PC who has died or retired.
    """
    gone = {s.id for s in campaign.characters if s.status in ("dead", "retired")}
    weights = {None: Fraction(1), "cohort": campaign.switches.cohort_share}
    shares = {
        sheet.name: weights.get(sheet.role, Fraction())
        for sheet in campaign.party
        if not sheet.ally and sheet.leader not in gone
    }
    return {name: share for name, share in shares.items() if share} or {
        s.name: Fraction(1) for s in campaign.party
    }


def _taker(act: Act, name: str) -> str:
    return "" if plain(name) in ("", "party") else CHARACTER.by(act, name)


@action("money-loot", "loot", secret=True)
def loot(
    act: Act[OldSchoolCampaign],
    who: Annotated[
        str | None, Lookup(_taker), Arg("WHO|party", "A character, or party for everyone.")
    ],
    money: Money,
    other: Annotated[bool, Opt(None, "Not won by adventure: no xp.")] = False,
) -> None:
    """Give money to someone, or divide it among the party."""
    shares = {act.campaign.present(who).name: Fraction(1)} if who else _shares(act.campaign)
    if not shares:
        raise Refusal("Nobody is present to take it.")
    takers, rates = [act.campaign.sheet(name) for name in shares], act.campaign.rates
    dealt = divide(_some(money), list(shares.values()), rates, [s.shortfall for s in takers])
    parts = dict(zip(shares, dealt, strict=True))
    all_shares = sum(shares.values())
    for sheet, part in zip(takers, dealt, strict=True):
        due = shares[sheet.name] / all_shares
        purse = sheet.purse + (Purse(other=part) if other else Purse(adventure=part))
        behind = shortfall_after(sheet.shortfall, money, due, part, rates)
        act.put(replace(sheet, purse=purse, shortfall=behind))
    what = f"{money} {'that was not won by adventure' if other else 'of loot'}"
    if who:
        act.tell(f"{next(iter(parts))} gets {what}.")
    else:
        taken = ", ".join(f"{name} {part}" for name, part in parts.items() if part)
        without = listed([name for name, part in parts.items() if not part])
        rest = f" None is left for {without}." if without else ""
        act.tell(f"The party divides {what}: {taken}.{rest}")


def _in_town(act: Act[OldSchoolCampaign], price: Coins | None = None) -> None:
    """Players trade freely only in a town, and by its list."""
    if price is not None:
        act.leave_to_gm("The price is not the list's.")
    if act.campaign.town is None:
        act.leave_to_gm("The party is not in a town.")


def _pay(act: Act[OldSchoolCampaign], sheet: Sheet, price: Coins) -> tuple[Sheet, Purse]:
    try:
        left, paid = pay(sheet.purse, price, act.campaign.rates)
    except Refusal as short:
        raise Refusal(f"{sheet.name}'s {short}") from None
    return replace(sheet, purse=left), paid


def _spend(
    act: Act[OldSchoolCampaign],
    who: str,
    price: Coins,
    deed: str,
    xp_to: Mapping[str, Fraction] | None,
) -> None:
    sheet, paid = _pay(act, act.campaign.present(who), price)
    act.put(sheet)
    earned, weights = experience(paid, act.campaign.rates), xp_to or {sheet.name: Fraction(1)}
    if not sum(weights.values()):
        raise Refusal("The shares of experience add up to nothing. Give someone a share.")
    gains = []
    for name, weight in weights.items():
        learner, gain = act.campaign.present(name), earned * weight / sum(weights.values())
        # Companions grow with their PC, so what a cohort is paid is experience lost.
        if learner.leader and xp_to:
            leader = act.campaign.sheet(learner.leader)
            raise Refusal(f"{learner.name} grows with {leader.name}, and takes no experience.")
        if gain and not learner.leader:
            act.put(replace(learner, xp=learner.xp + gain))
            xp = f"{fraction_words(gain)} xp"
            gains.append(f"{xp} for {learner.name}" if xp_to else xp)
    act.tell(f"{sheet.name} {deed}, earning {listed(gains)}." if gains else f"{sheet.name} {deed}.")


@action(
    "money-spend",
    "spend",
    seat=("who", "money", "on", "share"),
)
def spend(
    act: Act[OldSchoolCampaign],
    who: Who,
    money: Money,
    on: Annotated[str, Opt("TEXT", "What it goes on, such as carousing.")] = "",
    share: Annotated[
        Mapping[str, Fraction], Opt("NAME[=WEIGHT]", "Who shares the experience.", ("--xp",))
    ] = {},
) -> None:
    """Spend money. Adventure money earns experience."""
    _in_town(act)
    xp_to = {act.campaign.sheet(name).id: weight for name, weight in share.items()}
    _spend(act, who, _some(money), f"spends {money} on {on}" if on else f"spends {money}", xp_to)


@action(
    "money-buy",
    "buy",
    seat=("who", "item", "count", "price", "shown"),
)
def buy(
    act: Act[OldSchoolCampaign],
    who: Who,
    item: ItemName,
    count: Count = 1,
    price: Annotated[Price, Opt("MONEY", "For each one.")] = None,
    gear: Gear = PLAIN,
    shown: Price = None,
) -> None:
    """Buy from the town's list or, with --price, anything.

    If a page has `shown` a price, the list's must still be that.
    """
    _in_town(act, price)
    bought, town, bare = described(act.campaign, item, gear), act.campaign.town, gear.shown == PLAIN
    listed_here = town and plain(item) in (plain(ware.item.name) for ware in town.wares)
    count *= 1 if listed_here else bought.count
    if price is None or (listed_here and bare):
        ware = ware_in(
            market := town_named(act.campaign, None), item if listed_here else bought.name
        )
        if not bare and bought != _called(ware.item, bought.name):
            raise Refusal(f"The {ware.item.name} on the list is not like that. Name a price.")
        if shown not in (None, ware.price):
            raise Refusal(f"In {market.name} that costs {ware.price} now. Look again.")
        bought, price = ware.item, ware.price if price is None else price
    bought = replace(bought, count=count, origin="bought")
    _spend(act, who, price * count, f"buys {item_words(bought)} for {price * count}", None)
    sheet = act.campaign.sheet(who)
    act.put(
        _restocked(sheet, count) if plain(bought.name) == AMMUNITION else with_item(sheet, bought)
    )
    if town is None:
        act.notify("Out of town, coin will do, but most people would sooner swap goods or favours.")


def _called(item: Item, name: str) -> Item:
    return replace(item, name=name, weapon=item.weapon and replace(item.weapon, name=name))


def _restocked(sheet: Sheet, count: int) -> Sheet:
    for item in sorted(sheet.items, key=lambda item: item.id != sheet.in_hand):
        if item.weapon and item.weapon.ammunition is not None:
            weapon = replace(
                item.weapon, ammunition=item.weapon.ammunition + count * STARTING_AMMUNITION
            )
            return replace(sheet, items=updated(sheet.items, [replace(item, weapon=weapon)]))
    raise Refusal(f"{sheet.name} has no weapon that uses ammunition.")


@action("money-sell", "sell", seat=("who", "item", "count", "price"))
def sell(
    act: Act[OldSchoolCampaign],
    who: Who,
    item: ItemName,
    count: Some = None,
    price: Annotated[Price, Opt("MONEY", "For all of it.")] = None,
) -> None:
    """Sell an item, by default for half of what the town asks."""
    _in_town(act, price)
    carried = act.campaign.present(who).item(item)
    sheet, taken = without_item(act.campaign.sheet(who), item, count)
    sold = replace(carried, count=taken.count)
    if price is None and (price := fetches(sold, act.campaign.town)) is None:
        town = town_named(act.campaign, None)
        raise Refusal(f"{town.name} has no price for {sold.name}. Name one.")
    proceeds = Purse(adventure=price) if sold.origin == "loot" else Purse(other=price)
    act.put(replace(sheet, purse=sheet.purse + proceeds))
    act.tell(f"{sheet.name} sells {item_words(sold)} for {price}.")
    if what := {"heirloom": "an heirloom", "pick": "a starting pick"}.get(sold.origin):
        act.notify(frown := f"Selling {what} is frowned on.")
        act.leave_to_gm(frown)


def fetches(item: Item, town: Town | None) -> Coins | None:
    """What all of it sells for without haggling, if anything."""
    if item.worth:
        return item.worth * item.count
    names = (plain(item.name), plain(kind_of(item.name)))
    if town and (asked := [ware.price for ware in town.wares if plain(ware.item.name) in names]):
        return town.rates.change(town.rates.value(asked[0]) * item.count // 2)
    return None


@action("money-give", seat=("who", "money", "to"))
def give_money(act: Act[OldSchoolCampaign], who: Who, to: Whom, money: Money) -> None:
    """A gift earns no experience, and the coins keep their origin."""
    giver, taker = two_parties(act, who, to)
    giver, paid = _pay(act, giver, _some(money))
    act.put(giver, replace(taker, purse=taker.purse + paid))
    act.tell(handed_words(giver, taker, str(money)))


def take_purse(act: Act[OldSchoolCampaign], who: str, to: str) -> None:
    if coins := act.campaign.sheet(who).purse.coins:
        give_money(act, who, to, coins)


@action("money-change", "change", seat=("who", "money", "into"))
def change(
    act: Act[OldSchoolCampaign],
    who: Who,
    money: Money,
    into: Annotated[str, Opt("COIN", "gold, silver or copper.")],
) -> None:
    """Change coins at the town's rates."""
    rates = town_named(act.campaign, None).rates
    kind = _COINS.index(pick({coin[0]: coin for coin in _COINS}.get(into, into), _COINS, "coin"))
    sheet, paid = _pay(act, act.campaign.present(who), _some(money))
    piles = []
    for pile in (paid.adventure, paid.other):
        whole, rest = divmod(rates.value(pile), rates.worths[kind])
        piles.append(Coins(**{_COINS[kind]: whole}) + rates.change(rest))
    act.put(replace(sheet, purse=sheet.purse + Purse(*piles)))
    act.tell(f"{sheet.name} changes {money} into {Purse(*piles).coins}.")
