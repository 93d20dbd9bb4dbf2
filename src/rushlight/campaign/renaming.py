"""Renaming a character, and following that in every order that names them."""

from typing import Annotated, TypeVar

from rushlight.campaign import prepared
from rushlight.campaign.act import Act
from rushlight.campaign.actions import action
from rushlight.campaign.lookups import Who
from rushlight.campaign.parameters import Arg
from rushlight.campaign.roster import free_name, out_of_fight
from rushlight.campaign.sites import Site
from rushlight.campaign.state import Sheet
from rushlight.core.frozen import replace
from rushlight.core.orders import renamed
from rushlight.core.sides import Combatant
from rushlight.narration.words import listed

_Bearer = TypeVar("_Bearer", Sheet, Combatant)


@action("sheet-rename", "character rename", seat=("who", "name"))
def rename(act: Act, who: Who, name: Annotated[str, Arg("NAME", "The new name.")]) -> str:
    """Give a character another name."""
    out_of_fight(act, "rename anyone")
    act.leave_to_gm("It changes a name.")
    sheet, before = act.campaign.sheet(who), act.campaign
    name = free_name(act, name, but_for=sheet.name)
    act.put(replace(sheet, name=name))
    names = {sheet.name: name}
    act.change(
        characters=tuple(_following(each, names) for each in act.campaign.characters),
        foes=tuple(_following(each, names) for each in before.foes),
        sites=tuple(_site_following(each, names) for each in before.sites),
    )
    prepared.follow_rename(act, before, sheet.name, name)
    act.tell(f"{sheet.name} is now called {name}.")
    pairs = zip(before.sites, act.campaign.sites, strict=True)
    if stale := [old.name for old, new in pairs if old != new]:
        act.notify(
            f"The residents of {listed(stale)} follow the new name. "
            "A dungeon's own text is left as it was written, so change the name there too."
        )
    return name


def _following(bearer: _Bearer, names: dict[str, str]) -> _Bearer:
    return replace(bearer, orders=renamed(bearer.orders, names)) if bearer.orders else bearer


def _site_following(site: Site, names: dict[str, str]) -> Site:
    denizens = tuple(replace(d, combatant=_following(d.combatant, names)) for d in site.denizens)
    return site if denizens == site.denizens else replace(site, denizens=denizens)
