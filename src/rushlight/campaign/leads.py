"""Leads: rumours of work, each of which holds the seed of an adventure."""

from rushlight.campaign import pages
from rushlight.campaign.act import Act
from rushlight.campaign.actions import action
from rushlight.campaign.sites import Outcome
from rushlight.campaign.state import Campaign
from rushlight.campaign.world import Page
from rushlight.core import limits
from rushlight.core.errors import plain
from rushlight.core.frozen import replace
from rushlight.core.sides import numbered
from rushlight.dungeon.model import Dungeon

OPEN_AT_A_TIME = 2


def leads_of(campaign: Campaign) -> list[Page]:
    """Alone, only those that the party knows of."""
    return [p for p in campaign.pages if p.seed is not None and (p.known or not campaign.solo)]


def next_seed(act: Act) -> int:
    """Seeds that follow each other make the least alike adventures."""
    last = act.campaign.last_seed
    return act.throw("The GM", [limits.DIE], "the first lead")[0] if last is None else last + 1


def add(act: Act, *, known: bool, patron: str = "") -> Page:
    from rushlight.dungeon.generator.premise import fresh_seed, premise_of  # slow to load

    taken = {plain(name) for name in (*pages.pages_of(act.campaign), *act.campaign.drafts)}
    told = "\n".join(act.campaign.drafts.values())
    while True:
        act.change(last_seed=(seed := fresh_seed(next_seed(act), told)))
        if plain((premise := premise_of(seed, patron)).name) not in taken:
            break
    lead = Page(premise.name, "rumour", premise.rumour, known=known, seed=seed, patron=patron)
    pages.keep(act, lead)
    act.tell(f"A lead: {lead.text}", secret=not known, topic="ending")
    return lead


def leave(act: Act, dungeon: Dungeon, outcome: Outcome) -> None:
    """Generated leads are the GM's to tell, and a GM who wrote any is given no more."""
    written = dungeon.goal.leads if outcome != "refused" else ()
    for text in written:
        name = f"After {dungeon.name}"[: limits.NAME_LENGTH - 4]
        taken = list(pages.pages_of(act.campaign))
        name = numbered([name], taken)[0] if name in taken else name
        pages.keep(act, Page(name, "rumour", text, known=True))
        act.announce(f"A rumour: {text}")
    if act.campaign.solo or not written:
        for _ in range(OPEN_AT_A_TIME - len(leads_of(act.campaign))):
            add(act, known=act.campaign.solo)


def spend(act: Act, lead: Page) -> None:
    """It is followed, so its page is now the dungeon's own."""
    pages.keep(act, replace(lead, kind="place", seed=None, patron=""))


@action("lead-find", "world lead", rolls=True)
def find(act: Act) -> None:
    """Ask around for work, and get a lead to a new adventure."""
    act.label = "The party asks around for work."
    add(act, known=act.campaign.solo)
