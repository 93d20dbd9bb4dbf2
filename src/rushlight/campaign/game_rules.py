"""What each game does in the actions that both share."""

from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Protocol, TypeVar

from rushlight.campaign.act import Act, Notice
from rushlight.campaign.state import Campaign, Item, Sheet
from rushlight.core.games import GAMES
from rushlight.core.sides import Combatant, Fight, Named, Side, Step

if TYPE_CHECKING:
    from rushlight.campaign.goods import Gear
    from rushlight.campaign.party import Rest

CampaignT = TypeVar("CampaignT", bound=Campaign)
SheetT = TypeVar("SheetT", bound=Sheet)
FightT = TypeVar("FightT", bound=Fight)
CombatantT = TypeVar("CombatantT", bound=Combatant)


class CampaignRules(Protocol[CampaignT, SheetT, FightT, CombatantT]):
    @property
    def Campaign(self) -> type[CampaignT]: ...  # noqa: N802 (a class)
    @property
    def Sheet(self) -> type[SheetT]: ...  # noqa: N802 (a class)

    # Making characters
    @property
    def READY_MADE(self) -> Mapping[str, str]:  # noqa: N802 (a constant)
        """Kinds of character, each with a few words on it."""

    def ready_made(self, act: Act[CampaignT], kind: str, name: str) -> SheetT: ...
    def rolled(self, act: Act[CampaignT], name: str) -> SheetT: ...

    # Sheets
    def hurt(self, act: Act[CampaignT], who: str, amount: int, cause: str = "") -> bool: ...
    def heal(self, act: Act[CampaignT], who: str, amount: int) -> None: ...
    def run_clock(self, act: Act[CampaignT], minutes: int, rest: "Rest | None" = None) -> bool: ...
    def reminders(self, campaign: CampaignT) -> list[Notice]: ...
    def relinked(self, sheet: SheetT, link: Callable[[str], str]) -> SheetT: ...
    def as_known(self, sheet: SheetT) -> SheetT: ...
    def adopt(self, act: Act[CampaignT], sheet: SheetT) -> None: ...
    def made_sound(self, act: Act[CampaignT], sheet: SheetT, old: SheetT | None) -> SheetT: ...

    def new_item(self, campaign: CampaignT, name: str, gear: "Gear") -> Item: ...
    def take_purse(self, act: Act[CampaignT], who: str, to: str) -> None: ...
    def open_questions(self, campaign: CampaignT) -> list[Notice]: ...

    # Travel
    def take_the_road(self, act: Act[CampaignT], *, barren: bool) -> None: ...
    def come_to(self, act: Act[CampaignT], place: str) -> None: ...

    # Rulings
    def places(self, campaign: CampaignT) -> Mapping[str, Sequence[Named]]:
        """The campaign's lists of places, which all can see, by field."""

    def as_stored(
        self, campaign: CampaignT, record: object, key: str, value: object
    ) -> tuple[str, object]:
        """A ruling on a derived value, as one on the value that it follows from."""

    def switch(self, act: Act[CampaignT], switches: Any) -> None: ...
    def require_sound(self, campaign: CampaignT) -> None:
        """Refuses a campaign in which a formula would fail for someone whom a page shows."""

    # Fights
    def bestiary(self, campaign: CampaignT) -> Sequence[CombatantT]: ...
    def combatant_of(
        self, campaign: CampaignT, sheet: SheetT, fighting: CombatantT | None = None
    ) -> CombatantT: ...
    def sheet_of(self, campaign: CampaignT, combatant: CombatantT) -> SheetT: ...
    def new_fight(
        self, campaign: CampaignT, combatants: tuple[CombatantT, ...], setting: FightT | None
    ) -> FightT: ...
    def relinked_fight(self, fight: FightT, link: Callable[[str], str]) -> FightT: ...
    def with_surprise(self, fight: FightT, side: Side | None, setting: FightT | None) -> FightT:
        """With no `side`, the party fares as the party of the `setting` does."""

    def at_range(self, fight: FightT, range: str) -> FightT: ...
    def with_hold(self, fight: FightT, side: Side, cap: int | None, block: bool) -> FightT: ...
    def left_out(self, campaign: CampaignT, fight: FightT) -> list[str]:
        """What the sheets bring to bear on this fight, and its odds do not."""

    def is_real_choice(self, fight: FightT, need: object, *, asks_foes: bool) -> bool: ...
    def is_sharing(self, need: object) -> bool:
        """Whether bare numbers would answer it, and not be dice."""

    def write_back(
        self, act: Act[CampaignT], before: FightT, step: Step[FightT, object]
    ) -> FightT: ...
    def conclude(self, act: Act[CampaignT]) -> None: ...


def rules_of(campaign: Campaign) -> CampaignRules[Campaign, Sheet, Fight, Combatant]:
    return GAMES[campaign.game].campaign_rules
