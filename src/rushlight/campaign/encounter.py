"""Fights in a campaign. The sheets are the truth: each step is written back to them at once."""

import math
import time
from collections.abc import Collection, Sequence
from itertools import chain, repeat
from typing import Annotated, Literal

from rushlight.campaign.act import Act, Kind, Topic
from rushlight.campaign.actions import Note, action
from rushlight.campaign.game_rules import rules_of
from rushlight.campaign.identities import ids_meant, renumber, with_ids, with_sheets
from rushlight.campaign.library import adopt_for
from rushlight.campaign.lining_up import by_the_library
from rushlight.campaign.lookups import Fighters
from rushlight.campaign.parameters import Arg, Opt
from rushlight.campaign.roster import enrol
from rushlight.campaign.state import Campaign, Encounter
from rushlight.core.errors import Refusal, TooLarge
from rushlight.core.frozen import replace
from rushlight.core.games import GAMES
from rushlight.core.sides import (
    SIDES,
    Combatant,
    Ending,
    Fight,
    Identified,
    Side,
    Step,
    by_side,
    kind_of,
    numbered,
    side_in,
    updated,
)
from rushlight.dice.cups import throw_all
from rushlight.dice.throws import Throws
from rushlight.files.fields import Read
from rushlight.narration.words import crowd_words, ending_line, listed
from rushlight.solver.solve import quickly_settled, simplified

MOST_ROUNDS_AT_ONCE = 1_000

_KINDS: dict[str, Kind] = {"heading": "heading", "plain": "detail", "aside": "detail"}


def start(act: Act, fight: Fight, *, hidden: Sequence[str] = ()) -> None:
    """Begins a fight from `lined_up`. `hidden` names combatants, or kinds, for the GM only."""
    if act.campaign.fighting:
        raise Refusal("A fight is under way already. Join it, or end it first.")
    if act.campaign.delve and act.campaign.delve.fight_number is not None:
        raise Refusal("The delve has still to take in its last fight. Carry on with it first.")
    if not all(fight.side(side) for side in SIDES):
        raise Refusal("A fight needs someone in the party on their feet, and at least one foe.")
    number = act.campaign.encounter.number + 1 if act.campaign.encounter else 1
    known = with_ids(act.campaign, fight.combatants, ())
    ids = {old.id: new.id for old, new in zip(fight.combatants, known, strict=True)}
    fight = replace(rules_of(act.campaign).relinked_fight(fight, ids.__getitem__), combatants=known)
    unseen = ids_meant(fight, hidden)
    characters = with_sheets(act.campaign, fight.combatants)
    act.change(
        encounter=Encounter(fight=fight, number=number, characters=characters, hidden=unseen)
    )
    renumber(act, [c for c in fight.combatants if c.id not in unseen])
    fight = act.campaign.fight
    foes = [foe.name for foe in fight.side("foes")]
    seen = [foe.name for foe in fight.standing("foes") if foe.id not in unseen]
    act.confide(_opening_words(foes), _opening_words(seen), "heading", topic="fight")
    _record(act, GAMES[fight.game].rules.reconsider(_with_plans(fight, unseen)))


def _with_plans(fight: Fight, hidden: Collection[str]) -> Fight:
    """The party plans for those whom it knows of."""
    planned = quickly_settled(fight)
    if not (hidden and GAMES[fight.game].rules.awaits_plans(fight)):
        return planned
    known = tuple(
        c for c in fight.unplanned().combatants if c.id not in hidden or c.side == "party"
    )
    return planned.having(*quickly_settled(replace(fight, combatants=known)).side("party"))


def _opening_words(foes: Sequence[str]) -> str:
    """A list, since nothing tells a kind, which takes an article, from a proper name."""
    if not foes:
        return "A fight begins."
    return f"A fight begins. {'Foe' if len(foes) == 1 else 'Foes'}: {crowd_words(foes)}."


def answer(act: Act, given: object, *, reconciled: bool = False) -> None:
    """Gives the fight any answer that its game takes, such as plans, dice or a split.

    If the fight is `reconciled` already, only those whom this changes are looked at again.
    """
    before, fight = act.campaign, act.campaign.fight
    act.label = act.label or f"A step of round {fight.round}."
    _record(act, GAMES[fight.game].rules.advance(fight, given))
    reconcile(act, _changed_since(before, act.campaign) if reconciled else None)


def _changed_since(before: Campaign, now: Campaign) -> set[str]:
    """The ids of those whose sheet or combatant is a new one."""
    old, new = (_everyone(campaign) for campaign in (before, now))
    return {
        each.id for each, was in zip(new, chain(old, repeat(None)), strict=False) if each is not was
    }


def _everyone(campaign: Campaign) -> Sequence[Identified]:
    return (*campaign.characters, *campaign.last_encounter.fight.combatants)


