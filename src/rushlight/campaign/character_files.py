"""Characters as TOML: whole sheets to keep or move, and the party as a party file."""

from collections.abc import Mapping, Sequence
from functools import partial
from itertools import chain, count
from os import PathLike

from rushlight.campaign.act import Act
from rushlight.campaign.actions import action
from rushlight.campaign.form import Upload
from rushlight.campaign.game_rules import rules_of
from rushlight.campaign.library import adopt, adopt_for, campaign_for, library_of, rulebook_for
from rushlight.campaign.lining_up import lined_up
from rushlight.campaign.links import with_ids, written
from rushlight.campaign.roster import enrol
from rushlight.campaign.standing_orders import with_orders
from rushlight.campaign.state import Campaign, Sheet
from rushlight.core import limits
from rushlight.core.errors import Refusal, TooLarge, plain
from rushlight.core.frozen import replace
from rushlight.core.games import GAMES
from rushlight.core.orders import renamed
from rushlight.core.sides import Fight
from rushlight.dice.cups import SeededCup
from rushlight.files.document import Document
from rushlight.files.fields import Misplaced, Toml, each_of
from rushlight.files.fight_writing import as_a_file_takes, fight_toml
from rushlight.files.fights import fight_in
from rushlight.files.kinds import require_kind
from rushlight.files.records import record_of
from rushlight.files.rulebooks import KEYS, require_game, rulebook_of
from rushlight.files.writing import to_toml
from rushlight.narration.words import listed

_OF_A_SHEET_FILE = ("game", "characters", *KEYS)
_SHEETS_NOTE = "# The whole sheets, for `character import`. Fights and odds read only the above.\n"
_NUMERALS = ("II", "III", "IV", "V", "VI", "VII", "VIII", "IX", "X")


def characters_toml(campaign: Campaign, who: str) -> str:
    """A character's whole sheet, with their companions'.

    A companion alone leaves their PC behind.
    """
    sheet = campaign.sheet(who)
    band = [s for s in campaign.characters if s.leader_id == sheet.id]
    data = _whole(campaign, [sheet, *band])
    for key in ("leader", "role"):
        data["characters"][0].pop(key, None)
    return to_toml({"game": campaign.game, **library_of(campaign).needed_by(data), **data})


def party_toml(campaign: Campaign) -> str:
    """Those on their feet as a fight file has them, and then everyone's whole sheet."""
    if not campaign.characters:
        raise Refusal("There is nobody in the party yet.")
    sheets, library = _whole(campaign, campaign.characters), library_of(campaign)
    party = fight_toml(lined_up(campaign, ()), library, needing=sheets)
    return f"{party}\n{_SHEETS_NOTE}{to_toml(sheets)}"


def _whole(campaign: Campaign, sheets: Sequence[Sheet]) -> Toml:
    return {"characters": [written(campaign, sheet, defaults=False) for sheet in sheets]}


@action("sheet-import")
def import_upload(act: Act, file: Upload, name: str = "") -> None:
    if len(file.text) > limits.FILE_BYTES:
        raise TooLarge(f"{file.name} is too long. The limit is {limits.FILE_BYTES:,} characters.")
    import_characters(act, Document.parse(file.text, file.name), name)


def import_characters(
    act: Act, document: Document, name: str | None = None, *, namesakes: bool = False
) -> list[str]:
    """Takes a character file, or the party of any fight file. `name` renames the first of them.

    The others get a numeral if their names are taken. With `namesakes`, so does the first: without
    that, a file that is imported twice by mistake is refused.
    """
    document = replace(document, beneath=rulebook_for(act.campaign))
    rules, sheets = rules_of(act.campaign), _sheets_in(act, document)
    taken, joined = [sheet.name for sheet in act.campaign.characters], []
    for place, sheet in enumerate(sheets):
        new = name if name and not place else sheet.name
        if (place or namesakes) and plain(new) in map(plain, taken):
            new = _namesake(sheet.name, [*taken, *(each.name for each in sheets)])
            act.notify(f"The name {sheet.name} is taken, so the newcomer is called {new}.")
        joined.append(enrol(act, replace(sheet, name=new)))
    # In the file they point to each other by the names that they have there.
    ids = {plain(old.name): new.id for old, new in zip(sheets, joined, strict=True)}
    new_names = {old.name: new.name for old, new in zip(sheets, joined, strict=True)}
    for sheet in joined:
        if (leader := sheet.leader_id) and plain(leader) not in (*ids, *map(plain, taken)):
            raise Refusal(f"As a companion, {sheet.name} needs another character as leader.")
        sheet = replace(sheet, orders=renamed(sheet.orders, new_names))
        sheet = rules.relinked(sheet, lambda who: ids.get(plain(who), who))
        act.put(sheet := rules.made_sound(act, with_ids(act, sheet), None))
        rules.adopt(act, sheet)
    in_both = document.get("characters") and document.get("party")
    if in_both and not _agree(act, document, joined, new_names):
        act.notify("The file's [[party]] differs from its [[characters]], which were taken.")
    names = [sheet.name for sheet in joined]
    act.tell(f"{listed(names)} {'joins' if len(names) == 1 else 'join'} the campaign.")
    return names


