"""MARPG in a delve: a check for everything, and no economy."""

from collections.abc import Callable, Iterator, Sequence
from typing import Literal

from rushlight.campaign import encounter, inventory
from rushlight.campaign.act import Act
from rushlight.campaign.goods import note_if_idle
from rushlight.campaign.marpg import downtime as downtime  # a part of these rules
from rushlight.campaign.marpg.characters import item_named
from rushlight.campaign.marpg.house_rules import mean_blow, strength_of
from rushlight.campaign.marpg.narration import check_words, target_words
from rushlight.campaign.marpg.state import Item, MarpgCampaign, Sheet
from rushlight.campaign.tasks import Approach, Deed, Delver, Errand, Task
from rushlight.core.errors import plain
from rushlight.core.frozen import replace
from rushlight.core.orders import Order
from rushlight.core.sides import Side, unflinching
from rushlight.dungeon.model import Faction, Procedures, Room, Trap, Treasure
from rushlight.files.library import find_in
from rushlight.marpg import Character, Fight, Flee, Modifier, Turn, check, combat, need
from rushlight.marpg.checks import attempt
from rushlight.marpg.orders import usual_deed
from rushlight.marpg.play import damage_dice
from rushlight.marpg.switches import AS_POSTED, DAMAGE

# The skill for each task, if the character has it, and otherwise the bare characteristic.
_SKILLS: dict[str, tuple[str, Literal["body", "mind"]]] = {
    "search": ("searching", "mind"),
    "spot": ("searching", "mind"),
    "listen": ("tracking", "mind"),
    "lure": ("tracking", "mind"),
    "climb": ("climbing", "body"),
    "steal": ("sneaking", "body"),
    "pick": ("lockpicking", "mind"),
    "force": ("forcing", "body"),
    "sneak": ("sneaking", "body"),
}
_STEP = 2  # for each thing that helps or hinders

KEEPS_MONEY = False


def hp(campaign: MarpgCampaign, sheet: Sheet) -> int:
    return campaign.character(sheet).hp


def delver(campaign: MarpgCampaign, sheet: Sheet) -> Delver:
    character = campaign.character(sheet)
    return Delver(character.hp, character.max_hp)


def strength(campaign: MarpgCampaign, combatants: Sequence[Character]) -> float:
    return strength_of(combatants, campaign.switches)


def knacks(sheet: Sheet) -> list[str]:
    return [
        *(training.skill.name for training in sheet.skills),
        *(item.name for item in sheet.items),
    ]


def _target(sheet: Sheet, task: str) -> tuple[str, int]:
    name, characteristic = _SKILLS[task]
    trained = (t.skill for t in sheet.skills if plain(t.skill.name) == name)
    skill = next(trained, None)
    bare = sheet.body if characteristic == "body" else sheet.mind
    return name, sheet.character(AS_POSTED).target(skill) if skill else bare


def _check(act: Act[MarpgCampaign], sheet: Sheet, task: str, modifiers: Sequence[Modifier]) -> bool:
    skill, base = _target(sheet, task)
    roll = sum(act.throw(sheet.name, act.campaign.switches.dice, skill))
    made = attempt(base, tuple(m for m in modifiers if m.amount), roll, None, act.campaign.switches)
    words = f"target {target_words(base, made.modifiers)}, {check_words(made.check)}"
    act.confide(f"{sheet.name} checks {skill}, {words}.", kind="detail")
    return made.check.success


def passes(
    act: Act[MarpgCampaign], sheet: Sheet, task: Task, procedures: Procedures, *, hard: bool
) -> bool:
    modifiers = [Modifier("taking care", procedures.ease), Modifier("hard", -_STEP * hard)]
    return _check(act, sheet, task, modifiers)


def could_pass(
    campaign: MarpgCampaign, sheet: Sheet, procedures: Procedures, *, hard: bool
) -> bool:
    """A critical passes any check."""
    return True


def undetected(
    act: Act[MarpgCampaign], sneaks: Sequence[Sheet], way: Approach, procedures: Procedures
) -> tuple[int, str]:
    """The best sneak leads, and checks for everyone."""
    room, watchers, laden, watched = way
    modifiers = [
        Modifier("taking care", procedures.ease),
        Modifier("hidden", _STEP * (room.cover or room.light != "lit")),
        Modifier("noise", _STEP * room.noisy),
        Modifier("guards", -_STEP * sum(watched and watcher.guard for watcher in watchers)),
        Modifier("laden", -_STEP * laden),
    ]
    leader = max(sneaks, key=lambda sheet: _target(sheet, "sneak")[1])
    unseen = _check(act, leader, "sneak", modifiers)
    return len(sneaks) * unseen, f"{leader.name}'s check {'succeeds' if unseen else 'fails'}"


