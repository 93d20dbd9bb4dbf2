"""An Old School fight file: its schema, and how a fight is written as one."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Annotated, Any, get_args

from rushlight.campaign.oldschool.combatant_table import FOES as FOES
from rushlight.campaign.oldschool.combatant_table import CombatantTable, die
from rushlight.campaign.oldschool.combatant_table import entry_of as entry_of
from rushlight.campaign.oldschool.library import ARTICLES, PERKS, SPELLS, article_in
from rushlight.campaign.oldschool.order_words import choices_for as choices_for
from rushlight.campaign.oldschool.order_words import marks_for as marks_for
from rushlight.campaign.oldschool.order_words import orders_in as orders_in
from rushlight.core.errors import Refusal, plain, suggest
from rushlight.core.frozen import replace
from rushlight.core.orders import Order
from rushlight.core.sides import Side
from rushlight.files.fields import Count, Misplaced, Read, Toml, between, one_of, shown
from rushlight.files.library import Kind, Library
from rushlight.files.line_up import Surprising, TacticsName, line_up, require_marks
from rushlight.files.records import changed, choices_of, record_of
from rushlight.oldschool import Combatant, Fight, Ground, Hold, Switches
from rushlight.oldschool.gear import Range
from rushlight.oldschool.stealth import Concealment, Hiding
from rushlight.oldschool.switches import Overkill, Split


def _dice_on_the_table(value: object) -> tuple[int, ...] | None:
    if value is None or plain(str(value)) == "any":
        return None
    sizes = value if isinstance(value, list | tuple) else re.split(r"[,\s]+", str(value).strip())
    if not sizes:
        raise Refusal('No dice are listed. Write "any", or sizes such as [4, 6, 8].')
    return tuple(sorted({die(size) for size in sizes}))


def _share(value: object) -> Fraction:
    text = str(value).strip()
    if re.fullmatch(r"\d{0,9}\.?\d{1,9}|\d{1,9}/[1-9]\d{0,8}", text) and Fraction(text) <= 1:
        return Fraction(text)
    raise Refusal(f'{shown(value)} is not a share. Write 0 to 1, such as 0.5 or "1/3".')


def _hold(value: object) -> Hold:
    hold = record_of(HoldTable, value)
    if not hold.cap and not hold.block:
        raise Refusal("Nothing is held. Add `cap = 2` or `block = true`.")
    return Hold(hold.side, hold.cap, hold.block)


SideName = Annotated[Side, one_of(get_args(Side), "side")]


@dataclass(frozen=True, kw_only=True)
class RulesTable:
    dice: Annotated[tuple[int, ...] | None, Read(_dice_on_the_table)] = Switches.dice
    overkill: Annotated[Overkill, one_of(get_args(Overkill), "overkill")] = Switches.overkill
    dying_hours: Annotated[int, between(1, 1000)] = Switches.dying_hours
    cohort_share: Annotated[Fraction, Read(_share)] = Switches.cohort_share
    rates_days: Annotated[int, between(0, 100_000)] = Switches.rates_days

    def build(self) -> Switches:
        return Switches(**vars(self))


@dataclass(frozen=True, kw_only=True)
class HoldTable:
    side: SideName
    cap: Count | None = None
    block: bool = False


@dataclass(frozen=True, kw_only=True)
class FightTable:
    game: str = "oldschool"
    surprise: Surprising = "none"
    tactics: TacticsName = "sensible"
    range: Annotated[Range, one_of(get_args(Range), "range")] = "melee"
    split: Annotated[Split, one_of(get_args(Split), "split")] = "careful"
    hold: Annotated[Hold, Read(_hold)] | None = None
    hiding: Annotated[Concealment, one_of(get_args(Concealment), "hiding place")] = Hiding.behind
    downwind: bool = False
    party: tuple[CombatantTable, ...] = ()
    foes: tuple[CombatantTable, ...] = ()

    def build(self, library: Library, switches: Switches, *, whole_cast: bool) -> Fight:
        def combatant(entry: CombatantTable, side: Side) -> Combatant:
            if entry.ally and side == "foes":
                raise Misplaced("Only the party has allies. Remove this.", "ally")
            built, undetected = entry.build(side, library), self._is_undetected(side, entry)
            late = entry.arrives - 1 if "arrives" in entry.given else built.arrives_in
            return replace(built, undetected=undetected, arrives_in=late)

        fight = Fight(
            line_up(self.party, self.foes, combatant),
            switches,
            Ground(self.range, self.hold),
            self.split,
            hiding=Hiding(self.hiding, scent_masked=self.downwind),
            own_perks=library.own(PERKS),
            tactics=self.tactics,
        )
        if whole_cast:
            require_marks(fight, self.party, self.foes)
        return fight

    def _is_undetected(self, side: Side, entry: CombatantTable) -> bool:
        """A surprising side is all undetected, unless the file says which of them are."""
        entries = self.party if side == "party" else self.foes
        if entry.undetected and entry.arrives == 1 and self.surprise != side:
            mend = f'Put surprise = "{side}" at the top of the file, or remove this.'
            raise Misplaced(
                f"Only a side that surprises can start undetected. {mend}", "undetected"
            )
        if entry.undetected is not None or entry.arrives > 1:
            return bool(entry.undetected)
        return self.surprise == side and not any(e.undetected and e.arrives == 1 for e in entries)


KINDS: tuple[Kind[Any], ...] = (PERKS, SPELLS, *ARTICLES, FOES)
SWITCHES = choices_of(RulesTable)
SETTINGS = choices_of(FightTable, "surprise", "range", "split", "hold", "tactics")
HABITS: dict[str, list[object]] = {}
VARIED = ["hp", "power", "armour", "count"]
NO_TACTICS: tuple[Order, ...] = (Order("fight"),)
EXAMPLE = '{ kind = "goblin", count = 2 }'


def read_fight(
    data: Toml, library: Library, switches: Switches, *, whole_cast: bool = True
) -> Fight:
    return record_of(FightTable, data).build(library, switches, whole_cast=whole_cast)


def read_switches(data: Toml) -> Switches:
    return record_of(RulesTable, data).build()


def rules_of(switches: Switches) -> Toml:
    dice = list(switches.dice) if switches.dice else "any"
    return vars(switches) | {"dice": dice, "cohort_share": str(switches.cohort_share)}


def parts_of(switches: Switches, key: str) -> Toml:
    return {}


def require_item(words: str, library: Library) -> None:
    if not article_in(words, library):
        known = (name for kind in ARTICLES for name in library.known(kind))
        raise Refusal(f"Unknown weapon, armour or item {words!r}. {suggest(words, known)}")


def expose(entry: Toml) -> None:
    """Only a side that surprises can start undetected, but a latecomer can be so on either."""
    keys = {plain(key): key for key in entry}
    if "undetected" in keys and str(entry.get(keys.get("arrives", ""), 1)) == "1":
        del entry[keys["undetected"]]


def library_for(fight: Fight, beneath: Library) -> Library:
    return beneath.having(PERKS, *fight.own_perks)


def under(fight: Fight, library: Library) -> Fight:
    if library.own(PERKS) == fight.own_perks:
        return fight
    perks = library_for(fight, Library(fight.game)).having(PERKS, *library.own(PERKS)).own(PERKS)
    return fight if perks == fight.own_perks else replace(fight, own_perks=perks)


def opening_entry_of(combatant: Combatant, library: Library) -> Toml:
    entry = entry_of(combatant, library)
    # A file has no key for a spell that is at work already.
    entry["power"] = max(1, combatant.power + sum(m.amount for m in combatant.enchantments))
    entry |= {"undetected": True} if combatant.undetected else {}
    entry |= {"arrives": combatant.arrives_in + 1} if combatant.arrives_in else {}
    return entry


def opening_of(fight: Fight, left: Sequence[Combatant]) -> Toml:
    return {
        "range": fight.ground.range,
        "split": fight.split,
        "tactics": changed(fight, "tactics").get("tactics"),
        "surprise": next((c.side for c in left if c.undetected and not c.arrives_in), None),
        "hold": fight.ground.hold and changed(fight.ground.hold),
        "hiding": changed(fight.hiding).get("behind"),
        "downwind": fight.hiding.scent_masked,
    }
