"""What each game offers for putting a fight into words."""

from collections.abc import Collection
from typing import Protocol, TypeVar

from rushlight.narration.words import Grid, Line

FightT = TypeVar("FightT", contravariant=True)
CombatantT = TypeVar("CombatantT", contravariant=True)
EventT = TypeVar("EventT", contravariant=True)


class Narrator(Protocol[FightT, CombatantT, EventT]):
    ON_BUYING: str  # what advice on spending a point assumes

    def line(self, event: EventT, /) -> Line: ...

    def holds_a_secret(self, event: EventT, hidden: Collection[str], /) -> bool: ...

    def public_text(self, event: EventT, fight: FightT, hidden: Collection[str]) -> str | None: ...

    def standing(self, fight: FightT) -> Grid: ...

    def facts(self, combatant: CombatantT) -> dict[str, object]: ...

    def left_out(self, fight: FightT) -> list[str]:
        """What bears on this fight, and is not in its odds."""

    def assumptions(self, fight: FightT) -> list[str]: ...
