"""Puts what a faction wants where the party can get it."""

from collections.abc import Mapping

from rushlight.core.frozen import replace
from rushlight.dungeon.generator.teller import Teller
from rushlight.dungeon.model import Dungeon, Treasure
from rushlight.narration.words import the


def with_wants_placed(
    before: Dungeon, after: Dungeon, teller: Teller, keepers: Mapping[str, str] = {}
) -> Dungeon:
    """Each new want lies with its keeper, or else in nobody's room, or else in anyone else's."""
    old = {(faction.name, want) for faction in before.factions for want in faction.wants}
    new = [(f.name, want) for f in after.factions for want in f.wants if (f.name, want) not in old]
    for name, want in new:
        room = min(
            teller.rng.sample(after.rooms, len(after.rooms)),
            key=lambda room: (
                room.shape == "junction",
                room.faction != keepers.get(want),
                room.faction == name,
                room.important,
                len(room.treasure),
            ),
        )
        text = teller.line("wanted", us=the(name))
        thing = Treasure(want.removeprefix("the "), text=text)
        after = after.with_room(replace(room, treasure=(*room.treasure, thing)))
    return after
