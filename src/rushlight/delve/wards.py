"""Someone whom the party is rescuing or escorting. They do not fight, and fights may kill them."""

from rushlight.campaign import adventures
from rushlight.delve.scene import Scene

PERIL, PERIL_IF_BEATEN = 1, 3  # in 6, at the end of each fight


def after_a_fight(scene: Scene, rounds: int, *, beaten: bool, spared: bool) -> None:
    """Victors who have `spared` the party take a captive back, and turn any other ward out."""
    ward = scene.dungeon.goal.target
    if not scene.adventure.ward:
        return
    if spared and scene.quest == "rescue":
        scene.set_adventure(ward=False)
        scene.act.tell(f"{ward} is a captive again.")
    elif rounds and not spared:
        if scene.d(6, "the ward") <= (PERIL_IF_BEATEN if beaten else PERIL):
            lose(scene, "was killed in the fighting")
        else:
            scene.act.tell(f"{ward} has come through it unhurt.")


def lose(scene: Scene, how: str) -> None:
    if scene.adventure.ward:
        why = f"{scene.dungeon.goal.target} {how}."
        adventures.conclude(scene.act, scene.site.name, "lost", why)
