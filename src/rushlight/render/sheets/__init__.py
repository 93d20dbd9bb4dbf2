"""A campaign's characters and towns: as JSON, in words, and as sheets to print."""

from collections.abc import Sequence
from typing import Any, Protocol

from rushlight.campaign.player.view import as_known
from rushlight.campaign.state import Campaign
from rushlight.games import GAMES, GameName
from rushlight.narration.words import Grid, Line, listed, time_words
from rushlight.render.sheets import marpg, oldschool
from rushlight.render.sheets.card import Card, Figure
from rushlight.render.sheets.oldschool import town_words

__all__ = ["party_grid", "sheet_card", "sheet_facts", "sheet_page", "sheet_words", "town_words"]


class _Scribe(Protocol):
    @property
    def HEADINGS(self) -> Sequence[str]: ...  # noqa: N802 (a constant)
    def facts(self, campaign: Any, sheet: Any) -> dict[str, Any]: ...
    def row(self, sheet: Any) -> Sequence[str]: ...
    def card(self, campaign: Any, sheet: Any) -> Card: ...


_SCRIBES: dict[GameName, _Scribe] = {"oldschool": oldschool, "marpg": marpg}


def sheet_facts(campaign: Campaign[Any, Any], name: str) -> dict[str, Any]:
    """For the GM, so with their secrets."""
    return _SCRIBES[campaign.game].facts(campaign, campaign.sheet(name))


def sheet_card(campaign: Campaign[Any, Any], name: str) -> Card:
    return _SCRIBES[campaign.game].card(campaign, campaign.sheet(name))


def sheet_words(campaign: Campaign[Any, Any], name: str) -> list[Line | Grid]:
    """For the GM, so with their secrets."""
    sheet = campaign.sheet(name)
    card = _SCRIBES[campaign.game].card(campaign, sheet)
    notes = (("Notes", sheet.notes), ("GM only", sheet.secrets))
    return [
        Line(f"{card.name} ({card.about})", "heading"),
        Line(", ".join(map(_figure_words, card.figures))),
        *(Line(f"Condition: {trouble}.", "hurt") for trouble in card.troubles),
        *map(Line, card.reminders),
        *(grid for grid in (*card.abilities, *card.belongings) if grid.rows),
        *(Line(f"{label}: {text}", "aside") for label, text in notes if text),
    ]


def _figure_words(figure: Figure) -> str:
    return f"{figure.label} {figure.value}" + f" ({figure.aside})" * bool(figure.aside)


def party_grid(campaign: Campaign[Any, Any]) -> Grid:
    """Everyone, whatever their status."""
    scribe = _SCRIBES[campaign.game]
    return Grid(scribe.HEADINGS, [scribe.row(sheet) for sheet in campaign.characters])


def sheet_page(campaign: Campaign[Any, Any], names: Sequence[str]) -> str:
    """A page for each character, fit to hand to their player."""
    from rushlight.render.pages import page  # Jinja is slow to load, and only this needs it

    known = as_known(campaign)
    cards = [sheet_card(known, name) for name in names]
    return page(
        "sheet.html",
        title=listed([card.name for card in cards]) or campaign.name,
        cards=cards,
        campaign=campaign.name,
        game=GAMES[campaign.game].TITLE,
        time=time_words(campaign.minute),
    )
