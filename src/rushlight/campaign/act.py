"""One user action in the making: the campaign as it changes, and what the journal will say."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass, field
from typing import Any, Generic, Literal, cast

from typing_extensions import TypeVar

from rushlight.campaign.sites import Site
from rushlight.campaign.state import Campaign, Player, Sheet
from rushlight.core.errors import Refusal
from rushlight.core.frozen import replace
from rushlight.core.games import GAMES
from rushlight.core.sides import swapped
from rushlight.dice.cups import Cup, roll_of
from rushlight.dice.notation import parse
from rushlight.dice.rolling import Roll
from rushlight.dice.throws import Throw

T = TypeVar("T")
OwnCampaignT = TypeVar("OwnCampaignT", bound=Campaign)
CampaignT = TypeVar("CampaignT", bound=Campaign, covariant=True, default=Campaign)

Kind = Literal["story", "heading", "detail", "ruling", "note"]
# What an entry tells of, where a page needs to know.
# An evening's recap is made of its `news`, and of any `recap` that the GM has written.
Topic = Literal[
    "", "fight", "round", "roll", "place", "stance", "ending", "news", "recap", "evening"
]
# What a notice is about, so that a front end can add its own hint.
Concern = Literal[
    "advice",
    "point",
    "pick",
    "spell",
    "down",
    "poison",
    "stalemate",
    "hunger",
    "backup",
    "proposal",
]


@dataclass(frozen=True)
class Entry:
    """A line of the journal. It keeps results, so that no later rule can rewrite the past."""

    minute: int
    kind: Kind
    text: str
    public: str | None  # how players read it; None if it is for the GM only
    topic: Topic = ""


@dataclass(frozen=True)
class Notice:
    """Something for the GM now, and not for the journal."""

    text: str
    concern: Concern = "advice"
    who: str | None = None  # a character's id
    amount: int = 0  # where several of one action add up

    @property
    def is_for_players_too(self) -> bool:
        return self.concern in ("point", "spell", "stalemate", "hunger", "backup")


@dataclass
class Act(Generic[CampaignT]):
    """Actions are functions that take an `Act`. What they do to it is saved, or undone, whole."""

    campaign: CampaignT
    cup: Cup
    secret: bool = False  # keeps all of its entries from the players
    seat: Player | None = None  # if a player acts
    needs_gm: str = ""  # why a player could only ask for it
    has_entry: Callable[[int], bool] = lambda _: False  # whether the saved journal does
    narrates: bool = True  # a fight, blow by blow; not if nobody will read it
    label: str = ""  # what undo calls it; by default its first entry
    entries: list[Entry] = field(default_factory=list)
    notices: list[Notice] = field(default_factory=list)

    def of(self, kind: type[OwnCampaignT]) -> "Act[OwnCampaignT]":
        """This same act, if the campaign is of that game."""
        if not isinstance(self.campaign, kind):
            played, wanted = GAMES[self.campaign.game].title, GAMES[vars(kind)["game"]].title
            raise Refusal(f"That belongs to {wanted}, and this campaign plays {played}.")
        return cast("Act[OwnCampaignT]", self)

    @property
    def player(self) -> Player:
        """For an action that only a seat can take."""
        assert self.seat is not None
        return self.seat

    def change(self, **fields: Any) -> None:
        self.campaign = replace(self.campaign, **fields)

    def put(self, *sheets: Sheet) -> None:
        self.campaign = self.campaign.having(*sheets)

    def put_site(self, site: Site) -> None:
        self.change(sites=swapped(self.campaign.sites, [site]))

    def tell(
        self, text: str, kind: Kind = "story", *, secret: bool = False, topic: Topic = ""
    ) -> None:
        self.confide(text, None if secret else text, kind, topic=topic)

    def confide(
        self, text: str, public: str | None = None, kind: Kind = "story", *, topic: Topic = ""
    ) -> None:
        """An entry that players read only as `public`, or not at all."""
        public = None if self.secret else public
        self.entries.append(Entry(self.campaign.minute, kind, text, public, topic))

    def announce(self, text: str, kind: Kind = "story", *, secret: bool = False) -> None:
        """Tells of something that the evening will be remembered for."""
        self.tell(text, kind, secret=secret, topic="news")

    def about(self, *ids: str) -> AbstractContextManager[None]:
        """For a part of the action that concerns these, and is secret if any of them is hidden."""
        fight = self.campaign.encounter if self.campaign.fighting else None
        return self.secretly(fight is not None and not set(ids).isdisjoint(fight.hidden))

    @contextmanager
    def secretly(self, secret: bool) -> Iterator[None]:
        """Keeps the entries of a part of the action from the players, if `secret`."""
        was, self.secret = self.secret, self.secret or secret
        try:
            yield
        finally:
            self.secret = was

    def notify(self, text: str, concern: Concern = "advice", who: str | None = None) -> None:
        if (notice := Notice(text, concern, who)) not in self.notices:
            self.notices.append(notice)

    def leave_to_gm(self, why: str) -> None:
        """Makes the action a request, if it is a player's."""
        self.needs_gm = self.needs_gm or why

    def throw(self, who: str, dice: Iterable[int], purpose: str) -> Sequence[int]:
        return self.cup.throw(Throw(who, tuple(dice), purpose))

    def roll(self, notation: str, purpose: str) -> Roll:
        return roll_of(self.cup, f"The roll for {purpose}", parse(notation), purpose)

    def choose(self, options: Sequence[T], purpose: str) -> T:
        """One of the options, by a roll of the dice."""
        return options[self.throw(f"The roll for {purpose}", [len(options)], purpose)[0] - 1]
