"""The questions that make a MARPG character."""

from functools import partial

from rushlight.campaign.marpg import characters
from rushlight.campaign.marpg.state import MarpgCampaign
from rushlight.campaign.parameters import fields_of, parameters_of
from rushlight.cli.campaign.interview import Interview
from rushlight.core.errors import pick

FIELDS = list(fields_of(parameters_of(characters.create)))

_SCORES = ("body", "mind", "soul")


def complete(interview: Interview) -> None:
    if not interview.is_wanted():
        return
    campaign = interview.act.of(MarpgCampaign).campaign
    for key in _SCORES:
        so_far = sum(interview.form.maybe_number(each) or 0 for each in _SCORES)
        prompt = f"{key.title()} ({so_far} so far; the samples total {characters.SAMPLE_TOTAL})"
        interview.ask(key, prompt)
    prompt = f"Skill and ranks, as in swords 4: {', '.join(characters.skills(campaign))}"
    while interview.ask("skills", f"{prompt} (Enter: no more)", partial(_ranks, campaign)):
        pass
    gear = {"weapon": [*characters.weapons(campaign)], "armour": [*characters.armours(campaign)]}
    for key, known in gear.items():
        prompt = f"{key.title()}: none, {', '.join(known)} (Enter: none)"
        interview.ask(key, prompt, partial(_gear, key, known))


def _ranks(campaign: MarpgCampaign, text: str) -> str:
    skill, _, ranks = text.replace("=", " ").rpartition(" ")
    return text and f"{characters.skill_named(campaign, skill or ranks).name}={ranks}"


def _gear(what: str, known: list[str], text: str) -> str:
    return pick(text or "none", ["none", *known], what)
