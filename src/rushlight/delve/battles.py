"""Fights with residents: starting one, their policy in it, and what it leaves behind."""

from collections import Counter
from collections.abc import Mapping, Sequence

from rushlight.campaign import encounter
from rushlight.campaign.game_rules import rules_of
from rushlight.campaign.lining_up import lined_up
from rushlight.campaign.sites import Denizen
from rushlight.campaign.state import Campaign, Encounter
from rushlight.core.frozen import replace
from rushlight.core.games import GAMES
from rushlight.core.sides import Fight, Side, enemy_of, kind_of
from rushlight.delve import captivity, exploring, losses, residents, wards
from rushlight.delve.routes import way_to_run
from rushlight.delve.scene import Scene
from rushlight.dungeon.model import OUTSIDE
from rushlight.narration.words import listed

# Clever residents run once one of them has fallen, if the party is now this much the stronger.
ROUTED = 2.0
GRUDGE = -3

_MOST_ROUNDS = 100  # of fighting on, before the player is asked again
_LONG_FIGHT = 5  # rounds, after which it may be a stalemate


def begin(scene: Scene, undetected: int = 0) -> None:
    """An escort fights beside the party, but not against its own."""
    act = scene.act
    if not scene.able:
        return
    theirs = {each.faction for each in scene.residents()}
    escort = [each for each in scene.denizens(scene.delve.escort) if each.faction not in theirs]
    scene.set(escort=tuple(each.id for each in escort))
    taken = [sheet.name for sheet in act.campaign.characters]
    allies = residents.mustered(escort, "party", taken)
    allies = {n: scene.game.allied(c) for n, c in allies.items()}
    both = allies | residents.mustered(
        scene.residents(), "foes", [*taken, *(c.name for c in allies.values())]
    )
    fight = lined_up(act.campaign, list(both.values()))
    names = [combatant.name for combatant in fight.combatants[-len(both) :]]
    encounter.start(act, scene.game.arranged(fight, undetected, scene.room))
    record = act.campaign.encounter
    assert record is not None
    battle = {record.fight.named(name).id: each for name, each in zip(names, both, strict=True)}
    scene.set(battle=battle, fight_number=record.number, stance=None)


def play_round(scene: Scene) -> None:
    fight = scene.act.campaign.fight
    party, foes = fight.standing("party"), fight.standing("foes")
    bloodied = len(foes) < len(fight.side("foes"))
    routed = bloodied and scene.strength(party) > ROUTED * scene.strength(foes)
    if routed and _may_lose_heart(scene):
        scene.game.flee(scene.act, "foes")
    else:
        encounter.proceed(scene.act)


def _may_lose_heart(scene: Scene) -> bool:
    campaign = scene.act.campaign
    orders = (order for foe in campaign.fight.standing("foes") for order in foe.orders)
    bidden = any(order.is_flight or order.verb == "fight" for order in orders)
    return campaign.solo and not (bidden or scene.faction.mindless)


def not_in_the_odds(campaign: Campaign, fight: Fight) -> list[str]:
    """What the sheets and any delve bring to bear on a fight."""
    ours = campaign.fighting and campaign.delve and campaign.delve.battle is not None
    morale = ["morale, by which these foes run once they are far outmatched"]
    return [
        *rules_of(campaign).left_out(campaign, fight),
        *(morale if ours and _may_lose_heart(Scene.of(campaign)) else ()),
    ]


def fight_on(scene: Scene) -> None:
    """Until the fight is over, or one of the party falls."""
    standing = len(scene.able)
    for played in range(_MOST_ROUNDS):
        play_round(scene)
        if not scene.act.campaign.fighting or len(scene.able) < standing:
            return
        fight = scene.act.campaign.fight
        if played >= _LONG_FIGHT and GAMES[fight.game].rules.is_stalemate(fight):
            scene.act.tell("Neither side can get the better of the other.")
            return


def run(scene: Scene) -> None:
    """Residents do not leave their room to give chase."""
    scene.game.flee(scene.act, "party")


def stand(scene: Scene) -> None:
    scene.game.stand(scene.act)


def surrender(scene: Scene) -> None:
    encounter.surrender(scene.act, "party")


