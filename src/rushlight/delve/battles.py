"""Fights with residents: starting one, their policy in it, and what it leaves behind."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from rushlight.campaign import encounter
from rushlight.campaign.sites import Denizen
from rushlight.delve import exploring, living
from rushlight.delve.scene import Scene

# Clever residents run once one of them has fallen, if the party is now this much the stronger.
ROUTED = 2.0
GRUDGE = -3

_MOST_ROUNDS = 100  # of fighting on, before the player is asked again


def begin(scene: Scene, undetected: int = 0) -> None:
    """An escort fights beside the party, but not against its own."""
    act, residents = scene.act, scene.residents()
    if not scene.able:
        return
    theirs = {each.faction for each in residents}
    escort = [each for each in scene.denizens(scene.delve.escort) if each.faction not in theirs]
    scene.set(escort=tuple(each.id for each in escort))
    taken = [sheet.name for sheet in act.campaign.characters]
    allies = living.mustered(escort, "party", taken)
    allies = {n: replace(c, ally=True) if hasattr(c, "ally") else c for n, c in allies.items()}
    both = allies | living.mustered(
        scene.residents(), "foes", [*taken, *(c.name for c in allies.values())]
    )
    fight = encounter.lined_up(act.campaign, list(both.values()))
    names = [combatant.name for combatant in fight.combatants[-len(both) :]]
    scene.set(battle=dict(zip(names, both, strict=True)), stance=None)
    encounter.start(act, scene.game.arranged(fight, undetected))


def play_round(scene: Scene) -> None:
    fight = encounter.current(scene.act.campaign).fight
    party, foes = fight.standing("party"), fight.standing("foes")
    bloodied = len(foes) < len(fight.side("foes"))
    routed = bloodied and scene.game.strength(party) > ROUTED * scene.game.strength(foes)
    if scene.delve.solo and routed and not scene.faction.mindless:
        scene.game.flee(scene.act, "foes")
    else:
        encounter.proceed(scene.act)


def fight_on(scene: Scene) -> None:
    """Until the fight is over, or one of the party falls."""
    standing = len(scene.able)
    for _ in range(_MOST_ROUNDS):
        play_round(scene)
        if not scene.act.campaign.fighting or len(scene.able) < standing:
            return


def way_to_run(scene: Scene) -> int | None:
    """Back the way that the party came, or else by any way that it knows."""
    ways = [n for n, _ in scene.exits()]
    return scene.delve.back if scene.delve.back in ways else next(iter(ways), None)


def run(scene: Scene) -> None:
    """Residents do not leave their room to give chase."""
    scene.game.flee(scene.act, "party")


def settle(scene: Scene) -> None:
    act, battle, record = scene.act, scene.delve.battle or {}, scene.act.campaign.encounter
    fight, clever = record.fight, not scene.faction.mindless
    there = {combatant.name: combatant for combatant in fight.combatants}
    fought = [
        (d, there[name]) for name, n in battle.items() if name in there for d in scene.denizens([n])
    ]
    scene.put(*(living.back_from_fight(scene, denizen, combatant) for denizen, combatant in fought))
    foes = [(denizen, combatant) for denizen, combatant in fought if combatant.side == "foes"]
    reckon(scene, [d for d, c in foes if not c.hp])
    for faction in dict.fromkeys(d.faction for d, c in foes if c.hp and d.faction):
        scene.set_regard(faction, by=GRUDGE, deal=None, losses=scene.regard(faction).losses + 1)
    scatter(scene, scene.denizens(d.id for d, c in foes if c.fled))
    scene.set(
        battle=None, stance=None, escort=tuple(d.id for d in scene.denizens(scene.delve.escort))
    )
    scene.game.after_fight(act, solo=scene.delve.solo, spoils=clever and not scene.residents())
    # The noise is worth a roll for wanderers by itself.
    scene.set(unrolled=scene.delve.unrolled + scene.procedures.wander_every, sneaking=False)
    scene.note(scene.room.id, living.band_words(scene.residents()))
    ran = any(c.fled for c in fight.side("party")) and not fight.standing("party")
    if scene.residents() and ran and (way := way_to_run(scene)) is not None:
        # Each who runs can drag one of the fallen.
        exploring.leave(scene, scene.fallen[len(scene.able) :])
        scene.set(carrying=bool(scene.fallen))
        exploring.go(scene, way, running=True)
    elif scene.residents():
        scene.set(stance="wary")


def reckon(scene: Scene, slain: Sequence[Denizen]) -> None:
    """What deaths at the party's hands do to each faction's regard."""
    for faction, number in Counter(each.faction for each in slain if each.faction).items():
        scene.set_regard(faction, losses=scene.regard(faction).losses + number)
        for rival in living.rivals_of(scene, faction):
            scene.set_regard(rival, by=1)
    count_favours(scene, slain)


def count_favours(scene: Scene, slain: Sequence[Denizen]) -> None:
    for faction, regard in scene.site.regards.items():
        if regard.deal == "favour" and (
            number := sum(each.faction == regard.rival for each in slain)
        ):
            owed = max(regard.owed - number, 0)
            scene.set_regard(faction, owed=owed, deal="favour" if owed else "friends")
            if not owed:
                scene.act.tell(f"The favour is done, and the party has friends: {faction}.")


def scatter(scene: Scene, runners: Sequence[Denizen]) -> None:
    """They join their own kind elsewhere, on guard, or with none left quit the dungeon."""
    for runner in runners:
        kin = (
            d.home
            for d in scene.site.denizens
            if d.faction == runner.faction and d.home != scene.room.id
        )
        if refuge := next(kin, None):
            scene.put(replace(runner, room=refuge, home=refuge, guard=True))
        else:
            scene.set_site(
                denizens=tuple(each for each in scene.site.denizens if each.id != runner.id)
            )
    scene.note(scene.room.id, living.band_words(scene.residents()))
