"""Opening a locked way: with its key, by picking it or by force."""

from rushlight.campaign.adventures import carried
from rushlight.campaign.state import Item, Sheet
from rushlight.campaign.tasks import EXPERTS
from rushlight.core.frozen import replace
from rushlight.delve.exit_names import exit_names
from rushlight.delve.exploring import someone_with, succeeds
from rushlight.delve.scene import Scene, also
from rushlight.dungeon.model import OUTSIDE, Dungeon
from rushlight.narration.words import the


def key_to(scene: Scene, way_id: str) -> Item | None:
    """If the party has it. A second of its name, which is given a number, does as well."""
    if not (key := scene.dungeon.ways[way_id].key):
        return None
    return next((item for _, item in carried(scene.act.campaign, scene.site, key)), None)


def picker(scene: Scene) -> Sheet | None:
    """An expert, or else the first who has any chance."""
    campaign, rules = scene.act.campaign, scene.procedures
    hopeful = (s for s in scene.able if scene.game.could_pass(campaign, s, rules, hard=True))
    return someone_with(scene, EXPERTS["pick"]) or next(hopeful, None)


def open_up(scene: Scene, *ways: str) -> None:
    scene.set_site(unlocked=also(scene.site.unlocked, *ways))


def unlock(scene: Scene, way_id: str, key: Item) -> None:
    scene.act.tell(f"The party opens {exit_names(scene)[way_id]} with {the(key.name)}.")
    open_up(scene, way_id)


def pick(scene: Scene, way_id: str) -> None:
    way = exit_names(scene)[way_id]
    scene.spend(scene.procedures.search)
    if not (who := picker(scene)):  # they have fallen meanwhile
        return
    sure = someone_with(scene, EXPERTS["pick"])
    if sure or scene.game.passes(scene.act, who, "pick", scene.procedures, hard=True):
        scene.act.tell(f"{who.name} works at {way}, and it opens without a sound.")
        open_up(scene, way_id)
    else:
        scene.act.tell(f"{who.name} works at {way}, but it holds.")


def force(scene: Scene, way_id: str) -> None:
    """It always gives in the end, so that no lock can trap a party."""
    way, here = exit_names(scene)[way_id], scene.delve.room or OUTSIDE
    if strong := succeeds(scene, "force"):
        scene.act.tell(f"{strong.name} forces {way}, with a crash.")
    else:
        scene.act.tell(f"The party batters at {way} until it gives. The din carries far.")
        scene.make_a_noise()
    open_up(scene, way_id)
    scene.spend(scene.procedures.listen)
    scene.make_a_noise()
    scene.rouse([*scene.residents(), *scene.residents(scene.dungeon.ways[way_id].beyond(here))])
    if scene.delve.stance == "unaware":
        scene.set(stance=None, undetected=0)


def as_left(scene: Scene) -> Dungeon:
    """For a map: the locks that have been opened are gone, and their doors remain."""
    dungeon, opened = scene.dungeon, scene.site.unlocked
    if not opened:
        return dungeon
    passages = (
        replace(each, door=dungeon.door_of(each), locked=False, key="") if way in opened else each
        for way, each in dungeon.ways.items()
    )
    return replace(dungeon, passages=tuple(passages))
