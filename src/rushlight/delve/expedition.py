"""Keeping dungeons in a campaign, and the road between one and home."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from rushlight.campaign import roster
from rushlight.campaign.act import Act
from rushlight.campaign.actions import action
from rushlight.campaign.library import adopt
from rushlight.campaign.sites import Delve, Denizen, Site
from rushlight.campaign.state import Campaign
from rushlight.core import limits
from rushlight.core.errors import Refusal, TooLarge, pick, plain
from rushlight.core.games import GAMES
from rushlight.core.sides import Combatant, kind_of, named, swapped
from rushlight.delve import battles, exploring, residents
from rushlight.delve.scene import Scene
from rushlight.dungeon.model import OUTSIDE, Dungeon
from rushlight.files.fields import clean_name
from rushlight.files.fights import newcomers
from rushlight.narration.words import duration_words


def copy_of(campaign: Campaign, name: str) -> Dungeon | None:
    return next((kept for kept in campaign.dungeons if plain(kept.name) == plain(name)), None)


class Head(NamedTuple):
    """One resident, as the dungeon's file has them."""

    room: str
    combatant: Combatant
    faction: str | None
    entry: int  # its place among the room's residents

    def born(self, id: int) -> Denizen:
        return Denizen(
            id, self.combatant, self.combatant.max_hp, self.faction, self.room, self.room
        )


def heads_of(campaign: Campaign, dungeon: Dungeon) -> Iterator[Head]:
    library, read = dungeon.rulebook.library, dict[str, list[Combatant]]()
    for room in dungeon.rooms:
        for n, resident in enumerate(room.residents):
            if (entry := repr(resident.entry)) not in read:
                band = newcomers(library, campaign.switches, "foes", dict(resident.entry))
                read[entry] = [replace(each, name=kind_of(each.name)) for each in band]
            yield from (
                Head(room.id, one, resident.faction or room.faction, n) for one in read[entry]
            )


def require_new(campaign: Campaign, dungeon: Dungeon) -> None:
    if dungeon.game != campaign.game:
        ours, theirs = GAMES[campaign.game].title, GAMES[dungeon.game].title
        raise Refusal(f"{dungeon.name} is a dungeon for {theirs}, and this party plays {ours}.")
    if copy_of(campaign, dungeon.name):
        raise Refusal(f"The campaign has {dungeon.name} already. Delve that, or rename this one.")


def add(act: Act, dungeon: Dungeon, draft: str | None = None) -> None:
    """It follows its `draft`, if it has one. One with an `unplaced` hook lies nowhere yet."""
    require_new(campaign := act.campaign, dungeon)
    if len(campaign.dungeons) >= limits.DUNGEONS:
        raise TooLarge(f"A campaign can keep {limits.DUNGEONS} dungeons at most.")
    adopt(act, dungeon.rulebook.library)
    if "rules" in dungeon.tables and dungeon.rulebook.switches != campaign.switches:
        act.notify(f"{dungeon.name} has switches of its own. The campaign's are used.")
    denizens = tuple(head.born(n) for n, head in enumerate(heads_of(campaign, dungeon)))
    site = Site(
        dungeon.name, None if dungeon.hook.style == "unplaced" else "", denizens, draft=draft
    )
    act.change(dungeons=(*campaign.dungeons, dungeon), sites=(*campaign.sites, site))
    act.confide(f"A dungeon is prepared: {dungeon.name}.", kind="detail")


def site_named(campaign: Campaign, name: str) -> Site:
    return named(campaign.sites, pick(name, (site.name for site in campaign.sites), "dungeon"))


@action("delve-forget")
def forget(act: Act, name: str) -> None:
    name, campaign = site_named(act.campaign, name).name, act.campaign
    if campaign.delve and campaign.delve.site == name:
        raise Refusal(f"The party is delving {name}. End that first.")
    act.change(
        dungeons=tuple(each for each in campaign.dungeons if each.name != name),
        sites=tuple(each for each in campaign.sites if each.name != name),
    )
    act.confide(news := f"A dungeon is put away: {name}.", kind="detail")
    act.notify(news)


