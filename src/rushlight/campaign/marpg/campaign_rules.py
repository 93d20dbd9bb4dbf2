"""MARPG's part in the actions that both games share."""

from collections.abc import Callable

from rushlight.campaign.act import Act, Notice
from rushlight.campaign.goods import PLAIN, Gear
from rushlight.campaign.marpg.characters import adopt as adopt
from rushlight.campaign.marpg.characters import bestiary as bestiary
from rushlight.campaign.marpg.characters import heal as heal
from rushlight.campaign.marpg.characters import hurt as hurt
from rushlight.campaign.marpg.characters import item_named
from rushlight.campaign.marpg.characters import sheet_of as sheet_of
from rushlight.campaign.marpg.house_rules import require_sound as require_sound
from rushlight.campaign.marpg.house_rules import switch as switch
from rushlight.campaign.marpg.quick_characters import READY_MADE as READY_MADE
from rushlight.campaign.marpg.quick_characters import ready_made as ready_made
from rushlight.campaign.marpg.quick_characters import rolled as rolled
from rushlight.campaign.marpg.state import Item, MarpgCampaign
from rushlight.campaign.marpg.state import Sheet as Sheet
from rushlight.core.errors import Refusal, plain
from rushlight.core.frozen import replace
from rushlight.core.sides import Side, Step
from rushlight.files.fields import whole_number
from rushlight.marpg import Character, Defending, Fight, events

Campaign = MarpgCampaign


def combatant_of(
    campaign: MarpgCampaign, sheet: Sheet, fighting: Character | None = None
) -> Character:
    """The sheet in a fight. If they are `fighting` already, what only the fight knows is kept."""
    now = campaign.character(sheet)
    base = fighting or now
    return replace(
        now,
        given_id=base.given_id,
        side=base.side,
        surprised=base.surprised,
        owes_turn=base.owes_turn,
        wounds=now.max_hp if sheet.status == "dead" else now.wounds,
        fled=base.fled or sheet.status in ("absent", "retired"),
    )


def new_fight(
    campaign: MarpgCampaign, combatants: tuple[Character, ...], setting: Fight | None
) -> Fight:
    """`setting` is a fight whose order and traps are taken over, where they name anyone here."""
    names, setting = {c.name for c in combatants}, setting or Fight(())
    first = tuple(name for name in setting.first if name in names)
    traps = tuple(trap for trap in setting.traps if trap.victim in names)
    return Fight(combatants, campaign.switches, first, traps)


def relinked_fight(fight: Fight, link: Callable[[str], str]) -> Fight:
    """The fight with each of its own pointers to a combatant put through `link`."""
    traps = tuple(replace(trap, victim=link(trap.victim)) for trap in fight.traps)
    return replace(fight, first=tuple(map(link, fight.first)), traps=traps)


def with_surprise(fight: Fight, side: Side | None, setting: Fight | None) -> Fight:
    if side is None and setting and any(c.surprised for c in setting.side("party")):
        side = "foes"
    if side is None:
        return fight
    return fight.having(*(replace(c, surprised=c.side != side) for c in fight.combatants))


def at_range(fight: Fight, range: str) -> Fight:
    raise Refusal("Leave out the range: this campaign plays MARPG.")


def with_hold(fight: Fight, side: Side, cap: int | None, block: bool) -> Fight:
    raise Refusal("Leave out the hold: this campaign plays MARPG.")


def left_out(campaign: MarpgCampaign, fight: Fight) -> list[str]:
    return []


def is_real_choice(fight: Fight, need: object, *, asks_foes: bool) -> bool:
    return isinstance(need, Defending) and (asks_foes or fight.named(need.name).side == "party")


def is_sharing(need: object) -> bool:
    return False


def write_back(act: Act[MarpgCampaign], before: Fight, step: Step[Fight, object]) -> Fight:
    """Wounds and wear persist."""
    characters = act.campaign.last_encounter.characters
    for event in step.events:
        if isinstance(event, events.Struck) and event.after.id in characters:
            act.put(act.campaign.sheet(event.after.id).hurt_as(event.after))
    return step.fight


def conclude(act: Act[MarpgCampaign]) -> None:
    for sheet in act.campaign.party:
        if not act.campaign.character(sheet).hp:
            act.notify(
                f"{sheet.name} is at 0 HP. Whether that is death is the GM's call.",
                "down",
                sheet.id,
            )


def run_clock(act: Act[MarpgCampaign], minutes: int, rest: object = None) -> bool:
    """Time does nothing by itself in MARPG: healing and repair are rulings."""
    act.change(minute=act.campaign.minute + minutes)
    if rest:
        act.notify("MARPG has no rule for rest. Heal and repair by ruling.")
    return True


def take_the_road(act: Act[MarpgCampaign], *, barren: bool) -> None:
    """Food is not counted, so one road is like another."""


def come_to(act: Act[MarpgCampaign], place: str) -> None:
    act.announce(f"The party comes to {place}.")


def reminders(campaign: MarpgCampaign) -> list[Notice]:
    return []


def open_questions(campaign: MarpgCampaign) -> list[Notice]:
    return []


def new_item(campaign: MarpgCampaign, name: str, gear: Gear) -> Item:
    if gear != PLAIN:
        raise Refusal("MARPG gear goes by name, and `rushlight define` adds your own.")
    return item_named(campaign, name)


def take_purse(act: Act[MarpgCampaign], who: str, to: str) -> None:
    """MARPG has no money."""


def places(campaign: MarpgCampaign) -> dict[str, tuple[()]]:
    return {}


def as_stored(
    campaign: MarpgCampaign, record: object, key: str, value: object
) -> tuple[str, object]:
    character = campaign.character(record) if isinstance(record, Sheet) else record
    if plain(key) == "hp" and isinstance(character, Character):
        return "wounds", character.max_hp - whole_number(value, 0, character.max_hp)
    return key, value


def relinked(sheet: Sheet, link: Callable[[str], str]) -> Sheet:
    """No MARPG sheet names another character."""
    return sheet


def as_known(sheet: Sheet) -> Sheet:
    """The sheet as its player knows it."""
    return replace(sheet, secrets="", secret_items=())


def made_sound(act: Act[MarpgCampaign], sheet: Sheet, old: Sheet | None) -> Sheet:
    return replace(sheet, wounds=min(sheet.wounds, act.campaign.character(sheet).max_hp))
