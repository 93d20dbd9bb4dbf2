"""Checks and opposed checks, for the journal (rules 1–3)."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, get_args

from annotated_types import Interval

from rushlight.campaign.act import Act
from rushlight.campaign.actions import action
from rushlight.campaign.lookups import ROLLER
from rushlight.campaign.marpg.characters import bestiary, skill_named
from rushlight.campaign.marpg.narration import attempt_facts, check_words, target_words
from rushlight.campaign.marpg.state import MarpgCampaign
from rushlight.campaign.parameters import Arg, Opposition, Opt
from rushlight.core import limits
from rushlight.core.errors import Refusal, pick, plain
from rushlight.dice.cups import total_of
from rushlight.files.fields import Read, clean_name, whole_number
from rushlight.marpg import Modifier, Skill
from rushlight.marpg.checks import Attempt, attempt
from rushlight.marpg.gear import Characteristic


def target_for(campaign: MarpgCampaign, who: str, skill: str) -> tuple[str, str, int]:
    """The name of a character or of a kind of foe, the skill's, and the target."""
    known = {foe.name: foe for foe in bestiary(campaign)}
    known |= {sheet.name: campaign.character(sheet) for sheet in campaign.characters}
    character = known[pick(who, known, "character or foe")]
    used = checked(campaign, skill)
    return character.name, used.name, character.target(used)


def checked(campaign: MarpgCampaign, skill: str) -> Skill:
    """A bare characteristic is a skill in which nobody has ranks."""
    bare = [Skill(name.title(), name) for name in get_args(Characteristic) if name == plain(skill)]
    return bare[0] if bare else skill_named(campaign, skill)


def modifier_in(typed: object) -> Modifier:
    """
    >>> modifier_in("rain=-2"), modifier_in("+1")
    (Modifier(name='rain', amount=-2), Modifier(name='modifier', amount=1))
    """
    name, _, amount = str(typed).rpartition("=" if "=" in str(typed) else " ")
    try:
        return Modifier(clean_name(name or "modifier"), whole_number(amount, -limits.HP, limits.HP))
    except Refusal as cause:
        raise Refusal(f"{typed!r} is not a modifier such as rain=-2. {cause}") from None


Modifiers = Annotated[
    tuple[Annotated[Modifier, Read(modifier_in)], ...],
    Opt("NAME=N", "A modifier, such as rain=-2."),
]
Target = Annotated[int, Interval(ge=-limits.HP, le=limits.HP)]


@dataclass(frozen=True)
class Trial:
    """With nobody to make it, a check is against the bare `target`."""

    who: Annotated[str, ROLLER, Arg("WHO", "A character, or a kind of foe.")]
    skill: Annotated[str, Arg("SKILL", "A skill, or body, mind or soul.")]
    mod: Modifiers = ()
    against: Annotated[Opposition | None, Opt("N|WHO", "The opposition.")] = None
    their_skill: Annotated[str, Opt("SKILL", "By default, the same one.")] = ""
    target: Target | None = None

    def own(self, campaign: MarpgCampaign) -> tuple[str, str, int]:
        if not self.who and self.target is not None:
            return "", "", self.target
        return target_for(campaign, self.who, self.skill)

    def opposition(self, campaign: MarpgCampaign) -> tuple[str, int | None]:
        if isinstance(self.against, str):
            rival, _, target = target_for(campaign, self.against, self.their_skill or self.skill)
            return rival, target
        if self.their_skill:
            raise Refusal(f"Nobody opposes with {self.their_skill}. Say whom it is against.")
        return "The opposition", self.against


@action(
    "check-skill",
    "character check",
    rolls=True,
    secret=True,
    facts=lambda _, made: attempt_facts(made),
    seat={"who": "{} checks", "skill": "{}", "mod": "with {}"},
    anytime=True,
)
def check(act: Act[MarpgCampaign], trial: Trial) -> Attempt:
    """Make a check from the sheet."""
    (name, skill, base), (rival, against) = trial.own(act.campaign), trial.opposition(act.campaign)
    ours = not name or any(sheet.name == name for sheet in act.campaign.characters)
    deed = f"{name} checks {skill}" if name else "A check"
    return roll_check(act, deed, base, trial.mod, against, rival, ours=ours)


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
    dice = act.campaign.switches.dice
    opposed = None if against is None else (against, total_of(act.cup, rival, dice, "opposition"))
    roll = total_of(act.cup, "The check", dice, "check")
    made = attempt(base, tuple(modifiers), roll, opposed, act.campaign.switches)
    act.label = act.label or f"{deed}."
    if made.opposing:
        act.confide(
            f"{rival} opposes, target {against}, {check_words(made.opposing)}.", kind="detail"
        )
    text = f"{deed}, target {target_words(base, made.modifiers)}, {check_words(made.check)}."
    outcome = "succeeds" if made.check.success else "fails"
    act.confide(text, text if ours else f"{deed}, and {outcome}.")
    return made
