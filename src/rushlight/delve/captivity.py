"""A beaten party may be taken alive, and a later one may free it."""

from rushlight.campaign.game_rules import rules_of
from rushlight.campaign.sites import Denizen, Left
from rushlight.core.frozen import replace
from rushlight.delve import losses
from rushlight.delve.scene import Scene
from rushlight.narration.words import listed

DIE, HOME, CAPTURED = "they die", "they are carried home", "they are captured"


def _captor(scene: Scene) -> Denizen | None:
    """Only the clever take prisoners."""
    if not scene.inside or scene.faction.mindless:
        return None
    return next(each for each in scene.residents() if each.faction == scene.faction.name)


def fates(scene: Scene) -> tuple[str, ...]:
    return (DIE, HOME, CAPTURED) if _captor(scene) else (DIE, HOME)


def likely_fate(scene: Scene) -> str:
    """An escort that has outlived the party sees it home."""
    if scene.delve.escort:
        return HOME
    return CAPTURED if _captor(scene) and scene.d(2, "mercy") == 1 else DIE


def capture(scene: Scene) -> None:
    """They are kept alive where their captors live, beside all that was taken from them."""
    act, captor = scene.act, _captor(scene)
    room, party = captor.home if captor else scene.room.id, act.campaign.party
    for sheet in scene.fallen:
        rules_of(act.campaign).heal(act, sheet.id, 1)
    for sheet in party:
        losses.drop_treasure(scene, sheet.id, room)
        act.put(replace(act.campaign.sheet(sheet.id), status="absent"))
    taken = (Left(sheet.id, room, act.campaign.minute) for sheet in party)
    scene.set_site(captives=(*scene.site.captives, *taken))
    names = listed([sheet.name for sheet in party])
    act.announce(f"Taken alive, and held in {scene.dungeon.title_of(room)}: {names}.")


def held_here(scene: Scene) -> list[Left]:
    held = scene.act.campaign.held_in(scene.site)
    return [each for each in held if each.room == scene.delve.room]


def free(scene: Scene) -> None:
    act, freed = scene.act, [scene.act.campaign.sheet(each.who) for each in held_here(scene)]
    act.put(*(replace(sheet, status="present") for sheet in freed))
    scene.set_site(captives=tuple(c for c in scene.site.captives if c.room != scene.delve.room))
    scene.set(went=(*scene.delve.went, *(sheet.id for sheet in freed)))
    act.announce(f"The party frees {listed([sheet.name for sheet in freed])}.")
