"""The odds beside a fight: a quick figure at once and then, if that was rough, the full one."""

from contextlib import suppress
from typing import NamedTuple

from fastapi import Request

from rushlight.core.errors import TooLarge
from rushlight.core.processes import give_way
from rushlight.core.sides import Fight, GameName
from rushlight.files.examples import example
from rushlight.files.fights import load_fight
from rushlight.render.fights import chance_words, rough_words
from rushlight.solver.result import Odds
from rushlight.solver.solve import odds, quick_odds
from rushlight.web.server_state import server_of

_EXAMPLES: dict[GameName, str] = {"oldschool": "goblins", "marpg": "duel"}


class LiveOdds(NamedTuple):
    odds: Odds
    finer: str | None = None  # the address of the full figure, if this one is rough

    def words(self, chance: float) -> str:
        return (rough_words if self.finer else chance_words)(self.odds, chance)


async def live_odds(request: Request, fight: Fight) -> LiveOdds:
    server = server_of(request)
    if "finer" not in request.query_params:
        with suppress(TooLarge):  # a very long fight has no quick figure
            found = await server.live_lane.run(request, quick_odds, fight, remember=True)
            finer = request.url.include_query_params(finer=1)
            return LiveOdds(found, f"{finer.path}?{finer.query}" if found.fights else None)
    return LiveOdds(await server.finer_lane.run(request, odds, fight, remember=True))


def warm_up(game: GameName) -> None:
    """Has a lane load all that it needs, so that the evening's first odds are as quick as any."""
    give_way()
    quick_odds(load_fight(example(_EXAMPLES[game])))
