"""A campaign's library, and what files bring to it."""

from rushlight.campaign.act import Act
from rushlight.campaign.state import Campaign
from rushlight.core.errors import plain
from rushlight.core.frozen import replace
from rushlight.core.games import GAMES
from rushlight.core.sides import Combatant, Fight
from rushlight.dice.cups import SeededCup
from rushlight.files.fight_writing import changed_rules
from rushlight.files.library import Library
from rushlight.files.rulebooks import Rulebook


def library_of(campaign: Campaign) -> Library:
    """Each kind is stored in the field of its name: `foes`, `spells` and so on."""
    kinds, fields = GAMES[campaign.game].schema.KINDS, vars(campaign)
    shelves = {
        kind.word: {plain(each.name): each for each in entries}
        for kind in kinds
        if (entries := fields[f"{kind.word}s"])
    }
    return Library(campaign.game, shelves)


def shelve(act: Act, library: Library) -> None:
    act.change(**{f"{word}s": library.own(kind) for word, kind in library.kinds.items()})


def rulebook_for(campaign: Campaign) -> Rulebook:
    return Rulebook(library_of(campaign), changed_rules(campaign.game, campaign.switches))


def campaign_for(name: str, rulebook: Rulebook) -> Campaign:
    """A new one, which plays by this rulebook."""
    act = Act(GAMES[rulebook.library.game].new_campaign(name), SeededCup(0))
    shelve(act, rulebook.library)
    return replace(act.campaign, switches=rulebook.switches)


def adopt(act: Act, brought: Library) -> None:
    """New entries join the library. One that has a namesake there changes nothing."""
    library = library_of(act.campaign)
    for kind, entry in brought.entries():
        if (namesake := library.find(kind, entry.name)) is None:
            library = library.having(kind, entry)
        elif namesake != entry:
            kept = "Whoever brings one keeps theirs."
            act.notify(f"This campaign's own {namesake.name} stands in the library. {kept}")
    shelve(act, library)


def adopt_for(act: Act, combatant: Combatant, fight: Fight) -> None:
    """Adopts what someone from a fight goes by, such as a perk that only its file defines."""
    schema, ours = GAMES[fight.game].schema, library_of(act.campaign)
    theirs = schema.library_for(fight, ours)
    adopt(act, ours.reading(theirs.needed_by(schema.entry_of(combatant, theirs))))
