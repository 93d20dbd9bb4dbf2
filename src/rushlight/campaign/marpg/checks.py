"""Checks and opposed checks, for the journal (rules 1–3)."""

from collections.abc import Sequence
from typing import get_args

from rushlight.campaign.act import Act
from rushlight.campaign.marpg.characters import skill_named
from rushlight.campaign.marpg.narration import check_words, target_words
from rushlight.campaign.marpg.state import MarpgCampaign
from rushlight.core.errors import pick, plain
from rushlight.marpg import Modifier, Skill
from rushlight.marpg.checks import DICE, Attempt, attempt
from rushlight.marpg.gear import Characteristic


def target_for(campaign: MarpgCampaign, who: str, skill: str) -> tuple[str, str, int]:
    """The name of a character or of one of the GM's foes, the skill's, and the target."""
    known = {foe.name: foe for foe in campaign.foes} | {
        s.name: s.character for s in campaign.characters
    }
    character = known[pick(who, known, "character or foe")]
    # A bare characteristic is a skill in which nobody has ranks.
    bare = [Skill(name.title(), name) for name in get_args(Characteristic) if name == plain(skill)]
    used = bare[0] if bare else skill_named(campaign, skill)
    return character.name, used.name, character.target(used)


def check(
    act: Act[MarpgCampaign],
    who: str,
    skill: str,
    modifiers: Sequence[Modifier] = (),
    against: str | int | None = None,
    their_skill: str | None = None,
) -> Attempt:
    """`against` is a target, or someone who uses `their_skill`: by default the same one."""
    name, used, base = target_for(act.campaign, who, skill)
    rival = "The opposition"
    if isinstance(against, str):
        rival, _, against = target_for(act.campaign, against, their_skill or skill)
    ours = any(sheet.name == name for sheet in act.campaign.characters)
    return roll_check(act, f"{name} checks {used}", base, modifiers, against, rival, ours=ours)


def roll_check(
    act: Act[MarpgCampaign],
    deed: str,
    base: int,
    modifiers: Sequence[Modifier] = (),
    against: int | None = None,
    rival: str = "The opposition",
    *,
    ours: bool = True,
) -> Attempt:
    """Of a check that is not `ours`, players learn only whether it succeeds."""
    opposed = None if against is None else (against, sum(act.throw(rival, DICE, "opposition")))
    roll = sum(act.throw("The check", DICE, "check"))
    made = attempt(base, tuple(modifiers), roll, opposed, fumble=act.campaign.switches.fumble)
    act.label = act.label or f"{deed}."
    if made.opposing:
        act.confide(
            f"{rival} opposes, target {against}, {check_words(made.opposing)}.", kind="detail"
        )
    text = f"{deed}, target {target_words(base, made.modifiers)}, {check_words(made.check)}."
    outcome = "succeeds" if made.check.success else "fails"
    act.confide(text, text if ours else f"{deed}, and {outcome}.")
    return made
