"""One user action in the making: the campaign as it changes, and what the journal will say."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import Any, Generic, Literal, TypeVar, cast

from rushlight.campaign.state import Campaign, Sheet
from rushlight.core.errors import Refusal
from rushlight.dice.cups import Cup
from rushlight.dice.notation import parse
from rushlight.dice.rolling import Roll, evaluate
from rushlight.dice.throws import Throw
from rushlight.dice.tree import dice_in
from rushlight.games import GAMES

T = TypeVar("T")
CampaignT = TypeVar("CampaignT", bound=Campaign[Any, Any])
OtherT = TypeVar("OtherT", bound=Campaign[Any, Any])

Kind = Literal["story", "heading", "detail", "ruling", "note"]


@dataclass(frozen=True)
class Entry:
    """A line of the journal. It keeps results, so that no later rule can rewrite the past."""

    minute: int
    kind: Kind
    text: str
    public: str | None  # how players read it; None if it is for the GM only


@dataclass
class Act(Generic[CampaignT]):
    """Actions are functions that take an `Act`. What they do to it is saved, or undone, whole."""

    campaign: CampaignT
    cup: Cup
    secret: bool = False  # keeps all of its entries from the players
    label: str = ""  # what undo calls it; by default its first entry
    entries: list[Entry] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)  # for the GM now, and not for the journal

    def of(self, kind: type[OtherT]) -> "Act[OtherT]":
        """This same act, if the campaign is of that game."""
        if not isinstance(self.campaign, kind):
            played, wanted = GAMES[self.campaign.game].TITLE, GAMES[vars(kind)["game"]].TITLE
            raise Refusal(f"That belongs to {wanted}, and this campaign plays {played}.")
        return cast("Act[OtherT]", self)

    def change(self, **fields: Any) -> None:
        self.campaign = replace(self.campaign, **fields)

    def put(self, *sheets: Sheet[Any]) -> None:
        self.campaign = self.campaign.having(*sheets)

    def tell(self, text: str, kind: Kind = "story", *, secret: bool = False) -> None:
        self.confide(text, None if secret else text, kind)

    def confide(
        self, text: str, public: str | None = None, kind: Kind = "story", quoting: str = ""
    ) -> None:
        """An entry that players read only as `public`, or not at all."""
        fight = self.campaign.encounter if self.campaign.fighting else None
        if self.secret or (
            public and fight and kind != "note" and fight.betrayed_by(public, quoting)
        ):
            public = None
        self.entries.append(Entry(self.campaign.minute, kind, text, public))

    @contextmanager
    def secretly(self, secret: bool) -> Iterator[None]:
        """Keeps the entries of a part of the action from the players, if `secret`."""
        was, self.secret = self.secret, self.secret or secret
        try:
            yield
        finally:
            self.secret = was

    def notify(self, text: str) -> None:
        if text not in self.notices:
            self.notices.append(text)

    def throw(self, who: str, dice: Iterable[int], purpose: str) -> Sequence[int]:
        return self.cup.throw(Throw(who, tuple(dice), purpose))

    def roll(self, notation: str, purpose: str) -> Roll:
        expression = parse(notation)
        return evaluate(
            expression, self.throw(f"The roll for {purpose}", dice_in(expression), purpose)
        )

    def choose(self, options: Sequence[T], purpose: str) -> T:
        """One of the options, by a roll of the dice."""
        return options[self.throw(f"The roll for {purpose}", [len(options)], purpose)[0] - 1]
