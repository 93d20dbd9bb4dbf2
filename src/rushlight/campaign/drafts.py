"""The dungeons that the GM is preparing. They are kept as typed, with any comments and faults."""

import hashlib
from contextlib import suppress
from dataclasses import replace
from typing import Literal

from rushlight.campaign.act import Act
from rushlight.campaign.actions import action
from rushlight.campaign.parameters import LongText
from rushlight.campaign.sites import Site
from rushlight.campaign.state import Campaign
from rushlight.core import limits
from rushlight.core.errors import Refusal, TooLarge, pick, plain
from rushlight.core.sides import numbered
from rushlight.dungeon.model import Dungeon
from rushlight.dungeon.reading import dungeon_document
from rushlight.dungeon.writing import with_name
from rushlight.files.document import Document
from rushlight.files.fields import Name
from rushlight.files.rulebooks import Rulebook, unread_rulebook


def text_of(campaign: Campaign, name: str) -> str:
    return campaign.drafts[pick(name, campaign.drafts, "dungeon")]


def document_of(text: str, name: str, rulebook: Rulebook) -> Document:
    """As the file that it would be, whose stem names a dungeon that gives itself no name."""
    return replace(dungeon_document(text, f"{name.replace('/', '-')}.toml"), beneath=rulebook)


def version_of(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:16]


@action("draft-add")
def add(act: Act, name: Name, text: LongText) -> str:
    """Never replaces a draft. Gives the name, which is numbered if it was taken."""
    if len(act.campaign.drafts) >= limits.DUNGEONS:
        raise TooLarge(f"A campaign can keep {limits.DUNGEONS} dungeons. Delete one first.")
    if plain(name) in map(plain, act.campaign.drafts):
        (name,) = numbered([name[: limits.NAME_LENGTH - 4]], [name, *act.campaign.drafts])
        text = with_name(text, name)
    act.change(drafts={**act.campaign.drafts, name: text})
    with suppress(Refusal):
        if reminder := unread_rulebook(Document.parse(text, name)):
            act.notify(reminder)
    act.confide(f"A dungeon is added: {name}.", kind="detail")
    return name


@action("draft-save")
def save(
    act: Act,
    name: Name,
    text: LongText,
    version: str,
    how: Literal["saved", "fixed", "stocked"] = "saved",
    said: LongText = "",
) -> None:
    """`version` is that of the text which the editing began from."""
    if said or how == "saved":
        act.notify(said or f"{name} is saved.")
    if (old := act.campaign.drafts.get(name)) == text:
        return
    if old is None or version_of(old) != version:
        raise Refusal(
            f"{name} has changed since you opened it, so nothing was saved. "
            "Save your text as a copy, or reload the page to give it up."
        )
    act.change(drafts={**act.campaign.drafts, name: text})
    act.confide(f"The dungeon {name} is {how}.", kind="detail")


@action("draft-rename")
def rename(act: Act, name: Name, new: Name) -> str:
    drafts = act.campaign.drafts
    name = pick(name, drafts, "dungeon")
    if any(plain(other) == plain(new) for other in drafts if other != name):
        raise Refusal(f"There is a dungeon called {new} already. Choose another name.")
    titles = [plain(_title(text, key)) for key, text in drafts.items()]
    if titles.count(plain(title := _title(drafts[name], name))) == 1:
        _rename_played_copy(act, title, new)
    renamed = {new if key == name else key: text for key, text in drafts.items()}
    act.change(drafts=renamed | {new: with_name(drafts[name], new)})
    act.confide(f"The dungeon {name} is now kept as {new}.", kind="detail")
    return new


def _title(text: str, name: str) -> str:
    """What the draft calls itself, which is what its played copy goes by."""
    try:
        return str(Document.parse(text, name).get("name") or name)
    except Refusal:
        return name


def _rename_played_copy(act: Act, old: str, new: str) -> None:
    campaign = act.campaign
    if plain(new) != plain(old) and any(plain(site.name) == plain(new) for site in campaign.sites):
        raise Refusal(f"There is a dungeon called {new} already. Choose another name.")
    if not any(plain(site.name) == plain(old) for site in campaign.sites):
        return

    def renamed(copies: tuple[Dungeon | Site, ...]) -> tuple[Dungeon | Site, ...]:
        return tuple(replace(c, name=new) if plain(c.name) == plain(old) else c for c in copies)

    act.change(dungeons=renamed(campaign.dungeons), sites=renamed(campaign.sites))
    if campaign.delve and plain(campaign.delve.site) == plain(old):
        act.change(delve=replace(campaign.delve, site=new))


@action("draft-delete")
def delete(act: Act, name: Name) -> None:
    name = pick(name, act.campaign.drafts, "dungeon")
    act.change(drafts={key: text for key, text in act.campaign.drafts.items() if key != name})
    act.confide(f"The dungeon {name} is deleted.", kind="detail")
