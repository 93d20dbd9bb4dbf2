"""Roads between places, and journeys along them. They take the clock, and so food."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Annotated, cast

from annotated_types import Interval

from rushlight.campaign import adventures, pages
from rushlight.campaign.act import Act
from rushlight.campaign.actions import action
from rushlight.campaign.events import run_clock
from rushlight.campaign.game_rules import rules_of
from rushlight.campaign.parameters import Arg, Opt
from rushlight.campaign.random_tables import drawn_from, rows_of
from rushlight.campaign.roster import out_of_fight
from rushlight.campaign.state import Campaign
from rushlight.campaign.world import Journey, Page, Road
from rushlight.core import limits
from rushlight.core.errors import Refusal, TooLarge
from rushlight.core.frozen import replace
from rushlight.core.time_units import DAY
from rushlight.files.fields import Name
from rushlight.narration.words import counted, duration_words

MEETINGS = 2  # the chance of one, in 6, at the end of each day on a road that has a table

_ON_THE_ROAD = ""  # no place has this name

Days = Annotated[int, Interval(ge=0, le=limits.ROAD_DAYS)]


def _road(campaign: Campaign, one: str, other: str) -> Road | None:
    return next((r for r in campaign.roads if {r.start, r.end} == {one, other}), None)


def _minutes(campaign: Campaign, leg: Journey) -> int:
    road = _road(campaign, leg.start, leg.end)
    assert road is not None
    return max(road.days * DAY - leg.gone, 0)


def _turned(campaign: Campaign, leg: Journey) -> Journey:
    return Journey(leg.end, leg.start, _minutes(campaign, leg), leg.bound_for)


def routes(campaign: Campaign) -> dict[str, tuple[int, list[str]]]:
    """The minutes to each place that roads lead to from the party, and the places on the way."""
    start = _ON_THE_ROAD if campaign.journey else campaign.locale
    if start is None or not campaign.roads:
        return {}
    import networkx as nx  # slow to load

    graph: nx.Graph[str] = nx.Graph()
    graph.add_node(start)
    graph.add_weighted_edges_from((r.start, r.end, r.days * DAY) for r in campaign.roads)
    if journey := campaign.journey:
        for leg in (journey, _turned(campaign, journey)):
            graph.add_edge(start, leg.end, weight=_minutes(campaign, leg))
    minutes, paths = cast(
        "tuple[dict[str, float], dict[str, list[str]]]", nx.single_source_dijkstra(graph, start)
    )
    return {place: (int(minutes[place]), paths[place]) for place in paths if place != start}


def _legs(campaign: Campaign, path: list[str]) -> Iterator[Journey]:
    for start, end in pairwise(path):
        if start == _ON_THE_ROAD and (now := campaign.journey):
            yield replace(now if now.end == end else _turned(campaign, now), bound_for=path[-1])
        else:
            yield Journey(start, end, 0, path[-1])


def cross(act: Act, place: str, *, whole: bool = False) -> bool:
    """By the shortest of the `routes`. Gives whether the party got there before anything happened.

    If the journey must be made `whole`, what happens is only told.
    """
    minutes, path = routes(act.campaign)[place]
    act.tell(f"The party takes the road to {place}, {duration_words(minutes)} away.", "heading")
    for leg in list(_legs(act.campaign, path)):
        road = _road(act.campaign, leg.start, leg.end)
        assert road is not None
        rules_of(act.campaign).take_the_road(act, barren=road.barren)
        act.change(reached=None, journey=leg)
        while left := _minutes(act.campaign, leg):
            start = act.campaign.minute
            quiet = run_clock(act, min(left, DAY - leg.gone % DAY))
            act.change(journey=(leg := replace(leg, gone=leg.gone + act.campaign.minute - start)))
            met = act.campaign.minute > start and not leg.gone % DAY and _meet(act, road)
            if (met or not quiet) and not whole and (far := routes(act.campaign)[place][0]):
                act.tell(f"The party halts on the road, {duration_words(far)} from {place}.")
                return False
        act.change(reached=leg.end, journey=None)
        pages.make_known(act, leg.end, "place")
    return True


def _meet(act: Act, road: Road) -> bool:
    table = pages.page_called(act.campaign, road.table) if road.table else None
    if not (table and rows_of(table.text)) or act.throw("The GM", [6], "the road")[0] > MEETINGS:
        return False
    act.tell(f"On the road: {drawn_from(act, table)}", secret=not act.campaign.solo)
    return True


@action("travel", "travel", rolls=True)
def travel(
    act: Act,
    to: Annotated[str, Arg("[PLACE]", "By default, on with the journey.", words=True)] = "",
) -> None:
    """Go by road to a place. Where no road leads, the party is simply there."""
    campaign = act.campaign
    out_of_fight(act, "travel")
    if campaign.raiding:
        raise Refusal(f"The party is at {campaign.raiding}. Go home first, or end the delve.")
    if not to and not campaign.journey:
        raise Refusal("Say where to.")
    wanted = to or (campaign.journey.bound_for if campaign.journey else "")
    place = pages.page_named(campaign, wanted, "place").name
    if place in routes(campaign):
        if not cross(act, place):
            return
    elif campaign.roads and campaign.locale not in (None, place):
        act.notify(f"No road leads from {campaign.locale} to {place}, so no time has passed.")
    act.change(reached=place, journey=None)
    pages.make_known(act, place, "place")
    rules_of(campaign).come_to(act, place)
    adventures.turn_up(act, place)


@action("road-set", "world road")
def set_road(
    act: Act,
    start: Annotated[Name, Arg("PLACE", "One end. A new name makes a page.")],
    end: Annotated[Name, Arg("PLACE", "The other end.")],
    days: Annotated[Days, Arg("DAYS", "How long it takes. 0 removes the road.")],
    *,
    barren: Annotated[bool, Opt(None, "Nothing can be foraged on it.")] = False,
    table: Annotated[str, Opt("NAME", "Your table of what is met on it.")] = "",
) -> None:
    """Lay a road between two places, or change one."""
    start, end = _place(act, start), _place(act, end)
    campaign, old = act.campaign, _road(act.campaign, start, end)
    if start == end:
        raise Refusal("A road joins two different places. Change one end.")
    if not days and not old:
        raise Refusal(f"There is no road from {start} to {end} to remove. Give its days.")
    if not days and campaign.journey:
        raise Refusal("The party is on the road. End the journey first.")
    roads = [road for road in campaign.roads if road != old]
    if len(roads) >= limits.ROADS:
        raise TooLarge(f"A campaign can keep {limits.ROADS:,} roads. Remove one first.")
    if days:
        table = table and pages.page_named(campaign, table, "table").name
        roads.append(Road(start, end, days, barren, table))
    act.change(roads=tuple(roads))
    how = f"takes {counted(days, 'day')}" if days else "is removed"
    act.label = f"The road from {start} to {end} {how}."


def _place(act: Act, name: str) -> str:
    if (page := pages.page_called(act.campaign, name)) is None:
        page = Page(name, "place")
        act.notify(f"{name} is a new place.")
    if page.kind != "place":
        raise Refusal(f"{page.name} is a {page.kind}, and a road needs a place.")
    pages.keep(act, page)  # so that it outlasts a dungeon of its name
    return page.name
