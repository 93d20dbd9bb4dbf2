"""Old School's sheets and towns."""

from collections import Counter
from fractions import Fraction

from rushlight.campaign.card import GM_ONLY, Card, Figure, Track, gear_grid, orders_reminder
from rushlight.campaign.links import written
from rushlight.campaign.oldschool.creation import is_due
from rushlight.campaign.oldschool.perks import known_perks
from rushlight.campaign.oldschool.state import Item, OldSchoolCampaign, Sheet, Town
from rushlight.campaign.oldschool.towns import rates_words
from rushlight.files.fields import Toml
from rushlight.files.records import data_of
from rushlight.narration.words import (
    Grid,
    Line,
    counted,
    duration_words,
    fraction_words,
    listed,
    signed,
)
from rushlight.oldschool import Spell

HEADINGS = ("Name", "Status", "HP", "Power", "Points", "XP", "Purse", "In hand", "Condition")


_SPREAD = ("build", "health")


def facts(campaign: OldSchoolCampaign, sheet: Sheet) -> dict[str, object]:
    purse = sheet.purse
    return {
        **{key: value for key, value in written(campaign, sheet).items() if key not in _SPREAD},
        **data_of(sheet.build),
        **data_of(sheet.health),
        "dying": sheet.health.dying,
        "points": sheet.build.points,
        "xp": _exact(sheet.xp),
        "next_point_costs": None if sheet.leader else _exact(sheet.build.next_point_costs),
        "advance_due": is_due(campaign, sheet),
        "purse": {**vars(purse.coins), "adventure": dict(vars(purse.adventure))},
    }


def _exact(number: Fraction) -> int | str:
    return int(number) if number.denominator == 1 else str(number)


def row(campaign: OldSchoolCampaign, sheet: Sheet) -> tuple[str, ...]:
    return (
        sheet.name,
        sheet.status,
        f"{sheet.health.hp}/{sheet.build.max_hp}",
        str(sheet.build.power),
        str(sheet.build.points),
        fraction_words(sheet.xp),
        str(sheet.purse.coins),
        held.name if (held := sheet.equipped("hand")) else "",
        ", ".join(_troubles(sheet)),
    )


def card(campaign: OldSchoolCampaign, sheet: Sheet) -> Card:
    build, purse = sheet.build, sheet.purse
    leader = sheet.leader and campaign.sheet(sheet.leader).name
    role = f"{leader}'s {sheet.role}" if leader else "ally" if sheet.ally else ""
    costs = f"grows with {leader}" if leader else f"next at {build.next_point_costs}"
    piles = (("adventure", purse.adventure), ("other", purse.other))
    coins = [(name, *map(str, pile)) for name, pile in piles]
    return Card(
        sheet.name,
        ", ".join(filter(None, (sheet.profession, role, sheet.status))),
        [
            Figure("Hit points", f"{sheet.health.hp}/{build.max_hp}"),
            Figure("Power", str(build.power)),
            Figure("Points", str(build.points), f"{build.held} held" if build.held else ""),
            Figure("Experience", fraction_words(sheet.xp), costs),
        ],
        [Track("Hit points", sheet.health.hp, build.max_hp)],
        _troubles(sheet),
        [*_reminders(campaign, sheet), *orders_reminder(sheet)],
        _abilities(campaign, sheet),
        [
            gear_grid(sheet, item_details),
            Grid(("Money", "Gold", "Silver", "Copper"), coins, "Purse"),
        ],
        sheet.notes,
    )


def _troubles(sheet: Sheet) -> list[str]:
    health, found = sheet.health, []
    if sheet.status == "dead":
        return []
    if health.dying is not None:
        found.append(f"dying, with {duration_words(health.dying)} to live")
    elif not health.hp:
        found.append("down, but stable")
    if health.poison:
        found.append(_marked(f"poisoned for {duration_words(health.poison)}", sheet.secret_poison))
    return [*found, *(_marked(c, c in sheet.secret_conditions) for c in health.conditions)]


def _marked(words: str, secret: bool) -> str:
    return f"{words} ({GM_ONLY})" if secret else words


