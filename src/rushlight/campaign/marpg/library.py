"""MARPG's skills, weapons, armour and items, as a file has them."""

from collections.abc import Iterable
from dataclasses import dataclass
from difflib import get_close_matches
from typing import Annotated, Any, TypeVar, get_args

from rushlight import marpg
from rushlight.core import limits
from rushlight.core.errors import Refusal, pick, plain, suggest
from rushlight.core.frozen import replace
from rushlight.files.fields import Name, Text, Toml, between
from rushlight.files.library import Kind, Library, find_in, named, nameless, singulars
from rushlight.files.records import record_of
from rushlight.marpg import Armour, Skill, Weapon
from rushlight.marpg.gear import Article, Characteristic

Amount = Annotated[int, between(0, limits.HP)]
Gear = Weapon | Armour | Article
GearT = TypeVar("GearT", bound=Gear)

_ALSO_CALLED = {"leatherarmour": "leather", "softleather": "leather"}


@dataclass(frozen=True, kw_only=True)
class WeaponTable:
    name: Name
    skill: Name
    stw: Amount
    dp: Amount
    text: Text = ""

    def build(self, library: Library, trained: Iterable[str] = ()) -> Weapon:
        """A weapon may bring a new Body skill with it, but not by a slip of the pen."""
        skill, meant = library.find(SKILLS, self.skill), [*library.known(SKILLS), *trained]
        new = plain(self.skill) not in map(plain, meant)
        if new and get_close_matches(plain(self.skill), map(plain, meant), cutoff=0.8):
            raise Refusal(f"Unknown skill {self.skill!r}. {suggest(self.skill, meant)}")
        return Weapon(self.name, skill or Skill(self.skill), self.stw, self.dp, self.text)


@dataclass(frozen=True, kw_only=True)
class ArmourTable:
    name: Name
    ar: Amount
    ap: Amount
    text: Text = ""


def _skill(name: str, written: object, library: Library) -> Skill:
    return Skill(name, pick(str(written), get_args(Characteristic), "characteristic"))


def _over_namesake(kind: Kind[GearT], name: str, written: object, library: Library) -> object:
    """An entry need give only the fields that it changes."""
    if plain(name) == "none":
        raise Refusal("'none' is a word of the fight file. Choose another name.")
    old = library.find(kind, name)
    if not (old and isinstance(written, dict)):
        return named(name, written)
    kept = {k: v for k, v in gear_entry(old).items() if k not in map(plain, written)}
    return named(old.name, kept | written)


def _weapon(name: str, written: object, library: Library) -> Weapon:
    return record_of(WeaponTable, _over_namesake(WEAPONS, name, written, library)).build(library)


def _armour(name: str, written: object, library: Library) -> Armour:
    return Armour(**vars(record_of(ArmourTable, _over_namesake(ARMOURS, name, written, library))))


def _item(name: str, written: object, library: Library) -> Article:
    return record_of(Article, _over_namesake(ITEMS, name, written, library))


def gear_entry(gear: Gear, library: Library | None = None) -> Toml:
    return nameless(gear) | ({"skill": gear.skill.name} if isinstance(gear, Weapon) else {})


SKILLS: Kind[Skill] = Kind(
    "skill", list(marpg.SKILLS.values()), _skill, lambda s, _: s.characteristic
)
WEAPONS: Kind[Weapon] = Kind("weapon", list(marpg.WEAPONS.values()), _weapon, gear_entry)
ARMOURS: Kind[Armour] = Kind("armour", list(marpg.ARMOURS.values()), _armour, gear_entry)
ITEMS: Kind[Article] = Kind("item", (), _item, gear_entry)
GEAR: tuple[Kind[Any], ...] = (WEAPONS, ARMOURS, ITEMS)


def gear_in(words: str, library: Library, *kinds: Kind[Any]) -> tuple[Gear, int] | None:
    """What these words name, and how many. A bonus, as in +2 long sword, adds to DP or to AR."""
    for count, name, bonus in ((1, words, None), find_in(words)):
        names = [*singulars(name), _ALSO_CALLED.get(plain(name), name)]
        found = (library.find(kind, each) for each in names for kind in kinds or GEAR)
        match _as_trained(next(filter(None, found), None), library), bonus:
            case None, _:
                continue
            case gear, None:
                return gear, count
            case Weapon() as weapon, int(more):
                dp = min(max(weapon.dp + more, 0), limits.HP)
                return replace(weapon, name=f"{more:+} {weapon.name}", dp=dp), count
            case Armour() as armour, int(more):
                ar = min(max(armour.ar + more, 0), limits.HP)
                return replace(armour, name=f"{more:+} {armour.name}", ar=ar), count
    return None


def _as_trained(gear: Gear | None, library: Library) -> Gear | None:
    """One of the game's weapons goes by its skill as the GM has moved it."""
    if isinstance(gear, Weapon):
        return replace(gear, skill=library.find(SKILLS, gear.skill.name) or gear.skill)
    return gear
