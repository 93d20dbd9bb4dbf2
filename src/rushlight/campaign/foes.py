"""Mustering foes for a fight, and keeping those of one as kinds of foe."""

from collections.abc import Sequence

from rushlight.campaign import homebrew
from rushlight.campaign.act import Act
from rushlight.campaign.library import adopt_for, library_of
from rushlight.campaign.state import Campaign
from rushlight.core.frozen import replace
from rushlight.core.sides import Combatant, Fight, Side, kind_of
from rushlight.files.fields import Toml
from rushlight.files.fights import entry_in, newcomers


def muster(campaign: Campaign, entry: str | Toml, side: Side = "foes") -> tuple[Combatant, ...]:
    """Combatants from `3 goblins`, `orc poison=true` or any entry of a fight file."""
    entry = entry_in(entry) if isinstance(entry, str) else entry
    return newcomers(library_of(campaign), campaign.switches, side, entry)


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
    homebrew.keep(act, "foe", replace(foe, side="foes"))


def define_foes_of(act: Act, fight: Fight) -> None:
    for foe in kinds_among(fight.side("foes")):
        adopt_for(act, foe, fight)
        define_foe(act, foe)
