"""What residents do by themselves: wander, feud, heal, keep guard and spread."""

from collections.abc import Sequence
from itertools import combinations

from rushlight.campaign.game_rules import rules_of
from rushlight.campaign.sites import Denizen, Question
from rushlight.core.frozen import replace
from rushlight.core.sides import Combatant, Side, numbered
from rushlight.core.time_units import DAY
from rushlight.delve.scene import Scene, also, answers
from rushlight.dungeon.model import AT_ODDS, OUTSIDE, Faction, Wanderers, mark_of
from rushlight.narration.words import crowd_words
from rushlight.solver.solve import play, simplified

_MOST_SKIRMISHES = 4  # for each feud, however long the party stays away
_SKIRMISHERS = 2


def band_words(denizens: Sequence[Denizen]) -> str:
    return crowd_words(denizen.combatant.name for denizen in denizens)


def mustered(
    denizens: Sequence[Denizen], side: Side, taken: Sequence[str] = ()
) -> dict[int, Combatant]:
    """Their combatants by denizen, with names that are unique in a fight."""
    names = numbered([denizen.combatant.name for denizen in denizens], taken)
    return {
        d.id: replace(d.combatant, name=name, side=side)
        for d, name in zip(denizens, names, strict=True)
    }


def back_from_fight(scene: Scene, denizen: Denizen, combatant: Combatant) -> Denizen:
    rested = scene.game.woken(scene.game.recovered(combatant, denizen.max_hp, 0))
    return replace(denizen, combatant=replace(rested, name=denizen.combatant.name, given_id=""))


def skirmish(scene: Scene, attackers: Sequence[Denizen], defenders: Sequence[Denizen]) -> None:
    """Residents fight each other to the end, by the rules, out of the party's sight."""
    first = mustered(attackers, "party")
    both = first | mustered(defenders, "foes", [combatant.name for combatant in first.values()])
    fight = rules_of(scene.act.campaign).new_fight(scene.act.campaign, tuple(both.values()), None)
    after = play(simplified(fight), scene.act.cup)
    everyone = (*attackers, *defenders)
    scene.put(*(back_from_fight(scene, each, after.named(both[each.id].name)) for each in everyone))
    left = band_words(scene.denizens(each.id for each in everyone)) or "nobody"
    scene.act.confide(
        f"{band_words(attackers)} against {band_words(defenders)}. Left standing: {left}.",
        kind="detail",
    )


def send(scene: Scene, movers: Sequence[Denizen], room: str) -> list[Denizen]:
    """Moves residents to a room, where they fight any of another faction.

    Gives those of it who fell.
    """
    if room == OUTSIDE:
        scene.set_site(denizens=tuple(each for each in scene.site.denizens if each not in movers))
        return []
    others = [
        each for each in scene.residents(room) if each.faction not in {m.faction for m in movers}
    ]
    scene.put(*(replace(each, room=room, home=room, guard=False) for each in movers))
    if movers and others:
        scene.act.tell("There is a din of fighting, and then quiet.")
        skirmish(scene, scene.denizens(each.id for each in movers), others)
    return [each for each in others if not scene.denizens([each.id])]


def reveal(scene: Scene, room: str) -> None:
    """Shows the party a room's hidden ways and treasure."""
    ways = [n for n, p in scene.dungeon.ways.items() if p.hidden and room in (p.from_, p.to)]
    hoards = [
        mark_of(room, n) for n, t in enumerate(scene.dungeon.by_id[room].treasure) if t.hidden
    ]
    title = scene.dungeon.title_of(room)
    if set(ways) - set(scene.site.passages):
        scene.act.tell(f"There is a hidden way at {title}.")
    if set(hoards) - set(scene.site.found):
        scene.act.tell(f"There is something hidden in {title}.")
    scene.set_site(passages=also(scene.site.passages, *ways), found=also(scene.site.found, *hoards))
    learn(scene, room)


def learn(scene: Scene, source: str) -> None:
    """The ploys that a room tells of."""
    for mark, ploy in scene.dungeon.ploys_from.get(source, ()):
        if mark not in scene.site.learnt:
            scene.set_site(learnt=(*scene.site.learnt, mark))
            scene.act.tell(ploy.hint or f"The party learns a trick: {ploy.name}.")


def go_back_to_lairs(scene: Scene) -> None:
    """Wanderers go home once the party has moved on."""
    if away := [
        d for d in scene.site.denizens if d.room != d.home and d.id not in scene.delve.escort
    ]:
        scene.put(*(replace(denizen, room=denizen.home) for denizen in away))


def _free(scene: Scene, faction: str | None) -> list[Denizen]:
    """Those who can be spared: not key figures, guards, sleepers, or keepers of what matters."""
    figures = scene.dungeon.notables
    return [
        each
        for each in scene.site.denizens
        if each.faction == faction
        and each.combatant.name not in figures
        and not (
            each.guard or each.id in scene.delve.escort or scene.dungeon.by_id[each.home].important
        )
        and not scene.game.asleep(each.combatant)
    ]


