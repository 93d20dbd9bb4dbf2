"""The GM's word: overruling any value, and writing in the journal."""

import json
from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import Annotated, Any

from rushlight.campaign import encounter
from rushlight.campaign.act import Act
from rushlight.campaign.actions import Note, action
from rushlight.campaign.game_rules import rules_of
from rushlight.campaign.links import with_ids, with_names
from rushlight.campaign.parameters import Arg
from rushlight.campaign.state import Campaign, Sheet
from rushlight.core.bounded_types import Positive
from rushlight.core.errors import Refusal, pick, plain, suggest
from rushlight.core.frozen import replace
from rushlight.core.sides import Combatant, Fight, Named, swapped
from rushlight.dice.readings import readings
from rushlight.dice.rolling import Roll
from rushlight.files.document import Document
from rushlight.files.fields import Place, Toml
from rushlight.files.records import data_of, record_of
from rushlight.files.settings import SettingValue
from rushlight.narration.dice import working
from rushlight.narration.words import aside, fraction_words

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
# Copies of the rules, and what follows from them.
_FIXED |= {"own_perks", "boosts", "guards", "hp_formula", "pd_formula", "orders", "plan"}
_FIXED |= {"entry", "worn"}
# What a character has only in a fight, and not on their sheet.
_OF_THE_FIGHT = ("posture", "undetected", "fled", "surprised", "owesturn", "arrivesin")
# Values that name something else, or `none`.
_POINTERS = ("in_hand", "wearing", "leader", "target")


Record = Named | Fight


def values_of(record: object) -> dict[str, object]:
    """Every value of a record that can be overruled, by its path, such as `health.hp`."""
    return {path: value for path, _, value in _walk(data_of(record), (), ())}


def shown_values_of(record: object) -> dict[str, object]:
    """The same for reading, where experience is a decimal."""
    exact = {key: each for key, each in vars(record).items() if isinstance(each, Fraction)}
    return values_of(record) | {key: fraction_words(each) for key, each in exact.items()}


def _walk(
    node: object, words: tuple[str, ...], place: Place
) -> Iterator[tuple[str, Place, object]]:
    if isinstance(node, dict):
        for key, value in node.items():
            if key not in _FIXED:
                yield from _walk(value, (*words, key), (*place, key))
    elif isinstance(node, list) and node and isinstance(node[0], dict):
        for n, each in enumerate(node):
            yield from _walk(each, (*words, _title(each) or str(n + 1)), (*place, n))
    else:
        yield ".".join(words), place, node


def _title(table: Toml) -> str | None:
    inner = (
        value["name"] for value in table.values() if isinstance(value, dict) and "name" in value
    )
    return table.get("name") or next(inner, None)


def _overruled(record: Any, whose: str, key: str, value: object) -> tuple[Any, str]:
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
    (path, place, old), node = found[0], data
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
    blank = {k: v for k, v in data.items() if k not in ("shortfall", "orders", "plan")}
    with Document(whose, blank).blamed():
        changed = replace(record_of(type(record), blank), **kept)
    was, now = shown_values_of(record)[path], shown_values_of(changed).get(path, value)
    return changed, f"{key} {_words(was)} → {_words(now)}"


def _matches(path: list[str], wanted: list[str]) -> bool:
    rest = iter(path)
    return path[-1] == wanted[-1] and all(word in rest for word in wanted)


def _words(value: object) -> str:
    return (
        value
        if isinstance(value, str) and value
        else json.dumps(value, ensure_ascii=False).replace("null", "none")
    )


def record_named(campaign: Campaign, who: str) -> tuple[str, str, Record]:
    """What is to be overruled: its name, where it is kept, and itself with names for its ids."""
    rules = rules_of(campaign)
    homes: dict[str, Sequence[Named]] = {"foes": campaign.foes, **rules.places(campaign)}
    records: dict[str, tuple[str, Record]] = {}
    if campaign.fighting:
        fight = campaign.fight
        records["fight"] = "fight", rules.relinked_fight(fight, lambda who: fight.named(who).name)
        homes["combatants"] = fight.combatants
    homes["characters"] = [with_names(campaign, sheet) for sheet in campaign.characters]
    records |= {each.name: (home, each) for home in homes for each in homes[home]}
    name = pick(who, records, "character, combatant, foe or town")
    return name, *records[name]


