"""The starting kit, the two picks, and what towns sell (rules 18 and 31)."""

import re
from collections.abc import Iterable, Sequence
from typing import Annotated

from rushlight.campaign.act import Act
from rushlight.campaign.actions import Allow, action
from rushlight.campaign.goods import PLAIN, Gear
from rushlight.campaign.inventory import item_words, with_item
from rushlight.campaign.library import library_of
from rushlight.campaign.lookups import Who
from rushlight.campaign.oldschool.library import ARTICLES, article_in, potion_in
from rushlight.campaign.oldschool.state import FOOD, Item, OldSchoolCampaign, Ware
from rushlight.campaign.parameters import Arg
from rushlight.core.errors import Allowable, Refusal, pick, plain
from rushlight.core.frozen import replace
from rushlight.core.money import Coins
from rushlight.files.document import Document
from rushlight.files.fields import Toml, clean_name
from rushlight.files.records import data_of, record_of
from rushlight.files.settings import setting_value
from rushlight.narration.words import listed
from rushlight.oldschool.character import STARTING_FOOD
from rushlight.oldschool.gear import KNIFE, STARTING_AMMUNITION, Article, Weapon, WeaponKind

AMMUNITION = "ammunition"  # bought for a ranged weapon, and never carried apart from it
TORCHES = "torches"


def weapon_item(name: str, kind: WeaponKind = "melee", bonus: int = 0) -> Item:
    ammunition = STARTING_AMMUNITION if kind == "ranged" else None
    return Item(name=name, weapon=Weapon(name, kind, bonus, ammunition=ammunition))


KIT = (
    Item(name=KNIFE.name, weapon=KNIFE),
    Item(name=FOOD, count=STARTING_FOOD),
    *(Item(name=name) for name in ("clothes", "tinderbox", "short rope", "bedroll")),
)

_POOR_WEAPONS = (
    weapon_item("sword"),
    weapon_item("javelins", "thrown"),
    weapon_item("bow", "ranged"),
)
_POOR_ARMOUR = Item(name="poor armour", armour="poor")

PICKS: dict[str, tuple[Item, ...]] = {
    "weapon": _POOR_WEAPONS[:1],
    "thrown": _POOR_WEAPONS[1:2],
    "ranged": _POOR_WEAPONS[2:],
    "armour": (_POOR_ARMOUR,),
    "torches": tuple(Item(name=name) for name in (TORCHES, "rope", "ten-foot pole")),
    "horse": (Item(name="horse", text="A sorry nag, and no use in a fight."),),
    "implement": (Item(name="spellbook"),),
    "other": (),
}


# What a poor weapon's name tells of its kind.
_MISSILES = {
    "ranged": {"bow", "longbow", "shortbow", "crossbow", "sling", "blowgun"},
    "thrown": {"javelin", "dart", "throwing", "thrown"},
}


def _pick_for(weapon: str) -> str:
    words = {word.removesuffix("s") for word in re.findall(r"\w+", weapon.casefold())}
    return next((kind for kind, names in _MISSILES.items() if words & names), "weapon")


def take_pick(act: Act[OldSchoolCampaign], who: str, choice: str, *, allow: bool = False) -> None:
    """`choice` is a pick, and after a colon any name for it: `weapon:axe and shield`."""
    sheet, (word, _, name) = act.campaign.sheet(who), choice.partition(":")
    if plain(word) == "weapon":
        word = _pick_for(name)
    word = {"melee": "weapon", "spellbook": "implement"}.get(word.strip().casefold(), word)
    items = PICKS[pick(word, PICKS, "pick")]
    library = library_of(act.campaign)
    if items and any(
        plain(own.name) == plain(name) for kind in ARTICLES for own in library.own(kind)
    ):
        act.leave_to_gm("That pick is one of your own entries.")
        items = (known := item_named(act.campaign, name), *items[1:])
        poor = (
            not known.perks
            and known.armour in (None, "poor")
            and not (known.weapon and (known.weapon.bonus or known.weapon.perks))
        )
        if not poor and not allow:
            raise Allowable(f"{known.name} is better than a starting pick.")
    elif name.strip() and items:
        items = (replace(items[0], name=clean_name(name)), *items[1:])
    elif name.strip():
        act.leave_to_gm("That pick is not on the list.")
        items = (item_named(act.campaign, name),)
    if not items:
        raise Refusal("Say what the GM has agreed to, as in other:lantern.")
    if not sheet.picks and not allow:
        raise Allowable(f"{sheet.name} has no starting pick left.")
    for item in items:
        sheet = with_item(sheet, replace(item, origin="pick"))
    act.put(replace(sheet, picks=max(sheet.picks - 1, 0)))
    act.tell(f"{sheet.name} starts with {listed([item_words(item) for item in items])}.", "detail")


