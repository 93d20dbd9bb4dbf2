"""Actions on characters and time that both games have, each in its own way."""

from dataclasses import dataclass
from typing import Annotated

from rushlight.campaign.act import Act
from rushlight.campaign.actions import Facts, Note, action
from rushlight.campaign.events import fall_due, run_clock
from rushlight.campaign.game_rules import rules_of
from rushlight.campaign.lookups import ANYONE
from rushlight.campaign.parameters import Arg, Opt, require_blank
from rushlight.campaign.roster import out_of_fight
from rushlight.campaign.rulings import overrule
from rushlight.campaign.times import minute_in, minutes_in
from rushlight.core import limits
from rushlight.core.bounded_types import MaxHp
from rushlight.core.frozen import replace
from rushlight.core.sides import Combatant
from rushlight.files.fields import Read
from rushlight.narration.words import aside, duration_words, time_words

Span = Annotated[int, Arg("TIME", "Such as 10m, 3h, 7d or 2w.", words=True), Read(minutes_in)]
Restored = Annotated[MaxHp | None, Arg("[N]", "By default, to the full.")]
Anyone = Annotated[str, ANYONE, Arg("WHO", "A character, or anyone in the fight.")]


@dataclass(frozen=True)
class Rest:
    calm: Annotated[bool, Opt(None, "As calm as a town.")] = False
    healer: Annotated[bool, Opt(None, "Tended by a hired healer.")] = False


def _time_facts(act: Act, whole: bool) -> Facts:
    return {"stopped_early": not whole, "minute": act.campaign.minute}


@action("clock-rest", "rest", rolls=True, facts=_time_facts, seat=("span",))
def rest(act: Act, span: Span, how: Rest = Rest()) -> bool:
    """Rest, and let wounds heal."""
    out_of_fight(act, "rest")
    return _spend_time(act, "The party rests for {}.", span, how)


@action("clock-wait", "wait", rolls=True, facts=_time_facts, seat=("span",))
def wait(act: Act, span: Span) -> bool:
    """Let time pass without rest.

    Gives False if the clock stopped for the GM.
    """
    out_of_fight(act, "let time pass")
    return _spend_time(act, "Time passes: {}.", span, None)


@action("clock-set")
def set_clock(act: Act, time: str, note: Note = "") -> None:
    """Moves the clock's hands, with no time passing."""
    act.change(minute=minute_in(time, act.campaign.minute))
    act.tell(f"The clock is set to {time_words(act.campaign.minute)}{aside(note)}.", "ruling")
    fall_due(act)


def _spend_time(act: Act, words: str, minutes: int, how: Rest | None) -> bool:
    start, place = act.campaign.minute, len(act.entries)
    ran_its_course = run_clock(act, minutes, how)
    # Told first, but only now is it known how long it was.
    act.tell(words.format(duration_words(act.campaign.minute - start)))
    act.entries.insert(place, replace(act.entries.pop(), minute=start))
    return ran_its_course


@action("sheet-hurt", "hurt", secret=True)
def hurt(
    act: Act,
    who: Anyone,
    amount: Annotated[MaxHp, Arg("N", "How many hit points.")],
    cause: Annotated[str, Opt("TEXT", "The cause, such as 'a fall'.", ("--from", "--cause"))] = "",
) -> None:
    """Deal damage that ignores armour."""
    if other := _without_sheet(act, who):
        overrule(act, other.name, "hp", max(other.hp - amount, 0), cause)
        return
    with act.about(act.campaign.sheet(who).id):
        rules_of(act.campaign).hurt(act, who, amount, cause)


@action("sheet-heal", "heal")
def heal(act: Act, who: Anyone, amount: Restored = None, cause: str = "") -> None:
    """Give back hit points."""
    require_blank(cause, "only harm has a cause")
    if other := _without_sheet(act, who):
        overrule(act, other.name, "hp", min(other.hp + (amount or limits.HP), other.max_hp))
        return
    with act.about(act.campaign.sheet(who).id):
        rules_of(act.campaign).heal(act, who, amount or limits.HP)


def _without_sheet(act: Act, who: str) -> Combatant | None:
    if not act.campaign.fighting or who in act.campaign.current_encounter.characters:
        return None
    return next((each for each in act.campaign.fight.combatants if each.id == who), None)
