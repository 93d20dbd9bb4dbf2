"""A dungeon's residents as its file has them, one by one, and the denizens that they become."""

from collections.abc import Iterator
from typing import NamedTuple

from rushlight.campaign.sites import Denizen
from rushlight.campaign.state import Campaign
from rushlight.core.frozen import replace
from rushlight.core.sides import Combatant, kind_of
from rushlight.dungeon.model import Dungeon, Room
from rushlight.files.fights import newcomers


class Head(NamedTuple):
    """One resident, as the dungeon's file has them."""

    room: str
    combatant: Combatant
    faction: str | None
    entry: int  # its place among the room's residents

    def born(self, id: int) -> Denizen:
        return Denizen(
            id, self.combatant, self.combatant.max_hp, self.faction, self.room, self.room
        )


def heads_of(campaign: Campaign, dungeon: Dungeon, *rooms: Room) -> Iterator[Head]:
    """By default, of all its rooms."""
    library, read = dungeon.rulebook.library, dict[str, list[Combatant]]()
    for room in rooms or dungeon.rooms:
        for n, resident in enumerate(room.residents):
            if (entry := repr(resident.entry)) not in read:
                band = newcomers(library, campaign.switches, "foes", dict(resident.entry))
                read[entry] = [replace(each, name=kind_of(each.name)) for each in band]
            yield from (
                Head(room.id, one, resident.faction or room.faction, n) for one in read[entry]
            )
