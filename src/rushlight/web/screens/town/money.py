"""Loot, spending and trade."""

from typing import Any

from rushlight.campaign import goods
from rushlight.campaign.act import Act
from rushlight.campaign.form import Form
from rushlight.campaign.oldschool import towns, trade
from rushlight.campaign.oldschool.state import OldSchoolCampaign
from rushlight.core.errors import Refusal
from rushlight.files.records import exact_number
from rushlight.oldschool.money import Coins
from rushlight.web.actions import action
from rushlight.web.screens.party.gear import count_in, item_flags


def _coins(form: Form) -> Coins:
    return Coins.parse(form.text("money"))


def _price(form: Form) -> Coins | None:
    return Coins.parse(form.text("price")) if form.text("price") else None


@action("money-loot")
def _loot(act: Act[Any], form: Form) -> None:
    who = form.text("who") or None
    trade.loot(act.of(OldSchoolCampaign), who, _coins(form), adventure=not form.flag("other"))


@action("money-spend")
def _spend(act: Act[Any], form: Form) -> None:
    shares = {name: exact_number(weight) for name, weight in form.each("share").items()}
    trade.spend(
        act.of(OldSchoolCampaign), form.text("who"), _coins(form), form.text("on"), shares or None
    )


@action("money-buy")
def _buy(act: Act[Any], form: Form) -> None:
    item = goods.described(form.text("item"), **item_flags(form))
    if shown := form.text("shown"):
        town = towns.town_named(act.of(OldSchoolCampaign).campaign, None)
        if (price := str(towns.ware_in(town, item.name).price)) != shown:
            raise Refusal(f"In {town.name} that costs {price} now. Look again.")
    trade.buy(act.of(OldSchoolCampaign), form.text("who"), item, count_in(form) or 1, _price(form))


@action("money-sell")
def _sell(act: Act[Any], form: Form) -> None:
    who, item = form.text("who"), form.text("item")
    trade.sell(act.of(OldSchoolCampaign), who, item, count_in(form), _price(form))


@action("money-give")
def _give(act: Act[Any], form: Form) -> None:
    trade.give_money(act.of(OldSchoolCampaign), form.text("who"), form.text("to"), _coins(form))


@action("money-change")
def _change(act: Act[Any], form: Form) -> None:
    trade.change(act.of(OldSchoolCampaign), form.text("who"), _coins(form), form.text("into"))
