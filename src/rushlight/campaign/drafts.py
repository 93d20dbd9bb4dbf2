"""The dungeons that the GM is preparing. They are kept as typed, with any comments and faults."""

import hashlib
from contextlib import suppress

from rushlight.campaign.act import Act
from rushlight.campaign.actions import action
from rushlight.campaign.parameters import LongText
from rushlight.campaign.state import Campaign
from rushlight.core import limits
from rushlight.core.errors import Refusal, TooLarge, pick, plain
from rushlight.core.frozen import replace
from rushlight.core.sides import numbered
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
