"""Power rolls and sneaking, outside a fight (rules 19 and 26)."""

from collections.abc import Sequence

from rushlight.campaign.act import Act
from rushlight.campaign.oldschool.fighting import bestiary
from rushlight.campaign.oldschool.state import OldSchoolCampaign
from rushlight.core.errors import pick
from rushlight.files.fields import clean_text
from rushlight.narration.words import listed
from rushlight.oldschool.combat import die_for
from rushlight.oldschool.contests import Verdict, against_number, against_roll
from rushlight.oldschool.stealth import Hiding, Sense, undetected


def _someone(campaign: OldSchoolCampaign, name: str) -> tuple[str, int, Sequence[Sense]]:
    """A character's or a kind of foe's name, power and senses."""
    known = {foe.name: (foe.name, foe.power, foe.senses) for foe in bestiary(campaign)}
    known |= {
        sheet.name: (sheet.name, sheet.build.power, sheet.senses) for sheet in campaign.characters
    }
    return known[pick(name, known, "character or foe")]


def contest(act: Act[OldSchoolCampaign], who: str, against: str | int, about: str = "") -> Verdict:
    """Rolls power against a character, a kind of foe, or a number that must be reached."""
    name, power, _ = _someone(act.campaign, who)
    die = die_for(power, act.campaign.switches)
    (roll,) = act.throw(name, [die], "power")
    opening = f"{name} rolls {roll} on a d{die}{f' for {clean_text(about)}' * bool(about)}"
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


def sneak(
    act: Act[OldSchoolCampaign],
    past: str,
    hiding: Hiding,
    sneaks: int = 1,
    searching: int = 0,
    *,
    at_door: bool = False,
) -> int:
    """Rules on sneaking past a kind of watcher. Gives how many stay undetected."""
    watcher, _, senses = _someone(act.campaign, past)
    number, signs = undetected(hiding, senses, sneaks, searching, at_door=at_door)
    verdict = f"detected: {listed(signs)}" if signs else f"{number} of {sneaks} stay undetected"
    act.confide(f"Sneaking past {watcher}, {verdict}.", kind="ruling")
    return number