def _reminders(campaign: OldSchoolCampaign, sheet: Sheet) -> list[str]:
    found = [
        f"{_marked(each.spell, each.secret)}: power {signed(each.power)} "
        f"for {duration_words(each.left)}."
        for each in sheet.enchantments
    ]
    if sheet.ritual:
        spell = _marked(sheet.ritual.spell, sheet.ritual.secret)
        found.append(f"Casting {spell}: {duration_words(sheet.ritual.left)} to go.")
    if sheet.senses:
        found.append(f"Senses: {', '.join(sheet.senses)}.")
    if sheet.picks:
        found.append(f"{counted(sheet.picks, 'starting pick')} still open.")
    if is_due(campaign, sheet):
        found.append("A point to place now: on hp, power or misc.")
    return found


def _abilities(campaign: OldSchoolCampaign, sheet: Sheet) -> list[Grid]:
    known = known_perks(campaign)
    perks = [
        (f"{perk} ×{times}" if times > 1 else perk, known.get(perk, ""))
        for perk, times in Counter(sheet.build.perks).items()
    ]
    for item in sheet.items:
        given = (*item.perks, *(item.weapon.perks if item.weapon else ()))
        idle = ", not in use" if item.slot and item.id not in (sheet.in_hand, sheet.wearing) else ""
        perks += [(f"{perk} ({item.name}{idle})", known.get(perk, "")) for perk in given]
    school = list(vars(sheet.school).items()) if sheet.school else []
    spells = [(spell.name, spell_words(spell)) for spell in sheet.spells]
    people = [(s.name, str(s.role)) for s in campaign.characters if s.leader == sheet.id]
    people += [(contact, "contact") for contact in sheet.contacts]
    others = (
        Grid(("Part", "Choice"), school, "School of magic"),
        Grid(("Spell", "Effect"), spells, "Spells"),
        Grid(("Who", "Role"), people, "People"),
    )
    return [Grid(("Perk", "Effect"), perks, "Perks"), *(grid for grid in others if grid.rows)]


def spell_words(spell: Spell) -> str:
    effect = {
        "damage": f"Deals {spell.damage}.",
        "buff": f"Power {signed(spell.power)}.",
        "curse": f"Power {signed(-spell.power)}.",
        "close": "Closes the range.",
        "open": "Opens the range.",
    }.get(spell.effect)
    targets = f"{spell.targets} targets." if spell.targets > 1 else ""
    return " ".join(filter(None, ("Ritual." if spell.ritual else "", effect, targets, spell.text)))


def item_details(item: Item) -> list[str]:
    found = []
    if weapon := item.weapon:
        found.append(f"{weapon.kind} weapon" if weapon.arms else "does not count as armed")
        found += [f"power {signed(weapon.bonus)}"] if weapon.bonus else []
        found += ["needs readying"] if not weapon.ready else []
        if weapon.ammunition is not None:
            found.append(f"ammunition for {counted(weapon.ammunition, 'fight')}")
    if isinstance(item.armour, int):
        found.append(f"armour rating {item.armour}")
    elif item.armour == "poor" and item.name != "poor armour":
        found.append("poor armour")
    if perks := (*item.perks, *(item.weapon.perks if item.weapon else ())):
        found.append(f"gives {listed(perks)}")
    if potion := item.potion:
        found.append(f"as {counted(potion.hours, 'hour')} of Healing with a d{potion.die}")
    return [*found, "heirloom"] if item.origin == "heirloom" else found


def town_words(town: Town) -> list[Line | Grid]:
    wares = [
        (item.name, str(ware.price), ", ".join(filter(None, (*item_details(item), item.text))))
        for ware in town.wares
        for item in [ware.item]
    ]
    return [
        Line(town.name, "heading"),
        Line(f"{rates_words(town.rates)}."),
        Grid(("Ware", "Price", "Details"), wares) if wares else Line("Nothing is for sale."),
    ]


def town_facts(town: Town) -> dict[str, object]:
    facts: Toml = data_of(town)
    for ware in facts["wares"]:
        del ware["item"]["id"]
    return facts
