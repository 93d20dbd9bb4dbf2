"""One character of MARPG as a file has them, in a fight or in the bestiary."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from typing import Annotated, get_args

from rushlight.campaign.marpg.library import (
    ARMOURS,
    SKILLS,
    WEAPONS,
    Amount,
    ArmourTable,
    GearT,
    WeaponTable,
    gear_entry,
    gear_in,
)
from rushlight.campaign.marpg.order_words import orders_in
from rushlight.core import limits
from rushlight.core.errors import Refusal, plain, suggest
from rushlight.core.frozen import replace
from rushlight.core.sides import Side
from rushlight.files.document import Document
from rushlight.files.fields import Count, Given, Misplaced, Name, Text, Toml, at, between, one_of
from rushlight.files.library import Kind, Library, named
from rushlight.files.records import changed, record_of
from rushlight.marpg import Armour, Character, Skill, Switches, Weapon
from rushlight.marpg.bestiary import BESTIARY
from rushlight.marpg.character import Habit

Score = Annotated[int, between(1, limits.SCORE)]


def _gear(words: object, kind: Kind[GearT], what: type[GearT], library: Library) -> GearT | None:
    if plain(str(words)) == "none":
        return None
    if (found := gear_in(str(words), library, kind)) and isinstance(found[0], what):
        return found[0]
    mend = suggest(str(words), (*library.known(kind), "none"))
    raise Refusal(f"Unknown {kind.word} {str(words)!r}. {mend}")


@dataclass(frozen=True, kw_only=True)
class FoeTable:
    """What is said of a kind of foe. Gear is read once the library is at hand."""

    name: Name | None = None
    kind: Name | None = None
    body: Score | None = None
    mind: Score = Character.mind
    soul: Score = Character.soul
    skills: Mapping[Name, Amount] = field(default_factory=dict)
    weapon: object = None
    armour: object = None
    defence: Annotated[Habit, one_of(get_args(Habit), "defence")] = "never"
    wounds: Amount = 0
    wear: Amount = 0
    orders: object = None
    given: Given = frozenset()

    @staticmethod
    def mend_for(key: str) -> str | None:
        if plain(key) in ("hp", "pd"):
            return (
                "In MARPG that follows from body. Remove it, or write wounds = 3 for someone hurt."
            )
        return None

    def __post_init__(self) -> None:
        for key, value in (("name", self.name), ("body", self.body)):
            if value is None and not self.kind:
                raise Misplaced('This is missing. Add it, or a kind such as kind = "bandit".', key)

    def build(self, side: Side, library: Library) -> Character:
        with at("kind"):
            base = (
                library.named(FOES, self.kind, "kind of foe")
                if self.kind
                else Character("", side, 1)
            )
        plain_keys = self.given - {"kind", "skills", "weapon", "armour", "count", "orders"}
        own: Toml = {"text": "", "entry": base.name} | {
            k: v for k, v in vars(self).items() if k in plain_keys
        }
        with at("weapon"):
            weapon = self._weapon(base, library)
        with at("armour"):
            armour = self._armour(base, library)
        skills = self._ranks(base, weapon, library)
        own |= {} if self.orders is None else {"orders": orders_in(self.orders, base)}
        return replace(base, **own, side=side, skills=skills, weapon=weapon, armour=armour)

    def _weapon(self, base: Character, library: Library) -> Weapon | None:
        if isinstance(self.weapon, dict):
            return record_of(WeaponTable, self.weapon).build(library, self.skills)
        if self.weapon is not None:
            return _gear(self.weapon, WEAPONS, Weapon, library)
        weapon = _as_it_is_now(base.weapon, WEAPONS, library)
        return weapon and replace(
            weapon, skill=library.find(SKILLS, weapon.skill.name) or weapon.skill
        )

    def _armour(self, base: Character, library: Library) -> Armour | None:
        if isinstance(self.armour, dict):
            return Armour(**vars(record_of(ArmourTable, self.armour)))
        if self.armour is not None:
            return _gear(self.armour, ARMOURS, Armour, library)
        return _as_it_is_now(base.armour, ARMOURS, library)

    def _ranks(
        self, base: Character, weapon: Weapon | None, library: Library
    ) -> tuple[tuple[Skill, int], ...]:
        brought = (*dict(base.skills), *([weapon.skill] if weapon else []))
        known = {plain(s.name): s for s in (*brought, *library.known(SKILLS).values())}
        if "skills" not in self.given:
            return tuple((known[plain(skill.name)], ranks) for skill, ranks in base.skills)
        ranks: dict[Skill, int] = {}
        for typed, rank in self.skills.items():
            if (skill := known.get(plain(typed))) is None:
                mend = suggest(typed, (skill.name for skill in known.values()))
                own = f'To add your own, write {typed} = "mind" under a [skills] heading.'
                raise Misplaced(f"Unknown skill {typed!r}. {mend} {own}", "skills")
            if skill in ranks:
                raise Misplaced(f"{skill.name!r} is given twice. Remove one.", "skills")
            ranks[skill] = rank
        return tuple(ranks.items())


def _as_it_is_now(gear: GearT | None, kind: Kind[GearT], library: Library) -> GearT | None:
    """A kind of foe who has some of the game's own gear has it as the GM has changed it."""
    return library.find(kind, gear.name) if gear and gear in kind.built_in else gear


