"""The GM's word on a fight: its start, who is in it, what players see, and its end."""

from dataclasses import replace
from typing import Any, get_args

from rushlight.campaign import encounter, foes, rulings
from rushlight.campaign.act import Act
from rushlight.campaign.form import Form
from rushlight.campaign.game_rules import rules_of
from rushlight.campaign.state import Campaign
from rushlight.core import limits
from rushlight.core.errors import Refusal
from rushlight.core.sides import Side, kind_of
from rushlight.files.fights import setting_value
from rushlight.oldschool.gear import Range
from rushlight.web.screens.fight.common import chosen, fight_action, fight_of, names_of, side_of

_FLAGS = ("numbers_shown", "odds_shown", "extended")


def _mustered(campaign: Campaign, form: Form, side: Side) -> list[Any]:
    """Those typed and those picked. Commas part foes too, except among one foe's values."""
    entries: list[str | dict[str, Any]] = [
        entry
        for part in form.text("foes").split(";")
        for entry in ([part] if "=" in part else part.split(","))
        if entry.strip()
    ]
    counts = {kind: form.number(f"count:{kind}", 0, limits.SIDE) for kind in form.each("count")}
    entries += [{"kind": kind, "count": count} for kind, count in counts.items() if count]
    bands = [foes.muster(campaign, entry, side) for entry in entries]
    # Copies are numbered afresh, all together, as they enter the fight.
    return [replace(c, name=kind_of(c.name)) if band[1:] else c for band in bands for c in band]


@fight_action("start")
def _(act: Act[Any], form: Form) -> None:
    if not (others := _mustered(act.campaign, form, "foes")):
        raise Refusal("Name the foes, or pick some.")
    surprise = side_of(form, "surprise") if form.text("surprise") else None
    fight = encounter.lined_up(act.campaign, others, surprise=surprise)
    if fight.game == "oldschool" and form.text("range"):
        ground = replace(fight.ground, range=chosen(form, "range", get_args(Range)))
        fight = replace(fight, ground=ground)
    unseen = [foe.name for foe in fight.side("foes") if form.flag("hidden")]
    encounter.start(act, fight, hidden=unseen)


@fight_action("join")
def _(act: Act[Any], form: Form) -> None:
    if not (newcomers := [*form.texts("who"), *_mustered(act.campaign, form, side_of(form))]):
        raise Refusal("Name who joins, or pick someone.")
    encounter.join(act, newcomers, hidden=form.flag("hidden"))


@fight_action("remove")
def _(act: Act[Any], form: Form) -> None:
    encounter.remove(act, names_of(form))


@fight_action("hide")
def _(act: Act[Any], form: Form) -> None:
    encounter.conceal(act, names_of(form), hidden=not form.flag("reveal"))


@fight_action("hurt")
def _(act: Act[Any], form: Form) -> None:
    rules, heals = rules_of(act.campaign), form.flag("heal")
    amount, characters = form.number("amount", 1), act.campaign.current_encounter.characters
    for each in [*map(fight_of(act.campaign).named, names_of(form))]:
        if each.id in characters:
            (rules.heal if heals else rules.hurt)(act, each.name, amount)
        elif act.campaign.fighting:
            hp = each.hp + (amount if heals else -amount)
            rulings.overrule(act, each.name, "hp", max(0, min(hp, each.max_hp)))


@fight_action("overrule")
def _(act: Act[Any], form: Form) -> None:
    value = setting_value(form.text("value"))
    rulings.overrule(act, form.text("whose"), form.text("key"), value, form.text("note"))


@fight_action("arrange")
def _(act: Act[Any], form: Form) -> None:
    encounter.arrange(act, **{chosen(form, "flag", _FLAGS): form.flag("on")})


@fight_action("surrender")
def _(act: Act[Any], form: Form) -> None:
    encounter.surrender(act, side_of(form))


@fight_action("end")
def _(act: Act[Any], form: Form) -> None:
    fled: dict[str, Side] = {"party fled": "party", "foes fled": "foes"}
    side = fled.get(result := form.text("result"))
    encounter.end(act, "fled" if side else result, form.text("note"), gave_way=side)


@fight_action("keep")
def _(act: Act[Any], form: Form) -> None:
    encounter.keep(act, form.text("who"))
