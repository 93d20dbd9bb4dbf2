"""What the rules of any game offer for playing a fight."""

from collections.abc import Callable
from typing import Protocol, TypeVar

from rushlight.core.sides import Step

FightT = TypeVar("FightT")
CombatantT = TypeVar("CombatantT", contravariant=True)
AnswerT = TypeVar("AnswerT")


class Rules(Protocol[FightT, CombatantT, AnswerT]):
    """Each game has needs, answers and events of its own, but asks for dice with `Throws`."""

    @property
    def Arrival(self) -> Callable[[tuple[CombatantT, ...]], AnswerT]: ...  # noqa: N802 (a class)

    def need(self, fight: FightT) -> object | None: ...

    def advance(self, fight: FightT, answer: AnswerT) -> Step[FightT, object]: ...

    def reconsider(self, fight: FightT) -> Step[FightT, object]: ...

    def is_stalemate(self, fight: FightT) -> bool: ...

    def awaits_plans(self, fight: FightT) -> bool:
        """Whether the solver has tactics to settle."""
