"""The map as text for other tools: Graphviz's DOT, and Mermaid."""

import re

from rushlight.dungeon.model import OUTSIDE, Dungeon, Passage
from rushlight.narration.words import that_hold
from rushlight.render.maps.drawn import View, one_line, view_of
from rushlight.render.maps.ink import TINTS
from rushlight.render.own_files import MARK


def _nodes(view: View) -> dict[str, str]:
    return {OUTSIDE: OUTSIDE} | {room.id: f"r{n}" for n, room in enumerate(view.rooms, 1)}


def _room_lines(view: View, place: str) -> list[str]:
    if place == OUTSIDE:
        return [view.label(place)]
    room = view.dungeon.by_id[place]
    faction = [f"({one_line(room.faction)})"] if room.faction else []
    return [view.label(place) + (" ★" if room.important else ""), *faction]


def _passage_label(view: View, n: int, passage: Passage) -> str:
    notes = passage.traits + [
        f"way {count} to {view.numbers[room]}"
        for room, routes in view.traced.items()
        for count, route in enumerate(routes, 1)
        if n in route.passages
    ]
    return ", ".join(notes)


def _fills(view: View) -> dict[str, str]:
    return {
        room.id: TINTS[view.territories[room.faction] % len(TINTS)][0] + "33"
        for room in view.rooms
        if room.faction
    }


def _dot_text(*lines: str) -> str:
    # Graphviz reads entities and backslash codes even in a quoted label.
    escaped = (t.replace("\\", "\\\\").replace('"', '\\"').replace("&", "&amp;") for t in lines)
    return '"' + "\\n".join(escaped) + '"'


def dungeon_dot(dungeon: Dungeon, *, players: bool = False) -> str:
    view = view_of(dungeon, players=players)
    nodes, fills = _nodes(view), _fills(view)
    lines = [f"graph [label={_dot_text(one_line(dungeon.name))}, labelloc=t]", "node [shape=box]"]
    for place, node in nodes.items():
        looks = [f"label={_dot_text(*_room_lines(view, place))}"]
        if place not in view.numbers:
            looks.append("shape=ellipse" if place == OUTSIDE else "shape=point")
        if place in fills:
            looks.append(f'style=filled, fillcolor="{fills[place]}"')
        lines.append(f"{node} [{', '.join(looks)}]")
    for n, passage in enumerate(view.dungeon.passages):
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


def dungeon_mermaid(dungeon: Dungeon, *, players: bool = False) -> str:
    view = view_of(dungeon, players=players)
    nodes, lines = _nodes(view), [f"%% {MARK}"]
    for place, node in nodes.items():
        text = _mermaid_text(*_room_lines(view, place))
        lines.append(f"{node}[{text}]" if place in view.numbers else f"{node}([{text}])")
    for n, passage in enumerate(view.dungeon.passages):
        link = (("---", "-->"), ("-.-", "-.->"))[passage.hidden][passage.one_way]
        if label := _passage_label(view, n, passage):
            link += f"|{_mermaid_text(label)}|"
        lines.append(f"{nodes[passage.from_]} {link} {nodes[passage.to]}")
    lines += [f"style {nodes[place]} fill:{fill}" for place, fill in _fills(view).items()]
    return "flowchart TD\n" + "".join(f"  {line}\n" for line in lines)
