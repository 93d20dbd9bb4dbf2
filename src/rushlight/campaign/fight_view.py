"""How a fight is shown, to the GM and to players, and what each game says of it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import ClassVar, Protocol, TypeVar

from rushlight.campaign.state import Campaign
from rushlight.core.sides import Combatant, Fight

CampaignT = TypeVar("CampaignT", bound=Campaign, contravariant=True)
FightT = TypeVar("FightT", bound=Fight, contravariant=True)
CombatantT = TypeVar("CombatantT", bound=Combatant)


@dataclass(frozen=True)
class Glance:
    """One combatant, as every page shows them."""

    name: str
    standing: bool
    state: str
    hp: int | None = None
    max_hp: int | None = None
    gear: str = ""
    doing: str = ""  # unless it is only to fight
    mark: str = ""  # how far they have got: declared, rolled, or up next
    up_next: bool = False
    die: str = ""
    why: str = ""  # what makes the die what it is
    mine: bool = False


@dataclass(frozen=True)
class Ask:
    """What the fight asks of a player's character.

    One with no moment is not open now: it is there so that a page can keep what was being typed.
    """

    form: ClassVar[str]  # the macro in `player/asks.html` that shows it
    action: ClassVar[str]  # that answers it
    who: str
    moment: str


@dataclass(frozen=True)
class Stand:
    """Where a fight stands, in words for players."""

    waiting: str | None  # for the party's choice
    ground: str = ""
    goal: str = ""
    proposals: tuple[str, ...] = ()


class FightViewer(Protocol[CampaignT, FightT, CombatantT]):
    def glance(self, combatant: CombatantT) -> Glance: ...

    def glances(self, fight: FightT) -> dict[str, Glance]:
        """By id, with what each is doing."""

    def foreseen(self, fight: FightT) -> dict[str, Glance]:
        """For the GM: also with what orders will have each do."""

    def outwardly(self, combatant: CombatantT) -> str:
        """The state of one who is standing, as far as it shows."""

    def as_known(self, combatant: CombatantT) -> CombatantT: ...

    def gone(self, combatant: CombatantT) -> CombatantT: ...

    def moment(self, campaign: CampaignT, *, gm: bool) -> str:
        """Within the round."""

    def stand(self, campaign: CampaignT, seen: Sequence[CombatantT]) -> Stand: ...

    def asks(
        self, campaign: CampaignT, mine: Sequence[CombatantT], seen: Sequence[CombatantT]
    ) -> Iterator[Ask]: ...
