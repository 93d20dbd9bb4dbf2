"""Keeping dungeons in a campaign, and the road between one and home."""

from collections.abc import Iterable

from rushlight.campaign import adventures, newcomers, pages, roster, travel
from rushlight.campaign.act import Act
from rushlight.campaign.actions import action
from rushlight.campaign.adventures import site_named
from rushlight.campaign.game_rules import rules_of
from rushlight.campaign.heads import heads_of
from rushlight.campaign.library import adopt
from rushlight.campaign.sites import Delve, Site
from rushlight.campaign.state import Campaign
from rushlight.core import limits
from rushlight.core.errors import Refusal, TooLarge, plain
from rushlight.core.frozen import replace
from rushlight.core.games import GAMES
from rushlight.core.sides import named
from rushlight.core.time_units import WEEK
from rushlight.delve import battles, deeds, exploring, losses, residents
from rushlight.delve.scene import Scene, also
from rushlight.dungeon.model import OUTSIDE, Dungeon
from rushlight.files.fields import clean_name
from rushlight.narration.words import duration_words, listed

_NEW_PARTY = 4


def copy_of(campaign: Campaign, name: str) -> Dungeon | None:
    return next((kept for kept in campaign.dungeons if plain(kept.name) == plain(name)), None)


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


@action("delve-forget")
def forget(act: Act, name: str) -> None:
    name, campaign = site_named(act.campaign, name).name, act.campaign
    if campaign.held_in(named(campaign.sites, name)):
        act.notify("Its captives are still absent. Mark them present or dead on their sheets.")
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
    if journey := act.campaign.journey:
        raise Refusal(f"The party is on the road to {journey.bound_for}. End the journey first.")
    if site.where is None:
        if not where and not solo:
            raise Refusal(
                f"{site.name} is unplaced. Say where the party is going, and it will lie there."
            )
        site = replace(site, where=clean_name(where or "the road ahead"))
        act.put_site(site)
    town = GAMES[act.campaign.game].delve_rules.downtime.town_of(act)
    act.change(delve=Delve(site.name, town), solo=solo)
    act.label = f"The delve of {site.name} begins."
    act.tell(f"{site.name}, by {site.where}" if site.where else site.name, "heading")
    adventures.hear_of(act, site.name)


def gather(act: Act) -> None:
    """A new party, of one of each of the game's first ready-made kinds."""
    for kind in list(rules_of(act.campaign).READY_MADE)[:_NEW_PARTY]:
        newcomers.create_ready_made(act, kind)


@action("delve-start-over")
def start_over(act: Act) -> None:
    """Others take up where a lost party left off."""
    if not (scene := Scene(act)).delve.lost:
        raise Refusal("The party is not lost.")
    act.tell("A week goes by before anyone is sure that they are not coming back.")
    scene.spend(WEEK, whole=True)
    if not act.campaign.party:
        gather(act)
    scene.set(lost=False)
    act.announce(f"Others take up the tale: {listed([s.name for s in act.campaign.party])}.")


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


def road_to(scene: Scene) -> str | None:
    """The dungeon's own page, or else the place that it lies by, if a road leads there."""
    routes = {plain(place): place for place in travel.routes(scene.act.campaign)}
    return routes.get(plain(scene.site.name)) or routes.get(plain(scene.site.where or ""))


def set_out(scene: Scene) -> None:
    act, minutes = scene.act, scene.procedures.travel
    abed = scene.fallen
    for sheet in abed:
        act.put(replace(sheet, status="absent"))
        act.tell(f"{sheet.name} stays at home, in bed.")
    went = tuple(sheet.id for sheet in act.campaign.party)
    scene.set(went=went, abed=tuple(sheet.id for sheet in abed), sneaking=False)
    adventures.hear_of(act, scene.site.name)  # it may have been given a goal since
    if scene.quest == "escort" and (ward := scene.dungeon.goal.target):
        scene.set_adventure(ward=True)
        pages.make_known(act, ward, "person")
        act.tell(f"{ward} comes along. Any fight might be the end of them.")
    act.change(reached=act.campaign.locale)
    scene.set(town=scene.game.downtime.leave(act) or scene.delve.town)
    if end := road_to(scene):
        travel.cross(act, end, whole=True)
        scene.game.downtime.leave(act)
        act.announce(f"The party comes to {scene.dungeon.name}.", "heading")
    else:
        took = duration_words(minutes)
        act.announce(f"The party sets out, and in {took} comes to {scene.dungeon.name}.", "heading")
    scene.spend(0 if end else minutes, whole=True)
    residents.time_passes(scene)
    scene.set(room=OUTSIDE, back=None, haul=0, unrolled=0, marks={})
    scene.set_site(raids=scene.site.raids + 1)


def go_home(scene: Scene) -> None:
    exploring.find_the_left(scene)
    scene.act.tell("The party turns for home.", "heading")
    went = scene.delve.went
    abandon(scene)
    act, home = scene.act, scene.delve.town
    by_road = home is not None and home in travel.routes(act.campaign)
    if home and by_road:
        travel.cross(act, home, whole=True)
    scene.spend(0 if by_road else scene.procedures.travel, whole=True)
    _count_the_dead(scene, went)
    if act.campaign.party:
        scene.game.downtime.arrive(act, home)
        deeds.review(scene)
        adventures.report(act, scene.site.name)


def _count_the_dead(scene: Scene, went: Iterable[str]) -> None:
    dead = (who for who in went if scene.act.campaign.sheet(who).status == "dead")
    scene.set_adventure(dead=also(scene.adventure.dead, *dead))


def abandon(scene: Scene) -> None:
    """The raid is over. Whoever was left behind is dead."""
    if not scene.act.campaign.party:
        for sheet in map(scene.act.campaign.sheet, scene.delve.went):
            if sheet.status == "dead":
                losses.drop_treasure(scene, sheet.id)
    for left in scene.site.left:
        if scene.act.campaign.sheet(left.who).status == "absent":
            losses.drop_treasure(scene, left.who, left.room)
            roster.set_status(scene.act, left.who, "dead")
    for sheet in scene.act.campaign.characters:
        if sheet.id in scene.delve.abed and sheet.status == "absent":
            scene.act.put(replace(sheet, status="present"))
    _count_the_dead(scene, scene.delve.went)
    scene.set(went=(), abed=())
    scene.set_site(left_at=scene.act.campaign.minute, left=())
    scene.set(
        room=None, back=None, stance=None, escort=(), carrying=False, question=None, battle=None
    )
    residents.go_back_to_lairs(scene)
