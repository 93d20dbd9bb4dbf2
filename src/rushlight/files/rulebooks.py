"""Rulebook files, and the rules and entries that any other file has or takes from one."""

from dataclasses import dataclass, field
from functools import cached_property

from rushlight.core.errors import Refusal, pick, plain
from rushlight.core.frozen import replace
from rushlight.core.games import GAMES
from rushlight.core.sides import DEFAULT_GAME, GameName
from rushlight.files.document import Document
from rushlight.files.fields import Misplaced, Toml, at, clean_text
from rushlight.files.kinds import require_kind
from rushlight.files.library import TABLES, Library

KEYS = ("rulebook", "rules", *TABLES.values())


@dataclass(frozen=True)
class Rulebook:
    library: Library
    rules: Toml = field(default_factory=dict, hash=False)  # as written

    @cached_property
    def switches(self) -> object:
        with at("rules"):
            return GAMES[self.library.game].schema.read_switches(self.rules)


def game_of(document: Document) -> GameName:
    with document.blamed(), at("game"):
        return pick(str(document.get("game", DEFAULT_GAME)), GAMES, "game")


def require_game(document: Document, played: GameName, by: str = "this campaign") -> None:
    if (game := game_of(document)) != played:
        theirs, ours = GAMES[game].title, GAMES[played].title
        raise Refusal(f"{document.source} is for {theirs}, and {by} plays {ours}.")


def beneath(document: Document, game: GameName) -> Rulebook:
    """What holds before the file says anything: a campaign's rulebook, or the game's own."""
    under = document.beneath
    return under if under and under.library.game == game else Rulebook(Library(game))


def rulebook_of(document: Document, game: GameName | None = None) -> Rulebook:
    """The file's own entries and rules, over those of the rulebook that it names."""
    game = game or game_of(document)
    with document.blamed():
        named = _named_by(document, game)
        rules = document.get("rules", {})
        if not isinstance(rules, dict):
            raise Misplaced("Write the rules under a [rules] heading.", "rules")
        given = set(map(plain, rules))
        kept = {k: v for k, v in named.rules.items() if given.isdisjoint((plain(k), "preset"))}
        rulebook = Rulebook(named.library.reading(document.data), kept | rules)
        rulebook.switches  # noqa: B018 (so that a fault is blamed on the file that has it)
    return rulebook


def _named_by(document: Document, game: GameName) -> Rulebook:
    under = beneath(document, game)
    if (name := document.get("rulebook")) is None:
        return under
    with at("rulebook"):
        if document.folder is not None:
            return read_rulebook(Document.read(document.folder / clean_text(name)), under)
        if document.beneath is None:
            raise Refusal("This text is in no folder, so there is none to find a rulebook in.")
    # Text that was typed or uploaded opens no file. The campaign's library stands in.
    return under


def unread_rulebook(document: Document) -> str:
    """What to tell someone who has uploaded a file that names one."""
    if (name := document.get("rulebook")) is None:
        return ""
    return f"This names the rulebook {name}. Import that into the library, which stands in for it."


def read_rulebook(document: Document, under: Rulebook) -> Rulebook:
    """A rulebook file over another, whose game it is for unless it says otherwise."""
    require_kind(document, "rulebook")
    played = under.library.game
    if document.get("game") and (game := game_of(document)) != played:
        theirs, ours = GAMES[game].title, GAMES[played].title
        raise Refusal(f"{document.source} is a rulebook for {theirs}, and not for {ours}.")
    for key in document.data:
        with document.blamed(), at(key):
            pick(key, ("game", *KEYS[1:]), "key")
    return rulebook_of(replace(document, beneath=under), played)


def without_rulebook(data: Toml) -> Toml:
    return {key: value for key, value in data.items() if plain(key) not in KEYS}