def usual_answer(act: Act, deadline: float = math.inf) -> object:
    """Dice from the cup, or the choice that the odds assume if it is found by the `deadline`."""

    def watch(done: float) -> None:
        if time.monotonic() > deadline:
            raise TooLarge("That takes too long.")

    fight = act.campaign.fight
    if isinstance(need := GAMES[fight.game].rules.need(fight), Throws):
        return throw_all(act.cup, need)
    pilot = GAMES[fight.game].solver.Autopilot(watch)
    try:
        return pilot.choose(fight, need)
    except TooLarge:
        act.notify("Best play would take too long to find here, so the usual choice stands in.")
        return pilot.choose(simplified(fight), need)


def is_real_choice(campaign: Campaign) -> bool:
    """Whether the table wants to be asked now, rather than have the usual answer given."""
    now = campaign.current_encounter
    need = GAMES[campaign.game].rules.need(now.fight)
    return rules_of(campaign).is_real_choice(now.fight, need, asks_foes=now.asks_foes)


def proceed(
    act: Act, rounds: int = 1, *, asks: bool = False, rolls: bool = True, seconds: float = math.inf
) -> None:
    """Plays on with the usual answers, to the end of so many rounds.

    With `asks` it stops for a real choice, and without `rolls` it stops for dice. After so
    many `seconds` it begins no new round, and after as many again it gives up on best play.
    """
    fight = act.campaign.fight
    game, first, checked = GAMES[fight.game].rules, fight.round, fight.round
    began, reconciled = time.monotonic(), False
    act.label = act.label or (
        f"Round {first}." if rounds == 1 else f"The fight, from round {first}."
    )
    while act.campaign.fighting and fight.round < first + min(rounds, MOST_ROUNDS_AT_ONCE):
        need = game.need(fight)
        if (asks and is_real_choice(act.campaign)) or (not rolls and isinstance(need, Throws)):
            return
        if fight.round > checked and game.is_stalemate(fight):
            act.notify(
                "Fought like this, the fight can never end. "
                "Try something else, or end it by ruling.",
                "stalemate",
            )
            return
        if fight.round > checked and time.monotonic() - began > seconds:
            paused = f"The fight is long, so it has paused at round {fight.round}."
            act.notify(f"{paused} Fast-forward again to go on.")
            return
        checked = fight.round
        answer(act, usual_answer(act, began + 2 * seconds), reconciled=reconciled)
        fight, reconciled = act.campaign.last_encounter.fight, True


def join(act: Act, newcomers: Sequence[Combatant | str], *, hidden: bool = False) -> None:
    """Brings in combatants from `foes.muster`, or characters by name."""
    encounter, rules = act.campaign.current_encounter, rules_of(act.campaign)
    there = [combatant.name for combatant in encounter.fight.combatants]
    sheets = {s.name: s for s in (act.campaign.present(n) for n in newcomers if isinstance(n, str))}
    if twice := [name for name in sheets if name in there]:
        raise Refusal(f"{listed(twice)} is in this fight already.")
    others = [each for each in newcomers if not isinstance(each, str)]
    taken = [*there, *(sheet.name for sheet in act.campaign.characters)]
    # Copies come numbered from 1, and are numbered again after those who are here.
    names = numbered(
        [kind_of(other.name) if len(others) > 1 else other.name for other in others], taken
    )
    entering = [
        *(rules.combatant_of(act.campaign, sheet) for sheet in sheets.values()),
        *(replace(o, name=n) for o, n in zip(others, names, strict=True)),
    ]
    joining = with_ids(act.campaign, entering, encounter.fight.combatants)
    if not hidden:
        joining = updated(joining, renumber(act, [c for c in joining if not c.on_the_way]))
        encounter = act.campaign.current_encounter
    unseen = (*encounter.hidden, *(c.id for c in joining if hidden))
    characters = (*encounter.characters, *with_sheets(act.campaign, joining))
    act.label = f"{crowd_words(c.name for c in joining)} joins the fight."
    game = GAMES[act.campaign.game].rules
    step = game.advance(encounter.fight, game.Arrival(joining))
    act.change(encounter=replace(encounter, hidden=unseen, characters=characters))
    _record(act, step)


def amend(act: Act, fight: Fight) -> None:
    """Goes on from the fight as the GM has changed it."""
    _record(act, GAMES[fight.game].rules.reconsider(fight))


def put_first(act: Act, name: str) -> None:
    """Rule 10: lists a combatant first of their side, which is the order that damage falls in."""
    fight = act.campaign.fight
    first = fight.named(name)
    listed_anew = by_side(sorted(fight.combatants, key=lambda each: each is not first))
    amend(act, replace(fight, combatants=listed_anew))


@action("fight-remove", timely=True)
def remove(act: Act, who: Fighters) -> None:
    """Takes combatants out of the fight, as if they had got away."""
    encounter = act.campaign.current_encounter
    gone = [encounter.fight.named(each) for each in ids_meant(encounter.fight, who)]
    seen = [c.name for c in gone if c.id not in encounter.hidden and not c.on_the_way]
    act.confide(
        f"Out of the fight: {listed([c.name for c in gone])}.",
        f"Out of the fight: {listed(seen)}." if seen else None,
        "ruling",
    )
    amend(act, encounter.fight.having(*(replace(c, fled=True) for c in gone)))


