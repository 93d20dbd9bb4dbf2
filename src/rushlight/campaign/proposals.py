"""What players have put to the GM: the side's goal, or how to split the damage."""

from dataclasses import replace
from typing import Any, cast

from rushlight.campaign import encounter
from rushlight.campaign.act import Act
from rushlight.campaign.fight_token import moment_of
from rushlight.campaign.oldschool.narration import goal_words
from rushlight.campaign.state import Campaign, Proposal
from rushlight.core.errors import Refusal
from rushlight.narration.words import listed
from rushlight.oldschool import Agreed, Evenly, Fight, Goal, InOrder, Plans

Idea = Goal | InOrder | Evenly | Agreed


def pending(campaign: Campaign) -> list[Proposal]:
    """Those of the present moment. `accept` and `dismiss` count them from 0."""
    if campaign.encounter is None or not campaign.fighting:
        return []
    moment = moment_of(campaign)
    return [each for each in campaign.encounter.proposals if each.moment == moment]


def propose(act: Act[Any], who: str, idea: Idea) -> None:
    """In place of any that `who` has made already."""
    sheet, fight = act.campaign.sheet(who), act.campaign.fight
    new = _proposal(sheet.id, moment_of(act.campaign), idea, fight)
    _keep(act, [*(each for each in pending(act.campaign) if each.who != sheet.id), new])
    act.label = f"{sheet.name} proposes {new.words}."


def accept(act: Act[Any], n: int) -> None:
    chosen = _numbered(act, n)
    act.label = f"{act.campaign.sheet(chosen.who).name}'s proposal is taken up: {chosen.words}."
    _keep(act, [])
    encounter.answer(act, _answer(chosen))


def dismiss(act: Act[Any], n: int) -> None:
    chosen = _numbered(act, n)
    act.label = f"{act.campaign.sheet(chosen.who).name}'s proposal is set aside."
    _keep(act, [each for each in pending(act.campaign) if each != chosen])


def _numbered(act: Act[Any], n: int) -> Proposal:
    if not 0 <= n < len(waiting := pending(act.campaign)):
        raise Refusal("That proposal no longer stands.")
    return waiting[n]


def _keep(act: Act[Any], proposals: list[Proposal]) -> None:
    act.change(encounter=replace(act.campaign.current_encounter, proposals=tuple(proposals)))


def _proposal(who: str, moment: str, idea: Idea, fight: Fight) -> Proposal:
    bare = Proposal(who=who, words="an even split", moment=moment, kind="evenly")
    match idea:
        case Goal(effect, text, cap):
            words = f"the goal: {goal_words(idea)}" if goal_words(idea) else "having no goal"
            return replace(bare, words=words, kind="goal", effect=effect, text=text, cap=cap)
        case InOrder(first):
            words = f"damage to {listed(first)} first" if first else "damage in listed order"
            return replace(
                bare, words=words, kind="order", first=tuple(fight.named(w).id for w in first)
            )
        case Agreed(shares):
            words = f"the split: {', '.join(f'{name} {n}' for name, n in shares.items())}"
            by_id = tuple((fight.named(name).id, share) for name, share in shares.items())
            return replace(bare, words=words, kind="agreed", shares=by_id)
    return bare


def _answer(proposal: Proposal) -> Plans | InOrder | Evenly | Agreed:
    match proposal.kind:
        case "goal":
            goal = Goal(cast(Any, proposal.effect), proposal.text, proposal.cap)
            return Plans(goals={"party": None if goal == Goal() else goal}, begin=False)
        case "order":
            return InOrder(proposal.first)
        case "agreed":
            return Agreed(dict(proposal.shares))
    return Evenly()
