"""Says what the entrances and the hidden and dangerous passages of a new plan are."""

from collections.abc import Sequence

from rushlight.core.frozen import replace
from rushlight.dungeon.generator.tables import TABLES, Place
from rushlight.dungeon.generator.teller import Teller
from rushlight.dungeon.model import OUTSIDE, Passage


def with_words(passages: Sequence[Passage], place: Place, teller: Teller) -> tuple[Passage, ...]:
    """The first passage is the front door."""
    hazards = teller.deck(TABLES.hazards)

    def worded(passage: Passage) -> Passage:
        outer = passage.from_ == OUTSIDE
        if passage.dangerous:
            hazard = next(hazards)
            return replace(passage, text=hazard.text, danger=hazard.danger, needs=hazard.needs)
        if passage.hidden:
            return replace(passage, text=teller.line("hidden_entrance" if outer else "hidden_way"))
        return replace(passage, text=teller.line("side_entrance")) if outer else passage

    return (replace(passages[0], text=place.gate), *map(worded, passages[1:]))
