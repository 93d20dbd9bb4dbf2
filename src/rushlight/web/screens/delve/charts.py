"""The maps of a delve. Each is drawn once, and fetched again only when it would differ."""

import hashlib
from dataclasses import dataclass, field
from functools import lru_cache

from starlette.responses import Response

from rushlight.campaign.state import Campaign
from rushlight.core.sides import named
from rushlight.delve.party_view import known_map
from rushlight.dungeon.model import OUTSIDE, Dungeon
from rushlight.dungeon.sight import as_players_see
from rushlight.render.maps import dungeon_svg


def digest_of(*things: object) -> str:
    return hashlib.sha256(repr(things).encode()).hexdigest()[:20]


@dataclass(frozen=True)
class Chart:
    contents: str  # stands for the dungeon, which cannot be hashed
    dungeon: Dungeon = field(compare=False)
    players: bool
    here: str | None
    unexplored: tuple[str, ...]
    for_phone: bool

    @property
    def version(self) -> str:
        """The players' is of the drawing, which leaves out what lies in unexplored rooms."""
        return digest_of(_drawn(self)) if self.players else digest_of(self.contents, self.here)

    def sent(self) -> Response:
        return Response(_drawn(self), media_type="image/svg+xml")


@lru_cache(maxsize=32)
def _drawn(chart: Chart) -> str:
    return dungeon_svg(
        chart.dungeon,
        players=chart.players,
        here=chart.here,
        unexplored=chart.unexplored,
        legend=False,
        for_phone=chart.for_phone,
    )


def _explored(campaign: Campaign) -> tuple[Dungeon, list[str]]:
    """Less any entrance that has not been tried, which can lie far off and shrink all the rest."""
    known, unexplored = known_map(campaign)
    inner = [{p.from_, p.to} for p in known.passages if OUTSIDE not in (p.from_, p.to)]
    near = [room for room in unexplored if any(room in ends for ends in inner)]
    return as_players_see(known, {*known.by_id} - {*unexplored} | {*near}), near


def chart_of(campaign: Campaign, *, players: bool, for_phone: bool = True) -> Chart | None:
    """The players have none until they have been inside."""
    if (delve := campaign.delve) is None:
        return None
    if players and not named(campaign.sites, delve.site).visited:
        return None
    dungeon, unexplored = (
        _explored(campaign) if players else (named(campaign.dungeons, delve.site), [])
    )
    here = delve.room if delve.room in dungeon.by_id else None
    return Chart(digest_of(dungeon), dungeon, players, here, tuple(unexplored), for_phone)
