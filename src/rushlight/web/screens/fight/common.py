"""What the Fight screen does alike in both games: playing on, and standing in line."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from typing import Any, TypeVar

from rushlight.campaign import encounter
from rushlight.campaign.act import Act
from rushlight.campaign.fight_token import require_moment
from rushlight.campaign.form import Form
from rushlight.campaign.state import Campaign
from rushlight.core.errors import Refusal, pick
from rushlight.core.games import GAMES
from rushlight.core.sides import SIDES, GameName, Side, kind_of
from rushlight.web.actions import Handler, action

# Who among the foes takes the damage: the GM is asked after the roll, or has named one before it.
ASK, FIRST = "ask", "first:"

Word = TypeVar("Word", bound=str)


def fight_action(name: str, game: GameName | None = None) -> Callable[[Handler], Handler]:
    """Registers `fight-NAME`, which is refused unless the fight is where its page showed it."""

    def register(handler: Handler) -> Handler:
        def guarded(act: Act[Any], form: Form) -> str | None:
            require_moment(act.campaign, form.text("moment"), gm=True)
            if game not in (None, act.campaign.game):
                raise Refusal(f"That does not belong to {GAMES[act.campaign.game].title}.")
            return handler(act, form)

        return action(f"fight-{name}")(guarded)

    return register


def fight_of(campaign: Campaign) -> Any:
    return campaign.fight


def chosen(form: Form, field: str, options: Iterable[Word]) -> Word:
    known = {str(option): option for option in options}
    return known[pick(form.text(field), known, field)]


def side_of(form: Form, field: str = "side") -> Side:
    return chosen(form, field, SIDES)


def names_of(form: Form) -> list[str]:
    if not (names := form.texts("who")):
        raise Refusal("Choose someone first.")
    return names


@dataclass(frozen=True)
class Row:
    """One combatant at a glance."""

    name: str
    standing: bool
    hp: int
    most: int
    gear: str
    state: str
    die: str = ""
    why: str = ""  # what makes the die what it is
    doing: str = ""
    mark: str = ""  # how far they have got: declared, rolled, or up next


def grouped(rows: Iterable[Row], characters: Iterable[str]) -> list[tuple[str, list[Row]]]:
    """Like foes together, under their kind. Characters stand alone."""
    alone = set(characters)
    groups: dict[tuple[str, bool], list[Row]] = {}
    for row in rows:
        key = (row.name, True) if row.name in alone else (kind_of(row.name), False)
        groups.setdefault(key, []).append(row)
    return [(kind if each[1:] else each[0].name, each) for (kind, _), each in groups.items()]


def finish_round(act: Act[Any], number: int) -> None:
    """Plays what is left of a round after an answer, as far as the next choice or dice."""
    if act.campaign.fighting and fight_of(act.campaign).round == number:
        encounter.proceed(act, asks=True, rolls=False)


def rolls_for_us(act: Act[Any], form: Form) -> bool:
    """The choice is remembered, so that the next round's main button makes the same one."""
    act.change(encounter=replace(act.campaign.current_encounter, real_dice=form.flag("real")))
    return not form.flag("real")


@fight_action("next")
def _(act: Act[Any], form: Form) -> None:
    asks = form.text("damage_to") == ASK
    act.change(encounter=replace(act.campaign.current_encounter, asks_foes=asks))
    if form.text("damage_to") and not asks:
        encounter.put_first(act, form.text("damage_to").removeprefix(FIRST))
    encounter.proceed(act, asks=True, rolls=rolls_for_us(act, form))


@fight_action("forward")
def _(act: Act[Any], form: Form) -> None:
    most = encounter.MOST_ROUNDS_AT_ONCE
    encounter.proceed(act, most if form.flag("to_end") else form.number("rounds", 1, most))
