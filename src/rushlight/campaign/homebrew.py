"""What the GM defines for the library, in either game."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache
from typing import Annotated, Any, Protocol, TypeVar

from rushlight.campaign import encounter
from rushlight.campaign.act import Act
from rushlight.campaign.actions import action
from rushlight.campaign.game_rules import rules_of
from rushlight.campaign.goods import PLAIN
from rushlight.campaign.library import library_of, shelve
from rushlight.campaign.parameters import Arg, Opt
from rushlight.campaign.revisions import Revision, Revisions, with_residents
from rushlight.campaign.state import Campaign
from rushlight.core.bounded_types import Hp
from rushlight.core.errors import Refusal, plain
from rushlight.core.games import GAMES
from rushlight.core.sides import Named
from rushlight.files.document import Document
from rushlight.files.fields import Name, Toml
from rushlight.files.fights import entry_in
from rushlight.files.library import TABLES, Library

CampaignT = TypeVar("CampaignT", bound=Campaign, contravariant=True)

NewName = Annotated[Name, Arg("NAME", "Its name.")]
Description = Annotated[str, Opt("TEXT", "A description.")]


class Homebrew(Protocol[CampaignT]):
    def words(self, campaign: CampaignT, entry: Any) -> str:
        """What an entry does, and its description."""

    def copies(self, old: Any, new: Any) -> Iterable[Revision]:
        """A changed entry, in each form but an item's that a copy of it is kept in."""

    def restock(self, act: Act[CampaignT], before: Library) -> None:
        """Brings the markets up to date with a change from this library, where there are any."""


def revise(act: Act, library: Library) -> list[Revision]:
    """Makes this the campaign's library, and changes every copy of an entry that has changed."""
    was, game = act.campaign, GAMES[act.campaign.game]
    before = library_of(was)
    shelve(act, library := library.following(before))
    names = {
        (kind, plain(e.name)): None for each in (before, library) for kind, e in each.entries()
    }
    pairs = ((before.find(kind, name), library.find(kind, name)) for kind, name in names)
    if changed := [(old, new) for old, new in pairs if new and old != new]:
        copies = [copy for old, new in changed for copy in game.homebrew.copies(old, new)]
        both, item = (was, act.campaign), game.campaign_rules.new_item
        items = cache(lambda words: (item(both[0], words, PLAIN), item(both[1], words, PLAIN)))
        _revise_copies(act, Revisions(copies, items))
    game.homebrew.restock(act, before)
    return list(changed)


def _revise_copies(act: Act, revisions: Revisions) -> None:
    campaign = act.campaign
    places = {
        home: revisions.of(each) for home, each in rules_of(campaign).places(campaign).items()
    }
    sites = with_residents(campaign.sites, revisions.of)
    act.change(characters=revisions.of(campaign.characters), sites=sites, **places)
    if campaign.fighting:
        fight, sheets = campaign.fight, campaign.current_encounter.characters
        others = (revisions.of(c) for c in fight.combatants if c.id not in sheets)
        if (revised := fight.having(*others)) != fight:
            encounter.amend(act, revised.unplanned())


@dataclass(frozen=True)
class Page:
    """A page's form holds the `whole` entry, where a command gives only what it changes."""

    whole: bool = False
    was: str = ""  # the entry that the form was opened on


TYPED = Page()


def define(act: Act, word: str, name: str, written: object, page: Page) -> None:
    """Keeps an entry, as a file would have it, over any of that name."""
    library = library_of(act.campaign)
    if word not in library.kinds:
        raise Refusal(f"{GAMES[library.game].title} has no {TABLES[word]}.")
    known = library.find(kind := library.kinds[word], name)
    if known and page.whole and plain(page.was) != plain(name):
        raise Refusal(
            f"There is a {word} called {known.name} already. Edit that, or choose another name."
        )
    if isinstance(written, dict):
        old = kind.write(known, library) if known and not page.whole else {}
        given = {key: value for key, value in written.items() if value not in (None, "", ())}
        written = old | given if isinstance(old, dict) else given
    with Document(f"The {word}", {}).blamed():
        entry = kind.read(known.name if known else name, written, library)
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
    page: Page = TYPED,
) -> None:
    """Add a weapon, or change one."""
    written = {"skill": skill, "stw": stw, "dp": dp, "kind": kind, "bonus": bonus, **vars(ware)}
    define(
        act, "weapon", name, written | ({"ready": False} if heavy else {}) | entry_in(more), page
    )


@action("homebrew-armour", "define armour|armor")
def define_armour(
    act: Act,
    name: NewName,
    ar: Annotated[Hp | None, Opt("N", "Its AR (MARPG).")] = None,
    ap: Annotated[Hp | None, Opt("N", "Its AP (MARPG).")] = None,
    rating: Annotated[str, Opt("RATING", "poor, or a quality rating (Old School).")] = "",
    ware: Ware = Ware(),
    page: Page = TYPED,
) -> None:
    """Add a kind of armour, or change one."""
    define(act, "armour", name, {"ar": ar, "ap": ap, "rating": rating, **vars(ware)}, page)


@action("homebrew-item", "define item")
def define_item(
    act: Act,
    name: NewName,
    potion: Annotated[str, Opt("HOURS:DIE", "A healing potion, such as 2:6 (Old School).")] = "",
    ware: Ware = Ware(),
    page: Page = TYPED,
) -> None:
    """Add an item, or change one."""
    define(act, "item", name, {"potion": potion, **vars(ware)}, page)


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
    page: Page = TYPED,
) -> None:
    """Keeps a foe from the keys of a fight file: a form's, and `more` that are typed on a line."""
    written: Toml = {**foe, "perks": perks, "spells": spells, "senses": senses}
    written |= {"skills": {skill: ranks for skill, ranks in skills.items() if ranks} or None}
    typed = {key: value for key, value in entry_in(more).items() if key not in ("name", "count")}
    filled_in = {key: value for key, value in written.items() if value}
    define(act, "foe", name, typed | filled_in, page)
