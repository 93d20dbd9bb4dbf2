"""Times and lengths of time, as people type them."""

import re

from rushlight.core import limits
from rushlight.core.errors import Refusal, TooLarge
from rushlight.core.time_units import DAY, HOUR, WEEK

_SPAN = re.compile(
    r"([0-9]{1,9})\s*(w(?:eeks?)?|d(?:ays?)?|h(?:ours?|rs?)?|m(?:in(?:ute)?s?)?)[\s,]*",
    re.IGNORECASE,
)
_MINUTES = {"w": WEEK, "d": DAY, "h": HOUR, "m": 1}


def minutes_in(typed: object) -> int:
    """
    >>> minutes_in("1d 2h"), minutes_in("90 minutes")
    (1560, 90)
    """
    text = str(typed)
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
    day, minute = divmod(now, DAY)
    day = int(found[1]) - 1 if found[1] else day
    return day * DAY + (int(found[2]) * HOUR + int(found[3]) if found[2] else minute)


def moment_in(text: str, now: int) -> int:
    """A time, or a length of time from now. A bare day means its morning.

    >>> moment_in("day 2", 900), moment_in("day 2 18:00", 900), moment_in("in 1d", 900)
    (1920, 2520, 2340)
    """
    if _SPAN.match(span := re.sub(r"(?i)^\s*(in\s|\+)\s*", "", text)):
        return now + minutes_in(span)
    return minute_in(text, now - now % DAY + 8 * HOUR)
