"""Between an Old School fight and the sheets: drawing on them, and writing back to them."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, get_args

from rushlight.campaign.act import Act
from rushlight.campaign.inventory import with_item, without_item
from rushlight.campaign.library import library_of
from rushlight.campaign.oldschool.combatant_table import FOES
from rushlight.campaign.oldschool.health import ail, lose_hp, poison_question
from rushlight.campaign.oldschool.state import Item, OldSchoolCampaign, Sheet
from rushlight.campaign.state import Origin
from rushlight.core.errors import Refusal, pick, plain
from rushlight.core.frozen import remembered, replace
from rushlight.core.sides import Side, Step, updated
from rushlight.core.time_units import HOUR
from rushlight.narration.words import listed
from rushlight.oldschool import Combatant, Fight, Hold, Plans, Sharing, advance, events
from rushlight.oldschool.character import Build
from rushlight.oldschool.combatant import Modifier
from rushlight.oldschool.gear import Range
from rushlight.oldschool.health import BURNING, Health

_OPEN_GROUND = Fight(())


def bestiary(campaign: OldSchoolCampaign) -> list[Combatant]:
    return list(library_of(campaign).known(FOES).values())


def combatant_of(
    campaign: OldSchoolCampaign, sheet: Sheet, fighting: Combatant | None = None
) -> Combatant:
    """The sheet in a fight. If they are `fighting` already, what only the fight knows is kept."""
    if fighting is None:
        return _fresh(sheet)
    prepared = tuple([w.name for w in (fighting.weapon, *fighting.spares) if w and w.ready])
    written = _written(sheet, prepared)
    if written.items() <= vars(fighting).items():  # they have every one of those values
        return fighting
    plan = fighting.plan if fighting.spells == sheet.spells else None
    return replace(fighting, plan=plan, **written)


@remembered
def _fresh(sheet: Sheet) -> Combatant:
    lingering = tuple(Modifier(each.spell, each.power, each.secret) for each in sheet.enchantments)
    written = _written(sheet, ())
    return Combatant(sheet.name, "party", ally=sheet.ally, enchantments=lingering, **written)


@remembered
def _written(sheet: Sheet, prepared: tuple[str, ...]) -> dict[str, Any]:
    """The fields of a combatant that their sheet decides."""
    weapons = {
        item.name: replace(
            item.weapon, name=item.name, ready=item.weapon.ready or item.name in prepared
        )
        for item in sheet.items
        if item.weapon
    }
    armour, held = sheet.equipped("body"), sheet.equipped("hand")
    return {
        "hp": 0 if sheet.status == "dead" else sheet.health.hp,
        "max_hp": sheet.build.max_hp,
        "power": sheet.build.power,
        "perks": sheet.perks,
        "weapon": weapons.pop(held.name) if held else None,
        "spares": tuple(weapons.values()),
        "armour": armour.armour if armour and armour.armour is not None else "none",
        "spells": sheet.spells,
        "orders": sheet.orders,
        "senses": sheet.senses,
        "maybe_poisoned": sheet.maybe_poisoned,
        **({"fled": True} if sheet.status in ("absent", "retired") else {}),
    }


def sheet_of(campaign: OldSchoolCampaign, combatant: Combatant) -> Sheet:
    """A sheet for someone who was only a combatant. The fallen are dying."""
    dying = None if combatant.hp else campaign.switches.dying_hours * HOUR
    foe = combatant.side == "foes"
    origin: Origin = "loot" if foe else "bought"
    sheet = Sheet(
        name=combatant.name,
        build=Build(max(combatant.max_hp, 1), combatant.power, combatant.perks),
        health=Health(combatant.hp, dying),
        spells=combatant.spells,
        orders=combatant.orders,
        senses=combatant.senses,
        ally=combatant.ally or foe,
    )
    for weapon in filter(None, (combatant.weapon, *combatant.spares)):
        sheet = with_item(sheet, Item(name=weapon.name, weapon=weapon, origin=origin))
    if combatant.armour != "none":
        sheet = with_item(sheet, Item(name="armour", armour=combatant.armour, origin=origin))
    return sheet if combatant.weapon else replace(sheet, in_hand=None)


def new_fight(
    campaign: OldSchoolCampaign, combatants: tuple[Combatant, ...], setting: Fight | None
) -> Fight:
    """`setting` is a fight whose range, hold and split are taken over."""
    return replace(setting or _OPEN_GROUND, combatants=combatants, switches=campaign.switches)


def relinked_fight(fight: Fight, link: Callable[[str], str]) -> Fight:
    """An Old School fight points to nobody: only its combatants do."""
    return fight


def with_surprise(fight: Fight, side: Side | None, setting: Fight | None) -> Fight:
    """If only some of a file's party are undetected, as many are here, their namesakes first."""
    if side:
        return fight.having(*(replace(c, undetected=c.side == side) for c in fight.combatants))
    theirs = [c for c in setting.side("party") if not c.arrives_in] if setting else []
    names = [plain(c.name) for c in theirs if c.undetected]
    sneaks = sorted(fight.side("party"), key=lambda c: plain(c.name) not in names)
    if not names or len(names) < len(theirs):
        sneaks = sneaks[: len(names)]
    return fight.having(*(replace(c, undetected=True) for c in sneaks))


def at_range(fight: Fight, range: str) -> Fight:
    distance: Range = pick(range, get_args(Range), "range")
    return replace(fight, ground=replace(fight.ground, range=distance))


