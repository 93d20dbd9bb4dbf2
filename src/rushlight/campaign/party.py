"""Actions on characters and time that both games have, each in its own way."""

import re
from dataclasses import replace
from typing import Any

from rushlight.campaign.act import Act
from rushlight.campaign.game_rules import rules_of
from rushlight.campaign.oldschool import magic
from rushlight.campaign.oldschool.clock import Rest
from rushlight.campaign.roster import free_name, out_of_fight
from rushlight.core import limits
from rushlight.core.errors import Refusal, TooLarge
from rushlight.files.fields import clean_text, whole_number
from rushlight.narration.words import duration_words

__all__ = ["Rest", "cast", "heal", "hurt", "minute_in", "minutes_in", "rename", "rest", "wait"]

_SPAN = re.compile(
    r"([0-9]{1,9})\s*(w(?:eeks?)?|d(?:ays?)?|h(?:ours?|rs?)?|m(?:in(?:ute)?s?)?)[\s,]*",
    re.IGNORECASE,
)
_MINUTES = {"w": 7 * 24 * 60, "d": 24 * 60, "h": 60, "m": 1}


def minutes_in(text: str) -> int:
    """
    >>> minutes_in("1d 2h"), minutes_in("90 minutes")
    (1560, 90)
    """
    minutes = sum(int(number) * _MINUTES[unit[0].lower()] for number, unit in _SPAN.findall(text))
    if _SPAN.sub("", text.strip()) or not minutes:
        raise Refusal(f"{text!r} is not a length of time. Write one such as 10m, 3h, 7d or 2w.")
    if minutes > limits.MINUTES_AT_A_TIME:
        raise TooLarge("The clock can run ten years at a time at most.")
    return minutes


def minute_in(text: str, now: int) -> int:
    """What is left out stays as it is.

    >>> minute_in("day 2, 01:30", 0), minute_in("9:00", 1440), minute_in("day 1", 1500)
    (1530, 1980, 60)
    """
    pattern = r"(?i)(?:day\s*([1-9][0-9]{0,5}))?[,\s]*(?:\b([01]?[0-9]|2[0-3]):([0-5][0-9]))?"
    if not (found := re.fullmatch(pattern, text.strip())) or not any(found.groups()):
        raise Refusal(f'{text.strip()!r} is not a time. Write one such as "day 3 14:00".')
    day, minute = divmod(now, 24 * 60)
    day = int(found[1]) - 1 if found[1] else day
    return day * 24 * 60 + (int(found[2]) * 60 + int(found[3]) if found[2] else minute)


def wait(act: Act[Any], minutes: int) -> bool:
    """Gives False if the clock stopped for the GM."""
    out_of_fight(act, "let time pass")
    return _spend_time(act, "Time passes: {}.", minutes, None)


def rest(act: Act[Any], minutes: int, how: Rest | None = None) -> bool:
    out_of_fight(act, "rest")
    return _spend_time(act, "The party rests for {}.", minutes, how or Rest())


def cast(act: Act[Any], who: str, spell: str, on: str | None, hours: int, *, waits: bool) -> None:
    """Casts an Old School spell. If the party `waits`, the clock runs through a ritual."""
    if (minutes := magic.cast(act, who, spell, on, hours)) and waits:
        wait(act, minutes)


def _spend_time(act: Act[Any], words: str, minutes: int, how: Rest | None) -> bool:
    start, place = act.campaign.minute, len(act.entries)
    ran_its_course = rules_of(act.campaign).run_clock(act, minutes, how)
    # Told first, but only now is it known how long it was.
    act.tell(words.format(duration_words(act.campaign.minute - start)))
    act.entries.insert(place, replace(act.entries.pop(), minute=start))
    return ran_its_course


def hurt(act: Act[Any], who: str, amount: int, cause: str = "") -> None:
    with act.about(who := act.campaign.sheet(who).id):
        rules_of(act.campaign).hurt(act, who, whole_number(amount, 1, limits.HP), clean_text(cause))


def heal(act: Act[Any], who: str, amount: int | None = None) -> None:
    """By default, to the full."""
    rules_of(act.campaign).heal(
        act, who, limits.HP if amount is None else whole_number(amount, 1, limits.HP)
    )


def rename(act: Act[Any], who: str, name: str) -> None:
    out_of_fight(act, "rename anyone")
    sheet = act.campaign.sheet(who)
    name = free_name(act, name, but_for=sheet.name)
    act.put(replace(sheet, name=name))
    act.tell(f"{sheet.name} is now called {name}.")
