"""The GM's word: overruling any value, setting switches, and writing in the journal."""

import json
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from rushlight.campaign import encounter
from rushlight.campaign.act import Act
from rushlight.campaign.actions import action
from rushlight.campaign.game_rules import CampaignRules, rules_of
from rushlight.campaign.links import with_ids, with_names
from rushlight.core.errors import Refusal, pick, plain, suggest
from rushlight.core.games import GAMES
from rushlight.core.sides import swapped
from rushlight.dice.rolling import Roll
from rushlight.files.document import Document
from rushlight.files.fields import Place, clean_name, clean_text, whole_number
from rushlight.files.fights import SettingValue
from rushlight.files.records import data_of, record_of
from rushlight.narration.dice import working
from rushlight.narration.words import time_words

# The fight's own bookkeeping, and what has an action of its own.
_FIXED = {
    "id",
    "given_id",
    "name",
    "side",
    "action",
    "faces",
    "share",
    "game",
    "stage",
    "clash",
    "ending",
    "exchange",
}
_FIXED |= {"combatants", "turn", "goals", "switches", "traps", "shortfall"}
# What a character has only in a fight, and not on their sheet.
_OF_THE_FIGHT = ("posture", "undetected", "fled", "surprised", "owesturn", "arrivesin")
# Values that name something else, or `none`.
_POINTERS = ("in_hand", "wearing", "leader", "target")


def values_of(record: Any) -> dict[str, Any]:
    """Every value of a record that can be overruled, by its path, such as `health.hp`."""
    return {path: value for path, _, value in _walk(data_of(record), (), ())}


def _walk(node: Any, words: tuple[str, ...], place: Place) -> Iterator[tuple[str, Place, Any]]:
    if isinstance(node, dict):
        for key, value in node.items():
            if key not in _FIXED:
                yield from _walk(value, (*words, key), (*place, key))
    elif isinstance(node, list) and node and isinstance(node[0], dict):
        for n, each in enumerate(node):
            yield from _walk(each, (*words, _title(each) or str(n + 1)), (*place, n))
    else:
        yield ".".join(words), place, node


def _title(table: dict[str, Any]) -> str | None:
    inner = (
        value["name"] for value in table.values() if isinstance(value, dict) and "name" in value
    )
    return table.get("name") or next(inner, None)


def _overruled(record: Any, whose: str, key: str, value: Any) -> tuple[Any, str]:
    """The record with one value changed, and the change in words.

    A key may be any part of a path.
    """
    data, wanted = data_of(record), [plain(word) for word in key.split(".")]
    leaves = list(_walk(data, (), ()))
    found = [
        leaf for leaf in leaves if _matches([plain(word) for word in leaf[0].split(".")], wanted)
    ]
    # The nearest wins, so that `power` is the character's and not one of their spells'.
    found = [leaf for leaf in found if len(leaf[1]) == min(len(each[1]) for each in found)]
    if not found:
        raise Refusal(
            f"{whose} has no value {key!r}. "
            f"{suggest(key, (path.split('.')[-1] for path, *_ in leaves))}"
        )
    if len(found) > 1:
        raise Refusal(f"Which value? {', '.join(path for path, *_ in found)}.")
    (_, place, old), node = found[0], data
    for step in place[:-1]:
        node = node[step]
    if isinstance(old, list) and isinstance(value, str):
        value = [word.strip() for word in value.split(",") if plain(word) not in ("", "none")]
    elif place[-1] in _POINTERS and plain(str(value)) in ("", "none"):
        value = None
    elif isinstance(old, str) and not isinstance(value, dict):
        value = str(value)
    node[place[-1]] = value
    # What nobody types need not be fit to read: a shortfall can be less than nothing.
    kept = {name: value for name, value in vars(record).items() if name in _FIXED}
    blank = {name: value for name, value in data.items() if name != "shortfall"}
    with Document(whose, blank).blamed():
        changed = replace(record_of(type(record), blank), **kept)
    return changed, f"{key} {_words(old)} → {_words(values_of(changed).get(found[0][0], value))}"


def _matches(path: list[str], wanted: list[str]) -> bool:
    rest = iter(path)
    return path[-1] == wanted[-1] and all(word in rest for word in wanted)


def _words(value: Any) -> str:
    return (
        value
        if isinstance(value, str) and value
        else json.dumps(value, ensure_ascii=False).replace("null", "none")
    )