def begin(act: Act, name: str, *, solo: bool = False, where: str = "") -> None:
    """Gives the hook. An unplaced dungeon turns out to lie `where` the party is going."""
    roster.out_of_fight(act, "begin a delve")
    site, now = site_named(act.campaign, name), act.campaign.delve
    if now and now.room is not None and not now.lost:
        raise Refusal(f"The party is at {now.site}. Go home first, or end that delve.")
    if not act.campaign.party:
        raise Refusal("Nobody is present to go. Make or import some characters first.")
    if site.where is None:
        if not where and not solo:
            raise Refusal(
                f"{site.name} is unplaced. Say where the party is going, and it will lie there."
            )
        site = replace(site, where=clean_name(where or "the road ahead"))
        act.change(sites=swapped(act.campaign.sites, [site]))
    town = GAMES[act.campaign.game].delve_rules.downtime.town_of(act)
    act.change(delve=Delve(site.name, town), solo=solo)
    act.label = f"The delve of {site.name} begins."
    hook = Scene(act).dungeon.hook
    act.tell(f"{site.name}, by {site.where}" if site.where else site.name, "heading")
    if hook.text and not site.raids:
        # Only a given hook is written for the players' ears.
        rumour = (
            "There is talk of such a place, and of what lies in it. "
            "The party is free to pass it by."
        )
        act.confide(hook.text, hook.text if hook.style == "given" else rumour)
    if hook.style == "players" and not site.raids:
        act.notify("The players say why they are going. Put it in a note.")


@action("delve-end")
def end(act: Act) -> None:
    """Stops delving, wherever the party is. The dungeon stays as it has been left."""
    roster.out_of_fight(act, "end the delve")
    scene = Scene(act)
    if scene.delve.battle is not None:
        battles.settle(scene)
    if scene.delve.room is not None:
        abandon(scene)
    act.change(delve=None)
    act.tell(f"The party is done with {scene.dungeon.name} for now.")


@action("become-gm")
def become_gm(act: Act) -> None:
    """Until this, someone who has played alone is spared the secrets, even between delves."""
    act.change(solo=False)
    act.label = "The GM's secrets are shown."


def set_out(scene: Scene) -> None:
    act, minutes = scene.act, scene.procedures.travel
    abed = scene.fallen
    for sheet in abed:
        act.put(replace(sheet, status="absent"))
        act.tell(f"{sheet.name} stays at home, in bed.")
    went = tuple(sheet.id for sheet in act.campaign.party)
    scene.set(went=went, abed=tuple(sheet.id for sheet in abed), sneaking=False)
    scene.set(town=scene.game.downtime.leave(act) or scene.delve.town)
    act.tell(
        f"The party sets out, and in {duration_words(minutes)} comes to {scene.dungeon.name}.",
        "heading",
    )
    scene.spend(minutes, whole=True)
    residents.time_passes(scene)
    scene.set(room=OUTSIDE, back=None, haul=0, unrolled=0, marks={})
    scene.set_site(raids=scene.site.raids + 1)


def go_home(scene: Scene) -> None:
    exploring.find_the_left(scene)
    scene.act.tell("The party turns for home.", "heading")
    abandon(scene)
    scene.spend(scene.procedures.travel, whole=True)
    if scene.act.campaign.party:
        scene.game.downtime.arrive(scene.act, scene.delve.town)


def abandon(scene: Scene) -> None:
    """The raid is over. Whoever was left behind is dead."""
    if not scene.act.campaign.party:
        for sheet in map(scene.act.campaign.sheet, scene.delve.went):
            if sheet.status == "dead":
                scene.drop_treasure(sheet.id)
    for left in scene.site.left:
        if scene.act.campaign.sheet(left.who).status == "absent":
            scene.drop_treasure(left.who, left.room)
            roster.set_status(scene.act, left.who, "dead")
    for sheet in scene.act.campaign.characters:
        if sheet.id in scene.delve.abed and sheet.status == "absent":
            scene.act.put(replace(sheet, status="present"))
    scene.set(went=(), abed=())
    scene.set_site(left_at=scene.act.campaign.minute, left=())
    scene.set(
        room=None, back=None, stance=None, escort=(), carrying=False, question=None, battle=None
    )
    residents.go_back_to_lairs(scene)
