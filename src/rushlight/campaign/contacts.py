"""What a Contact can be asked for. The post names the three; what each brings is ours."""

from typing import Annotated, Literal

from rushlight.campaign import leads, pages
from rushlight.campaign.act import Act
from rushlight.campaign.actions import action
from rushlight.campaign.parameters import Arg
from rushlight.campaign.roster import out_of_fight
from rushlight.campaign.sites import Regard, Site
from rushlight.campaign.state import Campaign
from rushlight.campaign.world import Page
from rushlight.core.errors import Refusal, pick, plain
from rushlight.core.frozen import replace
from rushlight.core.sides import named
from rushlight.core.time_units import WEEK
from rushlight.dungeon.model import OUTSIDE
from rushlight.narration.words import the, time_words

Boon = Literal["news", "favour", "work"]

GOOD_WORD = 3  # to a faction's mood


def contacts_of(campaign: Campaign) -> list[Page]:
    """Those of anyone present, and those of the whole party."""
    own = {plain(name) for sheet in campaign.party for name in sheet.acquaintances}
    everyone = pages.pages_of(campaign).values()
    return [page for page in everyone if (page.contact and page.known) or plain(page.name) in own]


def free_at(contact: Page) -> int:
    """The minute from which they can be asked again."""
    return 0 if contact.asked_at is None else contact.asked_at + WEEK


def within_reach(campaign: Campaign) -> list[str]:
    if campaign.raiding or campaign.fighting:
        return []
    return [each.name for each in contacts_of(campaign) if free_at(each) <= campaign.minute]


@action("contact-ask", "contact", rolls=True, seat={"name": "{} is asked", "boon": "for {}"})
def ask(
    act: Act,
    name: Annotated[str, Arg("NAME", "A Contact of someone present.")],
    boon: Annotated[Boon, Arg("BOON", "news, favour or work.")],
) -> None:
    """Ask a Contact for news, a favour or work. Each obliges once a week."""
    out_of_fight(act, "ask a contact")
    contacts = {page.name: page for page in contacts_of(act.campaign)}
    if not contacts:
        raise Refusal("The party has no contacts.")
    contact = contacts[pick(name, contacts, "contact")]
    if act.campaign.raiding:
        raise Refusal(f"The party is at {act.campaign.raiding}. Go home first.")
    if act.campaign.minute < free_at(contact):
        raise Refusal(f"{contact.name} has done enough until {time_words(free_at(contact))}.")
    act.leave_to_gm("A Contact's help is negotiated.")
    act.tell(f"{contact.name} is asked for {'a favour' if boon == 'favour' else boon}.")
    if {"news": _news, "favour": _favour, "work": _work}[boon](act, contact):
        pages.keep(act, replace(contact, asked_at=act.campaign.minute))


def _site_ahead(campaign: Campaign) -> Site | None:
    delving = campaign.delve.site if campaign.delve else None
    sites = (s for s in campaign.sites if s.name == delving and not s.adventure.outcome)
    return next(sites, None) or next((s for s in campaign.sites if s.adventure.is_open), None)


def _news(act: Act, contact: Page) -> bool:
    """A rumour that the party has not heard, or else a trick or a way in for its adventure."""
    if unheard := [p for p in act.campaign.pages if p.kind == "rumour" and not p.known]:
        rumour = act.choose(unheard, "the news")
        pages.keep(act, replace(rumour, known=True))
        act.announce(f"{contact.name} has heard this: {rumour.text or rumour.name}")
        return True
    if site := _site_ahead(act.campaign):
        dungeon = named(act.campaign.dungeons, site.name)
        for mark, ploy in (each for told in dungeon.ploys_from.values() for each in told):
            if mark not in site.learnt:
                act.put_site(replace(site, learnt=(*site.learnt, mark)))
                act.announce(f"{contact.name} has heard this: {ploy.hint or ploy.name}")
                return True
        for id, way in dungeon.exits[OUTSIDE].items():
            if way.hidden and id not in site.passages:
                act.put_site(replace(site, passages=(*site.passages, id)))
                act.announce(f"{contact.name} knows of a hidden way into {site.name}.")
                return True
    act.tell(f"{contact.name} has heard nothing new.")
    return False


def _favour(act: Act, contact: Page) -> bool:
    """A good word with the faction that thinks least of the party. With none, the GM says what."""
    site = _site_ahead(act.campaign)
    factions = named(act.campaign.dungeons, site.name).factions if site else ()
    if not (site and (clever := [f.name for f in factions if not f.mindless])):
        if act.campaign.solo:
            act.tell(f"There is nothing that {contact.name} can do for the party just now.")
        else:
            act.notify(f"Say what {contact.name} does, and rule it so.")
        return not act.campaign.solo
    name = min(clever, key=lambda name: site.regards.get(name, Regard()).mood)
    regard = replace(site.regards.get(name, Regard()).moved(GOOD_WORD), let_down=False)
    act.put_site(replace(site, regards={**site.regards, name: regard}))
    pages.make_known(act, name, "faction")
    act.announce(f"{contact.name} puts in a good word with {the(name)}.")
    return True


def _work(act: Act, contact: Page) -> bool:
    leads.add(act, known=True, patron=contact.name)
    return True
