"""The GM's own foes, and mustering foes for a fight."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from rushlight.campaign.act import Act
from rushlight.campaign.game_rules import rules_of
from rushlight.campaign.state import Campaign
from rushlight.core.errors import Refusal, pick, plain
from rushlight.core.games import GAMES
from rushlight.core.sides import Side, kind_of
from rushlight.files.fights import entry_in


def muster(campaign: Campaign, entry: str | dict[str, Any], side: Side = "foes") -> tuple[Any, ...]:
    """Combatants from `3 goblins`, `orc poison=true` or any entry of a fight file.

    A `kind` may be one of the GM's own foes.
    """
    rules, entry = rules_of(campaign), dict(entry_in(entry) if isinstance(entry, str) else entry)
    if (kind := entry.pop("kind", None)) is not None:
        kinds = {foe.name: foe for foe in rules.bestiary(campaign)}
        if not kinds:
            raise Refusal(f"There is no kind of foe called {kind!r}. Define one first.")
        singular = (
            str(kind) if plain(str(kind)) in map(plain, kinds) else str(kind).removesuffix("s")
        )
        given = set(map(plain, entry))
        base = GAMES[campaign.game].schema.entry_of(kinds[pick(singular, kinds, "kind of foe")])
        entry = {key: value for key, value in base.items() if plain(key) not in given} | entry
    return rules.mustered(campaign, side, entry)


def kinds_among(foes: Sequence[Any]) -> list[Any]:
    """Numbered copies are one kind. Those who differ keep their numbers, and are each their own."""
    alike: dict[str, list[Any]] = {}
    for foe in foes:
        alike.setdefault(kind_of(foe.name), []).append(foe)
    kinds: list[Any] = []
    for name, group in alike.items():
        unnumbered = {replace(foe, name=name) for foe in group}
        kinds += unnumbered if group[1:] and len(unnumbered) == 1 else group
    return kinds


def define_foe(act: Act[Any], foe: Any) -> None:
    """Keeps a combatant as a kind of foe, in place of any of the same name."""
    foe = replace(foe, side="foes")
    act.change(
        foes=(*(old for old in act.campaign.foes if plain(old.name) != plain(foe.name)), foe)
    )
    act.confide(f"A kind of foe is noted: {foe.name}.", kind="detail")


def forget_foe(act: Act[Any], name: str) -> None:
    name = pick(name, (foe.name for foe in act.campaign.foes), "foe of your own")
    act.change(foes=tuple(foe for foe in act.campaign.foes if foe.name != name))
    act.confide(f"A kind of foe is struck out: {name}.", kind="detail")
