"""What the fight files need of each game."""

from collections.abc import Mapping, Sequence
from typing import Protocol, TypeVar

from rushlight.files.fields import Toml

FightT = TypeVar("FightT")
CombatantT = TypeVar("CombatantT")


class Schema(Protocol[FightT, CombatantT]):
    """A game's fight file. Its `read_` functions are for use inside `Document.blamed`."""

    # Keys that a setting can name, each with all its values if they can be listed:
    SWITCHES: dict[str, list[object]]  # under [rules]
    SETTINGS: dict[str, list[object]]  # at the top of the file
    HABITS: dict[str, list[object]]  # of a combatant, who has other keys too

    VARIED: list[str]  # the keys of a combatant that the lab suggests
    EXAMPLE: str  # a foe's entry, as an inline table

    def read_fight(self, data: Toml) -> FightT: ...

    def read_switches(self, data: Toml) -> object: ...

    def read_residents(self, entry: Toml, skills: Mapping[str, str]) -> tuple[CombatantT, ...]:
        """The foes of one entry in a dungeon, which may define `skills`."""

    def expose(self, entry: Toml) -> None:
        """Takes from an entry what only a side that surprises can have."""

    def entry_of(self, combatant: CombatantT) -> Toml:
        """The combatant as a file has them, less what is the default."""

    def definitions_of(self, fight: FightT) -> Toml:
        """The top-level tables that the fight's entries refer to."""

    def opening_entry_of(self, combatant: CombatantT) -> Toml:
        """As `entry_of`, with what holds for this fight only."""

    def opening_of(self, fight: FightT, left: Sequence[CombatantT]) -> Toml:
        """The top-level keys that set the scene for those who are `left`."""
