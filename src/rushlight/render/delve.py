"""A delve in words and as JSON. Only what is named `gm_...` may tell more than the outlook does."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict

from rushlight.campaign.game_rules import rules_of
from rushlight.campaign.state import Campaign
from rushlight.core.games import GAMES
from rushlight.delve import residents
from rushlight.delve.exit_names import exit_names
from rushlight.delve.exploring import treasure_words
from rushlight.delve.moves import Move
from rushlight.delve.party_view import Brief, Outlook, known_map, outlook
from rushlight.delve.running import risk_of
from rushlight.delve.scene import Scene
from rushlight.dungeon.model import OUTSIDE, Passage
from rushlight.narration.words import Grid, Line, crowd_words, listed, signed, time_words

_STANCES = {"unaware": "unaware of you", "wary": "barring the way", "friendly": "at peace with you"}


def _hit_points(campaign: Campaign) -> dict[str, str]:
    members = (rules_of(campaign).combatant_of(campaign, sheet) for sheet in campaign.party)
    return {each.name: f"{each.hp}/{each.max_hp}" for each in members}


def _company(campaign: Campaign, at_peace: str) -> str:
    if not campaign.fighting:
        return at_peace
    foes = (foe.name for foe in campaign.fight.standing("foes"))
    return crowd_words(name for name in foes if name not in campaign.current_encounter.hidden_names)


def scene_facts(campaign: Campaign) -> dict[str, object]:
    """Without the ids of rooms, which can tell what lies ahead."""
    seen = outlook(campaign)
    facts = {k: v for k, v in asdict(seen).items() if k not in ("seen", "moves")}
    return facts | {
        "exits": [{k: v for k, v in way.items() if k != "id"} for way in facts["exits"]],
        "company": _company(campaign, seen.company),
        "risk_of_running": risk_of(campaign, seen.moves),
        "time": time_words(campaign.minute),
        "party": _hit_points(campaign),
    }


def scene_words(campaign: Campaign, *, in_full: bool = False) -> Iterator[Line]:
    """`in_full` has the room's description, which the story gives only on the first visit."""
    seen = outlook(campaign)
    if seen.phase == "lost":
        yield Line("The party is lost.", "heading")
        return
    about = f" ({', '.join(seen.conditions)})" if seen.conditions else ""
    yield Line(f"── {seen.title}{about} · {time_words(campaign.minute)}", "heading")
    if in_full and seen.description:
        yield Line(seen.description)
    if seen.task and seen.phase != "fighting":
        yield from _task(seen.task, in_full=in_full)
    odds = f" A fair fight looks {seen.prospect}." if seen.prospect else ""
    if seen.phase == "fighting":
        foes, number = _company(campaign, ""), campaign.fight.round
        yield Line(f"Round {number}, against {foes}. It looks {seen.prospect}.", "hurt")
        if risk := risk_of(campaign, seen.moves):
            yield Line(risk)
    elif seen.company:
        stance = f", {_STANCES[seen.stance]}" if seen.stance else ""
        yield Line(f"Here: {seen.company}{stance}.{odds}", "hurt")
    if seen.phase != "fighting":
        yield from _surroundings(seen)
    party = ", ".join(f"{name} {hp}" for name, hp in _hit_points(campaign).items())
    yield Line(f"HP: {party} · with {seen.escort}" if seen.escort else f"HP: {party}", "total")


def _task(task: Brief, *, in_full: bool) -> Iterator[Line]:
    if task.outcome:
        yield from map(Line, task.epilogue if in_full else ())
    else:
        words = "The task is done. Now go home." if task.in_hand else f"The task: {task.words}"
        yield Line(words + (f" Time left: {task.left}." if task.left else ""), "aside")


def _surroundings(seen: Outlook) -> Iterator[Line]:
    if seen.clue:
        yield Line(seen.clue)
    for label, things in (("In sight", seen.treasure), ("To hand", seen.features)):
        if things:
            yield Line(f"{label}: {listed(things)}.")
    for way in seen.exits:
        if way.text:
            yield Line(f"{way.words[0].upper()}{way.words[1:]}: {way.text}", "aside")
        if way.beyond:
            yield Line(f"Beyond {way.words}: {way.beyond}.")


def move_words(moves: Sequence[Move]) -> list[str]:
    """Numbered. Sneaking shares a line with walking the same way."""
    lines: list[str] = []
    for n, move in enumerate(moves, 1):
        if move.kind == "sneak" and n > 1 and moves[n - 2].kind == "go":
            lines[-1] += f", or [{n}] sneak"
        else:
            lines.append(f"{f'[{n}]':>5} {move.label}")
            lines += [f"      {move.text}"] if move.text else []
    return lines


def _starred(scene: Scene, place: str) -> str:
    title = scene.dungeon.title_of(place)
    return f"* {title}" if place == scene.delve.room else title


