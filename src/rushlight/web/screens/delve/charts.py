"""The maps of a delve. Each is drawn once, and fetched again only when it would differ."""

import hashlib
from dataclasses import dataclass, field
from functools import lru_cache

from starlette.responses import Response

from rushlight.campaign.book import Book
from rushlight.campaign.state import Campaign
from rushlight.delve.locks import as_left
from rushlight.delve.party_view import known_map
from rushlight.delve.scene import Scene
from rushlight.dungeon.model import OUTSIDE, Dungeon
from rushlight.dungeon.sight import as_players_see
from rushlight.render.maps import dungeon_svg
from rushlight.render.maps.cutting import Scan
from rushlight.render.maps.pictured import gm_picture, picture_of, pinned, players_picture, scan_of


def digest_of(*things: object) -> str:
    return hashlib.sha256(repr(things).encode()).hexdigest()[:20]


@dataclass(frozen=True)
class Chart:
    contents: str  # stands for the two dungeons, which cannot be hashed
    dungeon: Dungeon = field(compare=False)  # as much as is shown
    whole: Dungeon = field(compare=False)
    players: bool
    here: str | None
    unexplored: tuple[str, ...]
    for_phone: bool
    scan: Scan | None
    lacks_picture: bool  # the dungeon names one that the campaign does not have

    @property
    def version(self) -> str:
        """The players' is of the drawing, which leaves out what lies in unexplored rooms."""
        if self.players:
            return digest_of(_drawn(self))
        return digest_of(self.contents, self.here, self.scan and self.scan.picture)

    def sent(self) -> Response:
        return Response(_drawn(self), media_type="image/svg+xml")


@lru_cache(maxsize=32)
def _drawn(chart: Chart) -> str:
    return _pictured(chart) or dungeon_svg(
        chart.dungeon,
        players=chart.players,
        here=chart.here,
        unexplored=chart.unexplored,
        legend=False,
        for_phone=chart.for_phone,
    )


def _pictured(chart: Chart) -> str | None:
    if chart.scan is None:
        return None
    if not chart.players:
        return gm_picture(chart.dungeon, chart.scan, here=chart.here, for_phone=chart.for_phone)
    return players_picture(
        chart.whole,
        chart.scan,
        known=chart.dungeon,
        unexplored=chart.unexplored,
        here=chart.here,
        for_phone=chart.for_phone,
    )


def _explored(campaign: Campaign) -> tuple[Dungeon, list[str]]:
    """Less any entrance that has not been tried, which can lie far off and shrink all the rest."""
    known, unexplored = known_map(campaign)
    inner = [{p.from_, p.to} for p in known.passages if OUTSIDE not in (p.from_, p.to)]
    near = [room for room in unexplored if any(room in ends for ends in inner)]
    return as_players_see(known, {*known.by_id} - {*unexplored} | {*near}), near


def _level(scene: Scene) -> int:
    """The party's. From outside or from home, the one that it last came in by."""
    rooms, site = scene.dungeon.by_id, scene.site
    places = (scene.delve.room, site.gate, *site.visited, *rooms)
    return next((rooms[place].level for place in places if place in rooms), 1)


def chart_of(book: Book, *, players: bool, for_phone: bool = True) -> Chart | None:
    """The players have none until they have been inside."""
    if (delve := (campaign := book.campaign).delve) is None:
        return None
    scene = Scene.of(campaign)
    if players and not scene.site.visited:
        return None
    dungeon, unexplored = _explored(campaign) if players else (as_left(scene), [])
    scan = scan_of(book, scene.dungeon, level := _level(scene))
    return Chart(
        contents=digest_of(dungeon, scan and players and pinned(scene.dungeon, scan.picture)),
        dungeon=dungeon,
        whole=scene.dungeon,
        players=players,
        here=delve.room if delve.room in dungeon.by_id else None,
        unexplored=tuple(unexplored),
        for_phone=for_phone,
        scan=scan,
        lacks_picture=scan is None and picture_of(scene.dungeon, level) is not None,
    )