def settle(scene: Scene) -> None:
    """However the fight has ended: by the dice, by a surrender or by a ruling."""
    act, battle, record = scene.act, scene.delve.battle or {}, scene.act.campaign.encounter
    assert record is not None
    ours = scene.delve.fight_number in (None, record.number)
    scene.set(battle=None, fight_number=None, stance=None)
    if not ours:
        act.notify("Another fight has replaced the delve's, so its residents are as they were.")
        return
    fight, clever = record.fight, not scene.faction.mindless
    added = _take_in(scene, record, battle)
    loser, battle = _loser(fight), {**battle, **added}
    there = {each.id: each for each in scene.denizens(battle.values())}
    fought = [(there[battle[c.id]], c) for c in fight.combatants if battle.get(c.id) in there]
    scene.put(
        *(residents.back_from_fight(scene, denizen, combatant) for denizen, combatant in fought)
    )
    foes = [(denizen, combatant) for denizen, combatant in fought if combatant.side == "foes"]
    scene.rouse(scene.denizens(d.id for d, _ in foes))
    for faction in dict.fromkeys(d.faction for d, c in foes if c.hp and d.faction):
        scene.set_regard(faction, by=GRUDGE, deal=None, losses=scene.regard(faction).losses + 1)
    yielded = fight.ending is not None and fight.ending.result == "surrendered"
    beaten = loser == "foes" and not (yielded and clever)
    lurkers = [c for _, c in foes if c.id in added and c.id in record.hidden]
    scatter(scene, scene.denizens(d.id for d, c in foes if c.fled or beaten or c in lurkers))
    if lurkers:
        act.confide(f"Never seen, and now gone from the room: {listed([c.name for c in lurkers])}.")
    reckon(scene, [d for d, c in foes if not c.hp])
    scene.set(escort=tuple(d.id for d in scene.denizens(scene.delve.escort)))
    scene.game.after_fight(act, solo=act.campaign.solo, spoils=clever and not scene.residents())
    scene.make_a_noise()
    lost = loser == "party"
    wards.after_a_fight(scene, fight.rounds_played, beaten=lost, spared=lost and yielded and clever)
    if not (scene.residents() and scene.able):
        return
    if loser == "foes":
        act.tell("They throw down their arms, and will tell what they know.")
        scene.set_regard(scene.faction.name, deal="toll")
        scene.set(stance="friendly")
    elif loser == "party" and yielded and clever:
        _throw_out(scene)
    elif loser == "party" and (way := way_to_run(scene)) is not None:
        # Each who runs can drag one of the fallen.
        exploring.leave(scene, scene.fallen[len(scene.able) :])
        scene.set(carrying=bool(scene.fallen))
        exploring.go(scene, way, running=True)
    elif loser == "party" and yielded:
        act.tell("There is no mercy in them.")
        scene.ask("given up", "The party is at their mercy.", captivity.fates(scene), captivity.DIE)
    else:
        scene.set(stance="wary")


def _take_in(scene: Scene, record: Encounter, battle: Mapping[str, int]) -> dict[str, int]:
    """Foes whom the GM added to the fight live here from now on, with the room's residents."""
    known = {*battle, *record.characters}
    added = [c for c in record.fight.side("foes") if c.id not in known and c.hp and not c.fled]
    if not added:
        return {}
    first = max((each.id for each in scene.site.denizens), default=-1) + 1
    faction, room = scene.faction.name or None, scene.room.id
    newcomers = [
        Denizen(first + n, replace(c, name=kind_of(c.name)), c.max_hp, faction, room, room)
        for n, c in enumerate(added)
    ]
    scene.set_site(denizens=(*scene.site.denizens, *newcomers))
    return {c.id: denizen.id for c, denizen in zip(added, newcomers, strict=True)}


def _loser(fight: Fight) -> Side | None:
    assert fight.ending is not None
    if fight.ending.gave_way:
        return fight.ending.gave_way
    if any(c.fled for c in fight.side("party")) and not fight.standing("party"):
        return "party"
    return enemy_of(winner) if (winner := fight.ending.result) in ("party", "foes") else None


def _throw_out(scene: Scene) -> None:
    """Clever victors keep the valuables that the party has taken."""
    for sheet in scene.act.campaign.party:
        losses.drop_treasure(scene, sheet.id, coin=False)
    scene.act.tell("They strip the party of its finds, and march it to the door.")
    scene.set(back=None, escort=(), carrying=bool(scene.fallen))
    exploring.enter(scene, OUTSIDE)


def reckon(scene: Scene, slain: Sequence[Denizen]) -> None:
    """What deaths at the party's hands do to each faction's regard."""
    for faction, number in Counter(each.faction for each in slain if each.faction).items():
        was = scene.regard(faction)
        scene.set_regard(
            faction, deal=None, losses=was.losses + number, slain=was.slain + number, willing=False
        )
        for rival in residents.rivals_of(scene, faction):
            scene.set_regard(rival, by=1)
    count_favours(scene, slain)


def count_favours(scene: Scene, slain: Sequence[Denizen]) -> None:
    """A favour is also done once none of the rival are left, whoever saw to it."""
    for faction, regard in scene.site.regards.items():
        if regard.deal == "favour":
            number = sum(each.faction == regard.rival for each in slain)
            left = sum(each.faction == regard.rival for each in scene.site.denizens)
            owed = max(min(regard.owed - number, left), 0)
            scene.set_regard(faction, owed=owed, deal="favour" if owed else "friends")
            if not owed:
                scene.act.announce(f"The favour is done. The party has friends now: {faction}.")


def scatter(scene: Scene, runners: Sequence[Denizen]) -> None:
    """They join their own kind elsewhere, on guard, or with none left quit the dungeon."""
    for runner in runners:
        kin = (
            d.home
            for d in scene.site.denizens
            if d.faction == runner.faction and d.home != scene.room.id
        )
        if refuge := next(kin, None):
            scene.put(replace(runner, room=refuge, home=refuge, guard=True, alert=True))
            scene.rouse(scene.residents(refuge))
        else:
            scene.set_site(
                denizens=tuple(each for each in scene.site.denizens if each.id != runner.id)
            )
    scene.note(scene.room.id, residents.band_words(scene.residents()))
