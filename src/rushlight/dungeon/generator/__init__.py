"""Makes an adventure from a seed, or peoples a map that is there already."""

from dataclasses import replace
from random import Random

from rushlight.core.errors import Refusal, pick
from rushlight.core.games import GAMES
from rushlight.core.sides import DEFAULT_GAME, Fight, GameName
from rushlight.dungeon.appraisal import require_same_game
from rushlight.dungeon.game_rules import Matchmaker
from rushlight.dungeon.generator.doors import with_doors
from rushlight.dungeon.generator.layout import floor_plans
from rushlight.dungeon.generator.refilling import Copyist, is_empty, refilled, rerolled
from rushlight.dungeon.generator.stocking import stocked
from rushlight.dungeon.generator.story import is_told, with_a_handle, with_strays_housed
from rushlight.dungeon.generator.tables import TABLES, Teller, place_like
from rushlight.dungeon.generator.territory import Territories
from rushlight.dungeon.generator.ways import with_words
from rushlight.dungeon.model import Dungeon
from rushlight.dungeon.reading import borrowing
from rushlight.files.library import Library
from rushlight.files.rulebooks import Rulebook
from rushlight.solver.budget import Progress, unwatched

FEWEST_ROOMS = 4  # the prize, and a room on each of the three ways to it
_ROOMS_TO_A_LEVEL, _USUAL_DEPTH = 25, 6
MOST_ROOMS = 300


def generate(
    rooms: int,
    *,
    seed: int,
    levels: int | None = None,
    party: Fight | None = None,
    game: GameName = DEFAULT_GAME,
    rulebook: Rulebook | None = None,
    progress: Progress = unwatched,
) -> Dungeon:
    """A whole adventure that passes the check with no findings. A party has its fights tuned.

    A rulebook's foes and items are among what it holds.
    """
    rulebook = rulebook or Rulebook(Library(game))
    matchmaker = GAMES[game].dungeon_rules.matchmaker(None, rulebook.library)
    if party:
        matchmaker = GAMES[party.game].dungeon_rules.matchmaker(party, rulebook.library)
    if not FEWEST_ROOMS <= rooms <= MOST_ROOMS:
        raise Refusal(f"A new dungeon has {FEWEST_ROOMS} to {MOST_ROOMS} rooms, not {rooms:,}.")
    levels = min(1 + rooms // _ROOMS_TO_A_LEVEL, _USUAL_DEPTH) if levels is None else levels
    most = rooms // FEWEST_ROOMS
    if not 1 <= levels <= most:
        raise Refusal(
            f"A level needs {FEWEST_ROOMS} rooms, so {rooms} rooms make from 1 to {most} levels, "
            f"not {levels:,}."
        )
    # Seeds that follow each other go through all the places and peoples before one comes again.
    lap, turn = divmod(seed, len(TABLES.places))
    place = Random(f"places {lap}").sample(TABLES.places, len(TABLES.places))[turn]
    peoples = Random(f"peoples {lap}").sample(TABLES.peoples, len(TABLES.peoples))
    first = 2 * turn % len(peoples)
    rng = Random(f"new {seed}")
    name = rng.choice(place.names).format(site=rng.choice(TABLES.sites))
    chambers, passages = floor_plans(rooms, levels, place.shapes, rng)
    bare = Dungeon(name, game, rooms=chambers, passages=with_words(passages, place, rng))
    filled = stocked(bare, place, peoples[first:] + peoples[:first], matchmaker, rng, progress)
    return borrowing(with_doors(filled, rng), rulebook)


def stock(
    dungeon: Dungeon,
    *,
    seed: int,
    party: Fight | None = None,
    rulebook: Rulebook | None = None,
    progress: Progress = unwatched,
) -> Dungeon:
    """The dungeon with its blanks filled. What is written stays, and passages are not touched.

    Once a dungeon has its whole story, a room that is described and holds nothing is meant so.
    """
    matchmaker, rng = _matchmaker(dungeon, party, rulebook), Random(f"stock {seed}")
    if not is_told(dungeon):
        peoples = rng.sample(TABLES.peoples, len(TABLES.peoples))
        filled = stocked(dungeon, place_like(dungeon.name), peoples, matchmaker, rng, progress)
        return _borrowing(filled, rulebook)
    housed, teller = with_strays_housed(dungeon), Teller(rng)
    housed = replace(housed, factions=tuple(with_a_handle(f, teller, rng) for f in housed.factions))
    empty = list(filter(is_empty, housed.rooms))
    filled = refilled(housed, empty, Territories(housed, matchmaker, rng), matchmaker, rng)
    return dungeon if filled == dungeon else _borrowing(filled, rulebook)


def reroll(
    dungeon: Dungeon,
    room_id: str,
    *,
    seed: int,
    party: Fight | None = None,
    rulebook: Rulebook | None = None,
) -> Dungeon:
    """The dungeon with new contents in one room. Its place, passages, keys and figures stay."""
    generates = GAMES[dungeon.game].dungeon_rules.GENERATES
    matchmaker = _matchmaker(dungeon, party, rulebook) if generates else Copyist()
    room = dungeon.by_id.get(room_id) or dungeon.by_id[pick(room_id, dungeon.by_id, "room")]
    rng = Random(f"reroll {seed} {room.id}")
    return _borrowing(rerolled(dungeon, room, matchmaker, rng), rulebook)


def _matchmaker(dungeon: Dungeon, party: Fight | None, rulebook: Rulebook | None) -> Matchmaker:
    library = rulebook.library if rulebook else Library(dungeon.game)
    library = library.reading(dict(dungeon.borrowed)).reading(dict(dungeon.tables))
    rules = GAMES[dungeon.game].dungeon_rules
    matchmaker = rules.matchmaker(None, library)
    if party:
        require_same_game(dungeon, party)
        matchmaker = rules.matchmaker(party, library)
    return matchmaker


def _borrowing(dungeon: Dungeon, rulebook: Rulebook | None) -> Dungeon:
    """What it had borrowed stays, whether or not the rulebook has it."""
    rulebook = rulebook or Rulebook(Library(dungeon.game), dungeon.borrowed.get("rules", {}))
    library = rulebook.library.reading(dict(dungeon.borrowed))
    return borrowing(dungeon, replace(rulebook, library=library))
