"""Old School in a delve: power rolls, sneaking without dice, and gold."""

from collections.abc import Iterator, Sequence
from functools import partial

from rushlight.campaign import encounter, inventory
from rushlight.campaign.act import Act
from rushlight.campaign.goods import note_if_idle
from rushlight.campaign.oldschool import downtime as downtime  # a part of these rules
from rushlight.campaign.oldschool import health, magic, trade
from rushlight.campaign.oldschool.dungeon_rules import on_the_ground_of
from rushlight.campaign.oldschool.gear import item_named, weapon_item
from rushlight.campaign.oldschool.state import FOOD, Item, OldSchoolCampaign, Sheet
from rushlight.campaign.tasks import MASKS_SCENT, Approach, Deed, Delver, Errand, Task, has_any
from rushlight.core.frozen import remembered, replace
from rushlight.core.money import USUAL_RATES, Coins, Rates, worth_of
from rushlight.core.orders import Order
from rushlight.core.sides import Side, kind_of, unflinching
from rushlight.core.time_units import HOUR
from rushlight.dungeon.model import Faction, Procedures, Room, Trap, Treasure
from rushlight.files.library import find_in
from rushlight.narration.words import listed
from rushlight.oldschool import Action, Combatant, Fight, Plans, Switches
from rushlight.oldschool.combat import die_for, power_dice
from rushlight.oldschool.contests import against_number
from rushlight.oldschool.damage import lethal_share
from rushlight.oldschool.magic import HEALING
from rushlight.oldschool.orders import under_orders
from rushlight.oldschool.perks import worked_out
from rushlight.oldschool.stealth import Concealment, Hiding
from rushlight.oldschool.stealth import undetected as ruled_undetected

KEEPS_MONEY = True

_HARDER = 2
_ANY_DICE = Switches()


def hp(campaign: OldSchoolCampaign, sheet: Sheet) -> int:
    return sheet.health.hp


def wealth(sheet: Sheet, rates: Rates = USUAL_RATES) -> int:
    """Coin and valuables, in copper."""
    valuables = (rates.value(item.worth) * item.count for item in sheet.items if item.worth)
    return rates.value(sheet.purse.coins) + sum(valuables)


def delver(campaign: OldSchoolCampaign, sheet: Sheet) -> Delver:
    return _delver(sheet)


@remembered
def _delver(sheet: Sheet) -> Delver:
    poisoned = bool(sheet.health.poison)
    return Delver(sheet.health.hp, sheet.build.max_hp, sheet.profession, poisoned, wealth(sheet))


def strength(campaign: OldSchoolCampaign, combatants: Sequence[Combatant]) -> float:
    """A quick measure whose ratios rank fights much as the odds do. Dice count for far the most."""
    if campaign.perks:
        combatants = [
            worked_out(c, campaign.perks, len(combatants) - 1, "melee") for c in combatants
        ]
    measures = list(map(_roll_and_bulk, combatants))
    rolls, bulk = sum(roll for roll, _ in measures), sum(bulk for _, bulk in measures)
    # A crowd loses dice as it is hurt. The powers are fitted to the exact odds of small fights.
    return float(max(rolls * bulk**0.2 / max(len(combatants), 1) ** 0.15, 0.01))


@remembered
def _roll_and_bulk(combatant: Combatant) -> tuple[float, int]:
    sides = power_dice(combatant, "melee", _ANY_DICE).sides
    return (sides + 1) / 2, lethal_share(combatant, combatant.hp)


@remembered
def knacks(sheet: Sheet) -> tuple[str, ...]:
    return (sheet.profession, *sheet.perks, *(item.name for item in sheet.items))


def passes(
    act: Act[OldSchoolCampaign], sheet: Sheet, task: Task, procedures: Procedures, *, hard: bool
) -> bool:
    die = die_for(sheet.build.power, act.campaign.switches)
    number = procedures.difficulty + _HARDER * hard
    (roll,) = act.throw(sheet.name, [die], task)
    act.confide(
        f"{sheet.name} rolls {roll} on a d{die} to {task}, needing {number}.", kind="detail"
    )
    return against_number(roll, number) == "wins"


