"""A delve on a phone or the shared screen. As in the seat's view, only what is named is shown."""

from dataclasses import dataclass

from rushlight.campaign.book import Book
from rushlight.delve.party_view import Brief, Exit, outlook
from rushlight.web.screens.delve.charts import chart_of


@dataclass(frozen=True)
class Surroundings:
    dungeon: str
    title: str
    description: str
    company: str
    escort: str
    things: tuple[str, ...]
    exits: tuple[Exit, ...]
    clue: str
    task: Brief | None
    map_version: str | None


def surroundings(book: Book) -> Surroundings | None:
    """Call it within `book.reading()`."""
    if (campaign := book.campaign).delve is None:
        return None
    seen, chart = outlook(campaign), chart_of(book, players=True)
    return Surroundings(
        dungeon=seen.dungeon,
        title=seen.title,
        description=seen.description,
        company=seen.company,
        escort=seen.escort,
        things=(*seen.treasure, *seen.features),
        exits=seen.exits,
        clue=seen.clue,
        task=seen.task,
        map_version=chart.version if chart else None,
    )
