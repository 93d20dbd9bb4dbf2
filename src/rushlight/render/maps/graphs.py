"""The map as text for other tools: Graphviz's DOT, and Mermaid."""

import re
from collections.abc import Iterator

from rushlight.dungeon.model import OUTSIDE, Dungeon, Passage
from rushlight.narration.words import that_hold
from rushlight.render.maps.drawn import DOOR_NAMES, View, one_line, view_of
from rushlight.render.maps.ink import TINTS
from rushlight.render.own_files import MARK


def _passages(view: View) -> dict[int, Passage]:
    return dict(sorted(pair for level in view.shown for pair in view.passages_on(level).items()))


def _nodes(view: View) -> dict[str, str]:
    """With the rooms that stairs lead to from the levels that are shown."""
    ends = {end for passage in _passages(view).values() for end in (passage.from_, passage.to)}
    return {OUTSIDE: OUTSIDE} | {
        room.id: f"r{n}"
        for n, room in enumerate(view.rooms, 1)
        if room.level in view.shown or room.id in ends
    }


def _groups(view: View, nodes: dict[str, str]) -> Iterator[tuple[str, list[str]]]:
    """The places under each heading."""
    yield "", [OUTSIDE]
    for level in view.levels:
        if places := [room.id for room in view.rooms_on(level) if room.id in nodes]:
            yield view.heading(level), places


def _room_lines(view: View, place: str) -> list[str]:
    if place == OUTSIDE:
        return [view.label(place)]
    room = view.dungeon.by_id[place]
    faction = [f"({one_line(room.faction)})"] if room.faction else []
    return [view.label(place) + (" ★" if room.important else ""), *faction]


def _passage_label(view: View, n: int, passage: Passage) -> str:
    door = view.dungeon.door_of(passage)
    notes = that_hold({DOOR_NAMES[door]: door != "none", "locked": passage.locked})
    notes += passage.traits + [
        f"way {count} to {view.numbers[room]}"
        for room, routes in view.traced.items()
        for count, route in enumerate(routes, 1)
        if n in route.passages
    ]
    return ", ".join(notes)


def _fills(view: View, nodes: dict[str, str]) -> dict[str, str]:
    return {
        room.id: TINTS[view.territories[room.faction] % len(TINTS)][0] + "33"
        for room in view.rooms
        if room.faction and room.id in nodes
    }


def _dot_text(*lines: str) -> str:
    # Graphviz reads entities and backslash codes even in a quoted label.
    escaped = (t.replace("\\", "\\\\").replace('"', '\\"').replace("&", "&amp;") for t in lines)
    return '"' + "\\n".join(escaped) + '"'


def _dot_looks(view: View, place: str, fills: dict[str, str]) -> str:
    looks = [f"label={_dot_text(*_room_lines(view, place))}"]
    if place not in view.dungeon.numbers:
        looks.append("shape=ellipse" if place == OUTSIDE else "shape=point")
    if place in fills:
        looks.append(f'style=filled, fillcolor="{fills[place]}"')
    return ", ".join(looks)


def dungeon_dot(dungeon: Dungeon, *, players: bool = False, level: int | None = None) -> str:
    view = view_of(dungeon, players=players, level=level)
    nodes = _nodes(view)
    fills = _fills(view, nodes)
    lines = [f"graph [label={_dot_text(one_line(dungeon.name))}, labelloc=t]", "node [shape=box]"]
    for n, (heading, places) in enumerate(_groups(view, nodes)):
        group = [f"{nodes[place]} [{_dot_looks(view, place, fills)}]" for place in places]
        if heading:
            inside = "".join(f"    {line};\n" for line in (f"label={_dot_text(heading)}", *group))
            group = [f"subgraph cluster_{n} {{\n{inside}  }}"]
        lines += group
    for n, passage in _passages(view).items():
        looks = [f"dir={'forward' if passage.one_way else 'none'}"]
        looks += that_hold({"style=dashed": passage.hidden, "color=firebrick": passage.dangerous})
        if label := _passage_label(view, n, passage):
            looks.append(f"label={_dot_text(label)}, fontsize=10")
        lines.append(f"{nodes[passage.from_]} -> {nodes[passage.to]} [{', '.join(looks)}]")
    body = "".join(f"  {line};\n" for line in lines)
    return f"digraph dungeon {{\n  // {MARK}\n{body}}}\n"


def _mermaid_text(*lines: str) -> str:
    # Mermaid finds HTML, Markdown, icons and directives inside quotes, so all signs are entities.
    escaped = (re.sub(r"[^\w ,.()★]|_", lambda sign: f"#{ord(sign[0])};", text) for text in lines)
    # It would also take "1. Hall" for a Markdown list.
    return '"' + "<br>".join(re.sub(r"^(\d+)\.", r"\1#46;", text) for text in escaped) + '"'


def dungeon_mermaid(dungeon: Dungeon, *, players: bool = False, level: int | None = None) -> str:
    view = view_of(dungeon, players=players, level=level)
    nodes, lines = _nodes(view), [f"%% {MARK}"]
    for n, (heading, places) in enumerate(_groups(view, nodes)):
        group = []
        for place in places:
            node, text = nodes[place], _mermaid_text(*_room_lines(view, place))
            group.append(
                f"{node}[{text}]" if place in view.dungeon.numbers else f"{node}([{text}])"
            )
        if heading:
            group = [f"subgraph level{n} [{_mermaid_text(heading)}]", *group, "end"]
        lines += group
    for n, passage in _passages(view).items():
        link = (("---", "-->"), ("-.-", "-.->"))[passage.hidden][passage.one_way]
        if label := _passage_label(view, n, passage):
            link += f"|{_mermaid_text(label)}|"
        lines.append(f"{nodes[passage.from_]} {link} {nodes[passage.to]}")
    lines += [f"style {nodes[place]} fill:{fill}" for place, fill in _fills(view, nodes).items()]
    return "flowchart TD\n" + "".join(f"  {line}\n" for line in lines)
