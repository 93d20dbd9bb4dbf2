"""From format 1 to format 2: names and places in lists give way to ids."""

from collections.abc import Iterator

from rushlight.campaign.book.upgrades.step import State
from rushlight.core.ids import fresh_id

_EARLIER = ", on an earlier raid"


def with_ids(states: Iterator[State]) -> Iterator[State]:
    # Characters were only ever added at the end, so a place in the list outlasts a change of name.
    ids: list[str] = []
    for state in states:
        sheets = state.get("characters", [])
        for sheet in sheets[len(ids) :]:
            ids.append(fresh_id(sheet["name"], ids))
        who = {sheet["name"]: id for sheet, id in zip(sheets, ids, strict=False)}
        encounter, fighters = _encounter(state.get("encounter"), who)
        ways = {dungeon["name"]: dungeon for dungeon in state.get("dungeons", ())}
        yield state | {
            "characters": [_sheet(sheet, who) for sheet in sheets],
            "encounter": encounter,
            "sites": [_site(site, ways[site["name"]], who) for site in state.get("sites", ())],
            "delve": (delve := state["delve"])
            and _delve(delve, ways[delve["site"]], who, fighters),
        }


def _item_id(name: str | None) -> str | None:
    """No two items on a sheet had one name."""
    return name and fresh_id(name, ())


def _sheet(sheet: State, who: dict[str, str]) -> State:
    sheet = sheet | {
        "id": who[sheet["name"]],
        "items": [item | {"id": _item_id(item["name"])} for item in sheet["items"]],
        "in_hand": _item_id(sheet["in_hand"]),
        "wearing": _item_id(sheet["wearing"]),
    }
    if sheet.get("leader"):
        sheet["leader"] = who[sheet["leader"]]
    if (ritual := sheet.get("ritual")) and ritual["target"]:
        # A sheet that was imported in mid-ritual could name a stranger.
        sheet["ritual"] = ritual | {"target": who.get(ritual["target"])}
    return sheet


def _encounter(encounter: State | None, who: dict[str, str]) -> tuple[State | None, dict[str, str]]:
    """With it go the combatants' ids, by name."""
    if not encounter:
        return None, {}
    # Someone who was renamed after their last fight is a stranger in it, as they were before.
    ids = {name: who[name] for name in encounter["characters"] if name in who}
    characters = list(ids.values())
    for each in encounter["fight"]["combatants"]:
        ids.setdefault(each["name"], fresh_id(each["name"], [*who.values(), *ids.values()]))
    proposals = [
        each
        | {
            "who": ids.get(each["who"], each["who"]),
            "first": [ids.get(name, name) for name in each["first"]],
            "shares": [[ids.get(name, name), share] for name, share in each["shares"]],
        }
        for each in encounter.get("proposals", ())
    ]
    return encounter | {
        "fight": _fight(encounter["fight"], ids),
        "characters": characters,
        "hidden": [ids[name] for name in encounter["hidden"]],
        "shot": [[ids[name], _item_id(item)] for name, item in encounter.get("shot", ())],
        "proposals": proposals,
    }, ids


def _fight(fight: State, ids: dict[str, str]) -> State:
    def combatant(old: State) -> State:
        new = old | {"given_id": ids[old["name"]]}
        if action := old.get("action"):
            new["action"] = action | {"targets": [ids[name] for name in action["targets"]]}
        return new

    def strike(old: State) -> State:
        return old | {
            "by": ids[old["by"]] if old["weapon"] else old["by"],
            "victim": ids[old["victim"]],
        }

    fight = fight | {"combatants": [combatant(each) for each in fight["combatants"]]}
    if fight["game"] == "marpg":
        fight["first"] = [ids[name] for name in fight["first"] if name in ids]
        fight["traps"] = [strike(trap) for trap in fight["traps"]]
        if exchange := fight["exchange"]:
            fight["exchange"] = exchange | {"strike": strike(exchange["strike"])}
    return fight


def _way_id(dungeon: State, number: int) -> str:
    """As `Dungeon.ways` numbers passages that have the same ends."""
    ends = [(each["from_"], each["to"]) for each in dungeon["passages"][: number + 1]]
    ids: list[str] = []
    for _ in range(ends.count(ends[-1])):
        ids.append(fresh_id("\n".join(ends[-1]), ids))
    return ids[-1]


def _site(site: State, dungeon: State, who: dict[str, str]) -> State:
    if not site["raids"]:
        return site
    return site | {
        "passages": [_way_id(dungeon, number) for number in site["passages"]],
        "left": [
            {"who": who[left["name"]], "room": left["room"], "minute": left["minute"]}
            for left in site["left"]
            if left["name"] in who
        ],
        "seen": {room: words.removesuffix(_EARLIER) for room, words in site["seen"].items()},
        "stale": [room for room, words in site["seen"].items() if words.endswith(_EARLIER)],
    }


def _delve(delve: State, dungeon: State, who: dict[str, str], fighters: dict[str, str]) -> State:
    battle = delve["battle"]
    return delve | {
        "back": None if delve["back"] is None else _way_id(dungeon, delve["back"]),
        "battle": battle and {fighters.get(name, name): each for name, each in battle.items()},
        "abed": [who[name] for name in delve.get("abed", ()) if name in who],
    }
