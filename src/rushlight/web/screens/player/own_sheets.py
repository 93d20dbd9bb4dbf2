"""What a player can do with their own characters, made from the campaign as they know it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from rushlight.campaign.game_rules import rules_of
from rushlight.campaign.known import as_known_to
from rushlight.campaign.lookups import characters_of
from rushlight.campaign.newcomers import has_a_character, unclaimed
from rushlight.campaign.state import Campaign, Player, Sheet, Slot
from rushlight.core.games import GAMES
from rushlight.core.sides import GameName
from rushlight.web.pages import Facts


@dataclass(frozen=True)
class Carried:
    name: str
    count: int
    slot: Slot | None
    used: bool
    words: Sequence[str]  # its label and its details


@dataclass(frozen=True)
class OwnSheet:
    name: str
    about: str
    present: bool
    items: tuple[Carried, ...]
    orders: tuple[str, ...]
    order_choices: tuple[str, ...]
    friends: tuple[str, ...]
    more: Facts  # for the game's own template


@dataclass(frozen=True)
class Asked:
    key: str
    words: str
    refused: bool


@dataclass(frozen=True)
class Own:
    name: str
    game: GameName
    sheets: tuple[OwnSheet, ...]  # whoever they play now comes first
    requests: tuple[Asked, ...]
    needs_a_character: bool
    free: Mapping[str, str]  # characters whom nobody plays, each with a few words
    ready_made: Mapping[str, str]


def own_of(campaign: Campaign, player: Player) -> Own:
    known, renderer = as_known_to(campaign, player), GAMES[campaign.game].sheet_renderer
    cards = (renderer.card(known, sheet) for sheet in unclaimed(known, player))
    sheets = [known.sheet(who) for who in characters_of(known, player.characters)]
    sheets.sort(key=lambda sheet: sheet.status != "present")
    return Own(
        name=player.name,
        game=campaign.game,
        sheets=tuple(_own_sheet(known, sheet) for sheet in sheets),
        requests=tuple(
            Asked(each.key, each.words, each.refused)
            for each in campaign.requests
            if each.player.id == player.id
        ),
        needs_a_character=not has_a_character(known, player),
        free={c.name: ", ".join(f"{f.label} {f.value}" for f in c.figures[:2]) for c in cards},
        ready_made=rules_of(campaign).READY_MADE,
    )


def _own_sheet(known: Campaign, sheet: Sheet) -> OwnSheet:
    game, used = GAMES[known.game], (sheet.in_hand, sheet.wearing)
    card = game.sheet_renderer.card(known, sheet)
    bearer = game.campaign_rules.combatant_of(known, sheet)
    return OwnSheet(
        name=sheet.name,
        about=card.about,
        present=sheet.status == "present",
        items=tuple(
            Carried(i.name, i.count, i.slot, i.id in used, row)
            for i, row in zip(sheet.items, card.belongings[0].rows, strict=True)
        ),
        orders=tuple(map(str, sheet.orders)),
        order_choices=tuple(map(str, game.schema.choices_for(bearer))),
        friends=tuple(other.name for other in known.party if other.id != sheet.id),
        more=game.pages.for_player(known, sheet.id),
    )
