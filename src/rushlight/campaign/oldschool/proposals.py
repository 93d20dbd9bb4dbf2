"""What players have put to the GM: the side's goal, or how to split the damage."""

from typing import cast

from rushlight.campaign import encounter
from rushlight.campaign.act import Act
from rushlight.campaign.actions import action
from rushlight.campaign.fight_token import moment_of
from rushlight.campaign.lookups import Fighter
from rushlight.campaign.oldschool.fight_actions import Aim, Shares, finish_round, sharing_in
from rushlight.campaign.oldschool.narration import goal_words
from rushlight.campaign.oldschool.state import OldSchoolCampaign
from rushlight.campaign.real_dice import require_asked
from rushlight.campaign.state import Campaign, Proposal
from rushlight.core.errors import Refusal
from rushlight.core.frozen import replace
from rushlight.narration.words import listed
from rushlight.oldschool import Agreed, Evenly, Fight, Goal, InOrder, Plans, Sharing, need
from rushlight.oldschool.damage import UnfitShare
from rushlight.oldschool.play import shares_of
from rushlight.oldschool.positioning import GoalEffect

Idea = Goal | InOrder | Evenly | Agreed


def pending(campaign: Campaign) -> list[Proposal]:
    """Those of the present moment."""
    if campaign.encounter is None or not campaign.fighting:
        return []
    moment = moment_of(campaign)
    return [each for each in campaign.encounter.proposals if each.moment == moment]


def propose(act: Act[OldSchoolCampaign], who: str, idea: Idea) -> None:
    """In place of any that `who` has made already."""
    sheet, fight = act.campaign.sheet(who), act.campaign.fight
    new = _proposal(sheet.id, moment_of(act.campaign), idea, fight)
    _keep(act, [*(each for each in pending(act.campaign) if each.who != sheet.id), new])
    act.label = f"{sheet.name} proposes {new.words}."
    act.notify("Put to the GM.", "proposal")


def may_split(fight: Fight) -> bool:
    return isinstance(sharing := need(fight), Sharing) and sharing.chooser == "party"


@action("player-goal", by=("seat",), timely=True)
def propose_goal(act: Act[OldSchoolCampaign], who: Fighter, aim: Aim) -> None:
    fight = act.campaign.fight
    require_asked(fight.named(who).side == "party" and fight.stage == "declare")
    propose(act, who, aim.goal)


@action("player-split", by=("seat",), timely=True)
def propose_split(act: Act[OldSchoolCampaign], who: Fighter, shares: Shares) -> None:
    fight = act.campaign.fight
    require_asked(fight.named(who).side == "party" and may_split(fight))
    try:
        shares_of(fight, sharing_in(fight), split := shares.split(act))
    except UnfitShare as fault:
        if fault.bearer.id in act.campaign.current_encounter.hidden:
            raise Refusal("That split cannot be made. Ask the GM.") from None
        raise
    propose(act, who, split)


@action("fight-proposal", timely=True)
def rule_on(act: Act[OldSchoolCampaign], key: str, dismiss: bool = False) -> None:
    """The `key` changes if the player has changed their mind since the page was shown."""
    waiting, fight = pending(act.campaign), act.campaign.fight
    if (chosen := next((each for each in waiting if each.key == key), None)) is None:
        raise Refusal("That proposal no longer stands.")
    name = act.campaign.sheet(chosen.who).name
    if dismiss:
        act.label = f"{name}'s proposal is set aside."
        _keep(act, [each for each in waiting if each != chosen])
        return
    act.label = f"{name}'s proposal is taken up: {chosen.words}."
    _keep(act, [])
    encounter.answer(act, _answer(chosen))
    if fight.stage == "share":
        finish_round(act, fight.round)


def _keep(act: Act, proposals: list[Proposal]) -> None:
    act.change(encounter=replace(act.campaign.current_encounter, proposals=tuple(proposals)))


def _proposal(who: str, moment: str, idea: Idea, fight: Fight) -> Proposal:
    bare = Proposal(who=who, words="an even split", moment=moment, kind="evenly")
    match idea:
        case Goal(effect, text, cap):
            words = f"the goal: {goal_words(idea)}" if goal_words(idea) else "having no goal"
            return replace(bare, words=words, kind="goal", effect=effect, text=text, cap=cap)
        case InOrder(first):
            names = [fight.named(each).name for each in first]
            words = f"damage to {listed(names)} first" if first else "damage in listed order"
            return replace(bare, words=words, kind="order", first=first)
        case Agreed(shares):
            each = ", ".join(f"{fight.named(c).name} {share}" for c, share in shares.items())
            return replace(
                bare, words=f"the split: {each}", kind="agreed", shares=(*shares.items(),)
            )
    return bare


def _answer(proposal: Proposal) -> Plans | InOrder | Evenly | Agreed:
    match proposal.kind:
        case "goal":
            goal = Goal(cast(GoalEffect, proposal.effect), proposal.text, proposal.cap)
            return Plans(goals={"party": None if goal == Goal() else goal}, begin=False)
        case "order":
            return InOrder(proposal.first)
        case "agreed":
            return Agreed(dict(proposal.shares))
    return Evenly()
