"""The GM's notebook: a page for each person, faction, place, rumour and random table."""

from collections.abc import Iterator
from typing import Annotated, Literal

from rushlight.campaign.act import Act
from rushlight.campaign.actions import action
from rushlight.campaign.parameters import Arg, LongText, Opt
from rushlight.campaign.state import Campaign
from rushlight.campaign.world import Page, PageKind
from rushlight.core import limits
from rushlight.core.errors import Refusal, TooLarge, pick, plain
from rushlight.core.frozen import replace
from rushlight.core.sides import named
from rushlight.files.fields import Name, clean_text
from rushlight.narration.names import reworded
from rushlight.narration.words import counted

PageName = Annotated[Name, Arg("NAME", "The page's name.")]
Shown = Literal["nothing", "text", "all"]


def _implied(campaign: Campaign) -> Iterator[Page]:
    """Whatever has a name elsewhere in the campaign has a page, written or not."""
    yield from (Page(town, "place", known=True) for town in campaign.settlements)
    for sheet in campaign.characters:
        yield from (Page(name, "person", known=True) for name in sheet.acquaintances)
    for dungeon in campaign.dungeons:
        yield Page(dungeon.name, "place")
        yield from (Page(faction.name, "faction") for faction in dungeon.factions)
        yield from (Page(figure.name, "person") for figure in dungeon.figures)
        if dungeon.goal.patron:
            yield Page(dungeon.goal.patron, "person")


def is_implied(campaign: Campaign, name: str) -> bool:
    return any(page.name == name for page in _implied(campaign))


def pages_of(campaign: Campaign) -> dict[str, Page]:
    """By name, in the order of the alphabet."""
    pages = {plain(page.name): page for page in reversed([*campaign.pages, *_implied(campaign)])}
    return {pages[key].name: pages[key] for key in sorted(pages)}


def page_called(campaign: Campaign, name: str) -> Page | None:
    wanted = plain(name)
    found = (p for pages in (campaign.pages, _implied(campaign)) for p in pages)
    return next((page for page in found if plain(page.name) == wanted), None)


def page_named(campaign: Campaign, name: str, kind: PageKind | None = None) -> Page:
    pages = {key: page for key, page in pages_of(campaign).items() if kind in (None, page.kind)}
    return pages[pick(name, pages, kind or "page")]


def as_players_read(campaign: Campaign) -> list[Page]:
    """Copies of only the fields named here."""
    return [
        Page(page.name, page.kind, page.text, page.secret if page.revealed else "", known=True)
        for page in pages_of(campaign).values()
        if page.known
    ]


def keep(act: Act, page: Page) -> None:
    """In the place of any of its name."""
    others = [each for each in act.campaign.pages if plain(each.name) != plain(page.name)]
    if len(others) >= limits.PAGES:
        raise TooLarge(f"A campaign can keep {limits.PAGES:,} pages. Delete one first.")
    act.change(pages=(*others, page))


def make_known(act: Act, name: str, kind: PageKind, text: str = "") -> None:
    """The party has come across it. `text` is for a page that has none."""
    page = page_called(act.campaign, name) or Page(name, kind)
    if not page.known and len(act.campaign.pages) < limits.PAGES:
        keep(act, replace(page, known=True, text=page.text or text))


def _prose(text: str) -> str:
    return clean_text(text, limits.PAGE_LENGTH)


@action("page-new", "world new")
def new(
    act: Act,
    kind: Annotated[PageKind, Arg("KIND", "person, faction, place, rumour or table.")],
    name: PageName,
    text: Annotated[LongText, Opt("TEXT", "What players may read, once they know of it.")] = "",
    hidden: Annotated[LongText, Opt("TEXT", "Its secret part.", ("--secret",))] = "",
    known: Annotated[bool, Opt(None, "Players know of it.")] = False,
) -> str:
    """Write a new page."""
    if old := page_called(act.campaign, name):
        raise Refusal(f"There is a page called {old.name} already. Change that one instead.")
    keep(act, Page(name, kind, _prose(text), _prose(hidden), known))
    act.label = f"A page is written: {name}."
    return name


