"""Someone whom the party is rescuing or escorting. They do not fight, and fights may kill them."""

from rushlight.campaign import adventures
from rushlight.delve.scene import Scene

PERIL, PERIL_IF_BEATEN = 1, 3  # in 6, at the end of each fight


def imperil(scene: Scene, *, beaten: bool) -> None:
    if not scene.adventure.ward:
        return
    if scene.d(6, "the ward") <= (PERIL_IF_BEATEN if beaten else PERIL):
        lose(scene, "was killed in the fighting")
    else:
        scene.act.tell(f"{scene.dungeon.goal.target} has come through it unhurt.")


def lose(scene: Scene, how: str) -> None:
    if scene.adventure.ward:
        why = f"{scene.dungeon.goal.target} {how}."
        adventures.conclude(scene.act, scene.site.name, "lost", why)
