"""The campaign's world in words: a page with all that bears on it, and the whole as Markdown."""

from collections.abc import Iterator
from typing import get_args

from rushlight.campaign import adventures, pages, pressure
from rushlight.campaign.sites import Site
from rushlight.campaign.state import Campaign
from rushlight.campaign.world import Page, PageKind, Road
from rushlight.core.errors import plain
from rushlight.dungeon.goals import task_words
from rushlight.dungeon.model import Dungeon, Faction, Figure
from rushlight.narration.words import counted, listed, time_words
from rushlight.render.journal import escaped

TITLES: dict[PageKind, str] = dict(
    zip(get_args(PageKind), ("People", "Factions", "Places", "Rumours", "Tables"), strict=True)
)


def shown_pages(campaign: Campaign, *, public: bool, find: str = "") -> list[Page]:
    """Those in which all the words to `find` occur."""
    known = pages.as_players_read(campaign) if public else pages.pages_of(campaign).values()

    def matches(page: Page) -> bool:
        facts = facts_of(campaign, page.name, public=public)
        words = " ".join((page.name, page.text, page.secret, *facts)).casefold()
        return all(word in words for word in find.casefold().split())

    return [page for page in known if not find or matches(page)]


def road_words(road: Road, start: str, *, public: bool) -> str:
    notes = [counted(road.days, "day"), *(["barren"] if road.barren else [])]
    notes += [f"rolling on {road.table}"] if road.table and not public else []
    return f"A road leads to {road.end if road.start == start else road.start}: {', '.join(notes)}."


def facts_of(campaign: Campaign, name: str, *, public: bool) -> Iterator[str]:
    """What the rest of the campaign has under this name. Players get only what they know."""
    for sheet in campaign.characters:
        if plain(name) in map(plain, sheet.acquaintances):
            yield f"A Contact of {sheet.name}."
    for road in (road for road in campaign.roads if name in (road.start, road.end)):
        ends = (pages.page_called(campaign, end) for end in (road.start, road.end))
        if not public or all(end and end.known for end in ends):
            yield road_words(road, name, public=public)
    for dungeon, site in zip(campaign.dungeons, campaign.sites, strict=True):
        if dungeon.name == name:
            yield from _of_a_dungeon(dungeon, site, public=public)
        if not public:
            yield from _in_a_dungeon(dungeon, site, plain(name))


def _of_a_dungeon(dungeon: Dungeon, site: Site, *, public: bool) -> Iterator[str]:
    if dungeon.goal and (site.adventure.is_open or not public):
        yield f"{dungeon.goal.patron or 'The task'}: {task_words(dungeon)}"
    yield from site.adventure.epilogue
    if not public:
        yield from filter(None, (dungeon.problem, dungeon.secret))
        if people := [each.name for each in dungeon.factions] + [f.name for f in dungeon.figures]:
            yield f"It has to do with {listed(people)}."


def _in_a_dungeon(dungeon: Dungeon, site: Site, name: str) -> Iterator[str]:
    if plain(dungeon.goal.patron) == name:
        yield f"The patron of {dungeon.name}."
    everyone: tuple[Faction | Figure, ...] = (*dungeon.factions, *dungeon.figures)
    for one in (each for each in everyone if plain(each.name) == name):
        if isinstance(one, Faction):
            left = sum(each.faction == one.name for each in site.denizens)
            regard = site.regards.get(one.name)
            mood = f", and their mood is {regard.mood:+}" if regard else ""
            yield f"In {dungeon.name}, {left} of them are left{mood}."
            yield from [f"They want {listed(one.wants, 'or')}."] if one.wants else []
        elif one.room:
            whose = f", of {one.faction}" if one.faction else ""
            yield f"Found in {dungeon.title_of(one.room)}, in {dungeon.name}{whose}."
        yield from filter(None, (one.motive, one.resources, one.knowledge))
        yield from (f"To {other}: {how}." for other, how in one.relations.items())


def calendar(campaign: Campaign, *, public: bool) -> list[tuple[int, str, int | None]]:
    """What is to come: its minute, its words, and its number if it is one of the GM's events."""
    coming: list[tuple[int, str, int | None]] = [
        (event.minute, event.text, number)
        for number, event in enumerate(campaign.events, 1)
        if not (public and event.secret)
    ]
    for dungeon, site in zip(campaign.dungeons, campaign.sites, strict=True):
        if deadline := adventures.deadline_of(dungeon, site):
            coming.append((deadline, f"The time runs out for {dungeon.name}.", None))
        if not public and (stage := pressure.next_stage(dungeon, site)):
            coming.append((stage[0], f"{dungeon.name}: {stage[1].text or 'it changes.'}", None))
    return sorted(coming, key=lambda each: each[0])


def world_markdown(campaign: Campaign, *, public: bool) -> str:
    blocks, shown = (
        [f"# The world of {escaped(campaign.name)}"],
        shown_pages(campaign, public=public),
    )
    for kind, title in TITLES.items():
        if own := [page for page in shown if page.kind == kind]:
            blocks.append(f"## {title}")
        for page in own:
            facts = facts_of(campaign, page.name, public=public)
            blocks += [f"### {escaped(page.name)}", page.text]
            blocks.append("\n".join(f"- {escaped(fact)}" for fact in facts))
            blocks += ["#### The secret", page.secret] if page.secret else []
    if coming := calendar(campaign, public=public):
        dates = (f"- {time_words(minute)}: {escaped(text)}" for minute, text, _ in coming)
        blocks += ["## To come", "\n".join(dates)]
    return "\n\n".join(filter(None, blocks)) + "\n"