@action("page-write", "world write")
def write(
    act: Act,
    name: PageName,
    text: Annotated[LongText, Arg("TEXT", "Markdown, in place of what is there.", words=True)],
    hidden: Annotated[bool, Opt(None, "Write the secret part.", ("--secret",))] = False,
) -> None:
    """Rewrite a page's text, or its secret."""
    page, text = page_named(act.campaign, name), _prose(text)
    if hidden and page.revealed and text != page.secret:
        act.notify("The secret has changed, so it is hidden from the players again.")
        page = replace(page, revealed=False)
    keep(act, replace(page, secret=text) if hidden else replace(page, text=text))
    act.label = f"A page is changed: {page.name}."


@action("page-save")
def save(act: Act, name: Name, text: LongText, hidden: LongText, contact: bool = False) -> None:
    """The whole of the browser's form. Alone, it has no secret."""
    if not act.campaign.solo:
        write(act, name, hidden, hidden=True)
    write(act, name, text)
    if not act.campaign.solo:
        page = page_named(act.campaign, name)
        keep(act, replace(page, contact=contact, known=page.known or contact))


@action("page-reveal", "world reveal")
def reveal(
    act: Act,
    name: PageName,
    part: Annotated[Shown, Arg("[PART]", "text, all or nothing.")] = "text",
) -> None:
    """Show the players a page's text, or all of it, or hide it again."""
    page = page_named(act.campaign, name)
    keep(act, now := replace(page, known=part != "nothing", revealed=part == "all"))
    if now.known and not page.known:
        act.announce(f"The party learns of {page.name}.")
    if now.revealed and not page.revealed and page.secret:
        act.announce(f"The truth comes out about {page.name}.")
    act.label = f"Of {page.name}, players are shown {'the text' if part == 'text' else part}."


@action("page-delete", "world delete")
def delete(act: Act, name: PageName) -> None:
    """Throw a page away, with any roads to it."""
    campaign, page = act.campaign, page_named(act.campaign, name)
    journey = campaign.journey
    if journey and page.name in (journey.start, journey.end, journey.bound_for):
        raise Refusal(f"The party's road has to do with {page.name}. End the journey first.")
    if campaign.raiding and campaign.delve:
        site = named(campaign.sites, campaign.raiding)
        if page.name in (campaign.delve.town, site.where, campaign.reached):
            raise Refusal(f"The party's way home has to do with {page.name}. Go home first.")
    act.change(pages=tuple(each for each in campaign.pages if each.name != page.name))
    if page_called(act.campaign, page.name):
        act.notify(f"The campaign still has {page.name}, so an empty page is left.")
    else:
        roads = [road for road in campaign.roads if page.name not in (road.start, road.end)]
        if gone := len(campaign.roads) - len(roads):
            act.notify(f"With it went {counted(gone, 'road')}.")
        act.change(
            roads=tuple(replace(r, table="") if r.table == page.name else r for r in roads),
            reached=None if campaign.reached == page.name else campaign.reached,
        )
    act.label = f"A page is deleted: {page.name}."


def follow_rename(act: Act, old: str, new: str) -> None:
    """All that the notebook has under one name, or that mentions it, goes by the other."""
    campaign = act.campaign
    if old == new:
        return
    others = list(pages_of(campaign))
    taken = plain(new) != plain(old) and any(plain(p.name) == plain(new) for p in campaign.pages)

    def called(name: str) -> str:
        return new if plain(name) == plain(old) else name

    def told(text: str) -> str:
        return reworded(text, old, new, others)

    pages = (
        replace(
            page,
            name=page.name if taken else called(page.name),  # neither page is lost
            text=told(page.text),
            secret=told(page.secret),
            patron=called(page.patron),
        )
        for page in campaign.pages
    )
    way, delve = campaign.journey, campaign.delve
    act.change(
        pages=tuple(pages),
        roads=tuple(
            replace(road, start=called(road.start), end=called(road.end), table=called(road.table))
            for road in campaign.roads
        ),
        events=tuple(replace(event, text=told(event.text)) for event in campaign.events),
        reached=campaign.reached and called(campaign.reached),
        journey=way
        and replace(
            way, start=called(way.start), end=called(way.end), bound_for=called(way.bound_for)
        ),
        characters=tuple(sheet.knowing(old, new) for sheet in campaign.characters),
        delve=delve and replace(delve, town=delve.town and called(delve.town)),
        sites=tuple(replace(s, where=s.where and called(s.where)) for s in campaign.sites),
    )
