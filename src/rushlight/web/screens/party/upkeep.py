"""Wounds, ranks, status, names, notes and rulings on a sheet."""

from typing import Any

from rushlight.campaign import party, roster, rulings
from rushlight.campaign.act import Act
from rushlight.campaign.form import Form
from rushlight.campaign.marpg import characters
from rushlight.campaign.marpg.state import MarpgCampaign
from rushlight.files.fields import clean_name
from rushlight.files.fights import setting_value
from rushlight.web.actions import action
from rushlight.web.screens.party.sheets import sheet_path


@action("sheet-hurt")
def _hurt(act: Act[Any], form: Form) -> None:
    party.hurt(act, form.text("who"), form.number("amount", 1), form.text("cause"))


@action("sheet-heal")
def _heal(act: Act[Any], form: Form) -> None:
    form.require_blank("cause", why="only harm has a cause")
    party.heal(act, form.text("who"), form.maybe_number("amount", 1))


@action("sheet-train")
def _train(act: Act[Any], form: Form) -> None:
    who, skill = form.text("who"), form.text("skill")
    characters.train(act.of(MarpgCampaign), who, skill, form.maybe_number("ranks"))


@action("sheet-repair")
def _repair(act: Act[Any], form: Form) -> None:
    amount, item = form.maybe_number("amount", 1), form.text("item") or None
    characters.repair(act.of(MarpgCampaign), form.text("who"), amount, item)


@action("sheet-status")
def _status(act: Act[Any], form: Form) -> None:
    roster.set_status(act, form.text("who"), form.text("status"))


@action("sheet-notes")
def _notes(act: Act[Any], form: Form) -> None:
    roster.write_notes(act, form.text("who"), form.long_text("notes"))
    if not act.campaign.solo:
        roster.write_notes(act, form.text("who"), form.long_text("secrets"), secret=True)
    act.notify("The notes are saved.")


@action("sheet-overrule")
def _overrule(act: Act[Any], form: Form) -> None:
    value = setting_value(form.text("value"))
    rulings.overrule(act, form.text("who"), form.text("key"), value, form.text("note"))


@action("sheet-rename")
def _rename(act: Act[Any], form: Form) -> str:
    party.rename(act, form.text("who"), form.text("name"))
    return sheet_path(clean_name(form.text("name")))