@dataclass(frozen=True, kw_only=True)
class CharacterTable(FoeTable):
    count: Count = 1

    def character(self, side: Side, library: Library, switches: Switches) -> Character:
        built = self.build(side, library)
        built = replace(built, hp_formula=switches.hit_points, pd_formula=switches.passive_defense)
        built.require_sound()
        if not built.hp:
            raise Misplaced("That leaves no HP. Write fewer wounds.", "wounds")
        return built


@dataclass(frozen=True, kw_only=True)
class BestiaryTable(FoeTable):
    text: Text = ""


def with_skills_gathered(entry: object, library: Library) -> object:
    """A skill may be a key of its own, as in `swords = 6`. The kind's other skills then stay."""
    if not isinstance(entry, Mapping):
        return entry
    taken = {plain(each.name) for each in (*fields(CharacterTable), *fields(BestiaryTable))}
    loose = {k: v for k, v in entry.items() if plain(k) not in taken and library.find(SKILLS, k)}
    if not loose:
        return entry
    table = Document("", dict(entry))
    base = library.called(FOES, str(table.get("kind", "")))
    usual = {s.name: n for s, n in base.skills} if base else {}
    usual = {name: n for name, n in usual.items() if plain(name) not in map(plain, loose)}
    if not isinstance(listed := table.get("skills", usual), Mapping):
        return entry
    rest = {k: v for k, v in entry.items() if k not in loose and plain(k) != "skills"}
    return rest | {"skills": {**listed, **loose}}


def entry_of(combatant: Character, library: Library) -> Toml:
    entry = changed(combatant, "name", "body", "mind", "soul", "defence", "wounds", "wear")
    if combatant.skills:
        entry["skills"] = {skill.name: ranks for skill, ranks in combatant.skills}
    if weapon := combatant.weapon:
        entry["weapon"] = _by_name_or_whole(weapon, WEAPONS, library)
    if armour := combatant.armour:
        entry["armour"] = _by_name_or_whole(armour, ARMOURS, library)
    return entry | ({"orders": list(map(str, combatant.orders))} if combatant.orders else {})


def _by_name_or_whole(gear: GearT, kind: Kind[GearT], library: Library) -> str | Toml:
    known = gear == library.find(kind, gear.name)
    return gear.name if known else {"name": gear.name, **gear_entry(gear)}


def _foe(name: str, written: object, library: Library) -> Character:
    entry = with_skills_gathered(named(name, written), library)
    return record_of(BestiaryTable, entry).build("foes", library)


def _foe_entry(foe: Character, library: Library) -> Toml:
    entry = entry_of(foe, library) | changed(foe, "text")
    return {key: value for key, value in entry.items() if key != "name"}


FOES: Kind[Character] = Kind("foe", BESTIARY, _foe, _foe_entry)