def _namesake(name: str, taken: Sequence[str]) -> str:
    """Not a bare number, by which a fight would take them for copies of one foe."""
    stem, used = name[: limits.NAME_LENGTH - 8], set(map(plain, taken))
    endings = chain(_NUMERALS, (f"({n})" for n in count(len(_NUMERALS) + 2)))
    return next(new for ending in endings if plain(new := f"{stem} {ending}") not in used)


def _sheets_in(act: Act, document: Document) -> list[Sheet]:
    require_kind(document, "character", "fight")
    if not document.get("characters") and all(plain(k) in _OF_A_SHEET_FILE for k in document.data):
        raise Refusal(
            f"{document.source}: There are no characters in it. "
            "Add a [[characters]] table for each, or write a file with `character export`."
        )
    require_game(document, act.campaign.game)
    rules = rules_of(act.campaign)
    if (entries := document.get("characters")) is None:
        fight = fight_in(document, needs_foes=False)
        for member in fight.side("party"):
            adopt_for(act, member, fight)
        return [rules.sheet_of(act.campaign, member) for member in fight.side("party")]
    brought = rulebook_of(document).library
    adopt(act, library_of(act.campaign).reading(brought.needed_by(entries)))
    with document.blamed():
        for key in () if document.get("party") else document.data:
            if plain(key) not in _OF_A_SHEET_FILE:
                raise Misplaced("This belongs under a [[characters]] heading. Move it.", key)
        entries = entries if isinstance(entries, list) else [entries]
        return list(each_of("characters", entries, partial(_sheet_in, act)))


def _sheet_in(act: Act, entry: object) -> Sheet:
    """Orders are read last, since they name the sheet's spells and weapons."""
    orders = Document("", entry).get("orders", ()) if isinstance(entry, dict) else ()
    rest = (
        {k: v for k, v in entry.items() if plain(k) != "orders"}
        if isinstance(entry, dict)
        else entry
    )
    return with_orders(act, record_of(rules_of(act.campaign).Sheet, rest), orders)


def _agree(
    act: Act, document: Document, sheets: Sequence[Sheet], new_names: dict[str, str]
) -> bool:
    in_file = fight_in(document, needs_foes=False).side("party")
    listed_party = [replace(c, orders=renamed(c.orders, new_names)) for c in in_file]
    theirs = tuple(act.campaign.sheet(sheet.id) for sheet in sheets)
    lined = lined_up(replace(act.campaign, characters=theirs), ())
    taken = as_a_file_takes(lined, lined.side("party"))
    entry_of, library = GAMES[act.campaign.game].schema.entry_of, library_of(act.campaign)
    both = [
        [entry_of(replace(c, name=""), library) for c in party] for party in (listed_party, taken)
    ]
    return both[0] == both[1]


def as_party(document: Document) -> Document:
    """A character file as the party file of those in it. Any other file is left as it is."""
    if document.get("characters") is None or document.get("party"):
        return document
    act = Act(campaign_for("A party", rulebook_of(document)), SeededCup(0))
    import_characters(act, document)
    if not (fight := lined_up(act.campaign, ())).combatants:
        raise Refusal("Nobody in the party is present and on their feet.")
    party = Document.parse(fight_toml(fight, library_of(act.campaign)), document.source)
    return replace(party, of_characters=True, folder=document.folder, beneath=rulebook_of(document))


def load_party(path: str | PathLike[str], settings: Mapping[str, object] | None = None) -> Fight:
    """The party of a party, fight or character file. `settings` are as for `load_fight`."""
    return fight_in(as_party(Document.read(path)), settings, needs_foes=False)
