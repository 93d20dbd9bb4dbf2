"""The clock in either game, which stops for dated events, stages and deadlines."""

from typing import TYPE_CHECKING, Annotated

from rushlight.campaign import pressure
from rushlight.campaign.act import Act
from rushlight.campaign.actions import action
from rushlight.campaign.game_rules import rules_of
from rushlight.campaign.parameters import Arg, Opt
from rushlight.campaign.times import moment_in
from rushlight.campaign.world import Event
from rushlight.core import limits
from rushlight.core.bounded_types import Positive
from rushlight.core.errors import Refusal, TooLarge
from rushlight.narration.words import time_words

if TYPE_CHECKING:
    from rushlight.campaign.party import Rest


def run_clock(act: Act, minutes: int, rest: "Rest | None" = None) -> bool:
    """Lets time pass until something happens. Gives False if anything did."""
    campaign, now = act.campaign, act.campaign.minute
    dates = [*(event.minute for event in campaign.events[:1]), *pressure.dates(campaign)]
    quiet = max(min([minutes, *(date - now for date in dates)]), 0)
    uneventful = rules_of(campaign).run_clock(act, quiet, rest)
    return not (dates and fall_due(act)) and uneventful


def fall_due(act: Act) -> bool:
    """Brings about whatever the clock has come to. Gives whether there was anything."""
    due = [event for event in act.campaign.events if event.minute <= act.campaign.minute]
    if due:
        act.change(events=act.campaign.events[len(due) :])
    for event in due:
        act.announce(event.text, secret=event.secret)
    return pressure.mount(act) or bool(due)


@action("event-add", "event add")
def add(
    act: Act,
    when: Annotated[str, Arg("WHEN", "Such as 'day 9', 'day 9 18:00', or 3d from now.")],
    text: Annotated[str, Arg("TEXT", "What happens.", words=True)],
    hidden: Annotated[bool, Opt(None, "Only the GM is told.", ("--secret",))] = False,
) -> None:
    """Put an event in the calendar. The clock will stop for it."""
    events, minute = act.campaign.events, moment_in(when, act.campaign.minute)
    if not text:
        raise Refusal("Say what happens.")
    if minute <= act.campaign.minute:
        raise Refusal(f"It is {time_words(act.campaign.minute)} already. Choose a later time.")
    if len(events) >= limits.EVENTS:
        raise TooLarge(f"The calendar holds {limits.EVENTS:,} events. Drop one first.")
    by_date = sorted((*events, Event(minute, text, hidden)), key=lambda event: event.minute)
    act.change(events=tuple(by_date))
    act.label = f"An event is set for {time_words(minute)}."


@action("event-drop", "event drop")
def drop(
    act: Act,
    number: Annotated[Positive, Arg("N", "Its number, as `world list` has it.")],
    text: str = "",
) -> None:
    """Take an event out of the calendar.

    A page sends its `text` too, in case the numbers have changed since.
    """
    events = list(act.campaign.events)
    if number > len(events) or text not in ("", events[number - 1].text):
        raise Refusal("The calendar has no such event. Look again.")
    act.label = f"The event of {time_words(events.pop(number - 1).minute)} is dropped."
    act.change(events=tuple(events))