def with_hold(fight: Fight, side: Side, cap: int | None, block: bool) -> Fight:
    if not cap and not block:
        raise Refusal("A hold caps how many can fight, or blocks the way. Choose either.")
    return replace(fight, ground=replace(fight.ground, hold=Hold(side, cap, block)))


def left_out(campaign: OldSchoolCampaign, fight: Fight) -> list[str]:
    here = {c.name for c in fight.standing()}
    sheets = [sheet for sheet in campaign.party if sheet.name in here]
    burning = [sheet.name for sheet in sheets if BURNING in sheet.health.conditions]
    return [f"the fire that burns {listed(burning)}"] if burning else []


def is_real_choice(fight: Fight, need: object, *, asks_foes: bool) -> bool:
    if not isinstance(need, Sharing) or len(fight.standing(need.side)) == 1:
        return False
    return asks_foes or "party" in (need.side, need.chooser)


def write_back(act: Act[OldSchoolCampaign], before: Fight, step: Step[Fight, object]) -> Fight:
    """Brings the sheets up to date with one step, and gives the fight to go on with."""
    characters, fight = act.campaign.last_encounter.characters, step.fight
    for event in step.events:
        match event:
            case events.Wounded() | events.Befell():
                _record(act, fight.named(event.name), event)
            case events.Clashed() if before.stage == "roll":
                _note_shots(act, before)
            case events.Acted() if event.action.kind == "give":
                _hand_over(act, before, event)
    new_round = fight.round > before.round and fight.stage == "declare"
    held = {combatant.id: combatant.weapon for combatant in before.combatants}
    for combatant in map(fight.named, characters):
        sheet = act.campaign.sheet(combatant.id)
        if (weapon := combatant.weapon) != held.get(combatant.id, weapon):
            carried = (item.id for item in sheet.items if weapon and item.name == weapon.name)
            act.put(replace(sheet, in_hand=next(carried, None)))
        burns = BURNING in sheet.health.conditions and combatant.standing
        if burns and new_round:
            with act.about(sheet.id):
                ail(act, sheet.id, 1)
    return _remembering(before, fight) if new_round else fight


def _record(act: Act[OldSchoolCampaign], combatant: Combatant, event: events.Event) -> None:
    if (who := combatant.id) not in act.campaign.last_encounter.characters:
        return
    match event:
        case events.Wounded():
            with act.about(who):
                lose_hp(act, act.campaign.sheet(who), event.hp_before - event.hp)
            if combatant.maybe_poisoned:
                act.put(replace(act.campaign.sheet(who), maybe_poisoned=True))
        case events.Befell(_, "lost weapon", weapon):
            act.put(without_item(act.campaign.sheet(who), weapon, 1)[0])


def _note_shots(act: Act[OldSchoolCampaign], fight: Fight) -> None:
    """Goes by who fought and not by their dice, since a table may give only the totals."""
    encounter = act.campaign.last_encounter
    shooters = (c for c in fight.combatants if c.weapon and c.weapon.ammunition)
    if shots := [
        (c.id, act.campaign.sheet(c.id).item(c.wielded.name).id)
        for c in shooters
        if c.id in encounter.characters and c.wielded and c in fight.fighters(c.side)
    ]:
        shot = tuple(dict.fromkeys((*encounter.shot, *shots)))
        act.change(encounter=replace(encounter, shot=shot))


def _hand_over(act: Act[OldSchoolCampaign], fight: Fight, event: events.Acted) -> None:
    giver, taker, item = fight.named(event.name), fight.named(event.action.targets[0]).id, None
    with suppress(Refusal):
        if giver.id in act.campaign.last_encounter.characters:
            sheet, item = without_item(act.campaign.sheet(giver.id), event.action.what, 1)
            act.put(sheet)
        else:
            weapon = replace(
                giver, spares=tuple(filter(None, (*giver.spares, giver.weapon)))
            ).spare(event.action.what)
            item = Item(name=weapon.name, weapon=weapon, origin="loot")
    if item and taker in act.campaign.last_encounter.characters:
        # Rule 14: changing to it takes an action, so only an empty hand takes it up at once.
        old = act.campaign.sheet(taker)
        new = with_item(old, item)
        act.put(replace(new, in_hand=old.in_hand or new.in_hand, wearing=old.wearing))


def _remembering(before: Fight, fight: Fight) -> Fight:
    """Those without orders who ran or kept watch go on doing so, and pursuers go on pursuing."""
    standing = {combatant.name for combatant in fight.standing() if combatant.posture == "up"}
    actions = {
        c.name: replace(c.doing, fast_draw="")
        for c in before.combatants
        if c.doing.kind in ("run", "watch") and c.name in standing and not c.orders
    }
    goals = {side: goal for side, goal in before.goals if goal.effect == "pursue"}
    return advance(fight, Plans(actions, goals, begin=False)).fight if actions or goals else fight


def conclude(act: Act[OldSchoolCampaign]) -> None:
    """What the end of a fight costs: ammunition (rule 18), and spells that lasted for it."""
    encounter = act.campaign.last_encounter
    for sheet in map(act.campaign.sheet, encounter.characters):
        spent = [
            replace(item, weapon=item.weapon.after_fight(extended=encounter.extended))
            for item in sheet.items
            if item.weapon and (sheet.id, item.id) in encounter.shot
        ]
        if spent or sheet.enchantments:
            act.put(replace(sheet, items=updated(sheet.items, spent), enchantments=()))
        for item in spent:
            if item.weapon and item.weapon.ammunition == 0:
                act.tell(f"{sheet.name} is out of ammunition for {item.name}.")
    if question := poison_question(act.campaign):
        act.notify(question, "poison")
