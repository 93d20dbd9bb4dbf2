"""Encounters that the GM has built and named, for another evening."""

import re

from rushlight.campaign.act import Act
from rushlight.campaign.actions import action
from rushlight.campaign.fight_actions import SetUp
from rushlight.campaign.form import Form
from rushlight.campaign.game_rules import rules_of
from rushlight.campaign.library import library_of, shelve
from rushlight.campaign.parameters import filled
from rushlight.campaign.state import Campaign
from rushlight.core import limits
from rushlight.core.errors import Refusal, TooLarge, pick, plain
from rushlight.core.frozen import replace
from rushlight.core.orders import renamed
from rushlight.core.sides import Fight
from rushlight.dice.cups import SeededCup
from rushlight.files.fields import clean_name
from rushlight.files.library import Library
from rushlight.narration.words import listed

Fields = tuple[tuple[str, str], ...]

# Who takes part is chosen on the evening.
_NOT_KEPT = ("stamp", "who", "offered", "question")


def form_of(campaign: Campaign, name: str) -> Form:
    return Form(campaign.prepared[pick(name, campaign.prepared, "encounter")])


def is_kept(campaign: Campaign, form: Form) -> bool:
    return sorted(_fields(form)) in map(sorted, campaign.prepared.values())


def _fields(form: Form) -> Fields:
    return tuple((key, value) for key, value in form.pairs if value and key not in _NOT_KEPT)


def needing(campaign: Campaign, without: Library) -> list[str]:
    """The encounters that would lose a foe, or not be read at all, with that library."""

    def foes(name: str, library: Library) -> int:
        shelve(act := Act(campaign, SeededCup(0)), library)
        fight = _against(act.campaign, campaign.prepared[name])
        return len(fight.combatants) if fight else 0

    return [n for n in campaign.prepared if foes(n, without) < foes(n, library_of(campaign))]


def follow_rename(act: Act, before: Campaign, old: str, new: str) -> None:
    """Rewrites the name in each encounter's fields, where that changes just what it should."""
    word, kept, stale = re.compile(rf"(?i)(?<!\w){re.escape(old)}(?!\w)"), {}, []
    for title, fields in before.prepared.items():
        rewritten = tuple((k, v if k == "title" else word.sub(lambda _: new, v)) for k, v in fields)
        if rewritten == fields or (was := _against(before, fields)) is None:
            continue
        foes = tuple(replace(c, orders=renamed(c.orders, {old: new})) for c in was.combatants)
        linked = rules_of(before).relinked_fight(was, lambda who: new if who == old else who)
        wanted, ways = replace(linked, combatants=foes), (rewritten, fields)
        if fit := next((each for each in ways if _against(act.campaign, each) == wanted), None):
            kept[title] = fit
        else:
            stale.append(title)
    act.change(prepared={**before.prepared, **kept})
    if stale:
        act.notify(f"Change {old} to {new} in the named encounters too: {listed(stale)}.")


def _against(campaign: Campaign, fields: Fields) -> Fight | None:
    """The fight without its party, if it can be read."""
    try:
        fight = filled(SetUp, Act(campaign, SeededCup(0)), Form(fields)).fight(campaign)
    except Refusal:
        return None
    return replace(fight, combatants=tuple(fight.side("foes")))


@action("encounter-name")
def keep(act: Act, form: Form, title: str = "") -> None:
    if not title:
        raise Refusal("Give the encounter a name first.")
    filled(SetUp, act, form).ready(act.campaign)
    name = clean_name(title)
    others = {k: v for k, v in act.campaign.prepared.items() if plain(k) != plain(name)}
    if len(others) >= limits.ENTRIES:
        raise TooLarge(f"A campaign can keep {limits.ENTRIES:,} encounters.")
    verb = "is kept" if len(others) == len(act.campaign.prepared) else "is changed"
    act.change(prepared={**others, name: _fields(form)})
    act.confide(f"The encounter {name} {verb}.")


@action("encounter-forget")
def forget(act: Act, name: str) -> None:
    name = pick(name, act.campaign.prepared, "encounter")
    act.change(prepared={k: v for k, v in act.campaign.prepared.items() if k != name})
    act.confide(f"The encounter {name} is struck out.")