def could_pass(
    campaign: OldSchoolCampaign, sheet: Sheet, procedures: Procedures, *, hard: bool
) -> bool:
    best = die_for(sheet.build.power, campaign.switches)
    return against_number(best, procedures.difficulty + _HARDER * hard) == "wins"


def undetected(
    act: Act[OldSchoolCampaign], sneaks: Sequence[Sheet], way: Approach, procedures: Procedures
) -> tuple[int, str]:
    """Rule 19. Sneaks shade their light. Gives how many are undetected, and why."""
    room, watchers, laden, watched = way
    awake = [(w, c) for w in watchers if isinstance(c := w.combatant, Combatant) and not asleep(c)]
    if not awake:
        return len(sneaks), "they are asleep"
    senses = {sense for _, c in awake for sense in c.senses}
    masked = room.draught or any(has_any(knacks(sheet), MASKS_SCENT) for sheet in sneaks)
    hiding = Hiding(behind := _concealment(room), room.noisy or not laden, masked)
    guarded = watched and any(w.guard for w, _ in awake)
    number, signs = ruled_undetected(hiding, senses, len(sneaks), 0, at_door=guarded)
    return number, f"the party is {listed(signs)}" if signs else f"the {behind} hides the party"


def _concealment(room: Room) -> Concealment:
    if room.cover:
        return "cover"
    return "nothing" if room.light == "lit" else room.light


def suffer(act: Act[OldSchoolCampaign], sheet: Sheet, trap: Trap) -> None:
    if trap.damage and (damage := act.roll(trap.damage, trap.name).total) > 0:
        health.hurt(act, sheet.name, damage, trap.name)


