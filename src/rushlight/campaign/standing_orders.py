"""Giving standing orders: to a character, for good, or to anyone else in the fight."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated

from rushlight.campaign import encounter
from rushlight.campaign.act import Act
from rushlight.campaign.actions import action
from rushlight.campaign.game_rules import rules_of
from rushlight.campaign.lookups import ANYONE
from rushlight.campaign.parameters import Arg, require_blank
from rushlight.campaign.state import Campaign, Sheet
from rushlight.core.frozen import replace
from rushlight.core.games import GAMES
from rushlight.core.orders import Order
from rushlight.core.sides import Combatant, called
from rushlight.files.orders import usable_orders
from rushlight.narration.words import crowd_words, listed


def bearer(campaign: Campaign, who: str) -> Combatant:
    sheet = next((each for each in campaign.characters if each.id == who), None)
    return rules_of(campaign).combatant_of(campaign, sheet) if sheet else campaign.fight.named(who)


def with_orders(act: Act, sheet: Sheet, written: object) -> Sheet:
    """For a sheet from a file, whose orders may have outlasted a weapon or a spell."""
    read = GAMES[act.campaign.game].schema.orders_in
    own = rules_of(act.campaign).combatant_of(act.campaign, sheet)
    own = replace(own, orders=read(written, own, idle=True))
    usable = usable_orders(own, read)
    for order in (o for o in own.orders if str(o) not in usable):
        act.notify(f"The sheet lacks what the order “{order}” takes, so that is passed over.")
    return replace(sheet, orders=own.orders)


@action("sheet-orders", "character orders")
def give(
    act: Act,
    who: Annotated[str, ANYONE, Arg("WHO", "A character, or anyone in the fight.")],
    orders: Annotated[
        tuple[str, ...], Arg("[ORDER]...", "Each in quotes. With none, they are dropped.")
    ] = (),
) -> None:
    """Set standing orders, such as "run if hp <= 1" or "attack weakest"."""
    _give(act, [who], orders)


@dataclass(frozen=True)
class NewOrder:
    add: str = ""
    on: str = ""
    when: str = ""
    formula: str = ""  # in place of `when`
    first: bool = False

    def among(self, kept: Sequence[Order]) -> list[str]:
        """One with a condition goes before any that always holds, behind which it would be lost."""
        if not self.add:
            require_blank(self.on or self.formula or self.when, "no order is chosen")
            return list(map(str, kept))
        if self.formula:
            require_blank(self.when, "a formula is typed in place of “When”")
        if not self.add.startswith("cast ") and self.add != "attack":
            require_blank(self.on, f"“{self.add}” names nobody")
        on = self.on and f" {'on ' if self.add.startswith('cast ') else ''}{self.on}"
        when = self.formula or self.when
        new = f"{self.add}{on}{when and f' if {when}'}"
        always = (n for n, order in enumerate(kept) if when and not order.when)
        place = 0 if self.first else next(always, len(kept))
        return list(map(str, (*kept[:place], new, *kept[place:])))


@action(
    "orders-edit",
    seat=("who", "keep", "add", "on", "when", "formula", "first"),
    anytime=True,
)
def edit(
    act: Act, who: Annotated[tuple[str, ...], ANYONE], new: NewOrder, keep: tuple[str, ...] = ()
) -> None:
    kept = GAMES[act.campaign.game].schema.orders_in(keep, bearer(act.campaign, who[0]), idle=True)
    _give(act, who, new.among(kept))


def _read(campaign: Campaign, who: str, written: Sequence[str]) -> tuple[Order, ...]:
    """An order that they have already may stay, though it is idle."""
    read, own = GAMES[campaign.game].schema.orders_in, bearer(campaign, who)
    read([line for line in written if line not in map(str, own.orders)], own)  # refuses a slip
    return read(written, own, idle=True)


def _give(act: Act, everyone: Sequence[str], written: Sequence[str]) -> None:
    sheets = {sheet.id for sheet in act.campaign.characters}
    given = {who: _read(act.campaign, who, written) for who in everyone}
    names = [bearer(act.campaign, who).name for who in everyone]
    for who in sheets & given.keys():
        act.put(replace(act.campaign.sheet(who), orders=given[who]))
    orders = given[everyone[0]]
    words = "; ".join(map(str, orders)) or "none"
    act.confide(
        f"Standing orders for {crowd_words(names) if names[1:] else names[0]}: {words}.",
        kind="ruling",
    )
    if act.campaign.fighting:
        fight = act.campaign.fight
        here = (replace(c, orders=given[c.id]) for c in fight.combatants if c.id in given)
        encounter.amend(act, fight.having(*here).unplanned())
    _note_strangers(act, orders)


def _note_strangers(act: Act, orders: Sequence[Order]) -> None:
    """A name may be meant for a foe who is still to be met, or be a slip."""
    campaign = act.campaign
    known = [
        *rules_of(campaign).bestiary(campaign),
        *(bearer(campaign, s.id) for s in campaign.characters),
    ]
    known += campaign.fight.combatants if campaign.fighting else ()
    if unknown := [name for order in orders for name in order.on if not called(known, [name])]:
        act.notify(
            f"Nobody is called {listed(unknown, 'or')} yet. Until then, that order is passed over."
        )
