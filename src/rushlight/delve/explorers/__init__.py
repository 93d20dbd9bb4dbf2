"""What each game does in a delve, and its one lookup."""

from collections.abc import Sequence
from typing import Any, Protocol

from rushlight.campaign.act import Act
from rushlight.campaign.sites import Denizen
from rushlight.delve.explorers import marpg, oldschool
from rushlight.delve.explorers.tasks import Task
from rushlight.dungeon.model import Procedures, Room, Trap, Treasure
from rushlight.games import GameName
from rushlight.sides import Side


class Explorer(Protocol):
    HAS_MONEY: bool

    def hp(self, sheet: Any) -> int: ...
    def strength(self, combatants: Sequence[Any]) -> float: ...
    def knacks(self, sheet: Any) -> list[str]: ...

    # The party
    def passes(
        self, act: Act[Any], sheet: Any, task: Task, procedures: Procedures, *, hard: bool = False
    ) -> bool: ...
    def undetected(
        self,
        act: Act[Any],
        sneaks: Sequence[Any],
        room: Room,
        watchers: Sequence[Denizen],
        procedures: Procedures,
        *,
        laden: bool,
    ) -> tuple[int, str]: ...
    def suffer(self, act: Act[Any], sheet: Any, trap: Trap) -> None: ...
    def pocket(self, act: Act[Any], sheet: Any, treasure: Treasure) -> None: ...
    def lay(self, act: Act[Any], sheet: Any, minutes: int) -> None: ...

    # Residents
    def harmed(self, combatant: Any, amount: int) -> Any: ...
    def recovered(self, combatant: Any, max_hp: int, amount: int) -> Any: ...

    # Fights
    def arranged(self, fight: Any, undetected: int) -> Any: ...
    def flee(self, act: Act[Any], side: Side, *, pursued: bool = False) -> None: ...
    def after_fight(self, act: Act[Any], *, solo: bool, spoils: bool) -> None: ...


_EXPLORERS: dict[GameName, Explorer] = {"oldschool": oldschool, "marpg": marpg}


def explorer_of(campaign: Any) -> Explorer:
    return _EXPLORERS[campaign.game]
