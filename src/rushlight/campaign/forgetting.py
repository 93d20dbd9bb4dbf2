"""Striking an entry out of the library, unless something cannot do without it."""

from collections.abc import Iterator
from typing import Annotated

from rushlight.campaign import prepared
from rushlight.campaign.act import Act
from rushlight.campaign.actions import action
from rushlight.campaign.drafts import document_of
from rushlight.campaign.homebrew import revise
from rushlight.campaign.library import library_of, rulebook_for
from rushlight.campaign.parameters import Arg
from rushlight.campaign.state import Campaign
from rushlight.core.errors import Refusal, pick, plain
from rushlight.core.frozen import replace
from rushlight.dungeon.reading import dungeon_in
from rushlight.files.library import Library, names_in
from rushlight.narration.words import listed


@action("homebrew-forget", "define forget")
def forget(
    act: Act,
    kind: Annotated[str, Arg("KIND", "foe, spell, perk, skill, weapon, armour or item.")],
    name: Annotated[str, Arg("NAME", "Its name.", words=True)],
) -> None:
    """Strike out something that you defined, or take back a change to the game's own."""
    library = library_of(act.campaign)
    word = pick(kind, library.kinds, "kind of definition")
    if not (own := library.own(library.kinds[word])):
        raise Refusal(f"You have defined no {word}, and the game's own cannot be struck out.")
    name = pick(name, (entry.name for entry in own), f"{word} of your own")
    shelf = {plain(entry.name): entry for entry in own if entry.name != name}
    without = replace(library, shelves={**library.shelves, word: shelf})
    if without.find(library.kinds[word], name):
        outcome = "is the game's own again."
    elif word in ("perk", "skill") and (users := _resting_on(library, word, name)):
        raise Refusal(f"{listed(users)} cannot do without {name}. Strike that out first.")
    elif drafts := list(_dungeons_needing(act.campaign, without)):
        raise Refusal(f"{listed(drafts)} cannot do without {name}. Change that dungeon first.")
    elif built := prepared.needing(act.campaign, without):
        raise Refusal(f"{listed(built)} cannot do without {name}. Change that encounter first.")
    else:
        keeps = "keeps only its name, from the next fight on" if word == "perk" else "keeps it"
        outcome = f"is struck out. Whoever has it {keeps}."
    revise(act, without)
    act.confide(f"The {word} {name} {outcome}", kind="ruling")


def _resting_on(library: Library, word: str, name: str) -> list[str]:
    """Perks and skills go by name alone, so an entry that has one cannot be written without it."""
    others = ((kind, entry) for kind, entry in library.entries() if kind.word != word)
    return [e.name for kind, e in others if plain(name) in names_in(kind.write(e, library))]


def _dungeons_needing(campaign: Campaign, without: Library) -> Iterator[str]:
    def reads(draft: str, library: Library) -> bool:
        rulebook = replace(rulebook_for(campaign), library=library)
        try:
            dungeon_in(document_of(campaign.drafts[draft], draft, rulebook))
        except Refusal:
            return False
        return True

    return (d for d in campaign.drafts if not reads(d, without) and reads(d, library_of(campaign)))
