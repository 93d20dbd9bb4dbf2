"""Who is in the campaign, in either game."""

import unicodedata
from collections.abc import Iterable
from typing import Annotated

from rushlight.campaign.act import Act
from rushlight.campaign.actions import action
from rushlight.campaign.lookups import Who
from rushlight.campaign.parameters import Arg, LongText
from rushlight.campaign.state import OwnSheetT, Status
from rushlight.core import limits
from rushlight.core.errors import Refusal, TooLarge, plain
from rushlight.core.frozen import replace
from rushlight.core.ids import fresh_id, is_id
from rushlight.core.sides import SIDES, NamedT
from rushlight.files.fields import clean_name, clean_text

IN_A_FIGHT = "A fight is under way."


class InAFight(Refusal):
    """It cannot be done until the fight is over, which is no secret."""


def free_name(act: Act, name: str, *, but_for: str = "") -> str:
    """The name, cleaned, if nobody has it."""
    name = clean_name(name)
    taken = [sheet.name for sheet in act.campaign.characters]
    if act.campaign.fighting:
        taken += [c.name for c in act.campaign.fight.combatants]
    if plain(name) in SIDES:
        raise Refusal(f"{name!r} names a whole side. Choose another name.")
    if is_id(name) or all(unicodedata.category(char) in ("Cf", "Zs") for char in name):
        raise Refusal(f"{name!r} will not do as a name. Choose another.")
    if twin := next(
        (other for other in taken if plain(other) == plain(name) and other != but_for), None
    ):
        raise Refusal(f"The name {twin} is taken. Choose another name.")
    return name


def enrol(act: Act, sheet: OwnSheetT) -> OwnSheetT:
    """Gives the sheet as it stands in the campaign, with its id."""
    sheets = act.campaign.characters
    if len(sheets) >= limits.SIDE:
        raise TooLarge(f"A campaign can have {limits.SIDE} characters at most.")
    fighters = act.campaign.encounter.fight.combatants if act.campaign.encounter else ()
    id = fresh_id(sheet.name, [*(s.id for s in sheets), *(c.id for c in fighters)])
    sheet = replace(sheet, id=id, name=free_name(act, sheet.name))
    act.change(characters=(*sheets, sheet))
    return sheet


def is_new(act: Act, brought: NamedT, known: Iterable[NamedT], who: str) -> bool:
    """Whether the campaign lacks something that a newcomer brings. A namesake is not replaced."""
    namesake = next((each for each in known if plain(each.name) == plain(brought.name)), None)
    if namesake not in (None, brought):
        act.notify(f"This campaign has another {brought.name}. {who} keeps their own.")
    return namesake is None


@action("sheet-status", "character status")
def set_status(
    act: Act,
    who: Who,
    status: Annotated[Status, Arg("STATUS", "present, absent, retired or dead.")],
) -> None:
    """Mark a character present, absent, retired or dead."""
    sheet = act.campaign.sheet(who)
    act.put(replace(sheet, status=status))
    gone = status in ("dead", "retired")
    act.tell(f"{sheet.name} is {status}.", topic="news" if gone else "")


@action(
    "sheet-notes",
    "character notes",
    secret=True,
    seat={"who": "The notes on {} are replaced", "text": "by “{}”"},
    anytime=True,
)
def write_notes(
    act: Act,
    who: Who,
    text: Annotated[LongText, Arg("TEXT", "The new notes.", words=True)],
) -> None:
    """Replace the notes on a sheet.

    A secret act replaces the GM's own.
    """
    sheet, text = act.campaign.sheet(who), clean_text(text)
    act.put(replace(sheet, secrets=text) if act.secret else replace(sheet, notes=text))
    act.label = f"The notes on {sheet.name} are changed."


@action("sheet-all-notes")
def write_all_notes(act: Act, who: Who, notes: LongText, secrets: LongText) -> None:
    write_notes(act, who, notes)
    if not act.campaign.solo:
        with act.secretly(True):
            write_notes(act, who, secrets)
    act.notify("The notes are saved.")


def out_of_fight(act: Act, what: str) -> None:
    if act.campaign.fighting:
        raise InAFight(f"{IN_A_FIGHT} Finish it, or end it by ruling, before you {what}.")
