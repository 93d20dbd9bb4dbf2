"""Power rolls and sneaking, outside a fight (rules 19 and 26)."""

from collections.abc import Sequence
from typing import Annotated

from rushlight.campaign.act import Act
from rushlight.campaign.actions import action
from rushlight.campaign.lookups import ROLLER
from rushlight.campaign.oldschool.fighting import bestiary
from rushlight.campaign.oldschool.state import OldSchoolCampaign
from rushlight.campaign.parameters import Arg, Opposition, Opt
from rushlight.core.bounded_types import Hp, MaxHp
from rushlight.core.errors import pick
from rushlight.narration.words import listed
from rushlight.oldschool.combat import die_for
from rushlight.oldschool.contests import Verdict, against_number, against_roll
from rushlight.oldschool.stealth import Concealment, Hiding, Sense, undetected


def _someone(campaign: OldSchoolCampaign, name: str) -> tuple[str, int, Sequence[Sense]]:
    """A character's or a kind of foe's name, power and senses."""
    known = {foe.name: (foe.name, foe.power, foe.senses) for foe in bestiary(campaign)}
    known |= {
        sheet.name: (sheet.name, sheet.build.power, sheet.senses) for sheet in campaign.characters
    }
    return known[pick(name, known, "character or foe")]


@action(
    "check-contest",
    "contest",
    rolls=True,
    secret=True,
    facts=lambda _, v: {"verdict": v},
    seat={"who": "{} rolls power", "against": "against {}", "about": "for {}"},
    anytime=True,
)
def contest(
    act: Act[OldSchoolCampaign],
    who: Annotated[str, ROLLER, Arg("WHO", "A character, or a kind of foe.")],
    against: Annotated[Opposition, Opt("N|WHO", "A number, character or foe.")],
    about: Annotated[str, Opt("TEXT", "Such as 'forcing the door'.", ("--for",))] = "",
) -> Verdict:
    """Roll power against a number or a rival."""
    name, power, _ = _someone(act.campaign, who)
    die = die_for(power, act.campaign.switches)
    (roll,) = act.throw(name, [die], "power")
    opening = f"{name} rolls {roll} on a d{die}" + (f" for {about}" if about else "")
    if isinstance(against, int):
        verdict = against_number(roll, against)
        act.tell(
            f"{opening}, needing {against}, and {'succeeds' if verdict == 'wins' else 'fails'}."
        )
        return verdict
    rival, rival_power, _ = _someone(act.campaign, against)
    rival_die = die_for(rival_power, act.campaign.switches)
    (opposing,) = act.throw(rival, [rival_die], "power")
    verdict = against_roll(roll, opposing)
    act.confide(
        f"{opening}, against {rival}'s {opposing} on a d{rival_die}, and {verdict}.",
        f"{opening}, against {rival}, and {verdict}.",
    )
    return verdict


@action("check-sneak")
def sneak(
    act: Act[OldSchoolCampaign],
    past: str,
    behind: Concealment = "cover",
    sneaks: MaxHp = 1,
    searching: Hp = 0,
    door: bool = False,
    noisy: bool = False,
    downwind: bool = False,
) -> tuple[int, Sequence[str]]:
    """Rules on sneaking past a kind of watcher. Gives what `undetected` does."""
    watcher, _, senses = _someone(act.campaign, past)
    hiding = Hiding(behind, not noisy, downwind)
    number, signs = undetected(hiding, senses, sneaks, searching, at_door=door)
    verdict = f"detected: {listed(signs)}" if signs else f"{number} of {sneaks} stay undetected"
    act.confide(f"Sneaking past {watcher}, {verdict}.", kind="ruling")
    return number, signs