@action("overrule")
def overrule(
    act: Act,
    who: str,
    key: str,
    value: SettingValue,
    note: Note = "",
) -> None:
    """Sets any value of a character, a combatant, a town, one of the GM's foes, or `fight`."""
    campaign, rules = act.campaign, rules_of(act.campaign)
    who, home, record = record_named(campaign, who)
    if campaign.fighting and home == "characters" and plain(key) in _OF_THE_FIGHT:
        home, record = "combatants", campaign.fight.named(who)
    changed, words = _overruled(record, who, *rules.as_stored(campaign, record, key, value))
    text = f"{who}: {words}{aside(note)}."
    if isinstance(changed, Sheet) and isinstance(record, Sheet):
        act.confide(text, None if _is_secret(campaign, record, changed) else text, "ruling")
        act.put(rules.made_sound(act, with_ids(act, changed), campaign.sheet(record.id)))
        return
    act.confide(text, text if home in rules.places(campaign) else None, "ruling")
    if isinstance(changed, Fight):
        encounter.amend(act, rules.relinked_fight(changed, lambda c: campaign.fight.named(c).id))
    elif isinstance(changed, Combatant) and home == "combatants":
        encounter.amend(act, campaign.fight.having(changed))
    else:
        act.change(**{home: swapped(vars(campaign)[home], [changed])})


def _is_secret(campaign: Campaign, old: Sheet, new: Sheet) -> bool:
    """Whether a ruling on a sheet quotes a value that its player does not know."""
    # A foe may have a sheet too: one who was kept from a fight is absent, or has changed sides.
    if old == new or old.status == "absent":
        return True
    if campaign.fighting:
        foes = (foe.id for foe in campaign.fight.side("foes"))
        if old.id in (*foes, *campaign.current_encounter.hidden):
            return True
    rules = rules_of(campaign)
    known = values_of(rules.as_known(old)), values_of(rules.as_known(new))
    whole = values_of(old), values_of(new)
    changed = [path for path in whole[0] | whole[1] if whole[0].get(path) != whole[1].get(path)]
    return any(
        told.get(path) != true.get(path)
        for told, true in zip(known, whole, strict=True)
        for path in changed
    )


@action("journal-retitle", "campaign rename")
def retitle(act: Act, name: Annotated[str, Arg("NAME", "The new name.")]) -> None:
    """Give the campaign another name. Its file keeps its own."""
    act.change(name=name)
    act.tell(f"The campaign is now called {name}.", "detail")


@action("note", "note", secret=True)
def note(act: Act, text: Annotated[str, Arg("TEXT", "What to write.", words=True)]) -> None:
    """Write in the journal."""
    if not text:
        raise Refusal("The note is empty. Write something.")
    act.tell(text, "note")


@action("check-roll", seat={"dice": "A roll of {}"}, anytime=True)
def roll(act: Act, dice: str) -> None:
    note_roll(act, act.roll(dice, "the dice box"))
    for reading in readings(dice):
        act.notify(reading)


def note_roll(act: Act, rolled: Roll) -> None:
    whose = f"{act.seat.name} rolls" if act.seat else "A roll:"
    act.tell(f"{whose} {working(rolled)}", topic="roll")


@action("journal-publish")
def publish(act: Act, show: Positive | None = None, hide: Positive | None = None) -> None:
    """Shows an entry to the players, or hides one from them."""
    if (entry := show or hide) is None or not act.has_entry(entry):
        raise Refusal("There is no such entry. Give a number that the journal shows.")
    act.change(shown={**act.campaign.shown, entry: bool(show)})
    act.label = f"Entry {entry} is {'shown to' if show else 'hidden from'} the players."