def overrule(act: Act[Any], whose: str, key: str, value: Any, note: str = "") -> None:
    """Sets any value of a character, a combatant, a town, one of the GM's foes, or `fight`."""
    campaign, rules = act.campaign, rules_of(act.campaign)
    fight = campaign.encounter.fight if campaign.fighting else None
    lists = {"foes": campaign.foes, "towns": getattr(campaign, "towns", ())}
    lists |= {"combatants": fight.combatants if fight else (), "characters": campaign.characters}
    homes: dict[str, tuple[str, Any]] = {
        record.name: (home, record) for home, records in lists.items() for record in records
    }
    whose = pick(whose, [*homes, *["fight"] * bool(fight)], "character, combatant, foe or town")
    home, record = homes.get(whose, ("fight", fight))
    if fight and home == "characters" and plain(key) in _OF_THE_FIGHT:
        home, record = "combatants", fight.named(whose)
    if campaign.game == "marpg" and plain(key) == "hp" and home != "fight":
        character: Any = getattr(record, "character", record)
        most = character.max_hp
        key, value = "wounds", most - whole_number(value, 0, most)
    spelt = with_names(campaign, record) if home == "characters" else record
    if fight and home == "fight":
        spelt = rules.relinked_fight(fight, lambda who: fight.named(who).name)
    changed, words = _overruled(spelt, whose, key, value)
    if fight and home == "fight":
        changed = rules.relinked_fight(changed, lambda who: fight.named(who).id)
    text = f"{whose}: {words}{f' ({clean_text(note)})' * bool(note)}."
    # A foe may have a sheet too: one who was kept from a fight is absent, or has changed sides.
    theirs = getattr(record, "status", None) == "absent" or (
        fight is not None and whose in (foe.name for foe in fight.side("foes"))
    )
    secret = theirs or (home == "characters" and _is_secret(rules, spelt, changed))
    secret |= fight is not None and home == "characters" and record.id in campaign.encounter.hidden
    act.confide(text, text if home in ("characters", "towns") and not secret else None, "ruling")
    if home == "characters":
        act.put(rules.made_sound(act, with_ids(act, changed), record))
    elif fight and home in ("combatants", "fight"):
        encounter.amend(act, fight.having(changed) if home == "combatants" else changed)
    else:
        act.change(**{home: swapped(lists[home], [changed])})


def _is_secret(rules: "CampaignRules[Any, Any, Any, Any]", old: Any, new: Any) -> bool:
    """Whether a ruling on a sheet quotes a value that its player does not know."""
    if old == new:
        return True
    known = values_of(rules.as_known(old)), values_of(rules.as_known(new))
    whole = values_of(old), values_of(new)
    changed = [path for path in whole[0] | whole[1] if whole[0].get(path) != whole[1].get(path)]
    return any(
        told.get(path) != true.get(path)
        for told, true in zip(known, whole, strict=True)
        for path in changed
    )


def set_clock(act: Act[Any], minute: int, note: str = "") -> None:
    """Moves the clock's hands, with no time passing."""
    act.change(minute=minute)
    act.tell(
        f"The clock is set to {time_words(minute)}{f' ({clean_text(note)})' * bool(note)}.",
        "ruling",
    )


def switches_with(campaign: Any, settings: Mapping[str, Any]) -> Any:
    schema = GAMES[campaign.game].schema
    data = vars(campaign.switches) | {
        pick(key, schema.SWITCHES, "switch"): v for key, v in settings.items()
    }
    with Document("The switches", data).blamed():
        return schema.read_switches(data)


@action("campaign-switches")
def set_switches(act: Act, settings: Mapping[str, SettingValue]) -> None:
    before, after = data_of(act.campaign.switches), switches_with(act.campaign, settings)
    act.change(switches=after)
    for key, value in data_of(after).items():
        if value != before[key]:
            act.tell(
                f"The switch {key} is now {'any' if value is None else _words(value)}.", "ruling"
            )


@action("journal-retitle")
def retitle(act: Act, name: str) -> None:
    act.change(name=clean_name(name))
    act.tell(f"The campaign is now called {act.campaign.name}.", "detail")


def note(act: Act[Any], text: str) -> None:
    if not (text := clean_text(text)):
        raise Refusal("The note is empty. Write something.")
    act.tell(text, "note")


def note_roll(act: Act[Any], rolled: Roll) -> None:
    act.tell(f"A roll: {working(rolled)}", topic="roll")


def show_entry(act: Act[Any], entry: int, *, public: bool) -> None:
    act.change(shown={**act.campaign.shown, entry: public})
    act.label = f"Entry {entry} is {'shown to' if public else 'hidden from'} the players."
