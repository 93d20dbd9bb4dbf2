"""From format 1 to format 2."""

from collections.abc import Iterator

from rushlight.campaign.book.upgrades.format_1_to_2_ids import with_ids
from rushlight.campaign.book.upgrades.step import State, Step


def _states(states: Iterator[State]) -> Iterator[State]:
    mends = (_solo_play, _poison_questions, _one_place, _dated_rates, _full_hit_points)
    for change in (*mends, _criticals, _perks_with_effects, _dungeon_tables, with_ids):
        states = change(states)
    return states


def _without(record: State, key: str) -> State:
    return {name: value for name, value in record.items() if name != key}


def _solo_play(states: Iterator[State]) -> Iterator[State]:
    """Playing alone moves from the delve to the campaign, and so outlasts the delve."""
    for state in states:
        delve = state.get("delve")
        solo = bool(delve and delve.get("solo"))
        yield state | {"solo": solo, "delve": delve and _without(delve, "solo")}


def _poison_questions(states: Iterator[State]) -> Iterator[State]:
    """Who may be poisoned moves from the fight to the sheets, and so outlasts the fight."""
    for state in states:
        if not (encounter := state.get("encounter")):
            yield state
            continue
        asked = encounter.get("maybe_poisoned", ())
        sheets = [
            sheet | {"maybe_poisoned": True} if sheet["name"] in asked else sheet
            for sheet in state.get("characters", [])
        ]
        yield state | {"characters": sheets, "encounter": _without(encounter, "maybe_poisoned")}


def _one_place(states: Iterator[State]) -> Iterator[State]:
    """A party could be in a town and in a dungeon at once. It is in the dungeon."""
    for state in states:
        delving = state["delve"] and state["delve"].get("room") is not None
        yield state | {"place": None} if delving and state.get("place") else state


def _dated_rates(states: Iterator[State]) -> Iterator[State]:
    """A town notes when its rates were rolled, which the history tells."""
    towns: dict[str, State] = {}
    for state in states:
        if not state.get("towns"):
            yield state
            continue
        for town in state["towns"]:
            was = towns.get(town["name"])
            rolled = was["rolled_at"] if was and was["rates"] == town["rates"] else state["minute"]
            towns[town["name"]] = town | {"rolled_at": rolled}
        yield state | {"towns": [towns[town["name"]] for town in state["towns"]]}


def _full_hit_points(states: Iterator[State]) -> Iterator[State]:
    """An Old School combatant has a maximum: their sheet's, or the most that they have had."""
    number, most = None, dict[str, int]()
    for state in states:
        if state["game"] != "oldschool" or not (encounter := state.get("encounter")):
            yield state
            continue
        if encounter.get("number") != number:
            number, most = encounter.get("number"), {}
        fight = encounter["fight"]
        most |= {sheet["name"]: sheet["build"]["max_hp"] for sheet in state["characters"]}
        most |= _residents_in_battle(state)
        for each in fight["combatants"]:
            most[each["name"]] = max(most.get(each["name"], 0), each["hp"])
        everyone = [each | {"max_hp": most[each["name"]]} for each in fight["combatants"]]
        yield state | {"encounter": encounter | {"fight": fight | {"combatants": everyone}}}


def _criticals(states: Iterator[State]) -> Iterator[State]:
    """A MARPG check notes whether it is a critical, which a roll of 2 always was."""
    for state in states:
        encounter = state.get("encounter") or {}
        exchange = encounter.get("fight", {}).get("exchange")
        if exchange and (attack := exchange.get("attack")):
            exchange = exchange | {"attack": attack | {"critical": attack["roll"] == 2}}
            fight = encounter["fight"] | {"exchange": exchange}
            state = state | {"encounter": encounter | {"fight": fight}}
        yield state


def _perks_with_effects(states: Iterator[State]) -> Iterator[State]:
    """One of the GM's perks was a name and a text, and becomes a record."""
    for state in states:
        perks = [{"name": name, "text": text} for name, text in state.get("perks", {}).items()]
        yield state | {"perks": perks} if "perks" in state else state


def _dungeon_tables(states: Iterator[State]) -> Iterator[State]:
    """A MARPG dungeon's own skills are among its tables. Old School made no use of any."""
    old, new = None, list[State]()
    for state in states:
        if state.get("dungeons") is not old:
            old, new = state.get("dungeons"), []
            for dungeon in old or ():
                skills = state["game"] == "marpg" and dungeon.get("skills")
                new.append(
                    _without(dungeon, "skills") | ({"tables": {"skills": skills}} if skills else {})
                )
        yield state | {"dungeons": new} if old else state


def _residents_in_battle(state: State) -> dict[str, int]:
    if not ((delve := state["delve"]) and delve.get("battle")):
        return {}
    (site,) = (site for site in state["sites"] if site["name"] == delve["site"])
    most = {denizen["id"]: denizen["max_hp"] for denizen in site["denizens"]}
    return {name: most.get(denizen, 0) for name, denizen in delve["battle"].items()}


STEP = Step(
    tables=(
        "ALTER TABLE cover ADD COLUMN mark TEXT NOT NULL DEFAULT ''",
        "ALTER TABLE entries ADD COLUMN topic TEXT NOT NULL DEFAULT ''",
        "UPDATE entries SET topic = 'round' WHERE kind = 'heading' AND text GLOB 'Round [0-9]*'",
        "UPDATE entries SET topic = 'fight' WHERE kind = 'heading' AND text GLOB 'A fight begins*'",
        "CREATE INDEX entries_of_note ON entries (id) WHERE topic IN ('news', 'recap', 'evening')",
        "CREATE TABLE scraps (name TEXT PRIMARY KEY, text TEXT NOT NULL)",
        "ALTER TABLE state RENAME TO whole_fields",
        "CREATE TABLE state (field TEXT NOT NULL, place INTEGER NOT NULL, key, "
        "value TEXT NOT NULL, PRIMARY KEY (field, place))",
        "INSERT INTO state SELECT field, 0, NULL, value FROM whole_fields",
        "DROP TABLE whole_fields",
    ),
    states=_states,
)
