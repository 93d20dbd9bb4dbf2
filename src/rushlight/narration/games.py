"""What each game's narration offers, and its one lookup."""

from collections.abc import Collection
from typing import Any, Protocol

from rushlight.games import GameName
from rushlight.narration import marpg, oldschool
from rushlight.narration.words import Grid, Line


class Narrator(Protocol):
    def line(self, event: Any, /) -> Line: ...

    def holds_a_secret(self, event: Any, hidden: Collection[str], /) -> bool: ...

    def public_text(self, event: Any, fight: Any, hidden: Collection[str]) -> str | None: ...

    def standing(self, fight: Any) -> Grid: ...

    def facts(self, combatant: Any) -> dict[str, object]: ...

    def assumptions(self, fight: Any) -> list[str]: ...


NARRATORS: dict[GameName, Narrator] = {"oldschool": oldschool, "marpg": marpg}
