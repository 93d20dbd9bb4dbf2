"""A map of rooms that have no positions. Graphviz places the boxes, and never sees a name."""

import math
import textwrap
from collections.abc import Iterator
from functools import partial
from itertools import pairwise

import networkx as nx
from markupsafe import Markup

from rushlight.dungeon.model import OUTSIDE, Passage
from rushlight.narration.words import that_hold
from rushlight.render.maps import ink
from rushlight.render.maps.drawn import View, name_of
from rushlight.render.maps.ink import INK, PAPER, Box, Point, at, between, el, stroke

_INCH = 72
# Graphviz can take minutes over more passages than this between rooms of equal depth.
_MOST_ABREAST = 150
_SAG = 70


def _point(text: str) -> Point:
    x, y = text.split(",")
    return float(x), -float(y)


def _size(view: View, place: str) -> Point:
    if view.dungeon.by_id[place].is_bare_junction:
        return 18, 18
    lines = textwrap.wrap(name_of(view.dungeon.by_id[place])[:80], 18, break_long_words=False)
    longest = max(map(len, lines), default=0)
    return max(76, longest * 12 * ink.LETTER + 20), 40 + 14 * len(lines)


def flowchart(view: View, level: int) -> ink.Drawing:
    import pygraphviz  # type: ignore[import-untyped]  # slow to load, and a plan has no use for it

    graph = pygraphviz.AGraph(directed=True, strict=False, nodesep=0.5, ranksep=0.75)
    graph.graph_attr.update(nslimit=4, mclimit=0.5)
    graph.node_attr.update(shape="box", fixedsize="true", label="", width=0.25, height=0.25)
    graph.edge_attr.update(dir="none")
    rooms, passages = view.rooms_on(level), view.passages_on(level)
    nodes = {room.id: f"r{n}" for n, room in enumerate(rooms)}
    for place, node in nodes.items():
        width, height = _size(view, place)
        graph.add_node(node, width=width / _INCH, height=height / _INCH)
    depth = _depths(view)
    abreast = {
        n: passage
        for n, passage in passages.items()
        if passage.from_ in nodes
        and passage.to in nodes
        and depth[passage.from_] == depth[passage.to]
    }
    slung = abreast if len(abreast) > _MOST_ABREAST else {}
    links, stairs = {}, {}
    for n, passage in passages.items():
        if n in slung:
            continue
        # Each entrance, stair and unexplored end has a node of its own. Edges lead deeper.
        ends = sorted((passage.from_, passage.to), key=depth.__getitem__)
        tail, head = (nodes.get(end, f"e{n}_{i}") for i, end in enumerate(ends))
        graph.add_edge(tail, head, key=str(n))
        if view.descent(passage):
            near, far = (ends[0], head) if ends[0] in nodes else (ends[1], tail)
            stairs[far] = view.stair_caption(passage, near)
            graph.get_node(far).attr.update(width=150 / _INCH, height=40 / _INCH)
        links[n] = tail, head, ends[0] != passage.from_
    graph.layout("dot")
    curves = {}
    for n, (tail, head, turned) in links.items():
        spline = graph.get_edge(tail, head, str(n)).attr["pos"]
        curves[n] = [_point(text) for text in spline.split()][:: -1 if turned else 1]
    centres = {place: _point(graph.get_node(node).attr["pos"]) for place, node in nodes.items()}
    curves |= {n: _sling(centres[p.from_], centres[p.to]) for n, p in slung.items()}
    captions = [
        ink.Caption(_point(graph.get_node(node).attr["pos"]), (0, 0), lines)
        for node, lines in stairs.items()
    ]
    _, _, width, height = map(float, graph.graph_attr["bb"].split(","))
    graph.close()
    box = -24, -height - 24, width + 24, 24 + (_SAG if slung else 0)
    spaces = [ink.Space(room, centres[room.id], *_size(view, room.id)) for room in rooms]
    points = [_along(curve, n / 8) for curve in curves.values() for n in range(9)]
    points += [corner for space in spaces for corner in (space.box[:2], space.box[2:])]
    points += [point for caption in captions for point in caption.corners]
    return ink.Drawing(partial(_parts, view, spaces, curves), box, spaces, captions, points)


