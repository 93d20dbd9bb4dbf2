"""The GM's own foes, and mustering foes for a fight."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from rushlight.campaign.act import Act
from rushlight.campaign.actions import action
from rushlight.campaign.game_rules import rules_of
from rushlight.campaign.state import Campaign
from rushlight.core.bounded_types import Hp
from rushlight.core.errors import Refusal, plain
from rushlight.core.games import GAMES
from rushlight.core.sides import Combatant, Side, kind_of
from rushlight.files.fields import Name, Toml
from rushlight.files.fights import entry_in
from rushlight.files.line_up import kind_in


def muster(campaign: Campaign, entry: str | Toml, side: Side = "foes") -> tuple[Combatant, ...]:
    """Combatants from `3 goblins`, `orc poison=true` or any entry of a fight file.

    A `kind` may be one of the GM's own foes.
    """
    rules, entry = rules_of(campaign), dict(entry_in(entry) if isinstance(entry, str) else entry)
    if (kind := entry.pop("kind", None)) is not None:
        kinds = {foe.name: foe for foe in rules.bestiary(campaign)}
        if not kinds:
            raise Refusal(f"There is no kind of foe called {kind!r}. Define one first.")
        given = set(map(plain, entry))
        base = GAMES[campaign.game].schema.entry_of(kinds[kind_in(kind, kinds, "kind of foe")])
        entry = {key: value for key, value in base.items() if plain(key) not in given} | entry
    return rules.mustered(campaign, side, entry)


def kinds_among(foes: Sequence[Combatant]) -> list[Combatant]:
    """Numbered copies are one kind. Those who differ keep their numbers, and are each their own."""
    alike: dict[str, list[Combatant]] = {}
    for foe in foes:
        alike.setdefault(kind_of(foe.name), []).append(foe)
    kinds: list[Combatant] = []
    for name, group in alike.items():
        unnumbered = {replace(foe, name=name) for foe in group}
        kinds += unnumbered if group[1:] and len(unnumbered) == 1 else group
    return kinds


def define_foe(act: Act, foe: Combatant) -> None:
    """Keeps a combatant as a kind of foe, in place of any of the same name."""
    foe = replace(foe, side="foes")
    act.change(
        foes=(*(old for old in act.campaign.foes if plain(old.name) != plain(foe.name)), foe)
    )
    act.confide(f"A kind of foe is noted: {foe.name}.", kind="detail")


@action("homebrew-foe")
def describe_foe(
    act: Act, name: Name, foe: Mapping[str, str], more: str = "", skill: str = "", ranks: Hp = 0
) -> None:
    """Keeps a foe from the keys of a fight file: a form's, and `more` that are typed on a line."""
    entry: Toml = {**foe, "skills": {skill: ranks}} if skill and ranks else dict(foe)
    entry |= entry_in(more) | {"name": name, "count": 1}
    define_foe(act, muster(act.campaign, entry)[0])
