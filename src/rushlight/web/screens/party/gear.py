"""What a character carries."""

from typing import Any

from rushlight.campaign import goods, inventory
from rushlight.campaign.act import Act
from rushlight.campaign.form import Form
from rushlight.core import limits
from rushlight.web.actions import action


def item_flags(form: Form) -> dict[str, Any]:
    """What `goods.described` is told. Only the fields of the chosen kind count."""
    match kind := form.text("kind"):
        case "":
            return {}
        case "armour":
            return {"armour": form.text("rating", "poor")}
        case "potion":
            return {"potion": f"{form.number('hours', 1)}:{form.number('die', 1)}"}
    flags: dict[str, Any] = {"weapon": kind, "bonus": form.maybe_number("bonus", -limits.HP) or 0}
    return flags | ({"heavy": True} if form.flag("heavy") else {})


def count_in(form: Form) -> int | None:
    return form.maybe_number("count", 1, limits.AMOUNT)


@action("item-add")
def _add(act: Act[Any], form: Form) -> None:
    who, name, origin = form.text("who"), form.text("item"), form.text("origin", "loot")
    goods.add(act, who, name, count_in(form) or 1, origin, form.text("text"), **item_flags(form))


@action("item-give")
def _give(act: Act[Any], form: Form) -> None:
    inventory.give(act, form.text("who"), form.text("to"), form.text("item"), count_in(form))


@action("item-take-all")
def _take_all(act: Act[Any], form: Form) -> None:
    goods.take_all(act, form.text("to"), form.text("who"))
