"""An adventure from its hook to its end: the offer, the reward, the epilogue and new leads."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Annotated, Any, Literal

from rushlight.campaign import inventory, leads, pages
from rushlight.campaign.act import Act
from rushlight.campaign.actions import Note, action
from rushlight.campaign.epilogue import epilogue
from rushlight.campaign.lookups import Who
from rushlight.campaign.parameters import Arg
from rushlight.campaign.sites import Adventure, Outcome, Site
from rushlight.campaign.state import Campaign, Item, Sheet
from rushlight.core.errors import Refusal, pick
from rushlight.core.frozen import remembered, replace
from rushlight.core.games import GAMES
from rushlight.core.sides import kind_of, named
from rushlight.core.time_units import DAY
from rushlight.dungeon.goals import lack_of, task_words
from rushlight.dungeon.model import Dungeon, Goal, fits
from rushlight.narration.words import listed, the, time_words

_MOST_REASONS = 20


def site_named(campaign: Campaign, name: str) -> Site:
    return named(campaign.sites, pick(name, (site.name for site in campaign.sites), "dungeon"))


def change(act: Act, name: str, **fields: Any) -> None:
    site = named(act.campaign.sites, name)
    act.put_site(replace(site, adventure=replace(site.adventure, **fields)))


def deadline_of(dungeon: Dungeon, site: Site) -> int | None:
    """While there is one to meet."""
    now, days = site.adventure, dungeon.goal.days
    if now.began is None or now.outcome or now.achieved or not days:
        return None
    return now.began + days * DAY


def carried(campaign: Campaign, site: Site, name: str) -> Iterator[tuple[Sheet, Item]]:
    """The party's items that are this treasure of the site's, or a second of its name."""
    names = (name, *(first for now, first in site.taken_as.items() if fits(now, name)))
    return ((sheet, item) for sheet in campaign.party for item in _items_among(sheet, names))


@remembered
def _items_among(sheet: Sheet, names: tuple[str, ...]) -> list[Item]:
    return [item for item in sheet.items if _is_among(item.name, names)]


@lru_cache(maxsize=4096)
def _is_among(item: str, names: tuple[str, ...]) -> bool:
    return any(fits(item, name) or fits(kind_of(item), name) for name in names)


def reward_words(goal: Goal) -> str:
    return listed([the(each.name) if each.name else each.value for each in goal.reward])


def hear_of(act: Act, name: str) -> None:
    """The party is given the hook, once, and the adventure's clock starts."""
    dungeon, site = named(act.campaign.dungeons, name), named(act.campaign.sites, name)
    if site.adventure.began is not None or site.adventure.outcome:
        return
    hook, goal = dungeon.hook, dungeon.goal
    pages.make_known(act, name, "place")
    if hook.text and not site.raids:
        # Unless there is a goal to offer, only a given hook is written for the players' ears.
        rumour = (
            "There is talk of such a place, and of what lies in it. "
            "The party is free to pass it by."
        )
        act.confide(hook.text, hook.text if hook.style == "given" or goal else rumour)
    if hook.style == "players" and not site.raids:
        act.notify("The players say why they are going, on their phones or on the Delve screen.")
    if not (goal or dungeon.stages):
        return
    change(act, name, began=act.campaign.minute)
    if goal.patron:
        pages.make_known(act, goal.patron, "person")
    if goal:
        asks = f"{goal.patron} asks" if goal.patron else "The task"
        terms = [f"The reward is {reward_words(goal)}."] if goal.reward else []
        if deadline := deadline_of(dungeon, named(act.campaign.sites, name)):
            terms.append(f"It must be done by {time_words(deadline)}.")
        act.announce(" ".join([f"{asks}: {task_words(dungeon)}", *terms]))
    if lack := lack_of(dungeon):
        act.notify(f"Only a ruling can win the goal of {name}. {lack}")


def turn_up(act: Act, place: str) -> None:
    """A dungeon that lies wherever the party goes next is here. The party may pass it by."""
    waiting = (s for s in act.campaign.sites if s.where is None and not s.adventure.outcome)
    if site := next(waiting, None):
        act.put_site(replace(site, where=place))
        act.announce(f"{site.name} lies close by.")
        hear_of(act, site.name)


