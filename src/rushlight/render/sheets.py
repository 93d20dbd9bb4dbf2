"""A campaign's characters and towns: as JSON, in words, and as sheets to print."""

from collections.abc import Mapping, Sequence

from rushlight.campaign.card import Card, Figure
from rushlight.campaign.player_view import as_known
from rushlight.campaign.state import Campaign
from rushlight.core.games import GAMES
from rushlight.narration.words import Grid, Line, listed, time_words


def sheet_facts(campaign: Campaign, name: str) -> Mapping[str, object]:
    """For the GM, so with their secrets."""
    return GAMES[campaign.game].sheet_renderer.facts(campaign, campaign.sheet(name))


def sheet_card(campaign: Campaign, name: str) -> Card:
    return GAMES[campaign.game].sheet_renderer.card(campaign, campaign.sheet(name))


def sheet_words(campaign: Campaign, name: str) -> list[Line | Grid]:
    """For the GM, so with their secrets."""
    sheet = campaign.sheet(name)
    card = GAMES[campaign.game].sheet_renderer.card(campaign, sheet)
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
    return f"{figure.label} {figure.value}" + (f" ({figure.aside})" if figure.aside else "")


def party_grid(campaign: Campaign) -> Grid:
    """Everyone, whatever their status."""
    renderer = GAMES[campaign.game].sheet_renderer
    return Grid(renderer.HEADINGS, [renderer.row(campaign, sheet) for sheet in campaign.characters])


def sheet_page(campaign: Campaign, names: Sequence[str]) -> str:
    """A page for each character, fit to hand to their player."""
    from rushlight.render.pages import page  # Jinja is slow to load, and only this needs it

    known = as_known(campaign)
    cards = [sheet_card(known, name) for name in names]
    return page(
        "sheet.html",
        title=listed([card.name for card in cards]) or campaign.name,
        cards=cards,
        campaign=campaign.name,
        game=GAMES[campaign.game].title,
        time=time_words(campaign.minute),
    )