def map_grid(campaign: Campaign) -> Grid:
    scene = Scene.of(campaign)
    site, rows = scene.site, []
    for place in (OUTSIDE, *site.visited):
        ends = [passage.beyond(place) for _, passage in scene.exits(place)]
        known = [scene.dungeon.title_of(end) for end in ends if end in (OUTSIDE, *site.visited)]
        unknown = [f"{len(ends) - len(known)} unexplored"] if len(ends) > len(known) else []
        notes = ["searched" if place in site.searched else "", scene.noted(place) or ""]
        notes += [
            f"{campaign.sheet(left.who).name} lies here" for left in site.left if left.room == place
        ]
        name = _starred(scene, place)
        rows.append((name, ", ".join([*known, *unknown]), "; ".join(filter(None, notes))))
    return Grid(("Place", "Ways to", "Notes"), rows, f"{site.name}, as far as it is known")


def map_svg(campaign: Campaign) -> str:
    from rushlight.render.maps import dungeon_svg

    dungeon, unexplored = known_map(campaign)
    room = Scene.of(campaign).delve.room
    here = None if room == OUTSIDE else room
    return dungeon_svg(dungeon, players=True, here=here, unexplored=unexplored)


def gm_facts(campaign: Campaign) -> dict[str, object]:
    scene = Scene.of(campaign)
    narrator, question = GAMES[campaign.game].narrator, scene.delve.question
    return {
        "question": asdict(question) if question else None,
        "secrets": list(_secrets(scene)),
        "residents": [narrator.facts(each.combatant) for each in scene.residents()],
        "regards": {f.name: asdict(scene.regard(f.name)) for f in scene.dungeon.factions},
    }


def gm_words(campaign: Campaign) -> Iterator[Line | Grid]:
    """What the GM knows of this place, beyond `scene_words`."""
    scene, narrator = Scene.of(campaign), GAMES[campaign.game].narrator
    if campaign.fighting:
        yield narrator.standing(campaign.fight)
        return
    yield from (Line(f"[GM] {secret}", "aside") for secret in _secrets(scene))
    if here := scene.residents():
        foes = tuple(residents.mustered(here, "foes").values())
        yield narrator.standing(rules_of(campaign).new_fight(campaign, foes, None))
        if (faction := scene.faction).name:
            regard = _regard_words(scene, faction.name)
            yield Line(f"[GM] {faction.name}: {regard}. {faction.motive}".strip(), "aside")


def _secrets(scene: Scene) -> Iterator[str]:
    here = scene.delve.room
    if scene.inside:
        if scene.room.secret:
            yield scene.room.secret
        for mark, each in scene.hoard:
            hidden = " (hidden)" if each.hidden and mark not in scene.site.found else ""
            worth = f", worth {each.value}" if each.name and each.value else ""
            if hidden or worth:
                yield f"Treasure: {treasure_words(each)}{worth}{hidden}."
        for _, thing in scene.features:
            needs = f" Needs {listed(thing.needs, 'or')}." if thing.needs else ""
            damage = f" Deals {thing.damage}." if thing.damage else ""
            yield f"Feature: {thing.name}. {thing.text}".strip() + damage + needs
    called = exit_names(scene) if here else {}
    for n, passage in scene.dungeon.ways.items():
        if here and any(start == here for start, _ in passage.directions):
            way = called.get(n, "a way not yet found")
            lock = f" Its key: {passage.key or 'none'}." if scene.is_locked(n) else ""
            yield f"By {way}: {_beyond_words(scene, passage, here)}.{lock}"


def _beyond_words(scene: Scene, passage: Passage, here: str) -> str:
    if (place := passage.beyond(here)) == OUTSIDE:
        return f"{OUTSIDE}; dangerous" if passage.dangerous else OUTSIDE
    room = scene.dungeon.by_id[place]
    traps = [t.name for n, t in enumerate(room.traps) if f"{place}/{n}" not in scene.site.sprung]
    notes = [
        room.title,
        "dangerous" if passage.dangerous else "",
        residents.band_words(scene.residents(place)),
    ]
    return "; ".join(filter(None, [*notes, *(f"trap: {trap}" for trap in traps)]))


def _regard_words(scene: Scene, faction: str) -> str:
    regard = scene.regard(faction)
    deal = {
        None: "no deal",
        "toll": "toll paid",
        "favour": f"owed {regard.owed} of {regard.rival}",
        "friends": "friends",
    }[regard.deal]
    return f"mood {signed(regard.mood)}, {deal}"


def gm_factions(campaign: Campaign) -> Grid:
    scene = Scene.of(campaign)
    rows = [
        (
            faction.name,
            str(sum(each.faction == faction.name for each in scene.site.denizens)),
            "mindless" if faction.mindless else _regard_words(scene, faction.name),
            faction.use if faction.mindless else listed(faction.wants, "or"),
        )
        for faction in scene.dungeon.factions
    ]
    return Grid(("Faction", "Left", "To the party", "Wants, or use"), rows)


def gm_rooms(campaign: Campaign) -> Grid:
    scene = Scene.of(campaign)
    rows = [
        (
            _starred(scene, room.id),
            residents.band_words(scene.residents(room.id)),
            ", ".join(map(scene.dungeon.title_of, scene.neighbours(room.id))),
        )
        for room in scene.dungeon.rooms
    ]
    return Grid(("Room", "Who is there", "Ways to"), rows)
