"""What must hold after every step of an Old School delve."""

import math
from collections.abc import Iterator
from dataclasses import replace

from rushlight.campaign.adventures import deadline_of
from rushlight.campaign.leads import leads_of
from rushlight.campaign.oldschool.delve_rules import wealth
from rushlight.campaign.oldschool.state import OldSchoolCampaign
from rushlight.campaign.sites import Site
from rushlight.core.money import USUAL_RATES, Coins, worth_of
from rushlight.core.sides import named
from rushlight.delve.moves import moves
from rushlight.dungeon.model import OUTSIDE, Dungeon
from rushlight.files.records import adapter


def broken(before: OldSchoolCampaign, after: OldSchoolCampaign) -> list[str]:
    """The invariants that one move, or one answer of the GM's, has broken."""
    assert after.delve is not None
    name = (before.delve or after.delve).site  # a lead takes the party on to another
    was, now = named(before.sites, name), named(after.sites, name)
    dungeon = named(after.dungeons, name).at_stage(now.adventure.stage)
    checks = (
        *_party(before, after),
        *_adventure(after, dungeon, was, now),
        *_denizens(dungeon, was, now),
        *_money(before, after, dungeon, was, now),
        *_locks(before, after, dungeon, was, now),
        *_progress(before, after, dungeon, now),
    )
    return [invariant for invariant, holds in checks if not holds]


Checks = Iterator[tuple[str, bool]]


def _party(before: OldSchoolCampaign, after: OldSchoolCampaign) -> Checks:
    sheets = after.characters
    yield "hp is within bounds", all(0 <= s.health.hp <= s.build.max_hp for s in sheets)
    yield "only the fallen are dying", all(s.health.dying is None for s in sheets if s.health.hp)
    dead = {s.name for s in sheets if s.status == "dead"}
    yield "the dead stay dead", all(s.name in dead for s in before.characters if s.status == "dead")


def _adventure(after: OldSchoolCampaign, dungeon: Dungeon, was: Site, now: Site) -> Checks:
    old, new = was.adventure, now.adventure
    yield "an ending stands", old.outcome is None or old.epilogue == new.epilogue
    yield "an ending has an epilogue", bool(new.outcome) == bool(new.epilogue)
    yield "stages come in order", old.stage <= new.stage <= len(dungeon.stages)
    yield "no deadline passes in silence", after.minute < (deadline_of(dungeon, now) or math.inf)
    yield "a ward is with an open adventure", new.is_open or not new.ward
    yield "captives are away", all(after.sheet(c.who).status == "absent" for c in now.captives)
    if after.solo and new.outcome and not old.outcome:
        yield "an ending leaves a lead", bool(leads_of(after))


def _denizens(dungeon: Dungeon, was: Site, now: Site) -> Checks:
    ids = {each.id for each in now.denizens}
    yield "no denizen is alive twice", len(ids) == len(now.denizens)
    staged = now.adventure.stage > was.adventure.stage
    yield "only a stage brings denizens", staged or ids <= {each.id for each in was.denizens}
    yield (
        "a denizen's hp is within bounds",
        all(0 < d.combatant.hp <= d.max_hp for d in now.denizens),
    )
    places = {place for each in now.denizens for place in (each.room, each.home)}
    yield "denizens are in rooms that exist", places <= dungeon.by_id.keys()


def _hoards(dungeon: Dungeon, site: Site) -> dict[str, int]:
    """Each treasure's worth in copper, by its mark."""
    return {
        f"{room.id}/{n}": worth_of(each.value)
        for room in dungeon.rooms
        for n, each in enumerate(
            (*room.treasure, *(d.treasure for d in site.dropped if d.room == room.id))
        )
    }


def _money(
    before: OldSchoolCampaign, after: OldSchoolCampaign, dungeon: Dungeon, was: Site, now: Site
) -> Checks:
    piles = (pile for s in after.characters for pile in (s.purse.adventure, s.purse.other))
    yield "money is never negative", all(count >= 0 for pile in piles for count in pile)
    taken = set(now.taken)
    yield "treasure is taken once", len(taken) == len(now.taken) and taken >= set(was.taken)
    new = taken - set(was.taken)
    worths = _hoards(dungeon, now) if new else {}
    yield "only treasure that exists is taken", new <= worths.keys()
    rates = after.rates or before.rates or USUAL_RATES
    earlier, later = (sum(wealth(s, rates) for s in each.characters) for each in (before, after))
    lost = now.dropped[len(was.dropped) :]
    dropped = sum(rates.value(Coins.parse(d.treasure.value)) for d in lost if d.treasure.value)
    spent = earlier + sum(worths.get(mark, 0) for mark in new) - later - dropped
    if now.adventure.outcome == "won" != was.adventure.outcome:
        spent += sum(rates.value(Coins.parse(t.value)) for t in dungeon.goal.reward if t.value)
    joined = len(after.characters) > len(before.characters)
    yield "money comes only from treasure", spent >= 0 or joined
    dealt = any(
        regard.deal in ("toll", "friends") and regard != was.regards.get(faction)
        for faction, regard in now.regards.items()
    )
    yield "money goes only in town or on a deal", spent <= 0 or dealt or after.place is not None


def _locks(
    before: OldSchoolCampaign, after: OldSchoolCampaign, dungeon: Dungeon, was: Site, now: Site
) -> Checks:
    assert after.delve is not None
    locked = {way for way, passage in dungeon.ways.items() if passage.locked}
    opened, shut = set(now.unlocked), locked - set(now.unlocked)
    yield "only locks are opened", opened <= locked
    if now.adventure.stage == was.adventure.stage:
        yield "locks stay open, unless a stage bars them", set(was.unlocked) <= opened
        moved = before.delve is not None and before.delve.room != after.delve.room
        yield "nobody passes a lock", not moved or after.delve.back not in shut


def _progress(
    before: OldSchoolCampaign, after: OldSchoolCampaign, dungeon: Dungeon, site: Site
) -> Checks:
    delve = after.delve
    assert delve is not None
    yield "time runs forward", after.minute >= before.minute
    yield "the party is somewhere", delve.room in (None, OUTSIDE, *dungeon.by_id)
    yield "the party has one place", not (after.raiding and after.place)
    yield "an escort is alive", set(delve.escort) <= {each.id for each in site.denizens}
    yield "there is a move or an end", bool(delve.lost or delve.question or moves(after))
    yield "the dungeon stays as written", after.dungeons[: len(before.dungeons)] == before.dungeons
    # What is most of the bytes is the same at every step.
    state, form = replace(after, dungeons=(), drafts={}, sites=(site,)), adapter(OldSchoolCampaign)
    yield (
        "the state round-trips",
        form.validate_python(form.dump_python(state, mode="json")) == state,
    )
