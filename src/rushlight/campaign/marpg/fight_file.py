"""A MARPG fight file: its schema, and how a fight is written as one."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, Any

from rushlight.campaign.marpg.combatant_table import FOES as FOES
from rushlight.campaign.marpg.combatant_table import CharacterTable, with_skills_gathered
from rushlight.campaign.marpg.combatant_table import entry_of as entry_of
from rushlight.campaign.marpg.library import ARMOURS, GEAR, SKILLS, WEAPONS, Amount, gear_in
from rushlight.campaign.marpg.order_words import choices_for as choices_for
from rushlight.campaign.marpg.order_words import marks_for as marks_for
from rushlight.campaign.marpg.order_words import orders_in as orders_in
from rushlight.campaign.marpg.rules_table import SWITCHES as SWITCHES
from rushlight.campaign.marpg.rules_table import parts_of as parts_of
from rushlight.campaign.marpg.rules_table import read_switches as read_switches
from rushlight.campaign.marpg.rules_table import rules_of as rules_of
from rushlight.core import limits
from rushlight.core.errors import Refusal, pick, plain, suggest
from rushlight.core.frozen import replace
from rushlight.core.orders import Order
from rushlight.core.sides import SIDES, NamedT, Side, enemy_of
from rushlight.files.fields import Misplaced, Name, Toml, at, between
from rushlight.files.library import Kind, Library
from rushlight.files.line_up import Surprising, TacticsName, line_up, require_marks
from rushlight.files.records import choices_of, record_of
from rushlight.marpg import Character, Fight, Switches, trap


@dataclass(frozen=True, kw_only=True)
class TrapTable:
    name: Name
    victim: Name
    target: Annotated[int, between(-limits.HP, limits.HP)]
    dp: Amount
    noticed: bool = False


@dataclass(frozen=True, kw_only=True)
class FightTable:
    game: str = "marpg"
    surprise: Surprising = "none"
    tactics: TacticsName = "sensible"
    order: tuple[Name, ...] = ()
    party: tuple[CharacterTable, ...] = ()
    foes: tuple[CharacterTable, ...] = ()
    traps: tuple[TrapTable, ...] = ()

    def build(self, library: Library, switches: Switches, *, whole_cast: bool) -> Fight:
        def character(entry: CharacterTable, side: Side) -> Character:
            built = entry.character(side, library, switches)
            return replace(built, surprised=self.surprise == enemy_of(side))

        characters = line_up(self.party, self.foes, character)
        clever = sum(character.defence == "best" for character in characters)
        if clever > 1 or (clever and len(characters) > 2):
            raise Misplaced(
                'defence = "best" is for one side of a duel. Here, write never, parry or dodge.'
            )
        names = [character.name for character in characters]
        first = [_named(name, names, "order") for name in self.order]
        if len(set(first)) < len(first):
            raise Misplaced("Someone is listed twice. Name each once.", "order")
        if len(self.traps) > limits.TRAPS:
            raise Misplaced(f"That is too many. A fight can have {limits.TRAPS}.", "traps")
        traps = [
            trap(**{**vars(entry), "victim": _named(entry.victim, names, "traps", n, "victim")})
            for n, entry in enumerate(self.traps)
        ]
        fight = Fight(characters, switches, tuple(first), tuple(traps), tactics=self.tactics)
        if whole_cast:
            require_marks(fight, self.party, self.foes)
        return fight


def _named(name: str, names: list[str], *place: str | int) -> str:
    with at(*place):
        return pick(name, names, "combatant")


KINDS: tuple[Kind[Any], ...] = (SKILLS, *GEAR, FOES)
SETTINGS = choices_of(FightTable, "surprise", "order", "tactics")
HABITS = choices_of(CharacterTable, "defence")
VARIED = ["body", "defence", "count"]
NO_TACTICS: tuple[Order, ...] = ()
EXAMPLE = '{ kind = "cutpurse", count = 2 }'


def read_fight(
    data: Toml, library: Library, switches: Switches, *, whole_cast: bool = True
) -> Fight:
    def gathered(side: object) -> object:
        if isinstance(side, list):
            return [with_skills_gathered(entry, library) for entry in side]
        return with_skills_gathered(side, library)

    sides = {key: gathered(value) for key, value in data.items() if plain(key) in SIDES}
    return record_of(FightTable, data | sides).build(library, switches, whole_cast=whole_cast)


def require_item(words: str, library: Library) -> None:
    if not gear_in(words, library):
        known = (name for kind in GEAR for name in library.known(kind))
        raise Refusal(f"Unknown weapon, armour or item {words!r}. {suggest(words, known)}")


def expose(entry: Toml) -> None:
    """Surprise is a whole side's, so no entry has a mark of it."""


def library_for(fight: Fight, beneath: Library) -> Library:
    """Gear that differs from its namesake there is written whole, where it is used."""

    def with_new(library: Library, kind: Kind[NamedT], entries: Sequence[NamedT]) -> Library:
        return library.having(kind, *(e for e in entries if not beneath.find(kind, e.name)))

    everyone = fight.combatants
    skills = [skill for c in everyone for skill in (c.wielded.skill, *dict(c.skills))]
    library = beneath.having(SKILLS, *(s for s in skills if s != beneath.find(SKILLS, s.name)))
    library = with_new(library, WEAPONS, [c.weapon for c in everyone if c.weapon])
    return with_new(library, ARMOURS, [c.armour for c in everyone if c.armour])


def under(fight: Fight, library: Library) -> Fight:
    """Skills and gear stand whole on each character."""
    return fight


def opening_entry_of(combatant: Character, library: Library) -> Toml:
    return entry_of(combatant, library)


def opening_of(fight: Fight, left: Sequence[Character]) -> Toml:
    names = {c.name for c in left}
    return {
        "surprise": next((enemy_of(c.side) for c in left if c.surprised), None),
        "order": [c.name for c in map(fight.named, fight.first) if c.name in names],
        "traps": [
            {"name": t.by, "victim": t.victim, "target": t.base, "dp": t.dp}
            | {"noticed": t.noticed}
            for t in map(fight.spelt, fight.traps)
            if t.victim in names
        ],
    }
