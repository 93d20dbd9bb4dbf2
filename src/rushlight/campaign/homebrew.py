"""What the GM defines for the library, in either game."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Annotated, Any, Protocol, TypeVar

from rushlight.campaign import encounter
from rushlight.campaign.act import Act
from rushlight.campaign.actions import action
from rushlight.campaign.library import library_of, shelve
from rushlight.campaign.parameters import Arg, Opt
from rushlight.campaign.revisions import Revision, Revisions, with_residents
from rushlight.campaign.state import Campaign
from rushlight.core.bounded_types import Hp
from rushlight.core.errors import Refusal, pick, plain
from rushlight.core.games import GAMES
from rushlight.core.sides import Combatant, Named
from rushlight.files.document import Document
from rushlight.files.fields import Name, Toml
from rushlight.files.fights import entry_in
from rushlight.files.library import TABLES, Library, names_in
from rushlight.narration.words import listed

CampaignT = TypeVar("CampaignT", bound=Campaign, contravariant=True)

NewName = Annotated[Name, Arg("NAME", "Its name.")]
Description = Annotated[str, Opt("TEXT", "A description.")]


class Homebrew(Protocol[CampaignT]):
    def words(self, campaign: CampaignT, entry: Any) -> str:
        """What an entry does, and its description."""

    def copies(self, old: Any, new: Any) -> Iterable[Revision]:
        """A changed entry, in each form that sheets and fights keep a copy of it in."""

    def restock(self, act: Act[CampaignT], changed: list[Revision], revisions: Revisions) -> None:
        """Brings the markets up to date, in a game that has any."""


def revise(act: Act, library: Library) -> list[Revision]:
    """Makes this the campaign's library, and changes every copy of an entry that has changed."""
    before, game = library_of(act.campaign), GAMES[act.campaign.game]
    names = {
        (kind, plain(e.name)): None for each in (before, library) for kind, e in each.entries()
    }
    pairs = ((before.find(kind, name), library.find(kind, name)) for kind, name in names)
    changed: list[Revision] = [(old, new) for old, new in pairs if new and old != new]
    copies = [copy for old, new in changed for copy in game.homebrew.copies(old, new)]
    revisions = Revisions(copies)
    # One kind of foe is no copy of another, whatever it is called.
    parts = Revisions(copy for copy in copies if not isinstance(copy[1], Combatant))
    for kind in library.kinds.values():
        unchanged = (e for e in library.own(kind) if e == before.find(kind, e.name))
        library = library.having(kind, *map(parts.of, unchanged))
    shelve(act, library)
    sites = with_residents(act.campaign.sites, revisions.of)
    act.change(characters=parts.of(act.campaign.characters), sites=sites)
    if act.campaign.fighting and (fight := revisions.of(act.campaign.fight)) != act.campaign.fight:
        encounter.amend(act, fight)
    game.homebrew.restock(act, changed, parts)
    return changed


def define(act: Act, word: str, name: str, written: object) -> None:
    """Keeps an entry, as a file would have it, in place of any of that name."""
    library = library_of(act.campaign)
    if word not in library.kinds:
        raise Refusal(f"{GAMES[library.game].title} has no {TABLES[word]}.")
    kind = library.kinds[word]
    if isinstance(written, dict):
        written = {key: value for key, value in written.items() if value not in (None, "", ())}
    with Document(f"The {word}", {}).blamed():
        entry = kind.read(name, written, library)
    keep(act, word, entry)


def keep(act: Act, word: str, entry: Named) -> None:
    library = library_of(act.campaign)
    known = library.find(kind := library.kinds[word], entry.name)
    revise(act, library.having(kind, entry))
    words = GAMES[library.game].homebrew.words(act.campaign, entry)
    what = f"The {word} {entry.name} is changed" if known else f"A new {word}, {entry.name}"
    act.confide(f"{what}: {words}", kind="ruling")


@dataclass(frozen=True)
class Ware:
    """What any weapon, armour or item may have."""

    text: Description = ""
    perks: Annotated[
        tuple[str, ...], Opt("PERK", "One that it gives (Old School).", ("--perk",))
    ] = ()
    price: Annotated[str, Opt("MONEY", "What towns sell it for (Old School).")] = ""


@action("homebrew-weapon", "define weapon")
def define_weapon(
    act: Act,
    name: NewName,
    skill: Annotated[str, Opt("SKILL", "The skill that wields it (MARPG).")] = "",
    stw: Annotated[Hp | None, Opt("N", "Its StW (MARPG).")] = None,
    dp: Annotated[Hp | None, Opt("N", "Its DP (MARPG).")] = None,
    *,
    kind: Annotated[str, Opt("KIND", "melee, thrown or ranged (Old School).")] = "",
    bonus: Annotated[str, Opt("N", "What it adds to power (Old School).")] = "",
    heavy: Annotated[bool, Opt(None, "It takes a round to prepare (Old School).")] = False,
    more: str = "",
    ware: Ware = Ware(),
) -> None:
    """Add a weapon, or change one."""
    written = {"skill": skill, "stw": stw, "dp": dp, "kind": kind, "bonus": bonus, **vars(ware)}
    define(act, "weapon", name, written | ({"ready": False} if heavy else {}) | entry_in(more))


@action("homebrew-armour", "define armour|armor")
def define_armour(
    act: Act,
    name: NewName,
    ar: Annotated[Hp | None, Opt("N", "Its AR (MARPG).")] = None,
    ap: Annotated[Hp | None, Opt("N", "Its AP (MARPG).")] = None,
    rating: Annotated[str, Opt("RATING", "poor, or a quality rating (Old School).")] = "",
    ware: Ware = Ware(),
) -> None:
    """Add a kind of armour, or change one."""
    define(act, "armour", name, {"ar": ar, "ap": ap, "rating": rating, **vars(ware)})


@action("homebrew-item", "define item")
def define_item(
    act: Act,
    name: NewName,
    potion: Annotated[str, Opt("HOURS:DIE", "A healing potion, such as 2:6 (Old School).")] = "",
    ware: Ware = Ware(),
) -> None:
    """Add an item, or change one."""
    define(act, "item", name, {"potion": potion, **vars(ware)})


@action("homebrew-foe")
def define_foe(
    act: Act,
    name: Name,
    foe: Mapping[str, str],
    *,
    perks: tuple[str, ...] = (),
    spells: tuple[str, ...] = (),
    senses: tuple[str, ...] = (),
    skills: Mapping[str, Hp] = {},
    more: str = "",
) -> None:
    """Keeps a foe from the keys of a fight file: a form's, and `more` that are typed on a line."""
    written: Toml = {**foe, "perks": perks, "spells": spells, "senses": senses}
    written |= {"skills": {skill: ranks for skill, ranks in skills.items() if ranks} or None}
    typed = {key: value for key, value in entry_in(more).items() if key not in ("name", "count")}
    define(act, "foe", name, written | typed)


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
    else:
        keeps = "keeps only its name, from the next fight on" if word == "perk" else "keeps it"
        outcome = f"is struck out. Whoever has it {keeps}."
    revise(act, without)
    act.confide(f"The {word} {name} {outcome}", kind="ruling")


def _resting_on(library: Library, word: str, name: str) -> list[str]:
    """Perks and skills go by name alone, so an entry that has one cannot be written without it."""
    others = ((kind, entry) for kind, entry in library.entries() if kind.word != word)
    return [e.name for kind, e in others if plain(name) in names_in(kind.write(e, library))]
