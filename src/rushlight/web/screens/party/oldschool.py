"""Old School's advancement, magic and ailments."""

from typing import Any

from rushlight.campaign import party
from rushlight.campaign.act import Act
from rushlight.campaign.form import Form
from rushlight.campaign.oldschool import creation, gear, health, magic, perks
from rushlight.campaign.oldschool.state import OldSchoolCampaign
from rushlight.core import limits
from rushlight.web.actions import action


@action("sheet-advance")
def _advance(act: Act[Any], form: Form) -> None:
    creation.advance(act.of(OldSchoolCampaign), form.text("who"), form.text("gain"))


@action("sheet-rebuild")
def _rebuild(act: Act[Any], form: Form) -> None:
    hp, power = form.number("hp", 1), form.number("power", 1, limits.DIE)
    creation.rebuild(
        act.of(OldSchoolCampaign), form.text("who"), hp, power, allow=form.flag("allow")
    )


@action("sheet-perk")
def _perk(act: Act[Any], form: Form) -> None:
    choice = f"{form.text('perk')}:{form.text('about')}"
    perks.take_perk(act.of(OldSchoolCampaign), form.text("who"), choice, allow=form.flag("allow"))


@action("sheet-pick")
def _pick(act: Act[Any], form: Form) -> None:
    choice = f"{form.text('pick')}:{form.text('called')}"
    gear.take_pick(act.of(OldSchoolCampaign), form.text("who"), choice, allow=form.flag("allow"))


@action("sheet-school")
def _school(act: Act[Any], form: Form) -> None:
    parts = {} if form.flag("roll") else form.each("school")
    magic.set_school(act.of(OldSchoolCampaign), form.text("who"), parts, allow=form.flag("allow"))


@action("sheet-learn")
def _learn(act: Act[Any], form: Form) -> None:
    magic.learn(
        act.of(OldSchoolCampaign), form.text("who"), form.text("spell"), allow=form.flag("allow")
    )


@action("sheet-cast")
def _cast(act: Act[Any], form: Form) -> None:
    who, spell, on = form.text("who"), form.text("spell"), form.text("on") or None
    hours = form.maybe_number("hours", 1, limits.AMOUNT) or 1
    party.cast(act.of(OldSchoolCampaign), who, spell, on, hours, waits=not form.flag("begin"))


@action("sheet-drink")
def _drink(act: Act[Any], form: Form) -> None:
    potion, on = form.text("item") or None, form.text("on") or None
    magic.drink(act.of(OldSchoolCampaign), form.text("who"), potion, on)


@action("sheet-stabilise")
def _stabilise(act: Act[Any], form: Form) -> None:
    health.stabilise(act.of(OldSchoolCampaign), form.text("who"), hired=form.flag("hired"))


@action("sheet-poison")
def _poison(act: Act[Any], form: Form) -> None:
    if form.flag("spared"):
        health.spare(act.of(OldSchoolCampaign), form.text("who"))
    else:
        health.poison(act.of(OldSchoolCampaign), form.text("who"), form.maybe_number("hours"))


@action("sheet-show")
def _show(act: Act[Any], form: Form) -> None:
    health.show_ailment(act.of(OldSchoolCampaign), form.text("who"), form.text("condition") or None)


@action("sheet-condition")
def _condition(act: Act[Any], form: Form) -> None:
    who, condition = form.text("who"), form.text("condition")
    health.set_condition(act.of(OldSchoolCampaign), who, condition, holds=not form.flag("lift"))