def suffer(act: Act[MarpgCampaign], sheet: Sheet, trap: Trap) -> None:
    """Rule 14."""
    switches, before = act.campaign.switches, act.campaign.character(sheet)
    strike = combat.trap(trap.name, sheet.id, target=trap.target, dp=trap.dp)
    roll = sum(act.throw(trap.name, switches.dice, "trap"))
    hit = check(combat.attack_target(strike, before, switches), roll, switches)
    if not hit.success:
        act.tell(f"It misses {sheet.name}.")
        return
    dice = damage_dice(strike, hit, switches)
    faces = act.throw(trap.name, dice, "damage") if dice else ()
    dealt = DAMAGE.rolled(switches.damage_formula, combat.damage_names(strike, hit), faces)
    blow = combat.blow_of(hit, dealt.total, switches)
    after = combat.hurt(before, combat.soak(blow, before, switches))
    act.put(sheet.hurt_as(after))
    act.tell(f"It hits {sheet.name}: {before.hp} → {after.hp} HP, {before.ap} → {after.ap} AP.")


def as_item(campaign: MarpgCampaign, treasure: Treasure) -> Item:
    """Named treasure is what the library knows by its kind, or else by its name."""
    item = item_named(campaign, treasure.kind or treasure.name or f"coin worth {treasure.value}")
    if treasure.kind and treasure.name and treasure.name != treasure.kind:
        item = replace(item, name=treasure.name, text="", entry=item.name)
    return replace(item, text=treasure.text or item.text)


def pocket(act: Act[MarpgCampaign], sheet: Sheet, treasure: Treasure) -> None:
    """A weapon or armour goes to the first who is better off with it, and is used at once."""
    item, campaign = as_item(act.campaign, treasure), act.campaign

    def gains(other: Sheet) -> bool:
        now = campaign.character(other)
        if item.weapon:
            blows = (
                mean_blow(c, campaign.switches) for c in (now, replace(now, weapon=item.weapon))
            )
            return now.hp > 0 and next(blows) < next(blows)
        return now.hp > 0 and item.armour is not None and item.armour.ar > now.ar

    taker = next(filter(gains, campaign.party), None)
    inventory.receive(act, (taker or sheet).id, item)
    if taker and not act.secret:
        inventory.equip(act, taker.id, act.campaign.sheet(taker.id).items[-1].id)
    if treasure.name and (find_in(treasure.name).bonus or "potion" in treasure.name.casefold()):
        note_if_idle(act, item)


def unpocket(act: Act[MarpgCampaign], sheet: Sheet, *, coin: bool) -> list[Treasure]:
    """Takes from a sheet what is treasure. Weapons and armour stay with their owner."""
    finds = [item for item in sheet.items if item.origin == "loot" and item.slot is None]
    act.put(replace(sheet, items=tuple(item for item in sheet.items if item not in finds)))
    return [Treasure(inventory.item_words(item), text=item.text) for item in finds]


def lay(act: Act[MarpgCampaign], sheet: Sheet, minutes: int) -> None:
    """Nobody dies of waiting in MARPG."""


def bait(sheets: Sequence[Sheet]) -> tuple[str, str | None] | None:
    """Food is not counted, so there is always some."""
    return sheets[0].name, None


def remedies(campaign: MarpgCampaign) -> Iterator[Errand[MarpgCampaign]]:
    """Healing is a ruling."""
    return iter(())


def asleep(combatant: Character) -> bool:
    return False


def woken(combatant: Character) -> Character:
    return combatant


def allied(combatant: Character) -> Character:
    return combatant


def harmed(combatant: Character, amount: int) -> Character:
    return replace(combatant, wounds=min(combatant.wounds + amount, combatant.max_hp))


def recovered(combatant: Character, max_hp: int, amount: int) -> Character:
    """A resident out of any fight, with some hit points back."""
    wounds = max(combatant.wounds - amount, 0) if combatant.hp else combatant.wounds
    return replace(
        combatant, side="foes", wounds=wounds, surprised=False, owes_turn=False, fled=False
    )


def toll_of(faction: Faction) -> str:
    """Nobody asks for money."""
    return ""


def toll_payments(campaign: MarpgCampaign, toll: str) -> list[Deed[MarpgCampaign]]:
    return []


def arranged(fight: Fight, undetected: int, room: Room) -> Fight:
    return fight.having(*(replace(foe, surprised=bool(undetected)) for foe in fight.side("foes")))


def castings(fight: Fight, hidden: Sequence[str]) -> Iterator[tuple[str, None]]:
    """MARPG has no magic."""
    return iter(())


def in_flight(fight: Fight) -> Fight:
    """The fight as it would go if the party ran."""
    return fight.having(*(replace(c, orders=(Order("flee"),)) for c in fight.standing("party")))


def flee(act: Act[MarpgCampaign], side: Side) -> None:
    """Plays a round in which one side's members each leave on their turn."""
    _play_round(act, side, lambda fight: Flee())


def stand(act: Act[MarpgCampaign]) -> None:
    _play_round(act, "party", lambda fight: usual_deed(fight.having(unflinching(fight.up_next))))


def _play_round(act: Act[MarpgCampaign], side: Side, deed: Callable[[Fight], object]) -> None:
    first = act.campaign.fight.round
    while act.campaign.fighting and (fight := act.campaign.fight).round == first:
        is_theirs = isinstance(need(fight), Turn) and fight.up_next.side == side
        encounter.answer(act, deed(fight) if is_theirs else encounter.usual_answer(act))


def after_fight(act: Act[MarpgCampaign], *, solo: bool, spoils: bool) -> None:
    """Nothing follows by itself: healing and repair are rulings."""