@action("fight-end", "encounter end", timely=True)
def end(
    act: Act,
    result: Annotated[
        Literal["party", "foes", "fled", "unfinished", "party fled", "foes fled"],
        Arg("[RESULT]", "The winner (party or foes), fled, or unfinished."),
    ] = "unfinished",
    note: Note = "",
    side: Annotated[Side, Opt("SIDE", "Who fled."), Read(side_in)] = "party",
) -> None:
    """End the fight by ruling."""
    fight = act.campaign.fight
    act.tell(f"The GM ends the fight: {note}." if note else "The GM ends the fight.", "ruling")
    match result:
        case "party" | "foes" | "unfinished":
            ending = Ending(result)
        case _:
            ending = Ending("fled", "foes" if result == "foes fled" else side)
    _record(act, Step(replace(fight, ending=ending)))


@action("fight-surrender", "encounter surrender", timely=True)
def surrender(
    act: Act, side: Annotated[Side, Arg("party|foes", "Who gives up."), Read(side_in)]
) -> None:
    """End the fight with one side's surrender."""
    _record(act, Step(replace(act.campaign.fight, ending=Ending("surrendered", side))))


@action("fight-hide", timely=True)
def conceal(act: Act, who: Fighters, reveal: bool = False) -> None:
    encounter = act.campaign.current_encounter
    meant = ids_meant(encounter.fight, who)
    others = tuple(each for each in encounter.hidden if each not in meant)
    act.change(encounter=replace(encounter, hidden=others if reveal else (*others, *meant)))
    if reveal:
        renumber(act, [encounter.fight.named(c) for c in meant if c in encounter.hidden])
    act.change(encounter=replace(act.campaign.last_encounter, fight=act.campaign.fight.unplanned()))
    them = listed([act.campaign.fight.named(each).name for each in meant])
    if reveal:
        act.tell(f"The party sees {them}.")
    else:
        act.confide(f"Only the GM knows of {them}.", kind="detail")


@action("fight-arrange", timely=True)
def arrange(act: Act, flag: Literal["numbers_shown", "odds_shown"], on: bool) -> None:
    now = act.campaign.current_encounter
    numbers = flag == "numbers_shown"
    act.change(encounter=replace(now, numbers_shown=on) if numbers else replace(now, odds_shown=on))
    act.label = f"{flag.replace('_', ' ').capitalize()}: {'yes' if on else 'no'}"


@action("fight-keep", "encounter keep", timely=True)
def keep(
    act: Act, who: Annotated[str, Arg("NAME", "A combatant of the last fight.", words=True)]
) -> None:
    """Give a sheet to someone from the last fight, such as a captive.

    They are absent (rule 24).
    """
    if act.campaign.encounter is None or act.campaign.fighting:
        raise Refusal("Someone can be kept from a fight once it is over.")
    fight = act.campaign.encounter.fight
    adopt_for(act, fight.named(who), fight)
    sheet = rules_of(act.campaign).sheet_of(act.campaign, fight.named(who))
    enrol(act, replace(sheet, status="absent"))
    act.confide(f"{sheet.name} is kept from the fight, and has a sheet.")


def reconcile(act: Act, only: Collection[str] | None = None) -> None:
    """Brings into the fight whatever other actions have done to the sheets and the rules."""
    while act.campaign.fighting:
        encounter, rules = act.campaign.current_encounter, rules_of(act.campaign)
        fight = encounter.fight
        now = [
            rules.combatant_of(act.campaign, act.campaign.sheet(n), fight.named(n))
            for n in encounter.characters
            if only is None or n in only
        ]
        everyone, switches, changed = updated(fight.combatants, now), act.campaign.switches, fight
        if (everyone, switches) != (fight.combatants, fight.switches):
            changed = replace(fight, combatants=everyone, switches=switches)
        changed = _with_plans(by_the_library(act.campaign, changed), encounter.hidden)
        if changed == fight:
            return
        amend(act, changed)
        only = None


def _record(act: Act, step: Step[Fight, object]) -> None:
    rules = rules_of(act.campaign)
    if act.narrates:
        _narrate(act, step)
    fight = rules.write_back(act, act.campaign.fight, step)
    act.change(encounter=replace(act.campaign.last_encounter, fight=fight))
    if fight.ending:
        act.tell(ending_line(fight.ending, fight.rounds_played).text)
        rules.conclude(act)


def _narrate(act: Act, step: Step[Fight, object]) -> None:
    encounter, narrator = act.campaign.current_encounter, GAMES[act.campaign.game].narrator
    hidden = replace(encounter, fight=step.fight).hidden_names
    for event in step.events:
        line = narrator.line(event)
        # Line by line, since a journal that turned terse would tell that someone is hidden.
        bare = encounter.numbers_shown and not narrator.holds_a_secret(event, hidden)
        public = line.text if bare else narrator.public_text(event, step.fight, hidden)
        topic: Topic = "round" if line.tone == "heading" else ""
        act.confide(line.text, public, _KINDS.get(line.tone, "story"), topic=topic)
