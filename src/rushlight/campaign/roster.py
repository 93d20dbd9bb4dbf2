"""Who is in the campaign, in either game."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any, cast, get_args

from rushlight.campaign.act import Act
from rushlight.campaign.state import OwnSheetT, Status
from rushlight.core import limits
from rushlight.core.errors import Refusal, TooLarge, pick, plain
from rushlight.core.ids import fresh_id
from rushlight.core.sides import SIDES, NamedT
from rushlight.files.fields import clean_name, clean_text


def free_name(act: Act[Any], name: str, *, but_for: str = "") -> str:
    """The name, cleaned, if nobody has it."""
    name = clean_name(name)
    taken = [sheet.name for sheet in act.campaign.characters]
    taken += (
        [c.name for c in act.campaign.encounter.fight.combatants] if act.campaign.fighting else []
    )
    if plain(name) in SIDES:
        raise Refusal(f"{name!r} names a whole side. Choose another name.")
    if twin := next(
        (other for other in taken if plain(other) == plain(name) and other != but_for), None
    ):
        raise Refusal(f"The name {twin} is taken. Choose another name.")
    return name


def enrol(act: Act[Any], sheet: OwnSheetT) -> OwnSheetT:
    """Gives the sheet as it stands in the campaign, with its id."""
    sheets = act.campaign.characters
    if len(sheets) >= limits.SIDE:
        raise TooLarge(f"A campaign can have {limits.SIDE} characters at most.")
    fighters = act.campaign.encounter.fight.combatants if act.campaign.encounter else ()
    id = fresh_id(sheet.name, [each.id for each in (*sheets, *fighters)])
    sheet = replace(sheet, id=id, name=free_name(act, sheet.name))
    act.change(characters=(*sheets, sheet))
    return sheet


def is_new(act: Act[Any], brought: NamedT, known: Iterable[NamedT], who: str) -> bool:
    """Whether the campaign lacks something that a newcomer brings. A namesake is not replaced."""
    namesake = next((each for each in known if plain(each.name) == plain(brought.name)), None)
    if namesake not in (None, brought):
        act.notify(f"This campaign has another {brought.name}. {who} keeps their own.")
    return namesake is None


def set_status(act: Act[Any], who: str, status: str) -> None:
    sheet, status = act.campaign.sheet(who), pick(status, get_args(Status), "status")
    act.put(replace(sheet, status=cast(Status, status)))
    act.tell(f"{sheet.name} is {status}.")


def write_notes(act: Act[Any], who: str, text: str, *, secret: bool = False) -> None:
    sheet = act.campaign.sheet(who)
    act.put(replace(sheet, **{"secrets" if secret else "notes": clean_text(text)}))
    act.label = f"The notes on {sheet.name} are changed."


def out_of_fight(act: Act[Any], what: str) -> None:
    if act.campaign.fighting:
        raise Refusal(f"A fight is under way. Finish it, or end it by ruling, before you {what}.")