@action("sheet-pick", "character pick", seat=("who", "pick", "called"))
def take_picks(
    act: Act[OldSchoolCampaign],
    who: Who,
    pick: Annotated[tuple[str, ...], Arg("PICK[:NAME]...", "Such as armour or weapon:axe.")],
    called: str = "",
    allow: Allow = False,
) -> None:
    """Take starting picks: weapon, thrown, ranged, armour, torches, horse, implement, other."""
    for choice in pick:
        take_pick(act, who, f"{choice}:{called}" if called else choice, allow=allow)


def item_of(article: Article) -> Item:
    weapon = article.weapon
    if weapon and weapon.kind == "ranged" and weapon.ammunition is None:
        weapon = replace(weapon, ammunition=STARTING_AMMUNITION)
    return Item(
        name=article.name,
        text=article.text,
        weapon=weapon,
        armour=article.armour,
        potion=article.potion,
        perks=article.perks,
    )


def item_named(campaign: OldSchoolCampaign, name: str) -> Item:
    """What the library knows by this name, or else a plain item."""
    found = article_in(name, library_of(campaign))
    return replace(item_of(found[0]), count=found[1]) if found else Item(name=clean_name(name))


def described(campaign: OldSchoolCampaign, name: str, gear: Gear = PLAIN) -> Item:
    """By its name, unless `gear` says what it is."""
    name, gear, known = clean_name(name), gear.shown, item_named(campaign, name)
    if gear == PLAIN:
        return known
    data: Toml = {"name": name}
    if gear.weapon or gear.heavy or gear.bonus is not None:
        kind = gear.weapon or (known.weapon.kind if known.weapon else "melee")
        bonus = known.weapon.bonus if known.weapon and gear.bonus is None else gear.bonus or 0
        weapon = weapon_item(name, kind, bonus).weapon
        weapon = replace(weapon, perks=known.weapon.perks) if weapon and known.weapon else weapon
        data["weapon"] = data_of(weapon, defaults=False) | {"ready": not gear.heavy}
    if gear.armour:
        data["armour"] = setting_value(gear.armour)
    with Document("The item", data).blamed():
        data |= {"potion": vars(potion_in(gear.potion))} if gear.potion else {}
        if len(data) > 2:
            raise Refusal("An item is a weapon, armour or a potion. Choose one.")
        return record_of(Item, data)


def on_sale(wares: Sequence[Ware], articles: Iterable[Article]) -> tuple[Ware, ...]:
    """The wares, with each of the articles that has a price."""
    priced = (Ware(item_of(each), each.price) for each in articles if each.price is not None)
    return tuple({plain(ware.item.name): ware for ware in (*wares, *priced)}.values())


def price_list(act: Act[OldSchoolCampaign]) -> tuple[Ware, ...]:
    """A new town's wares. The game prices only food and poor weapons; the rest is a house list."""
    poor_weapon = Coins(copper=act.roll("d6+9", "the price of a poor weapon").total)
    everyday = (
        Ware(Item(name=FOOD), Coins(copper=1)),
        *(Ware(item_named(act.campaign, weapon.name), poor_weapon) for weapon in _POOR_WEAPONS),
        Ware(Item(name=AMMUNITION, text="For three fights."), Coins(copper=3)),
        Ware(Item(name=TORCHES), Coins(copper=2)),
        Ware(Item(name="rope"), Coins(copper=4)),
        Ware(Item(name="ten-foot pole"), Coins(copper=1)),
        Ware(Item(name="horse"), Coins(silver=12)),
    )
    library = library_of(act.campaign)
    usual = on_sale(everyday, (each for kind in ARTICLES for each in kind.built_in))
    known = (
        replace(ware, item=item_named(act.campaign, ware.item.name))
        for ware in usual[len(everyday) :]
    )
    return on_sale((*everyday, *known), (each for kind in ARTICLES for each in library.own(kind)))
