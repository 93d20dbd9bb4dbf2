"""Following a lead: its adventure is generated for the party as it is now, and begun."""

from typing import TYPE_CHECKING

from rushlight.campaign import drafts, leads, pages
from rushlight.campaign.act import Act
from rushlight.campaign.game_rules import rules_of
from rushlight.campaign.library import rulebook_for
from rushlight.campaign.state import Campaign
from rushlight.campaign.world import HOME
from rushlight.core.errors import Refusal, pick
from rushlight.core.frozen import replace
from rushlight.core.sides import Fight
from rushlight.delve import expedition
from rushlight.dungeon.model import Dungeon
from rushlight.dungeon.writing import dungeon_toml

if TYPE_CHECKING:  # the generator is slow to load
    from rushlight.dungeon.generator import Setting

ROOMS = 12


def _hale(campaign: Campaign) -> Fight | None:
    rules = rules_of(campaign)
    party = tuple(rules.combatant_of(campaign, sheet).with_wounds(0) for sheet in campaign.party)
    return rules.new_fight(campaign, party, None) if party else None


def setting_of(campaign: Campaign) -> "Setting":
    from rushlight.dungeon.generator import Setting

    loose = [site.name for site in campaign.sites if site.draft is None]
    others = (dungeon_toml(dungeon) for dungeon in campaign.dungeons if dungeon.name in loose)
    town = campaign.locale or next(iter(campaign.settlements), HOME)
    return Setting(town, told="\n".join((*campaign.drafts.values(), *others)))


def unlike_the_rest(campaign: Campaign, seed: int) -> int:
    """The first seed from this one whose kind of place the campaign has not had, if any is left."""
    from rushlight.dungeon.generator.premise import fresh_seed

    return fresh_seed(seed, setting_of(campaign).told)


def prepare(act: Act, name: str) -> Dungeon:
    """The lead's dungeon comes into play, with a text that can be edited like any other."""
    from rushlight.dungeon.generator import generate

    campaign, known = act.campaign, {lead.name: lead for lead in leads.leads_of(act.campaign)}
    if not known:
        raise Refusal("There is no lead to follow. Ask around for work first.")
    lead = known[pick(name, known, "lead")]
    dungeon = generate(
        ROOMS,
        seed=lead.seed or 0,
        party=_hale(campaign),
        rulebook=rulebook_for(campaign),
        setting=replace(setting_of(campaign), patron=lead.patron, in_play=True),
    )
    dungeon = replace(dungeon, name=lead.name)
    expedition.add(act, dungeon, drafts.add(act, lead.name, dungeon_toml(dungeon)))
    leads.spend(act, lead)
    patron = next((each for each in dungeon.figures if each.name == dungeon.goal.patron), None)
    if patron:
        pages.make_known(act, patron.name, "person", patron.motive)
    return dungeon


def follow(act: Act, name: str) -> None:
    dungeon = prepare(act, name)
    where = "the road ahead" if dungeon.hook.style == "unplaced" else ""
    expedition.begin(act, dungeon.name, solo=act.campaign.solo, where=where)
