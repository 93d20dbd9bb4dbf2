"""Old School's perks, spells, weapons, armour and items, as a file has them."""

import re
from dataclasses import dataclass
from typing import Annotated, get_args

from rushlight.core import limits
from rushlight.core.errors import Refusal, pick, plain
from rushlight.core.frozen import replace
from rushlight.core.money import Coins
from rushlight.dice.formulas import Quantity
from rushlight.dice.notation import parse
from rushlight.files.fields import (
    Count,
    Misplaced,
    Name,
    Read,
    Text,
    Toml,
    at,
    between,
    formula_for,
    one_of,
    shown,
    whole_number,
)
from rushlight.files.library import Kind, Library, find_in, named, nameless, singulars
from rushlight.files.records import changed, record_of
from rushlight.oldschool import Perk, Spell, Weapon, character, magic
from rushlight.oldschool.gear import KNIFE, Armour, Article, Potion, WeaponKind
from rushlight.oldschool.perks import POWER, PROTECTION

Bonus = Annotated[int, between(-limits.DIE, limits.DIE)]
Price = Annotated[Coins, Read(lambda typed: Coins.parse(str(typed)))] | None

# What a fight file says in place of a weapon's or an armour's name.
WEAPON_WORDS = (*get_args(WeaponKind), "none")
ARMOUR_WORDS = ("poor", "none")


def _effect(quantity: Quantity) -> Read:
    def read(value: object) -> str:
        if value in ("", 0, "0"):
            return ""
        quantity.try_out(formula := str(formula_for(quantity).by(value)))
        return formula

    return Read(read)


@dataclass(frozen=True)
class PerkTable:
    text: Text = ""
    power: Annotated[str, _effect(POWER)] = ""
    protection: Annotated[str, _effect(PROTECTION)] = ""

    @staticmethod
    def shorthand(value: object) -> object:
        return {"text": value} if isinstance(value, str) else value


def _perk(name: str, written: object, library: Library) -> Perk:
    if plain(name) in map(plain, character.PERKS) or ":" in name:
        raise Refusal(
            f"{name!r} is one of the game's own perks, or has a colon. Choose another name."
        )
    # Its bearers know it by name, so that keeps its spelling.
    old = library.find(PERKS, name)
    return Perk(old.name if old else name, **vars(record_of(PerkTable, written)))


def perks_named(names: tuple[str, ...], library: Library) -> tuple[str, ...]:
    with at("perks"):
        return tuple(library.named(PERKS, name).name for name in names)


def _lent(names: tuple[str, ...], library: Library) -> tuple[str, ...]:
    """The perks that gear gives."""
    for perk in (perks := perks_named(names, library)):
        if perk in character.BRING_SOMETHING:
            raise Misplaced(
                f"{perk} brings something when it is taken, so no gear gives it.", "perks"
            )
    return perks


def _notation(value: object) -> str:
    if text := str(value).strip():
        parse(text)
    return text


@dataclass(frozen=True, kw_only=True)
class SpellTable:
    name: Name
    effect: Annotated[magic.SpellEffect, one_of(get_args(magic.SpellEffect), "effect")] | None = (
        None
    )
    damage: Annotated[str, Read(_notation)] = ""
    power: Annotated[int, between(0, limits.DIE)] = 0
    targets: Count = 1
    text: Text = ""
    ritual: bool = False

    def __post_init__(self) -> None:
        if self.effect and (self.effect == "damage") != bool(self.damage):
            raise Refusal('`damage = "d6"` and `effect = "damage"` go together.')
        if (self.effect in ("buff", "curse")) != bool(self.power):
            raise Refusal('`power = 2` goes together with `effect = "buff"` or `"curse"`.')

    def build(self) -> Spell:
        effect = self.effect or ("damage" if self.damage else "text")
        return Spell(**{**vars(self), "effect": effect})


def _spell(name: str, written: object, library: Library) -> Spell:
    if plain(name) == plain(magic.HEALING.name):
        raise Refusal(f"{name} is one of the game's own spells. Choose another name.")
    return record_of(SpellTable, named(name, written)).build()


@dataclass(frozen=True, kw_only=True)
class WeaponTable:
    name: Name | None = None
    kind: Annotated[WeaponKind, one_of(get_args(WeaponKind), "kind of weapon")] = "melee"
    bonus: Bonus = 0
    arms: bool = True
    ready: bool = True
    ammunition: Annotated[int, between(0, 1000)] | None = None
    perks: tuple[Name, ...] = ()

    def build(self, library: Library) -> Weapon:
        name, perks = self.name or f"{self.kind} weapon", _lent(self.perks, library)
        return Weapon(name, self.kind, self.bonus, self.arms, self.ready, self.ammunition, perks)


@dataclass(frozen=True, kw_only=True)
class ArticleTable:
    text: Text = ""
    perks: tuple[Name, ...] = ()
    price: Price = None

    def article(self, name: str, library: Library) -> Article:
        return Article(name, self.text, perks=_lent(self.perks, library), price=self.price)


@dataclass(frozen=True, kw_only=True)
class WeaponEntry(WeaponTable, ArticleTable):
    pass


