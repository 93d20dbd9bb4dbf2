"""Encounters that the GM has built and named, for another evening."""

from collections.abc import Mapping, Sequence
from contextlib import suppress

from rushlight.campaign.act import Act
from rushlight.campaign.actions import action
from rushlight.campaign.fight_actions import SetUp
from rushlight.campaign.form import Form
from rushlight.campaign.library import library_of, shelve
from rushlight.campaign.parameters import filled
from rushlight.campaign.state import Campaign
from rushlight.core import limits
from rushlight.core.errors import Refusal, TooLarge, pick, plain
from rushlight.core.orders import renamed
from rushlight.core.sides import Combatant, kind_of
from rushlight.dice.cups import SeededCup
from rushlight.files.fields import clean_name
from rushlight.files.library import Library

Fields = tuple[tuple[str, str], ...]

# Who takes part is chosen on the evening.
_NOT_KEPT = ("stamp", "who", "offered", "question")


def form_of(campaign: Campaign, name: str) -> Form:
    return Form(campaign.prepared[pick(name, campaign.prepared, "encounter")])


def needing(campaign: Campaign, without: Library) -> list[str]:
    """The encounters that would lose a foe, or not be read at all, with that library."""

    def foes(name: str, library: Library) -> int:
        shelve(act := Act(campaign, SeededCup(0)), library)
        try:
            return len(_set_up(act.campaign, name).fight(act.campaign).side("foes"))
        except Refusal:
            return 0

    return [n for n in campaign.prepared if foes(n, without) < foes(n, library_of(campaign))]


def following(campaign: Campaign, names: Mapping[str, str]) -> dict[str, Fields]:
    """The encounters, with their foes' orders following these changes of name."""
    changed = dict(campaign.prepared)
    for title, fields in campaign.prepared.items():
        if any(plain(old) in plain(value) for old in names for _, value in fields):
            with suppress(Refusal):
                foes = _set_up(campaign, title).fight(campaign).side("foes")
                changed[title] = _with_orders(fields, foes, names)
    return changed


def _with_orders(fields: Fields, foes: Sequence[Combatant], names: Mapping[str, str]) -> Fields:
    """The field for a kind's orders overrides any that are typed with it, or are in a file."""
    new = {
        f"orders:{kind_of(foe.name)}": "; ".join(map(str, orders))
        for foe in foes
        if (orders := renamed(foe.orders, names)) != foe.orders
        and all(c.orders == foe.orders for c in foes if kind_of(c.name) == kind_of(foe.name))
    }
    return (*(pair for pair in fields if pair[0] not in new), *new.items())


def _set_up(campaign: Campaign, name: str) -> SetUp:
    return filled(SetUp, Act(campaign, SeededCup(0)), form_of(campaign, name))


@action("encounter-name")
def keep(act: Act, form: Form, title: str = "") -> None:
    if not title:
        raise Refusal("Give the encounter a name first.")
    filled(SetUp, act, form).ready(act.campaign)
    name = clean_name(title)
    others = {k: v for k, v in act.campaign.prepared.items() if plain(k) != plain(name)}
    if len(others) >= limits.ENTRIES:
        raise TooLarge(f"A campaign can keep {limits.ENTRIES:,} encounters.")
    verb = "is kept" if len(others) == len(act.campaign.prepared) else "is changed"
    fields = tuple((key, value) for key, value in form.pairs if value and key not in _NOT_KEPT)
    act.change(prepared={**others, name: fields})
    act.confide(f"The encounter {name} {verb}.")


@action("encounter-forget")
def forget(act: Act, name: str) -> None:
    name = pick(name, act.campaign.prepared, "encounter")
    act.change(prepared={k: v for k, v in act.campaign.prepared.items() if k != name})
    act.confide(f"The encounter {name} is struck out.")