def roll_for_wanderers(scene: Scene) -> None:
    """Once for each stretch of time that has passed, until someone comes."""
    rolls, rest = divmod(scene.delve.unrolled, scene.procedures.wander_every)
    if rolls:
        scene.set(unrolled=rest)
        if any(scene.d(6, "wanderers") <= scene.procedures.wander_chance for _ in range(rolls)):
            wander(scene)


def wander(scene: Scene) -> bool:
    """A row of the table, drawn from the residents who are really left. Gives whether any stir."""
    table = scene.dungeon.encounters or [
        Wanderers(faction=f.name, count=2) for f in scene.dungeon.factions
    ]
    if not table:
        return False
    place = scene.d(sum(row.weight for row in table), "the encounter table")
    row = next(row for row in table if (place := place - row.weight) <= 0)
    if row.faction is None:
        scene.act.tell(row.text or "Something stirs, far off.")
    elif coming := _free(scene, row.faction)[: row.count]:
        text = f"Wanderers: {band_words(coming)}. {row.text}".strip()
        scene.ask(
            "wanderers", f"{text} Do they come?", ("they come", "nobody comes"), "they come", coming
        )
    else:
        return False
    return True


@answers("wanderers")
def _wanderers_come(scene: Scene, question: Question, answer: str) -> None:
    if answer == "they come":
        scene.put(*(replace(each, room=scene.room.id) for each in scene.denizens(question.about)))
        scene.set(stance=None)
        scene.act.tell("Something is coming.")


def time_passes(scene: Scene) -> None:
    """All that has happened since the party left."""
    if scene.site.left_at is None:
        return
    then, now = scene.site.left_at // DAY, scene.act.campaign.minute // DAY
    # Counted by the calendar, so that a string of short absences adds up.
    days, healing, feuds = (
        now // period - then // period
        for period in (1, scene.procedures.heal_days, scene.procedures.feud_days)
    )
    scene.put(
        *(
            replace(d, combatant=scene.game.recovered(d.combatant, d.max_hp, healing), alert=False)
            for d in scene.site.denizens
        )
    )
    scene.set_site(stale=tuple(scene.site.seen))
    for faction in scene.dungeon.factions:
        _take_stock(scene, faction)
    for one, other in combinations(scene.dungeon.factions, 2):
        if scene.relation(one.name, other.name) == "feud":
            for _ in range(min(feuds, _MOST_SKIRMISHES)):
                bands = [_free(scene, faction.name)[:_SKIRMISHERS] for faction in (one, other)]
                if all(bands):
                    skirmish(scene, *bands)
    for faction in scene.dungeon.factions if days else ():
        _spread(scene, faction)


def _take_stock(scene: Scene, faction: Faction) -> None:
    """Deals lapse.

    A clever faction that was hurt posts a guard at the party's door, and sets its traps.
    """
    regard = scene.regard(faction.name)
    unkept = regard.deal == "favour" and regard.owed > 0
    deal = "friends" if regard.deal == "friends" else None
    scene.set_regard(
        faction.name,
        by=-bool(regard.losses) - 2 * unkept,
        deal=deal,
        owed=0,
        losses=0,
        reaction=None,
        heard=False,
        let_down=regard.let_down or unkept,
    )
    if faction.mindless or not regard.losses:
        return
    gate, spare = scene.site.gate, _free(scene, faction.name)[-2:]
    if gate and any(each.faction != faction.name for each in scene.residents(gate)):
        gate = next((each.home for each in spare), None)
    if gate and spare:
        scene.put(*(replace(each, room=gate, home=gate, guard=True) for each in spare))
        scene.act.confide(
            f"{faction.name}: on guard in {scene.dungeon.title_of(gate)}, {band_words(spare)}.",
            kind="detail",
        )
    ours = {room for room in scene.dungeon.by_id if scene.holder(room) == faction.name}
    scene.set_site(
        sprung=tuple(mark for mark in scene.site.sprung if mark.rpartition("/")[0] not in ours)
    )


def _spread(scene: Scene, faction: Faction) -> None:
    """One who has company moves into a room next door that others have lost."""
    for mover in _free(scene, faction.name):
        for room in scene.neighbours(mover.home) if len(scene.residents(mover.home)) > 1 else ():
            emptied = scene.dungeon.by_id[room].residents and not scene.residents(room)
            if emptied:
                scene.put(replace(mover, room=room, home=room))
                scene.set_site(held={**scene.site.held, room: faction.name})
                scene.act.confide(
                    f"{faction.name}: {scene.dungeon.title_of(room)} is taken over.", kind="detail"
                )
                return


def rivals_of(scene: Scene, faction: str) -> list[str]:
    """Those at odds with a faction, of whom any are left."""
    left = dict.fromkeys(each.faction for each in scene.site.denizens if each.faction)
    return [other for other in left if scene.relation(faction, other) in AT_ODDS]
