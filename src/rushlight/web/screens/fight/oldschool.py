"""An Old School round on the Fight screen: actions, goals, dice and the split."""

from contextlib import suppress
from dataclasses import replace
from typing import Any, cast, get_args

from rushlight.campaign import encounter, proposals
from rushlight.campaign.act import Act
from rushlight.campaign.form import Form
from rushlight.campaign.oldschool import health
from rushlight.campaign.oldschool import narration as words
from rushlight.campaign.state import Campaign
from rushlight.core import limits
from rushlight.core.errors import Refusal, pick
from rushlight.core.sides import SIDES
from rushlight.oldschool import (
    Action,
    Agreed,
    Combatant,
    Evenly,
    Fight,
    Goal,
    Ground,
    Hold,
    InOrder,
    Plans,
    Regroup,
    Sharing,
    need,
)
from rushlight.oldschool.combatant import ActionKind
from rushlight.oldschool.damage import hp_after
from rushlight.oldschool.declaring import after_fast_draw, declared
from rushlight.oldschool.events import Clashed
from rushlight.oldschool.gear import Range
from rushlight.oldschool.play import shares_of
from rushlight.oldschool.positioning import GoalEffect
from rushlight.oldschool.stealth import Concealment, Hiding
from rushlight.oldschool.switches import Split
from rushlight.oldschool.tactics import usual_plans
from rushlight.solver.oldschool.autopilot import Autopilot, careful_split
from rushlight.solver.solve import simplified
from rushlight.web.screens.fight.common import (
    Row,
    chosen,
    fight_action,
    fight_of,
    finish_round,
    names_of,
    side_of,
)
from rushlight.web.screens.fight.dice import dice_words, take_dice

# Each bearer, their share, and the hit points that it leaves them.
Outcome = list[tuple[Combatant, int, int]]

MOST_SHARE = limits.SIDE * limits.DIE * 10

# Best play is left to the advice, which is worked out away from the table.
_QUICK_SPLITS: tuple[Split, ...] = ("careful", "even", "order")

# The actions that need nothing more said.
_PLAIN: tuple[ActionKind, ...] = (
    "fight",
    "run",
    "hurl",
    "watch",
    "sneak",
    "wait",
    "wake",
    "get up",
    "prepare",
)


# The fields of the action's form that start blank, and the actions that use each.
_FIELDS = {
    "target": ("cast", "give", "other"),
    "targets": ("cast", "give", "other"),
    "what": ("give", "other"),
    "damage": ("other",),
    "concentrates": ("other",),
}


def rows(campaign: Campaign, fight: Fight) -> dict[str, Row]:
    rolling = {c.name for side in SIDES for c in fight.fighters(side) if not fight.ending}
    return {c.name: _row(fight, c, c.name in rolling) for c in fight.combatants}


def _row(fight: Fight, c: Combatant, rolls: bool) -> Row:
    armour = "no armour" if c.armour == "none" else f"{words.armour_words(c.armour)} armour"
    gear = f"{words.weapon_words(c.weapon) if c.weapon else 'unarmed'} · {armour}"
    row = Row(c.name, c.standing, c.hp, c.max_hp, gear, words.state_words(c))
    if fight.ending or not c.standing:
        return row
    doing = (
        "is held back" if c.doing.fights and not rolls else words.action_words(fight.spelt(c.doing))
    )
    if fight.stage == "declare":
        drawn = f"draws {c.doing.fast_draw} fast, and " * bool(c.doing.fast_draw)
        row = replace(row, doing=drawn + doing, mark="declared" * bool(c.action))
        c = after_fast_draw(c)
    else:
        rolled = f"rolled {' + '.join(map(str, c.faces))}" if c.faces else ""
        row = replace(row, doing=doing, mark=rolled)
    if not rolls:
        return row
    dice = fight.dice_of(c)
    return replace(row, die=dice_words(dice.dice), why=words.die_reasons(dice))


def facts(fight: Fight) -> dict[str, Any]:
    """What this game's templates need, beyond the rows."""
    usual = usual_plans(fight).goals if fight.stage == "declare" else dict(fight.goals)
    shown: dict[str, Any] = {
        "ground": words.ground_words(fight.ground),
        "goals": {side: words.goal_words(goal) for side, goal in usual.items() if goal},
        "plain_actions": lambda names: _plain_actions(fight, names),
    }
    if isinstance(sharing := need(fight), Sharing) and fight.clash:
        shown |= {"clash": words.line(Clashed(fight.clash)).text, "most_share": MOST_SHARE}
        shown["outcome"] = _suggested(fight, sharing)
    return shown


def _suggested(fight: Fight, sharing: Sharing) -> Outcome:
    """The usual split, but sparing someone who concentrates if no more would fall for it."""
    split = Autopilot().choose(cast(Fight, simplified(fight)), sharing)
    assert not isinstance(split, Plans)
    outcomes, bearers = [outcome(fight, split)], fight.standing(sharing.side)
    caster = next((c for c in bearers if c.doing.needs_concentration), None)
    if caster and sharing.by_agreement and bearers[1:] and fight.split in ("careful", "best"):
        with suppress(Refusal):
            outcomes.insert(0, outcome(fight, careful_split(fight, sharing, sparing=caster.name)))
    return min(outcomes, key=lambda each: sum(not hp for *_, hp in each))


def _plain_actions(fight: Fight, names: list[str]) -> list[ActionKind]:
    def allowed(name: str, kind: ActionKind) -> bool:
        try:
            declared(fight, name, Action(kind))
        except Refusal:
            return False
        return True

    # Those who stand and are armed alike have the same choices.
    unlike = {(c.posture, c.weapon): c.name for c in map(fight.named, names)}.values()
    return [kind for kind in _PLAIN if any(allowed(name, kind) for name in unlike)]


