"""What a game must provide, and where to find each by name."""

from collections.abc import Callable
from typing import Any, Literal, Protocol

from rushlight import marpg, oldschool
from rushlight.core.sides import Step

GameName = Literal["oldschool", "marpg"]
Fight = oldschool.Fight | marpg.Fight
Combatant = oldschool.Combatant | marpg.Character


class Game(Protocol):
    """Each game has needs, answers and events of its own, but asks for dice with `Throws`."""

    TITLE: str

    @property
    def Arrival(self) -> Callable[[Any], object]: ...  # noqa: N802 (a class)

    def need(self, fight: Any) -> object | None: ...

    def advance(self, fight: Any, answer: Any) -> Step[Any, Any]: ...

    def reconsider(self, fight: Any) -> Step[Any, Any]: ...

    def is_stalemate(self, fight: Any) -> bool: ...


GAMES: dict[GameName, Game] = {"oldschool": oldschool, "marpg": marpg}
