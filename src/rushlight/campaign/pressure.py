"""An adventure's clock: the stages that change its dungeon, and its deadline."""

from collections.abc import Iterator

from rushlight.campaign import adventures
from rushlight.campaign.act import Act
from rushlight.campaign.heads import heads_of
from rushlight.campaign.sites import Site
from rushlight.campaign.state import Campaign
from rushlight.core.frozen import replace
from rushlight.core.sides import named
from rushlight.core.time_units import DAY
from rushlight.dungeon.model import Dungeon, Stage
from rushlight.narration.words import crowd_words


def next_stage(dungeon: Dungeon, site: Site) -> tuple[int, Stage] | None:
    """With its minute."""
    began, coming = site.adventure.began, dungeon.stages[site.adventure.stage :]
    if began is None or site.adventure.outcome or not coming:
        return None
    return began + coming[0].days * DAY, coming[0]


def dates(campaign: Campaign) -> Iterator[int]:
    """The minute of each adventure's next stage, and of its deadline."""
    for site in campaign.sites:
        if site.adventure.is_open:
            dungeon = named(campaign.dungeons, site.name)
            if coming := next_stage(dungeon, site):
                yield coming[0]
            if deadline := adventures.deadline_of(dungeon, site):
                yield deadline


def mount(act: Act) -> bool:
    """Gives whether anything has come of the time that has passed."""
    now, before = act.campaign.minute, act.campaign.sites
    for site in (site for site in before if site.adventure.is_open):
        dungeon = named(act.campaign.dungeons, site.name)
        deadline = adventures.deadline_of(dungeon, site)
        while (coming := next_stage(dungeon, site)) and coming[0] <= min(now, deadline or now):
            site = _changed(act, dungeon, site, coming[1])
            act.put_site(site)
        if deadline and deadline <= now:
            adventures.conclude(act, site.name, "lost", "The time has run out.")
    return act.campaign.sites is not before


def _changed(act: Act, dungeon: Dungeon, site: Site, stage: Stage) -> Site:
    """Rooms and passages follow from the count of stages. Only who lives there is stored."""
    act.announce(stage.text or f"Something has changed at {dungeon.name}.", secret=not stage.text)
    site = replace(site, adventure=replace(site.adventure, stage=site.adventure.stage + 1))
    if stage.room is None:
        return site
    room = replace(dungeon.by_id[stage.room], residents=stage.residents)
    written = sum(1 for _ in heads_of(act.campaign, dungeon))
    used = [written - 1, *(id for ids in (site.heads or {}).values() for id in ids)]
    first = max([*used, *(each.id for each in site.denizens)]) + 1
    come = [head.born(n) for n, head in enumerate(heads_of(act.campaign, dungeon, room), first)]
    if come:
        band = crowd_words(each.combatant.name for each in come)
        act.confide(f"New in {room.title}: {band}.", kind="detail")
    barred = {
        id
        for id, way in dungeon.ways.items()
        if stage.on_passage(replace(way, locked=False)).locked
    }
    unlocked = tuple(way for way in site.unlocked if way not in barred)
    return replace(site, denizens=(*site.denizens, *come), unlocked=unlocked)
