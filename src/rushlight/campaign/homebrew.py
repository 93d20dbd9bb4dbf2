"""What the GM defines: foes in either game, and whatever else each game's `homebrew` adds."""

from collections.abc import Mapping, Sequence
from typing import Annotated, NamedTuple, Protocol, TypeVar

from rushlight.campaign.act import Act
from rushlight.campaign.actions import action
from rushlight.campaign.parameters import Arg
from rushlight.campaign.state import Campaign, Sheet
from rushlight.core.errors import Refusal, pick
from rushlight.core.games import GAMES
from rushlight.files.document import Document
from rushlight.files.fields import Name, Toml

CampaignT = TypeVar("CampaignT", bound=Campaign, contravariant=True)
SheetT = TypeVar("SheetT", bound=Sheet, contravariant=True)

KINDS = ("foe", "spell", "skill", "weapon", "armour", "perk")

NewName = Annotated[Name, Arg("NAME", "Its name.")]


class Definition(NamedTuple):
    name: str
    words: str
    data: Toml


class Homebrew(Protocol[CampaignT, SheetT]):
    def defined(self, campaign: CampaignT) -> Mapping[str, list[Definition]]:
        """All but foes, by kind."""

    def strike(self, act: Act[CampaignT], kind: str, name: str) -> None: ...
    def tables_for(self, campaign: CampaignT, sheets: Sequence[SheetT]) -> Toml:
        """The definitions that a character file needs, beside these sheets."""

    def adopt_tables(self, act: Act[CampaignT], document: Document) -> None: ...


def defined(campaign: Campaign) -> dict[str, list[Definition]]:
    """By each of the kinds that the campaign's game has."""
    game = GAMES[campaign.game]
    foes = [
        Definition(foe.name, game.dungeon_rules.foe_words(foe), game.schema.entry_of(foe))
        for foe in campaign.foes
    ]
    return {"foe": foes, **game.homebrew.defined(campaign)}


@action("homebrew-forget", "define forget")
def forget(
    act: Act,
    kind: Annotated[str, Arg("KIND", "foe, spell, perk, skill, weapon or armour.")],
    name: Annotated[str, Arg("NAME", "Its name.", words=True)],
) -> None:
    """Strike out something that you defined. Whoever has it keeps it."""
    kinds = defined(act.campaign)
    kind = pick(kind, kinds, "kind of definition")
    if not kinds[kind]:
        raise Refusal(f"You have defined no {kind}, and the game's own cannot be struck out.")
    name = pick(name, (each.name for each in kinds[kind]), f"{kind} of your own")
    if kind == "foe":
        act.change(foes=tuple(foe for foe in act.campaign.foes if foe.name != name))
        act.confide(f"A kind of foe is struck out: {name}.", kind="detail")
    else:
        GAMES[act.campaign.game].homebrew.strike(act, kind, name)
        act.confide(f"The {kind} {name} is struck out. Whoever has it keeps it.", kind="ruling")
