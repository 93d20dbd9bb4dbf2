"""What the fight files need of each game."""

from collections.abc import Sequence
from typing import Any, Protocol, TypeVar

from rushlight.core.orders import Order
from rushlight.core.sides import Combatant
from rushlight.files.fields import Toml
from rushlight.files.library import Kind, Library

FightT = TypeVar("FightT")
CombatantT = TypeVar("CombatantT", bound=Combatant)


class Schema(Protocol[FightT, CombatantT]):
    """A game's fight file. Its `read_` functions are for use inside `Document.blamed`."""

    # Keys that a setting can name, each with all its values if they can be listed:
    SWITCHES: dict[str, list[object]]  # under [rules]
    SETTINGS: dict[str, list[object]]  # at the top of the file
    HABITS: dict[str, list[object]]  # of a combatant, who has other keys too

    VARIED: list[str]  # the keys of a combatant that the lab suggests
    EXAMPLE: str  # a foe's entry, as an inline table
    NO_TACTICS: tuple[Order, ...]  # the orders that keep someone out of sensible tactics

    @property
    def KINDS(self) -> Sequence[Kind[Any]]: ...  # noqa: N802 (a constant)
    @property
    def FOES(self) -> Kind[CombatantT]: ...  # noqa: N802 (a constant)

    def read_fight(
        self, data: Toml, library: Library, switches: Any, *, whole_cast: bool = True
    ) -> FightT:
        """From all of a file but its rulebook. Orders can name only those in the `whole_cast`."""

    def read_switches(self, data: Toml) -> object: ...

    def rules_of(self, switches: Any) -> Toml:
        """Every switch, as a file has it."""

    def parts_of(self, switches: Any, key: str) -> Toml:
        """A switch as a table, if it has parts that a setting can name."""

    def require_item(self, words: str, library: Library) -> None:
        """Refuses what names no weapon, armour or item."""

    def orders_in(
        self, written: object, bearer: CombatantT, *, idle: bool = False
    ) -> tuple[Order, ...]:
        """`idle` lets in those for a weapon or a spell that the bearer no longer has."""

    def choices_for(self, bearer: CombatantT) -> list[Order]:
        """The orders that are worth offering, with no conditions."""

    def marks_for(self, fight: FightT, bearer: CombatantT, order: Order) -> Sequence[CombatantT]:
        """Those whom the order may name."""

    def expose(self, entry: Toml) -> None:
        """Takes from an entry what only a side that surprises can have."""

    def entry_of(self, combatant: CombatantT, library: Library) -> Toml:
        """The combatant as a file has them, less what is the default."""

    def library_for(self, fight: FightT, beneath: Library) -> Library:
        """With whatever else the fight's entries are to name."""

    def under(self, fight: FightT, library: Library) -> FightT:
        """The fight with what it looks up by name in play, as this library has it."""

    def opening_entry_of(self, combatant: CombatantT, library: Library) -> Toml:
        """As `entry_of`, with what holds for this fight only."""

    def opening_of(self, fight: FightT, left: Sequence[CombatantT]) -> Toml:
        """The top-level keys that set the scene for those who are `left`."""
