"""Players mark the way that they want to go. The party moves only when the GM says."""

from collections.abc import Sequence

from rushlight.campaign.act import Act
from rushlight.campaign.actions import action
from rushlight.campaign.lookups import Who
from rushlight.core.errors import Refusal
from rushlight.delve.party_view import Exit, outlook
from rushlight.delve.scene import Scene


def by_key(exits: Sequence[Exit]) -> dict[str, Exit]:
    """A way's own id may name the room beyond, so players get none."""
    return {f"{n}. {way.words}": way for n, way in enumerate(exits, 1)}


@action("delve-mark", by=("seat",))
def mark(act: Act, who: Who, way: str) -> None:
    """To mark the same way again takes the mark off."""
    scene, name = Scene(act), act.campaign.present(who).name
    if not (wanted := by_key(outlook(act.campaign).exits).get(way)):
        raise Refusal("The party has moved on. Look again.")
    marks = dict(scene.delve.marks)
    if marks.pop(who, None) != wanted.id:
        marks[who] = wanted.id
    scene.set(marks=marks)
    act.label = f"{name} marks a way."
