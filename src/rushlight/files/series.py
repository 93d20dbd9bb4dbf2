"""Fight files that follow one another."""

from collections.abc import Iterable, Mapping, Sequence

from rushlight.core.errors import Refusal
from rushlight.core.frozen import replace
from rushlight.core.games import GAMES
from rushlight.core.sides import Combatant, Fight
from rushlight.files.document import Document
from rushlight.files.fights import fight_in
from rushlight.files.rulebooks import Rulebook, game_of, require_game, rulebook_of


def with_a_party(document: Document, party: Iterable[Combatant], rulebook: Rulebook) -> Document:
    """A file of the rulebook's game. If it lists no party, this one stands in."""
    document, library = replace(document, beneath=rulebook), rulebook.library
    if document.get("party"):
        return document
    entries = [GAMES[library.game].schema.entry_of(replace(c, orders=()), library) for c in party]
    return replace(document, data={**document.data, "party": entries}, whole_cast=False)


def series_in(documents: Sequence[Document], settings: Mapping[str, object]) -> list[Fight]:
    """A later file may leave the party out. A setting changes each file that it can."""
    first, *rest = documents
    if not rest:
        return [fight_in(first, settings)]
    game, rulebook = game_of(first), rulebook_of(first)
    first = replace(first, whole_cast=False)  # the party's orders may name later foes
    party = fight_in(first).side("party")
    for n, document in enumerate(rest):
        require_game(document, game, "the first fight")
        rest[n] = with_a_party(document, party, rulebook)
        fight_in(rest[n])

    own: list[dict[str, object]] = [{} for _ in documents]
    for key, value in settings.items():
        faults = []
        for document, taken in zip((first, *rest), own, strict=True):
            try:
                fight_in(document, taken | {key: value})
                taken[key] = value
            except Refusal as fault:
                faults.append(fault)
        if len(faults) == len(documents):
            raise faults[0]
    return [fight_in(each, taken) for each, taken in zip((first, *rest), own, strict=True)]
