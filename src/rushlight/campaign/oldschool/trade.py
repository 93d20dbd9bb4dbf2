"""Loot, spending for experience, buying, selling and changing money (rules 28 and 29)."""

from collections.abc import Mapping
from dataclasses import replace
from fractions import Fraction

from rushlight.campaign.act import Act
from rushlight.campaign.inventory import (
    handed_words,
    item_words,
    two_parties,
    with_item,
    without_item,
)
from rushlight.campaign.oldschool.gear import AMMUNITION
from rushlight.campaign.oldschool.state import Item, OldSchoolCampaign, Sheet
from rushlight.campaign.oldschool.towns import town_named, ware_in
from rushlight.core import limits
from rushlight.core.errors import Refusal, pick, plain
from rushlight.core.sides import kind_of, updated
from rushlight.files.fields import clean_name, clean_text, whole_number
from rushlight.narration.words import fraction_words, listed
from rushlight.oldschool.gear import STARTING_AMMUNITION
from rushlight.oldschool.money import Coins, Purse, divide, experience, pay, shortfall_after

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


def loot(
    act: Act[OldSchoolCampaign], who: str | None, coins: Coins, *, adventure: bool = True
) -> None:
    """Money for one character or, with no name, divided among the party."""
    shares = {act.campaign.present(who).name: Fraction(1)} if who else _shares(act.campaign)
    if not shares:
        raise Refusal("Nobody is present to take it.")
    takers, rates = [act.campaign.sheet(name) for name in shares], act.campaign.rates
    dealt = divide(_some(coins), list(shares.values()), rates, [s.shortfall for s in takers])
    parts = dict(zip(shares, dealt, strict=True))
    for sheet, part in zip(takers, dealt, strict=True):
        due = shares[sheet.name] / sum(shares.values())
        purse = sheet.purse + (Purse(adventure=part) if adventure else Purse(other=part))
        behind = shortfall_after(sheet.shortfall, coins, due, part, rates)
        act.put(replace(sheet, purse=purse, shortfall=behind))
    what = f"{coins} {'of loot' if adventure else 'that was not won by adventure'}"
    if who:
        act.tell(f"{next(iter(parts))} gets {what}.")
    else:
        taken = ", ".join(f"{name} {part}" for name, part in parts.items() if part)
        without = listed([name for name, part in parts.items() if not part])
        act.tell(
            f"The party divides {what}: {taken}.{f' None is left for {without}.' * bool(without)}"
        )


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
    if min(weights.values()) < 0:
        raise Refusal("A share of experience cannot be less than nothing.")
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
            gains.append(f"{fraction_words(gain)} xp{f' for {learner.name}' * bool(xp_to)}")
    act.tell(f"{sheet.name} {deed}{f', earning {listed(gains)}' * bool(gains)}.")


def spend(
    act: Act[OldSchoolCampaign],
    who: str,
    coins: Coins,
    on: str = "",
    xp_to: Mapping[str, Fraction] | None = None,
) -> None:
    """`xp_to` divides the experience by these weights. By default the spender has it all."""
    _spend(act, who, _some(coins), f"spends {coins}{f' on {clean_text(on)}' * bool(on)}", xp_to)


def buy(
    act: Act[OldSchoolCampaign],
    who: str,
    what: str | Item,
    count: int = 1,
    price: Coins | None = None,
) -> None:
    """Buys from the town's list or, at a `price` for each, anything anywhere."""
    count, town = whole_number(count, 1, limits.AMOUNT), act.campaign.town
    item = Item(name=clean_name(what)) if isinstance(what, str) else what
    listed_here = town and plain(item.name) in (plain(ware.item.name) for ware in town.wares)
    if price is None or (listed_here and item == Item(name=item.name)):
        ware = ware_in(town_named(act.campaign, None), item.name)
        if item not in (Item(name=item.name), _called(ware.item, item.name)):
            raise Refusal(f"The {ware.item.name} on the list is not like that. Name a price.")
        item, price = ware.item, ware.price if price is None else price
    item = replace(item, count=count, origin="bought")
    _spend(act, who, price * count, f"buys {item_words(item)} for {price * count}", None)
    sheet = act.campaign.sheet(who)
    act.put(_restocked(sheet, count) if plain(item.name) == AMMUNITION else with_item(sheet, item))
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


def sell(
    act: Act[OldSchoolCampaign],
    who: str,
    name: str,
    count: int | None = None,
    price: Coins | None = None,
) -> None:
    """`price` is for all that is sold. By default, a town pays half of what it asks."""
    sheet, item = without_item(act.campaign.present(who), name, count)
    price = item.worth * item.count if price is None and item.worth else price
    if price is None:
        town = town_named(act.campaign, None)
        asked = [
            w.price
            for w in town.wares
            if plain(w.item.name) in (plain(item.name), plain(kind_of(item.name)))
        ]
        if not asked:
            raise Refusal(f"{town.name} has no price for {item.name}. Name one.")
        price = town.rates.change(town.rates.value(asked[0]) * item.count // 2)
    proceeds = Purse(adventure=price) if item.origin == "loot" else Purse(other=price)
    act.put(replace(sheet, purse=sheet.purse + proceeds))
    act.tell(f"{sheet.name} sells {item_words(item)} for {price}.")
    if item.origin in ("pick", "heirloom"):
        act.notify(
            f"Selling {'an heirloom' if item.origin == 'heirloom' else 'a starting pick'} "
            "is frowned on."
        )


def give_money(act: Act[OldSchoolCampaign], giver: str, taker: str, coins: Coins) -> None:
    """A gift earns no experience, and the coins keep their origin."""
    first, second = two_parties(act, giver, taker)
    first, paid = _pay(act, first, _some(coins))
    act.put(first, replace(second, purse=second.purse + paid))
    act.tell(handed_words(first, second, str(coins)))


def change(act: Act[OldSchoolCampaign], who: str, coins: Coins, into: str) -> None:
    """Changes coins into one kind, as far as they go. It earns no experience."""
    rates = town_named(act.campaign, None).rates
    kind = _COINS.index(
        pick({"g": "gold", "s": "silver", "c": "copper"}.get(into, into), _COINS, "coin")
    )
    sheet, paid = _pay(act, act.campaign.present(who), _some(coins))
    piles = []
    for pile in (paid.adventure, paid.other):
        whole, rest = divmod(rates.value(pile), rates.worths[kind])
        piles.append(Coins(**{_COINS[kind]: whole}) + rates.change(rest))
    act.put(replace(sheet, purse=sheet.purse + Purse(*piles)))
    act.tell(f"{sheet.name} changes {coins} into {Purse(*piles).coins}.")