def report(act: Act, name: str) -> None:
    """The party is home, and wins if it has done what was asked."""
    goal, site = named(act.campaign.dungeons, name).goal, named(act.campaign.sites, name)
    fetched = goal.kind == "fetch" and any(carried(act.campaign, site, goal.target))
    rescued = goal.kind == "rescue" and site.adventure.ward
    if site.adventure.is_open and (fetched or rescued or site.adventure.achieved):
        conclude(act, name, "won")


def conclude(act: Act, name: str, outcome: Outcome, why: str = "") -> None:
    dungeon, site = named(act.campaign.dungeons, name), named(act.campaign.sites, name)
    lines = tuple(epilogue(act.campaign, dungeon, site, outcome, why))
    change(act, name, outcome=outcome, epilogue=lines, ward=False)
    ended = {"won": "is won", "lost": "is lost", "refused": "is turned down"}[outcome]
    act.announce(f"{name} {ended}.", "heading")
    for line in lines:
        act.tell(line, topic="ending")
    if outcome == "won":
        _reward(act, dungeon.goal, site)
    leads.leave(act, dungeon, outcome)


def _reward(act: Act, goal: Goal, site: Site) -> None:
    prize = next(carried(act.campaign, site, goal.target), None) if goal.kind == "fetch" else None
    if prize and goal.patron:
        act.put(inventory.without_item(prize[0], prize[1].id, 1)[0])
        act.tell(f"{prize[0].name} hands over {the(prize[1].name)}.")
    if goal.reward and act.campaign.party:
        act.announce(f"The party is rewarded with {reward_words(goal)}.")
        for treasure in goal.reward:
            GAMES[act.campaign.game].delve_rules.pocket(act, act.campaign.party[0], treasure)
    if goal.patron and (page := pages.page_called(act.campaign, goal.patron)):
        pages.keep(act, replace(page, known=True, contact=True))
        act.tell(f"The party has a contact now: {page.name}.")


@action("adventure-rule", "world adventure", rolls=True)
def rule(
    act: Act,
    name: Annotated[str, Arg("DUNGEON", "One that is in play.")],
    outcome: Annotated[Literal[Outcome, "open"], Arg("OUTCOME", "won, lost, refused or open.")],
    note: Note = "",
) -> None:
    """End an adventure by ruling, or open it again with its clock set back."""
    site = site_named(act.campaign, name)
    if outcome != "open" and site.adventure.outcome:
        raise Refusal(f"{site.name} has ended already. Open it again first.")
    if outcome != "open":
        conclude(act, site.name, outcome, note)
        return
    act.put_site(replace(site, adventure=Adventure(stage=site.adventure.stage)))
    act.tell(f"{site.name} is open again. {note}".strip(), "ruling")
    hear_of(act, site.name)
    if not act.campaign.raiding:
        report(act, site.name)


def wanting_reasons(campaign: Campaign) -> list[str]:
    """The dungeons whose hook the players are still to invent."""
    delving = campaign.delve.site if campaign.delve else None
    return [
        site.name
        for site in campaign.sites
        if (site.adventure.is_open or site.name == delving)
        and not (site.raids or site.adventure.outcome)
        and named(campaign.dungeons, site.name).hook.style == "players"
    ]


@action("adventure-reason", by=("gm", "seat"))
def give_a_reason(act: Act, name: str, who: Who, text: str) -> None:
    """Why a character is going. The epilogue comes back to it."""
    if name not in wanting_reasons(act.campaign):
        raise Refusal("Nobody is asking why just now.")
    reasons = named(act.campaign.sites, name).adventure.reasons
    if not text or len(reasons) >= _MOST_REASONS:
        raise Refusal("There are reasons enough already." if text else "Say why they are going.")
    change(act, name, reasons=(*reasons, (act.campaign.present(who).id, text)))
    act.announce(f"Why {act.campaign.sheet(who).name} is going: “{text}”")
