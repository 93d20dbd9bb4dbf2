"""An Old School round as actions: what is declared, the dice, the split and the ground."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, Literal

from annotated_types import Interval

from rushlight.campaign import encounter
from rushlight.campaign.act import Act
from rushlight.campaign.actions import action
from rushlight.campaign.lookups import COMBATANT, Combatants, Fighters
from rushlight.campaign.oldschool import narration as words
from rushlight.campaign.oldschool.fighting import with_hold
from rushlight.campaign.oldschool.state import OldSchoolCampaign
from rushlight.campaign.parameters import require_blank
from rushlight.campaign.real_dice import Dice, Handful, awaited, take_dice
from rushlight.core import limits
from rushlight.core.bounded_types import Cap
from rushlight.core.errors import Refusal
from rushlight.core.frozen import replace
from rushlight.core.orders import Tactics
from rushlight.core.sides import Side, kind_of
from rushlight.dice.throws import Throw, Throws
from rushlight.narration.words import crowd_words
from rushlight.oldschool import (
    Action,
    Agreed,
    Evenly,
    Fight,
    Goal,
    Ground,
    InOrder,
    Plans,
    Regroup,
    Sharing,
    need,
)
from rushlight.oldschool.combatant import ActionKind
from rushlight.oldschool.gear import Range
from rushlight.oldschool.play import shares_of
from rushlight.oldschool.positioning import GoalEffect
from rushlight.oldschool.stealth import Concealment, Hiding

Split = InOrder | Evenly | Agreed

MOST_SHARE = limits.SIDE * limits.DIE * 10


@action("fight-declare", by=("gm", "seat"), timely=True)
def declare(
    act: Act[OldSchoolCampaign],
    who: Fighters,
    kind: ActionKind,
    spell: str = "",
    spare: str = "",
    what: str = "",
    target: Combatants = (),
    targets: str = "",
    damage: str = "",
    concentrates: bool = False,
    fast_draw: str = "",
) -> None:
    """`targets` are more names, with commas between, for a crowd that is too large to list."""
    target += tuple(COMBATANT.by(act, name.strip()) for name in targets.split(",") if name.strip())
    fight, why = act.campaign.fight, f"it is no part of the action {kind!r}"
    if kind not in ("cast", "give", "other"):
        require_blank(tuple(fight.named(each).name for each in target), why)
    if kind not in ("give", "other"):
        require_blank(what, why)
    if kind != "other":
        require_blank(damage or ("a wound spoils it" if concentrates else ""), why)
    if kind == "give" and act.seat is not None:
        what = act.campaign.sheet(who[0]).item(what).name
    what = {"cast": spell, "draw": spare}.get(kind, what)
    chosen = Action(kind, what, target, damage, concentrates, fast_draw)
    act.label = f"The action of {crowd_words(fight.named(c).name for c in who)}."
    encounter.answer(act, Plans(dict.fromkeys(who, chosen), begin=False))


@dataclass(frozen=True)
class Aim:
    effect: GoalEffect = "none"
    text: str = ""
    cap: Cap | None = None

    @property
    def goal(self) -> Goal:
        """A number for the cap makes it a cap, unless another effect was chosen."""
        if self.effect == "cap" and not self.cap:
            raise Refusal("Cap: Say how many can fight.")
        if self.cap and self.effect in ("cap", "none"):
            return Goal("cap", self.text, self.cap)
        require_blank(self.cap, "a goal has only one effect")
        return Goal(self.effect, self.text)


@action("fight-goal", timely=True)
def set_goal(act: Act[OldSchoolCampaign], side: Side, aim: Aim, clear: bool = False) -> None:
    goal = None if clear else aim.goal
    act.label = f"The goal of the {side}."
    goals = {side: Goal(text="stay put") if goal == Goal() else goal}
    encounter.answer(act, Plans(goals=goals, begin=False))


def handfuls(fight: Fight, need: Throws) -> list[Handful]:
    """Each kind, and then each side. Those out of reach are apart, since they deal no damage."""
    found: dict[tuple[Throw, ...], str] = {}
    for whole_side in (False, True) if fight.stage == "roll" else ():
        groups: dict[tuple[Side, str | None, bool], list[Throw]] = {}
        for throw in need.throws:
            roller = fight.named(throw.who)
            kind = None if whole_side else kind_of(roller.name)
            groups.setdefault((roller.side, kind, fight.dice_of(roller).in_reach), []).append(throw)
        for (side, kind, in_reach), throws in groups.items():
            label = f"Every {kind}" if kind else f"All the {side}"
            if len(throws) > 1:
                found.setdefault(tuple(throws), label if in_reach else f"{label} out of reach")
    return [Handful(label, throws) for throws, label in found.items()]


def finish_round(act: Act[OldSchoolCampaign], number: int) -> None:
    """Plays what is left of a round after an answer, as far as the next choice or dice."""
    if act.campaign.fighting and act.campaign.fight.round == number:
        encounter.proceed(act, asks=True, rolls=False)


@action("fight-dice", timely=True)
def give_dice(act: Act[OldSchoolCampaign], dice: Dice) -> None:
    fight = act.campaign.fight
    take_dice(act, dice, handfuls(fight, awaited(act.campaign)))
    finish_round(act, fight.round)


def sharing_in(fight: Fight) -> Sharing:
    if not isinstance(sharing := need(fight), Sharing):
        raise Refusal("There is no damage to share out now.")
    return sharing


@dataclass(frozen=True)
class Shares:
    share: Mapping[str, Annotated[int, Interval(ge=0, le=MOST_SHARE)]]
    first: Combatants = ()
    even: bool = False

    def split(self, act: Act[OldSchoolCampaign]) -> Split:
        sharing = sharing_in(fight := act.campaign.fight)
        if self.even:
            return Evenly()
        if self.first or not sharing.by_agreement:
            return InOrder(self.first)
        shares = {COMBATANT.by(act, name): share for name, share in self.share.items()}
        shares = {who: share for who, share in shares.items() if share}
        # These two need not add up to the damage, as an agreed split must.
        for split in (Evenly(), InOrder()) if act.seat is None else ():
            if shares == {c.id: share for c, share in shares_of(fight, sharing, split) if share}:
                return split
        return Agreed(shares)


@action("fight-split", timely=True)
def share_out(act: Act[OldSchoolCampaign], shares: Shares) -> None:
    number = act.campaign.fight.round
    act.label = f"The split in round {number}."
    encounter.answer(act, shares.split(act))
    finish_round(act, number)


@action("fight-ground", timely=True)
def set_ground(
    act: Act[OldSchoolCampaign],
    range: Range,
    holder: Side | None = None,
    cap: Cap | None = None,
    block: bool = False,
) -> None:
    if not holder and not act.campaign.fight.ground.hold:
        require_blank(cap or ("the block" if block else ""), "nobody is named as holding")
    fight = replace(act.campaign.fight, ground=Ground(range))
    fight = with_hold(fight, holder, cap, block) if holder else fight
    act.tell(f"The fight is now {words.ground_words(fight.ground)}.", "ruling")
    encounter.amend(act, fight.unplanned())


@action("fight-hiding", timely=True)
def set_hiding(act: Act[OldSchoolCampaign], behind: Concealment, downwind: bool = False) -> None:
    act.label = f"What hides a sneak: {behind}."
    encounter.amend(act, replace(act.campaign.fight, hiding=Hiding(behind, scent_masked=downwind)))


@action("fight-habit", timely=True)
def set_habit(
    act: Act[OldSchoolCampaign],
    split: Literal["careful", "even", "order"],
    tactics: Tactics | None = None,
) -> None:
    """Best play is left to the advice, which is worked out away from the table."""
    act.label = f"The party's usual split: {split}."
    fight = act.campaign.fight.unplanned()
    encounter.amend(act, replace(fight, split=split, tactics=tactics or fight.tactics))


@action("fight-regroup", timely=True)
def regroup(act: Act[OldSchoolCampaign], who: Fighters) -> None:
    names = tuple(act.campaign.fight.named(each).name for each in who)
    act.tell(f"Changing sides: {', '.join(names)}.", "ruling")
    encounter.answer(act, Regroup(names))


@action("fight-extended", timely=True)
def extend(act: Act[OldSchoolCampaign], on: bool) -> None:
    """Rule 18: a long fight costs more ammunition."""
    act.change(encounter=replace(act.campaign.current_encounter, extended=on))
    act.label = f"Extended: {'yes' if on else 'no'}"
