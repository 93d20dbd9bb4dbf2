"""Who is who in a fight: their ids, their numbers, and whom a typed word means."""

from collections.abc import Sequence

from rushlight.campaign.act import Act
from rushlight.campaign.numbering import gaps_closed
from rushlight.campaign.state import Campaign
from rushlight.core.errors import pick, plain
from rushlight.core.frozen import replace
from rushlight.core.ids import fresh_id
from rushlight.core.orders import renamed
from rushlight.core.sides import Combatant, Fight, kind_of
from rushlight.narration.words import listed


def with_ids(
    campaign: Campaign, entering: Sequence[Combatant], there: Sequence[Combatant]
) -> tuple[Combatant, ...]:
    """A character fights under their sheet's id. Nobody else has the name of one."""
    sheets = {sheet.name: sheet.id for sheet in campaign.characters}
    taken, given = {*sheets.values(), *(c.id for c in there)}, []
    for each in entering:
        taken.add(id := sheets.get(each.name) or fresh_id(each.name, taken))
        given.append(replace(each, given_id=id))
    return tuple(given)


def with_sheets(campaign: Campaign, combatants: Sequence[Combatant]) -> tuple[str, ...]:
    sheets = {sheet.id for sheet in campaign.characters}
    return tuple(c.id for c in combatants if c.id in sheets)


def renumber(act: Act, appearing: Sequence[Combatant]) -> list[Combatant]:
    """Gives those who come into sight the lowest numbers that players have not seen."""
    encounter, ids = act.campaign.current_encounter, {c.id for c in appearing}
    sheets = {sheet.id: sheet.name for sheet in act.campaign.characters}
    others = [c for c in encounter.fight.combatants if c.id not in (*ids, *sheets)]
    unseen = [c for c in others if c.id in encounter.hidden or c.on_the_way]
    names = gaps_closed(
        [*(c.name for c in others if c not in unseen), *sheets.values()],
        [c.name for c in appearing if c.id not in sheets],
        [c.name for c in unseen],
    )
    if moved := [f"{c.name} is now {names[c.name]}" for c in unseen if c.name in names]:
        act.notify(f"So that the numbers give nobody away, {listed(moved)}.")
    if not names:
        return list(appearing)
    numbered = [replace(c, name=names.get(c.name, c.name)) for c in (*appearing, *unseen)]
    fight = encounter.fight.having(*numbered)
    # A kind still means them all. A sheet's orders go by the numbers that its player sees.
    marks = {old: new for old, new in names.items() if old != kind_of(old)}
    ordered = (c for c in fight.combatants if c.orders and c.id not in sheets)
    fight = fight.having(*(replace(c, orders=renamed(c.orders, marks)) for c in ordered))
    act.change(encounter=replace(encounter, fight=fight.unplanned()))
    return numbered[: len(appearing)]


def ids_meant(fight: Fight, words: Sequence[str]) -> tuple[str, ...]:
    """The ids of combatants. A word that is nobody's name may be a kind, and means all of it."""
    everyone, ids = fight.combatants, set()
    called = {c.id: (c.name, kind_of(c.name), f"{kind_of(c.name)}s") for c in everyone}
    for word in words:
        meant = {c.id for c in everyone if word == c.id or plain(word) == plain(c.name)}
        if not meant:
            name = pick(word, (name for names in called.values() for name in names), "combatant")
            meant = {who for who in called if name in called[who]}
        ids |= meant
    return tuple(c.id for c in everyone if c.id in ids)
