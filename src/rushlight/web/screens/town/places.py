"""The clock, and the towns with their rates and prices."""

from typing import Any

from rushlight.campaign import goods, party, rulings
from rushlight.campaign.act import Act
from rushlight.campaign.form import Form
from rushlight.campaign.oldschool import towns
from rushlight.campaign.oldschool.state import OldSchoolCampaign
from rushlight.oldschool.money import Coins
from rushlight.web.actions import action
from rushlight.web.screens.party.gear import item_flags


def _rates(form: Form) -> tuple[int | None, int | None]:
    return form.maybe_number("silver", 1), form.maybe_number("gold", 1)


@action("clock-wait")
def _wait(act: Act[Any], form: Form) -> None:
    party.wait(act, party.minutes_in(form.text("span")))


@action("clock-rest")
def _rest(act: Act[Any], form: Form) -> None:
    how = party.Rest(form.flag("calm"), form.flag("healer"))
    party.rest(act, party.minutes_in(form.text("span")), how)


@action("clock-set")
def _set(act: Act[Any], form: Form) -> None:
    minute = party.minute_in(form.text("time"), act.campaign.minute)
    rulings.set_clock(act, minute, form.text("note"))


@action("town-found")
def _found(act: Act[Any], form: Form) -> None:
    towns.found(act.of(OldSchoolCampaign), form.text("name"), *_rates(form))


@action("town-go")
def _go(act: Act[Any], form: Form) -> None:
    towns.go(act.of(OldSchoolCampaign), form.text("town"))


@action("town-leave")
def _leave(act: Act[Any], form: Form) -> None:
    towns.leave(act.of(OldSchoolCampaign), form.text("terrain", "wilderness"))


@action("town-rates")
def _reroll(act: Act[Any], form: Form) -> None:
    towns.reroll(act.of(OldSchoolCampaign), form.text("town"), *_rates(form))


@action("town-price")
def _price(act: Act[Any], form: Form) -> None:
    item, price = goods.described(form.text("item"), **item_flags(form)), form.text("price")
    towns.set_price(act.of(OldSchoolCampaign), item, Coins.parse(price), form.text("town"))


@action("town-withdraw")
def _withdraw(act: Act[Any], form: Form) -> None:
    item = goods.described(form.text("item"))
    towns.set_price(act.of(OldSchoolCampaign), item, None, form.text("town"))
