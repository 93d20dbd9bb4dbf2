"""Saving a dungeon's text, which is the dungeon: one that is in play follows every change."""

from collections.abc import Callable, Collection
from contextlib import suppress
from typing import Literal, TypeVar

from rushlight.campaign import drafts
from rushlight.campaign.act import Act
from rushlight.campaign.actions import action
from rushlight.campaign.adventures import site_named
from rushlight.campaign.library import rulebook_for
from rushlight.campaign.parameters import LongText
from rushlight.campaign.sites import Site
from rushlight.campaign.state import Campaign
from rushlight.core.errors import Refusal, pick, plain
from rushlight.core.frozen import replace
from rushlight.core.sides import named
from rushlight.delve import expedition
from rushlight.delve.catching_up import catch_up
from rushlight.delve.choosing import draft_of, drafted, is_same, site_of
from rushlight.dungeon.edits import Edit, path_to
from rushlight.dungeon.model import Dungeon, fits
from rushlight.dungeon.writing import dungeon_toml, rewritten, standing_alone, with_name
from rushlight.files.examples import starter_dungeon
from rushlight.files.fields import Name

T = TypeVar("T")


def _link(act: Act, site: Site, draft: str) -> None:
    act.put_site(replace(site, draft=draft))


def _keep(act: Act, name: str, text: str, gone: Collection[str] = ()) -> None:
    site = site_of(act.campaign, name)
    act.change(drafts={**act.campaign.drafts, name: text})
    if site is None:
        return
    _link(act, site, name)
    try:
        dungeon = draft_of(act.campaign, name)
    except Refusal:
        act.notify("This text cannot be read yet, so play goes on in the last one that could.")
    else:
        catch_up(act, site.name, dungeon, gone)


def _contents(campaign: Campaign, name: str, id: str) -> list[str]:
    """The paths of all that a room holds, but for keys, which a reroll leaves."""
    dungeon = draft_of(campaign, name)
    room = dungeon.by_id[pick(id, dungeon.by_id, "room")]
    return [
        path_to("rooms", room.id, key, n)
        for key in ("residents", "traps", "treasure", "features")
        for n, thing in enumerate(vars(room)[key])
        if key != "treasure" or not any(fits(thing.name, way.key) for way in dungeon.passages)
    ]


@action("draft-save")
def save(
    act: Act,
    name: Name,
    text: LongText,
    version: str,
    how: Literal["saved", "fixed", "stocked", "changed"] = "saved",
    said: LongText = "",
    anew: str = "",
) -> None:
    """`version` is that of the text which the editing began from. A room may be filled `anew`."""
    if said or how == "saved":
        act.notify(said or f"{name} is saved.")
    if (old := act.campaign.drafts.get(name)) == text:
        return
    if old is None or drafts.version_of(old) != version:
        raise Refusal(
            f"{name} has changed since you opened it, so nothing was saved. "
            "Save your text as a copy, or reload the page to give it up."
        )
    _keep(act, name, text, _contents(act.campaign, name, anew) if anew else ())
    act.confide(f"The dungeon {name} is {how}.", kind="detail")


def change(act: Act, name: str, how: Callable[[Edit], T], label: str) -> T:
    """One edit to the text as it is now. Undo knows it by its `label`. It is not journalled."""
    name, rulebook = pick(name, act.campaign.drafts, "dungeon"), rulebook_for(act.campaign)
    text = act.campaign.drafts[name]
    edit = Edit(was := drafted(text, name, rulebook), rulebook)
    outcome = how(edit)
    _keep(
        act,
        name,
        rewritten(drafts.document_of(text, name, rulebook), edit.result(), was),
        edit.gone,
    )
    act.label = f"{label} in {name}."
    return outcome


@action("draft-open")
def text_for(act: Act, site: str) -> str:
    """The name of the text of a dungeon in play. One that came without any is given one."""
    campaign, found = act.campaign, site_named(act.campaign, site)
    if found.draft:
        return found.draft
    dungeon = named(campaign.dungeons, found.name)
    namesakes = (name for name in campaign.drafts if plain(name) == plain(found.name))
    if (name := next(namesakes, None)) is None or site_of(campaign, name) is not found:
        text = _text_like(campaign, dungeon, starter_dungeon().read_text("utf-8"))
        name = drafts.add(act, f"{found.name[:80]} (as played)" if name else found.name, text)
    _link(act, found, name)
    return name


def _text_like(campaign: Campaign, dungeon: Dungeon, likely: str) -> str:
    """The likely text has comments, which are worth keeping."""
    with suppress(Refusal):
        if is_same(drafted(likely, dungeon.name, rulebook_for(campaign)), dungeon):
            return likely
    return standing_alone(dungeon_toml(dungeon), dungeon)


@action("draft-rename")
def rename(act: Act, name: Name, new: Name) -> str:
    name = pick(name, act.campaign.drafts, "dungeon")
    if any(plain(other) == plain(new) for other in act.campaign.drafts if other != name):
        raise Refusal(f"There is a dungeon called {new} already. Choose another name.")
    if site := site_of(act.campaign, name):
        _link(act, site, new)
    act.change(drafts={new if key == name else key: t for key, t in act.campaign.drafts.items()})
    _keep(act, new, with_name(act.campaign.drafts[new], new))
    act.confide(f"The dungeon {name} is now kept as {new}.", kind="detail")
    return new


@action("draft-delete")
def delete(act: Act, name: Name) -> None:
    """With all that has happened in it."""
    name = pick(name, act.campaign.drafts, "dungeon")
    if site := site_of(act.campaign, name):
        expedition.forget(act, site.name)
    act.change(drafts={key: text for key, text in act.campaign.drafts.items() if key != name})
    act.confide(f"The dungeon {name} is deleted.", kind="detail")
