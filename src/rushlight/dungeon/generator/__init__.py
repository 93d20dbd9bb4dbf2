"""Makes an adventure from a seed, or peoples a map that is there already."""

from dataclasses import dataclass
from random import Random

from rushlight.core.errors import Refusal, pick
from rushlight.core.frozen import replace
from rushlight.core.games import GAMES
from rushlight.core.sides import DEFAULT_GAME, Fight, GameName
from rushlight.dungeon.appraisal import require_same_game
from rushlight.dungeon.generator.doors import with_doors
from rushlight.dungeon.generator.layout import floor_plans
from rushlight.dungeon.generator.premise import premise_of
from rushlight.dungeon.generator.refilling import is_empty, refilled, rerolled
from rushlight.dungeon.generator.stocking import stocked
from rushlight.dungeon.generator.story import is_told, with_a_handle, with_strays_housed
from rushlight.dungeon.generator.tables import place_like
from rushlight.dungeon.generator.teller import Teller
from rushlight.dungeon.generator.territory import Territories
from rushlight.dungeon.generator.wants import with_wants_placed
from rushlight.dungeon.generator.ways import with_words
from rushlight.dungeon.matchmaking import Matchmaker
from rushlight.dungeon.model import Dungeon
from rushlight.dungeon.reading import borrowing
from rushlight.files.library import Library
from rushlight.files.rulebooks import Rulebook
from rushlight.solver.budget import Progress, unwatched

FEWEST_ROOMS = 4  # the prize, and a room on each of the three ways to it
_ROOMS_TO_A_LEVEL, _USUAL_DEPTH = 25, 6
MOST_ROOMS = 300


@dataclass(frozen=True)
class Setting:
    """What a campaign lends to a new dungeon."""

    town: str = ""
    patron: str = ""
    told: str = ""  # the text of its other dungeons, which is not to be said again
    in_play: bool = False  # a table is waiting, so fights are sized by the estimate alone


def generate(
    rooms: int,
    *,
    seed: int,
    levels: int | None = None,
    party: Fight | None = None,
    game: GameName | None = None,
    rulebook: Rulebook | None = None,
    setting: Setting = Setting(),
    progress: Progress = unwatched,
) -> Dungeon:
    """A whole adventure that passes the check with no findings. A party has its fights tuned.

    A rulebook's foes and items are among what it holds. By default, the game is theirs.
    """
    game = game or (rulebook.library.game if rulebook else party.game if party else DEFAULT_GAME)
    rulebook = rulebook or Rulebook(Library(game))
    if rulebook.library.game != game:
        raise Refusal(f"That rulebook is not for {GAMES[game].title}. Choose one that is.")
    matchmaker = _matchmaker(Dungeon("This", game), party, rulebook)
    matchmaker.solves = not setting.in_play
    if not FEWEST_ROOMS <= rooms <= MOST_ROOMS:
        raise Refusal(f"A new dungeon has {FEWEST_ROOMS} to {MOST_ROOMS} rooms, not {rooms:,}.")
    levels = min(1 + rooms // _ROOMS_TO_A_LEVEL, _USUAL_DEPTH) if levels is None else levels
    most = rooms // FEWEST_ROOMS
    if not 1 <= levels <= most:
        raise Refusal(
            f"A level needs {FEWEST_ROOMS} rooms, so {rooms} rooms make from 1 to {most} levels, "
            f"not {levels:,}."
        )
    premise, rng = premise_of(seed, setting.patron), Random(f"new {seed}")
    teller = Teller(rng, seed, setting.told)
    teller.names["town"] = setting.town
    chambers, passages = floor_plans(rooms, levels, premise.place.shapes, rng)
    ways = with_words(passages, premise.place, teller)
    bare = Dungeon(premise.name, game, rooms=chambers, passages=ways)
    filled = stocked(bare, premise, matchmaker, teller, progress)
    return borrowing(with_doors(filled, teller), rulebook)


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
    matchmaker, teller = (
        _matchmaker(dungeon, party, rulebook),
        Teller(Random(f"stock {seed}"), seed),
    )
    if not is_told(dungeon):
        premise = replace(premise_of(seed), place=place_like(dungeon.name))
        return _borrowing(stocked(dungeon, premise, matchmaker, teller, progress), rulebook)
    housed = with_strays_housed(dungeon)
    housed = replace(housed, factions=tuple(with_a_handle(f, teller) for f in housed.factions))
    empty = list(filter(is_empty, housed.rooms))
    filled = refilled(housed, empty, Territories(housed, matchmaker, teller), matchmaker, teller)
    filled = with_wants_placed(dungeon, filled, teller)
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
    matchmaker = _matchmaker(dungeon, party, rulebook)
    room = dungeon.by_id.get(room_id) or dungeon.by_id[pick(room_id, dungeon.by_id, "room")]
    teller = Teller(Random(f"reroll {seed} {room.id}"))
    return _borrowing(rerolled(dungeon, room, matchmaker, teller), rulebook)


def _matchmaker(dungeon: Dungeon, party: Fight | None, rulebook: Rulebook | None) -> Matchmaker:
    library = rulebook.library if rulebook else Library(dungeon.game)
    library = library.reading(dict(dungeon.borrowed)).reading(dict(dungeon.tables))
    if party:
        require_same_game(dungeon, party)
    return GAMES[dungeon.game].dungeon_rules.matchmaker(party, library)


def _borrowing(dungeon: Dungeon, rulebook: Rulebook | None) -> Dungeon:
    """What it had borrowed stays, whether or not the rulebook has it."""
    rulebook = rulebook or Rulebook(Library(dungeon.game), dungeon.borrowed.get("rules", {}))
    library = rulebook.library.reading(dict(dungeon.borrowed))
    return borrowing(dungeon, replace(rulebook, library=library))
