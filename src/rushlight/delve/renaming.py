"""Renaming a page, with the figure, faction, dungeon or Contact that is the same record."""

from functools import partial

from rushlight.campaign import pages
from rushlight.campaign.act import Act
from rushlight.campaign.actions import action
from rushlight.core.errors import Refusal, plain
from rushlight.delve import editing
from rushlight.dungeon.edits import Edit
from rushlight.files.fields import Name


@action("page-rename")
def rename(act: Act, name: Name, new: Name) -> str:
    campaign = act.campaign
    old, other = pages.page_named(campaign, name).name, pages.page_called(campaign, new)
    if other and other.name != old:
        raise Refusal(f"There is a page called {other.name} already. Choose another name.")
    if any(plain(sheet.name) == plain(new) for sheet in campaign.characters):
        raise Refusal(f"A character is called {new}. Choose another name.")
    if old in campaign.settlements:
        raise Refusal("A town keeps its name.")
    for dungeon in campaign.dungeons:
        people = [*(f.name for f in dungeon.factions), *dungeon.notables, dungeon.goal.patron]
        if known := next((each for each in people if plain(each) == plain(old)), None):
            how = partial(Edit.call, old=known, new=new)
            editing.change(act, editing.text_for(act, dungeon.name), how, "A name is changed")
        if dungeon.name == old:
            editing.rename(act, editing.text_for(act, old), new)
    pages.follow_rename(act, old, new)
    act.label = f"{old} is now called {new}."
    act.confide(act.label, kind="detail")
    return new