def as_item(campaign: OldSchoolCampaign, treasure: Treasure) -> Item:
    """Named treasure is what the library knows by its kind, or else by its name."""
    item = item_named(campaign, treasure.kind or treasure.name or "")
    if treasure.kind and treasure.name and treasure.name != treasure.kind:
        count, name, _ = find_in(treasure.name)
        name = name if count > 1 else treasure.name
        item = replace(item, name=name, count=count * item.count, text="", entry=item.name)
    worth = Coins.parse(treasure.value) if treasure.value else None
    if worth and item.count > 1:  # the value is of them all
        worth = USUAL_RATES.change(USUAL_RATES.value(worth) // item.count)
    return replace(item, origin="loot", text=treasure.text or item.text, worth=worth)


def pocket(act: Act[OldSchoolCampaign], sheet: Sheet, treasure: Treasure) -> None:
    """A weapon or armour goes to the first who is better off with it, and is used at once."""
    if not treasure.name:
        if coins := Coins.parse(treasure.value or "0c"):
            trade.loot(act, None, coins)
        return
    item = as_item(act.campaign, treasure)
    able = (each for each in act.campaign.party if each.health.hp and _is_better(item, each))
    taker = next(able, None)
    inventory.receive(act, (taker or sheet).id, item)
    if taker and not act.secret:
        inventory.equip(act, taker.id, act.campaign.sheet(taker.id).items[-1].id)
    if find_in(treasure.name).bonus or "potion" in treasure.name.casefold():
        note_if_idle(act, item)


def _is_better(item: Item, sheet: Sheet) -> bool:
    used = item.slot and sheet.equipped(item.slot)
    if item.weapon:
        held = used.weapon if used and used.weapon and used.weapon.usable else None
        if held is None:
            return item.weapon.usable
        gains = item.weapon.bonus > held.bonus or (item.weapon.perks and not held.perks)
        return bool(gains) and item.weapon.kind == held.kind and item.weapon.bonus >= held.bonus
    worn = [each.armour if each else "none" for each in (item, used)]
    new, old = (rating if isinstance(rating, int) else -(rating != "poor") for rating in worn)
    return item.slot == "body" and new > old


def unpocket(act: Act[OldSchoolCampaign], sheet: Sheet, *, coin: bool) -> list[Treasure]:
    """Takes from a sheet what is treasure. Gear stays with its owner."""
    finds = [i for i in sheet.items if i.origin == "loot" and not i.does_something]
    heap = [
        Treasure(inventory.item_words(i), str(i.worth * i.count) if i.worth else "", text=i.text)
        for i in finds
    ]
    sheet = replace(sheet, items=tuple(item for item in sheet.items if item not in finds))
    if coin and sheet.purse.adventure:
        heap.append(Treasure(value=str(sheet.purse.adventure)))
        sheet = replace(sheet, purse=replace(sheet.purse, adventure=Coins()))
    act.put(sheet)
    return heap


def lay(act: Act[OldSchoolCampaign], sheet: Sheet, minutes: int) -> None:
    """Catches up with one of the fallen, for whom the clock stood while they were left behind."""
    if sheet.health.dying is None:
        return
    if sheet.health.dying > minutes:
        act.put(replace(sheet, health=replace(sheet.health, dying=sheet.health.dying - minutes)))
    else:
        act.put(replace(sheet, status="dead", health=replace(sheet.health, dying=None)))


def bait(sheets: Sequence[Sheet]) -> tuple[str, str | None] | None:
    """Who has food to lure with, and its name."""
    carried = ((sheet.name, item.name) for sheet in sheets for item in sheet.items)
    return next(((who, name) for who, name in carried if kind_of(name) == FOOD), None)


def remedies(campaign: OldSchoolCampaign) -> Iterator[Errand[OldSchoolCampaign]]:
    """A potion or an hour of Healing, for whoever is worst hurt."""
    if not (hurt := downtime.curable(campaign)):
        return
    patient = min(hurt, key=lambda sheet: sheet.health.hp).name
    for owner in [s for s in campaign.party if any(item.potion for item in s.items)][:1]:
        yield Errand(
            "drink", f"Give {patient} a potion", partial(magic.drink, who=owner.name, on=patient)
        )
    mages = [s for s in campaign.party if s.health.hp and HEALING in s.spells and not s.ritual]
    in_time = not campaign.sheet(patient).health.dies_within(HOUR)
    if mages and in_time and not campaign.fighting:
        cast = partial(magic.cast_and_wait, who=mages[0].name, spell=HEALING.name, on=patient)
        yield Errand("heal", f"{mages[0].name} casts Healing on {patient} (an hour)", cast)


def asleep(combatant: Combatant) -> bool:
    return combatant.posture == "asleep"


def woken(combatant: Combatant) -> Combatant:
    return replace(combatant, posture="up")


def allied(combatant: Combatant) -> Combatant:
    return replace(combatant, ally=True)


def harmed(combatant: Combatant, amount: int) -> Combatant:
    return replace(combatant, hp=max(combatant.hp - amount, 0))


def recovered(combatant: Combatant, max_hp: int, amount: int) -> Combatant:
    """A resident out of any fight, with some hit points back."""
    return replace(
        combatant,
        side="foes",
        hp=min(combatant.hp + amount, max_hp) if combatant.hp else 0,
        enchantments=(),
        plan=None,
        ally=False,
        undetected=False,
        arrives_in=0,
        fled=False,
        action=None,
        faces=None,
        share=0,
        boosts=(),
        guards=(),
    )


def toll_of(faction: Faction) -> str:
    return faction.toll


def toll_payments(campaign: OldSchoolCampaign, toll: str) -> list[Deed[OldSchoolCampaign]]:
    """Each payer's part, if the party has it all. Residents take any coin, at the usual rates."""
    due = worth_of(toll)
    payments: list[Deed[OldSchoolCampaign]] = []
    for sheet in campaign.party:
        counts = []
        for held, worth in zip(sheet.purse.coins, USUAL_RATES.worths, strict=True):
            needed = max(-(-due // worth), 0) if worth <= due or held * worth >= due else 0
            counts.append(min(held, needed))
            due -= counts[-1] * worth
        if coins := Coins(*counts):
            payments.append(partial(_pay_toll, sheet.id, coins))
    return payments if due <= 0 else []


def _pay_toll(who: str, coins: Coins, act: Act[OldSchoolCampaign]) -> None:
    trade.spend(act, who, coins, "the toll")


def arranged(fight: Fight, undetected: int, room: Room) -> Fight:
    """The backstabbers are the first to be undetected, and those with missiles get one volley.

    Only residents who see the party coming have the use of their room's ground.
    """
    ours = sorted(fight.side("party"), key=lambda c: "backstabbing" not in c.all_perks)
    fight = fight.having(*(replace(c, undetected=True) for c in ours[:undetected]))
    fight = replace(fight, hiding=Hiding(_concealment(room), scent_masked=room.draught))
    shooters = sum(bool(c.wielded and c.wielded.kind != "melee") for c in ours)
    if not undetected:
        return on_the_ground_of(fight, room)
    far = shooters * 2 >= len(ours)
    return replace(fight, ground=replace(fight.ground, range="short")) if far else fight


def castings(fight: Fight, hidden: Sequence[str]) -> Iterator[tuple[str, Plans]]:
    """Each combat spell that needs no ruling: buffs on the strongest, the rest on the foremost."""
    ours = fight.standing("party") if fight.stage == "declare" else []
    foes = [foe for foe in fight.standing("foes") if foe.id not in hidden and not foe.arrives_in]
    marks: dict[str, list[Combatant]] = {
        "buff": sorted((c for c in ours if not c.enchantments), key=lambda c: -c.power),
        "curse": [foe for foe in foes if not foe.enchantments],
        "damage": foes,
    }
    for caster in (c for c in ours if c.posture == "up"):
        for spell in (spell for spell in caster.spells if not spell.ritual):
            if targets := tuple(c.name for c in marks.get(spell.effect, [])[: spell.targets]):
                plans = Plans({caster.name: Action("cast", spell.name, targets)}, begin=False)
                yield f"{caster.name} casts {spell.name} on {listed(targets)}", plans


def in_flight(fight: Fight) -> Fight:
    """The fight as it would go if the party ran."""
    running = (replace(c, orders=(Order("run"),), action=None) for c in fight.standing("party"))
    return fight.having(*running)


def flee(act: Act[OldSchoolCampaign], side: Side) -> None:
    """Plays a round in which one side runs."""
    fight = act.campaign.fight
    if fight.stage == "declare":
        runners = {c.name: Action("run") for c in fight.standing(side) if c.posture == "up"}
        encounter.answer(act, Plans(runners, begin=False))
    encounter.proceed(act)


def stand(act: Act[OldSchoolCampaign]) -> None:
    if (fight := act.campaign.fight).stage == "declare":
        bidden = under_orders(fight.having(*map(unflinching, fight.standing("party"))))
        runners = (c for c in under_orders(fight).standing("party") if c.doing.kind == "run")
        deeds = {c.id: bidden.named(c.id).doing for c in runners}
        encounter.answer(act, Plans(deeds, begin=False))
    encounter.proceed(act)


def after_fight(act: Act[OldSchoolCampaign], *, solo: bool, spoils: bool) -> None:
    """What any party does unasked. Alone, each whom a poisoner wounded is poisoned on 1 in 2."""
    for sheet in act.campaign.characters if solo else ():
        if sheet.maybe_poisoned and sheet.status == "present":
            takes = act.throw(sheet.name, [2], "poison")[0] == 1
            (health.poison if takes else health.spare)(act, sheet.name)
    for sheet in act.campaign.party:
        if sheet.health.dying is not None and health.healers(act.campaign):
            health.stabilise(act, sheet.name)
        held = sheet.equipped("hand")
        if (
            not sheet.health.hp
            or (held and held.weapon and held.weapon.usable)
            or "brawler" in sheet.perks
        ):
            continue
        if spare := next(
            (item for item in sheet.items if item.weapon and item.weapon.usable), None
        ):
            inventory.equip(act, sheet.name, spare.name)
        elif spoils:
            inventory.receive(act, sheet.name, weapon_item("notched blade"))
            inventory.equip(act, sheet.name, act.campaign.sheet(sheet.name).items[-1].name)