def rating_in(value: object) -> Armour:
    if isinstance(value, str) and not re.search(r"\d", value):
        return "poor" if pick(value, ARMOUR_WORDS, "armour") == "poor" else "none"
    return whole_number(value, 0, limits.HP)


@dataclass(frozen=True, kw_only=True)
class ArmourEntry(ArticleTable):
    rating: Annotated[Armour, Read(rating_in)] = "poor"


def potion_in(value: object) -> Potion:
    if isinstance(value, dict):
        return record_of(Potion, value)
    hours, colon, die = str(value).partition(":")
    if not colon:
        raise Refusal(f"{shown(value)} will not do. Write a potion as HOURS:DIE, such as 2:6.")
    return record_of(Potion, {"hours": hours, "die": die.strip().removeprefix("d")})


@dataclass(frozen=True, kw_only=True)
class ItemEntry(ArticleTable):
    potion: Annotated[Potion, Read(potion_in)] | None = None


def _require_free(name: str, kind: Kind[Article], library: Library) -> None:
    if plain(name) in (*WEAPON_WORDS, *ARMOUR_WORDS):
        raise Refusal(f"{name!r} is a word of the fight file. Choose another name.")
    for other in ARTICLES:
        if other is not kind and library.find(other, name):
            raise Refusal(f"{name!r} is among the {other.table} already. Choose another name.")


def _weapon(name: str, written: object, library: Library) -> Article:
    _require_free(name, WEAPONS, library)
    entry = record_of(WeaponEntry, named(name, written))
    return Article(name, entry.text, entry.build(library), price=entry.price)


def _armour(name: str, written: object, library: Library) -> Article:
    _require_free(name, ARMOURS, library)
    entry = record_of(ArmourEntry, written)
    return replace(entry.article(name, library), armour=entry.rating)


def _item(name: str, written: object, library: Library) -> Article:
    _require_free(name, ITEMS, library)
    entry = record_of(ItemEntry, written)
    return replace(entry.article(name, library), potion=entry.potion)


def _article_entry(article: Article, library: Library) -> Toml:
    entry = nameless(article.weapon) if article.weapon else {}
    entry |= {"rating": article.armour} if article.armour is not None else {}
    entry |= {"potion": f"{article.potion.hours}:{article.potion.die}"} if article.potion else {}
    entry |= changed(article, "perks", "text")
    return entry | ({"price": str(article.price)} if article.price is not None else {})


def _poor(kind: WeaponKind, *names: str) -> list[Article]:
    return [Article(name, weapon=Weapon(name, kind)) for name in names]


PERKS = Kind("perk", [Perk(*each) for each in character.PERKS.items()], _perk, nameless)
SPELLS = Kind("spell", list(magic.SPELLS.values()), _spell, nameless)
WEAPONS = Kind(
    "weapon",
    [
        Article(KNIFE.name, weapon=KNIFE),
        *_poor("melee", "sword", "axe", "spear", "mace", "club"),
        *_poor("thrown", "javelins"),
        *_poor("ranged", "bow", "crossbow", "sling"),
        Article("fine sword", weapon=Weapon("fine sword", bonus=1), price=Coins(silver=40)),
        Article(
            "masterwork sword", weapon=Weapon("masterwork sword", bonus=3), price=Coins(gold=40)
        ),
    ],
    _weapon,
    _article_entry,
)
ARMOURS = Kind(
    "armour",
    [
        Article("poor armour", armour="poor", price=Coins(copper=20)),
        Article("fine mail", armour=1, price=Coins(gold=3)),
        Article("masterwork mail", armour=2, price=Coins(gold=60)),
    ],
    _armour,
    _article_entry,
)
ITEMS = Kind(
    "item",
    [Article("healing potion", potion=Potion(hours=2, die=6), price=Coins(silver=15))],
    _item,
    _article_entry,
)
ARTICLES: tuple[Kind[Article], ...] = (WEAPONS, ARMOURS, ITEMS)

_ALSO_CALLED = {"potionofhealing": "healing potion", "armour": "poor armour", "mail": "poor armour"}


def article_in(words: str, library: Library) -> tuple[Article, int] | None:
    """What these words name, and how many: a known article, perhaps with a bonus as in +2 sword."""
    for count, name, bonus in ((1, words, None), find_in(words)):
        names = singulars(name)
        names += [_ALSO_CALLED[each] for each in names if each in _ALSO_CALLED]
        found = (library.find(kind, each) for each in names for kind in ARTICLES)
        if (article := next(filter(None, found), None)) is None:
            continue
        if bonus is None:
            return article, count
        called = f"{bonus:+} {name}"
        if article.weapon:
            weapon = replace(
                article.weapon,
                name=called,
                bonus=min(max(article.weapon.bonus + bonus, -limits.DIE), limits.DIE),
            )
            return replace(article, name=called, weapon=weapon, price=None), count
        if article.armour is not None and bonus > 0:
            rating = bonus + (article.armour if isinstance(article.armour, int) else 0)
            return replace(article, name=called, armour=min(rating, limits.HP), price=None), count
    return None