def _sling(start: Point, end: Point) -> list[Point]:
    """A curve that hangs beneath the rooms between its ends."""
    return [start, (start[0], start[1] + _SAG), (end[0], end[1] + _SAG), end]


def _depths(view: View) -> dict[str, int]:
    """From outside or, in a part that has no entrance, from its first room."""
    graph: nx.Graph[str] = nx.Graph([(p.from_, p.to) for p in view.dungeon.passages])
    depths: dict[str, int] = {}
    for start in (OUTSIDE, *view.dungeon.by_id):
        if start in graph and start not in depths:
            depths |= nx.single_source_shortest_path_length(graph, start)
    return depths


def _d(curve: list[Point]) -> str:
    return f"M{ink.xy(curve[0])}C{' '.join(map(ink.xy, curve[1:]))}"


def _along(curve: list[Point], share: float) -> Point:
    pieces = (len(curve) - 1) // 3
    piece = min(int(share * pieces), pieces - 1)
    points = curve[3 * piece : 3 * piece + 4]
    while len(points) > 1:
        points = [between(a, b, share * pieces - piece) for a, b in pairwise(points)]
    return points[0]


def _parts(
    view: View, spaces: list[ink.Space], every_curve: dict[int, list[Point]], window: Box
) -> Iterator[Markup]:
    curves = {n: c for n, c in every_curve.items() if ink.meet(ink.box_round(c, 24), window)}
    for n, curve in curves.items():
        dashes = "5 3" if view.dungeon.passages[n].hidden else None
        yield stroke(_d(curve), INK, 16, stroke_dasharray=dashes)
        yield stroke(_d(curve), PAPER, 13, stroke_linecap="square")
    for n, routes in enumerate(view.traced.values()):
        taken = (curves[step] for route in routes for step in route.passages if step in curves)
        if d := "".join(map(_d, taken)):
            yield ink.way(d, n)
    for space in (space for space in spaces if ink.meet(space.box, window)):
        room, (x, y), width, height = space.room, space.centre, space.width, space.height
        box = {"x": x - width / 2 - 3, "y": y - height / 2 - 3}
        box |= {"width": width + 6, "height": height + 6}
        box["rx"] = {"square": 2, "cave": 12}.get(room.shape, 20)
        yield el("rect", fill=PAPER, stroke=INK, stroke_width=2.6, **box)
        if room.faction:
            yield el("rect", fill=ink.tint(view.territories[room.faction]), **box)
    for n, curve in curves.items():
        yield from _marks(view, view.dungeon.passages[n], curve)


def _marks(view: View, passage: Passage, curve: list[Point]) -> Iterator[Markup]:
    for place, end, inner in ((passage.from_, curve[0], 0.1), (passage.to, curve[-1], 0.9)):
        if place == OUTSIDE:
            inward = _along(curve, inner)
            leaving = passage.one_way and place == passage.to
            tip = between(end, inward, -10 / (math.dist(end, inward) or 1))
            yield at(tip, ink.ENTRANCE, facing=between(end, tip, 2) if leaving else end)
        elif place in view.unexplored and not view.descent(passage):
            yield at(end, ink.UNKNOWN)
    door = view.dungeon.door_of(passage)
    across = {ink.DOORS[door]: door != "none", ink.ONE_WAY: passage.one_way}
    across[ink.DOORS["stairs"]] = door == "stairs" or bool(view.descent(passage))
    upright = {ink.SECRET: passage.hidden, ink.LOCK: passage.locked, ink.DANGER: passage.dangerous}
    marks = that_hold(across | upright)
    for n, mark in enumerate(marks):
        share = (n + 0.5) / len(marks)
        rising = mark is ink.DOORS["stairs"] and view.descent(passage) < 0
        onward = _along(curve, share + (-0.02 if rising else 0.02)) if mark in across else None
        yield at(_along(curve, share), mark, facing=onward)
