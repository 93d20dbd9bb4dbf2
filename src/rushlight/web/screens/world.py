"""The GM's notebook, with the roads, the calendar, contacts and the oracle."""

from fastapi import APIRouter, Request
from starlette.responses import RedirectResponse, Response

from rushlight.campaign import contacts, leads, travel
from rushlight.campaign.oracle import CHANCES
from rushlight.campaign.random_tables import rows_of
from rushlight.campaign.state import Campaign
from rushlight.core.errors import plain
from rushlight.narration.names import mentions
from rushlight.render.world import TITLES, calendar, facts_of, shown_pages, world_markdown
from rushlight.web.actions import LEADS_TO
from rushlight.web.downloads import download
from rushlight.web.forms import TheForm
from rushlight.web.pages import Facts, gm_page
from rushlight.web.prose import page_url
from rushlight.web.server_state import TheServer

router = APIRouter(prefix="/world")

LEADS_TO["page-new"] = LEADS_TO["page-rename"] = lambda campaign, name: page_url(str(name))
LEADS_TO["page-delete"] = lambda campaign, result: "/world"


def _common(campaign: Campaign) -> Facts:
    known = shown_pages(campaign, public=campaign.solo)
    routes = travel.routes(campaign)
    return {
        "titles": TITLES,
        "known": known,
        "places": {page.name: routes.get(page.name) for page in known if page.kind == "place"},
        "contacts": {c.name: contacts.free_at(c) for c in contacts.contacts_of(campaign)},
        "leads": [lead.name for lead in leads.leads_of(campaign)],
    }


@router.get("")
def world(request: Request, server: TheServer, form: TheForm) -> Response:
    with server.book.reading():
        campaign, find = server.book.campaign, form.text("find")
        return gm_page(
            request,
            "world/world.html",
            find=find,
            found=shown_pages(campaign, public=campaign.solo, find=find),
            calendar=calendar(campaign, public=campaign.solo),
            likelihoods=list(CHANCES),
            **_common(campaign),
        )


@router.get("/page")
def page(request: Request, server: TheServer, form: TheForm) -> Response:
    with server.book.reading():
        campaign = server.book.campaign
        known, wanted = shown_pages(campaign, public=campaign.solo), plain(form.text("name"))
        if not (page := next((each for each in known if plain(each.name) == wanted), None)):
            return RedirectResponse("/world", 303)  # it has been renamed, deleted or undone
        names, others = [each.name for each in known], [each for each in known if each != page]
        sought = mentions(names)
        return gm_page(
            request,
            "world/page.html",
            page=page,
            names=tuple(each.name for each in others),
            facts=list(facts_of(campaign, page.name, public=campaign.solo)),
            rows=rows_of(page.text) if page.kind == "table" else (),
            mentioned_in=[
                each.name
                for each in others
                if page.name in (text := f"{each.text} {each.secret}")
                and page.name in sought.findall(text)
            ],
            **_common(campaign),
        )


@router.get("/markdown")
def markdown(server: TheServer, form: TheForm) -> Response:
    campaign = server.book.campaign
    public = campaign.solo or form.flag("public")
    name = f"{campaign.name} world {'players' if public else 'gm'}"
    return download(world_markdown(campaign, public=public), name, "md")