def _sharing(fight: Fight) -> Sharing:
    if fight.game != "oldschool" or not isinstance(sharing := need(fight), Sharing):
        raise Refusal("There is no damage to share out now.")
    return sharing


def split_in(fight: Fight, form: Form) -> InOrder | Evenly | Agreed:
    sharing = _sharing(fight)
    if form.flag("even"):
        return Evenly()
    if not sharing.by_agreement:
        return InOrder(tuple(form.texts("first")))
    shares = {name: form.number(f"share:{name}", 0, MOST_SHARE) for name in form.each("share")}
    shares = {name: share for name, share in shares.items() if share}
    # These two need not add up to the damage, as an agreed split must.
    for split in (Evenly(), InOrder()):
        if shares == {c.name: share for c, share in shares_of(fight, sharing, split) if share}:
            return split
    return Agreed(shares)


def outcome(fight: Fight, split: InOrder | Evenly | Agreed) -> Outcome:
    return [(c, share, hp_after(c, share)) for c, share in shares_of(fight, _sharing(fight), split)]


def after_dice(act: Act[Any], form: Form) -> None:
    number = fight_of(act.campaign).round
    take_dice(act, form)
    finish_round(act, number)


@fight_action("split", "oldschool")
def _(act: Act[Any], form: Form) -> None:
    fight = fight_of(act.campaign)
    act.label = f"The split in round {fight.round}."
    encounter.answer(act, split_in(fight, form))
    finish_round(act, fight.round)


@fight_action("proposal", "oldschool")
def _(act: Act[Any], form: Form) -> None:
    fight = fight_of(act.campaign)
    # Found by its words, since a player may have changed their mind since the page was shown.
    standing = [(each.who, each.words) for each in proposals.pending(act.campaign)]
    if (seen := (form.text("who"), form.text("words"))) not in standing:
        raise Refusal("That proposal no longer stands.")
    if form.flag("dismiss"):
        proposals.dismiss(act, standing.index(seen))
        return
    proposals.accept(act, standing.index(seen))
    if fight.stage == "share":
        finish_round(act, fight.round)


@fight_action("declare", "oldschool")
def _(act: Act[Any], form: Form) -> None:
    names, kind = names_of(form), chosen(form, "kind", get_args(ActionKind))
    action = Action(kind, fast_draw=form.text("fast_draw"))
    unused = [field for field, kinds in _FIELDS.items() if kind not in kinds]
    form.require_blank(*unused, why=f"it is no part of the action {kind!r}")
    if kind not in _PLAIN:
        field = {"cast": "spell", "draw": "spare"}.get(kind, "what")
        typed = [name.strip() for name in form.text("targets").split(",") if name.strip()]
        targets = (*form.texts("target"), *typed) if kind != "draw" else ()
        action = replace(action, what=form.text(field), targets=targets)
    if kind == "other":
        action = replace(action, damage=form.text("damage"), concentrates=form.flag("concentrates"))
    act.label = f"The action of {encounter.crowd_words(names)}."
    encounter.answer(act, Plans(dict.fromkeys(names, action), begin=False))


def goal_in(form: Form) -> Goal:
    """A number in the cap's field makes it a cap, unless another effect was chosen."""
    effect = cast(GoalEffect, pick(form.text("effect", "none"), get_args(GoalEffect), "goal"))
    if effect == "cap" or (effect == "none" and form.text("cap")):
        return Goal("cap", form.text("text"), form.number("cap", 1, limits.SIDE))
    form.require_blank("cap", why="a goal has only one effect")
    return Goal(effect, form.text("text"))


@fight_action("goal", "oldschool")
def _(act: Act[Any], form: Form) -> None:
    side, goal = side_of(form), None
    if not form.flag("clear"):
        goal = goal_in(form)
        goal = Goal(text="stay put") if goal == Goal() else goal
    act.label = f"The goal of the {side}."
    encounter.answer(act, Plans(goals={side: goal}, begin=False))


@fight_action("ground", "oldschool")
def _(act: Act[Any], form: Form) -> None:
    hold, cap, block = None, form.maybe_number("cap", 1, limits.SIDE), form.flag("block")
    if form.text("holder"):
        if not cap and not block:
            raise Refusal("A hold caps how many can fight, or blocks the way. Choose either.")
        hold = Hold(side_of(form, "holder"), cap, block)
    elif not fight_of(act.campaign).ground.hold:
        form.require_blank("cap", "block", why="nobody is named as holding")
    ground = Ground(chosen(form, "range", get_args(Range)), hold)
    act.tell(f"The fight is now {words.ground_words(ground)}.", "ruling")
    encounter.amend(act, replace(fight_of(act.campaign), ground=ground))


@fight_action("hiding", "oldschool")
def _(act: Act[Any], form: Form) -> None:
    behind = chosen(form, "behind", get_args(Concealment))
    act.label = f"What hides a sneak: {behind}."
    hiding = Hiding(behind, scent_masked=form.flag("downwind"))
    encounter.amend(act, replace(fight_of(act.campaign), hiding=hiding))


@fight_action("habit", "oldschool")
def _(act: Act[Any], form: Form) -> None:
    split = chosen(form, "split", _QUICK_SPLITS)
    act.label = f"The party's usual split: {split}."
    encounter.amend(act, replace(fight_of(act.campaign), split=split))


@fight_action("regroup", "oldschool")
def _(act: Act[Any], form: Form) -> None:
    names = names_of(form)
    act.tell(f"Changing sides: {', '.join(names)}.", "ruling")
    encounter.answer(act, Regroup(tuple(names)))


@fight_action("stabilise", "oldschool")
def _(act: Act[Any], form: Form) -> None:
    health.stabilise(act, form.text("who"), hired=form.flag("hired"))
