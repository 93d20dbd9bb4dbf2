"""Reports on dungeons, as words for people and as facts for programs."""

from collections.abc import Sequence
from dataclasses import asdict

from rushlight.core.sides import kind_of
from rushlight.dungeon.appraisal import Appraisal, Safest
from rushlight.dungeon.checks import Report, passage_words
from rushlight.dungeon.model import OUTSIDE, Dungeon, Passage, Room
from rushlight.dungeon.reading import combatants_of
from rushlight.dungeon.ways import Route
from rushlight.narration.words import Grid, Line, counted, fraction_words, listed, percent
from rushlight.render.fights import not_counted


def _traits(passage: Passage) -> str:
    return ", ".join(passage.traits)


def route_words(dungeon: Dungeon, route: Route) -> str:
    """Such as `outside → Well (by a hidden way) → Vault`. Bare junctions are passed over."""
    steps, met = [OUTSIDE], list[str]()
    for room, n in zip(route.rooms[1:], route.passages, strict=True):
        met += dungeon.passages[n].traits
        if room in dungeon.numbers:
            traits, met = ", ".join(dict.fromkeys(met)), []
            steps.append(dungeon.numbered_title(room) + (f" (by a {traits} way)" if traits else ""))
    return " → ".join(steps)


def summary_facts(dungeon: Dungeon) -> dict[str, object]:
    return {
        "name": dungeon.name,
        "game": dungeon.game,
        "rooms": dungeon.room_count,
        "junctions": len(dungeon.rooms) - dungeon.room_count,
        "passages": len(dungeon.passages),
        "important": [room.id for room in dungeon.rooms if room.important],
        "factions": [faction.name for faction in dungeon.factions],
        "goal": dungeon.goal.kind,
    }


def summary_line(dungeon: Dungeon) -> Line:
    floors = len({room.level for room in dungeon.rooms if room.shape != "junction"})
    levels = f" on {floors} levels" if floors > 1 else ""
    parts = [
        counted(dungeon.room_count, "room") + levels,
        counted(len(dungeon.passages), "passage"),
    ]
    parts += [counted(len(dungeon.factions), "faction")] if dungeon.factions else []
    return Line(f"{dungeon.name}: {listed(parts)}", "heading")


def check_facts(
    dungeon: Dungeon, report: Report, appraisal: Appraisal | None = None
) -> dict[str, object]:
    facts: dict[str, object] = {
        "name": dungeon.name,
        "ok": report.ok,
        "ways": dict(report.ways),
        "routes": {room: list(map(asdict, routes)) for room, routes in report.routes.items()},
        "findings": [asdict(each) | {"breach": each.is_breach} for each in report.findings],
    }
    return facts | (appraisal_facts(appraisal) if appraisal else {})


def check_words(
    dungeon: Dungeon, report: Report, appraisal: Appraisal | None = None
) -> list[Line | Grid]:
    shown: list[Line | Grid] = [summary_line(dungeon)]
    for room, routes in report.routes.items():
        ways = counted(report.ways[room], "way")
        shown.append(Line(f"\n{dungeon.numbered_title(room)}: {ways}", "heading"))
        shown += [Line(f"  {n}. {route_words(dungeon, r)}") for n, r in enumerate(routes, start=1)]
    shown += appraisal_words(dungeon, appraisal) if appraisal else []
    for title, breach in (("To mend", True), ("Advice", False)):
        if findings := [each for each in report.findings if each.is_breach == breach]:
            shown.append(Line(f"\n{title}", "heading"))
        for each in findings:
            shown.append(Line(f"  {each.text}", "hurt" if breach else "plain"))
            shown.append(Line(f"    {each.mend}", "aside"))
    if report.ok:
        return [*shown, Line("\nThe dungeon passes.", "total")]
    return [*shown, Line("\nThe dungeon does not pass.", "hurt")]


def appraisal_facts(appraisal: Appraisal) -> dict[str, object]:
    return {
        "fights": {room: asdict(odds) for room, odds in appraisal.fights.items()},
        "safest": {
            room: asdict(safest.route) | {"wins": safest.wins, "simulated": safest.simulated}
            for room, safest in appraisal.safest.items()
        },
        "treasure": str(appraisal.treasure),
        "xp": None if appraisal.xp is None else str(appraisal.xp),
    }


def _residents(dungeon: Dungeon, room: Room) -> str:
    groups = (combatants_of(dungeon, resident) for resident in room.residents)
    return ", ".join(
        f"{kind_of(group[0].name)} ×{len(group)}" if len(group) > 1 else group[0].name
        for group in groups
    )


def route_chance_words(safest: Safest) -> str:
    how = "simulated" if safest.simulated else "exact"
    return (
        f"a {percent(safest.wins)} chance to lose none ({how}, with wounds carried; "
        "traps, wanderers and healing are not counted)"
    )


def appraisal_words(dungeon: Dungeon, appraisal: Appraisal) -> list[Line | Grid]:
    rows = [
        [
            dungeon.numbered_title(room),
            _residents(dungeon, dungeon.by_id[room]),
            percent(odds.holds),
            percent(odds.anyone_falls),
            odds.method,
        ]
        for room, odds in appraisal.fights.items()
    ]
    headings = ["Room", "Residents", "Party wins", "Someone falls", "Odds"]
    shown: list[Line | Grid] = [Grid(headings, rows, "Fair fights, each met fresh")] if rows else []
    shown += map(Line, not_counted(appraisal.met))
    shown += [Line("\nSafest routes", "heading")] if appraisal.safest else []
    for safest in appraisal.safest.values():
        shown.append(Line(f"  {route_words(dungeon, safest.route)}"))
        fights = sum(room in appraisal.fights for room in safest.route.rooms)
        won = f"{counted(fights, 'fight')}, with {route_chance_words(safest)}."
        shown.append(Line(f"    {won if fights else 'No fights.'}", "aside"))
    if not appraisal.treasure:
        return [*shown, Line("\nThere is no treasure with a value.")]
    worth = f", or about {fraction_words(appraisal.xp)} xp once spent" if appraisal.xp else ""
    return [*shown, Line(f"\nThe treasure is worth {appraisal.treasure}{worth}.")]


def repair_facts(added: Sequence[Passage]) -> dict[str, object]:
    return {"added": [{k.rstrip("_"): v for k, v in asdict(each).items()} for each in added]}


def repair_words(dungeon: Dungeon, added: Sequence[Passage]) -> list[Line]:
    if not added:
        return [Line(f"{dungeon.name} needs no more passages.")]
    return [
        Line(f"Added {counted(len(added), 'passage')} to {dungeon.name}", "heading"),
        *(
            Line(f"  {passage_words(dungeon, each)} ({_traits(each) or 'open'}). {each.text}")
            for each in added
        ),
    ]
