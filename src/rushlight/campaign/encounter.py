"""Fights in a campaign. The sheets are the truth: each step is written back to them at once."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any, cast

from rushlight.campaign.act import Act, Kind
from rushlight.campaign.keepers import keeper_of
from rushlight.campaign.numbering import gaps_closed, renamed
from rushlight.campaign.roster import enrol
from rushlight.campaign.state import Campaign, Encounter
from rushlight.core.errors import Refusal, TooLarge, pick
from rushlight.core.sides import SIDES, Ending, Result, Side, Step, by_side, kind_of, numbered
from rushlight.dice.cups import throw_all
from rushlight.dice.throws import Throws
from rushlight.games import GAMES
from rushlight.narration.games import NARRATORS
from rushlight.narration.words import ending_line, listed
from rushlight.solver.budget import unwatched
from rushlight.solver.solve import SOLVERS, simplified

ENDINGS = ("party", "foes", "fled", "unfinished")
MOST_ROUNDS_AT_ONCE = 1_000

_KINDS: dict[str, Kind] = {"heading": "heading", "plain": "detail", "aside": "detail"}


def current(campaign: Campaign[Any, Any]) -> Encounter[Any]:
    if campaign.encounter is None or not campaign.fighting:
        raise Refusal("There is no fight under way. Start one first.")
    return campaign.encounter


def crowd_words(names: Iterable[str]) -> str:
    return listed(
        [f"{kind} ×{n}" if n > 1 else kind for kind, n in Counter(map(kind_of, names)).items()]
    )


def lined_up(
    campaign: Campaign[Any, Any],
    others: Sequence[Any],
    *,
    setting: Any = None,
    surprise: Side | None = None,
    who: Sequence[str] = (),
) -> Any:
    """A fight to `start`: those present and on their feet, or `who`, and `others`."""
    keeper = keeper_of(campaign)
    sheets = [campaign.present(name) for name in who] or campaign.party
    party = [c for c in {s.name: keeper.combatant_of(s) for s in sheets}.values() if c.standing]
    names = numbered(
        [other.name for other in others], [sheet.name for sheet in campaign.characters]
    )
    everyone = [
        *party,
        *(replace(other, name=name) for other, name in zip(others, names, strict=True)),
    ]
    everyone = [keeper.surprising(c, surprise) if surprise else c for c in everyone]
    return keeper.new_fight(campaign, by_side(everyone), setting)


def start(act: Act[Any], fight: Any, *, hidden: Sequence[str] = ()) -> None:
    """Begins a fight from `lined_up`. `hidden` names combatants, or kinds, for the GM only."""
    if act.campaign.fighting:
        raise Refusal("A fight is under way already. Join it, or end it first.")
    if act.campaign.delve and act.campaign.delve.fight_number is not None:
        raise Refusal("The delve has still to take in its last fight. Carry on with it first.")
    if not all(fight.side(side) for side in SIDES):
        raise Refusal("A fight needs someone in the party on their feet, and at least one foe.")
    sheets = {sheet.name for sheet in act.campaign.characters}
    number = act.campaign.encounter.number + 1 if act.campaign.encounter else 1
    characters = tuple(c.name for c in fight.combatants if c.name in sheets)
    unseen = _named(fight, hidden)
    act.change(
        encounter=Encounter(fight=fight, number=number, characters=characters, hidden=unseen)
    )
    _renumber(act, [c.name for c in fight.combatants if c.name not in unseen])
    fight, unseen = act.campaign.encounter.fight, act.campaign.encounter.hidden
    foes = [foe.name for foe in fight.side("foes")]
    seen = [foe.name for foe in fight.standing("foes") if foe.name not in unseen]
    act.confide(_opening_words(foes), _opening_words(seen), "heading")
    _record(act, GAMES[fight.game].reconsider(fight))


def _renumber(act: Act[Any], appearing: Sequence[str]) -> dict[str, str]:
    """Gives those who come into sight the lowest numbers that players have not seen."""
    encounter, sheets = current(act.campaign), {sheet.name for sheet in act.campaign.characters}
    others = [c for c in encounter.fight.combatants if c.name not in (*appearing, *sheets)]
    unseen = [
        c.name for c in others if c.name in encounter.hidden or getattr(c, "arrives_in", False)
    ]
    seen = [c.name for c in others if c.name not in unseen]
    names = gaps_closed(
        [*seen, *sheets], [name for name in appearing if name not in sheets], unseen
    )
    if names:
        act.change(encounter=renamed(encounter, names))
        if (delve := act.campaign.delve) and delve.battle:
            act.change(delve=replace(delve, battle=renamed(delve.battle, names)))
        if moved := [f"{old} is now {new}" for old, new in names.items() if old in unseen]:
            act.notify(f"So that the numbers give nobody away, {listed(moved)}.")
    return names


def _opening_words(foes: Sequence[str]) -> str:
    """A list, since nothing tells a kind, which takes an article, from a proper name."""
    against = f" {'Foe' if len(foes) == 1 else 'Foes'}: {crowd_words(foes)}."
    return f"A fight begins.{against * bool(foes)}"


def _named(fight: Any, names: Sequence[str]) -> tuple[str, ...]:
    everyone = [combatant.name for combatant in fight.combatants]
    meant = [pick(name, [*everyone, *map(kind_of, everyone)], "combatant") for name in names]
    kinds = {name for name in meant if name not in everyone}
    return tuple(name for name in everyone if name in meant or kind_of(name) in kinds)


def answer(act: Act[Any], given: Any) -> None:
    """Gives the fight any answer that its game takes, such as plans, dice or a split."""
    fight = current(act.campaign).fight
    act.label = act.label or f"A step of round {fight.round}."
    _record(act, GAMES[fight.game].advance(fight, given))
    reconcile(act)


def usual_answer(act: Act[Any]) -> Any:
    """Dice from the cup, or the choice that the odds assume."""
    fight = current(act.campaign).fight
    need, pilot = GAMES[fight.game].need(fight), SOLVERS[fight.game].Autopilot(unwatched)
    if isinstance(need, Throws):
        return throw_all(act.cup, need)
    try:
        return pilot.choose(fight, need)
    except TooLarge:
        return pilot.choose(simplified(fight), need)


def is_real_choice(campaign: Campaign[Any, Any]) -> bool:
    """Whether the table wants to be asked now, rather than have the usual answer given."""
    now = current(campaign)
    need = GAMES[campaign.game].need(now.fight)
    return keeper_of(campaign).is_real_choice(now.fight, need, asks_foes=now.asks_foes)


def proceed(act: Act[Any], rounds: int = 1, *, asks: bool = False, rolls: bool = True) -> None:
    """Plays on with the usual answers, to the end of so many rounds.

    With `asks` it stops for a real choice, and without `rolls` it stops for dice.
    """
    fight = current(act.campaign).fight
    game, first, checked = GAMES[fight.game], fight.round, fight.round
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
                "Try something else, or end it by ruling."
            )
            return
        checked = fight.round
        answer(act, usual_answer(act))
        fight = act.campaign.encounter.fight


def join(act: Act[Any], newcomers: Sequence[Any], *, hidden: bool = False) -> None:
    """Brings in combatants from `foes.muster`, or characters by name."""
    encounter, keeper = current(act.campaign), keeper_of(act.campaign)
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
    joining = [
        *map(keeper.combatant_of, sheets.values()),
        *(replace(o, name=n) for o, n in zip(others, names, strict=True)),
    ]
    if not hidden:
        new_names = _renumber(act, [c.name for c in joining if not getattr(c, "arrives_in", 0)])
        joining = [replace(c, name=new_names.get(c.name, c.name)) for c in joining]
        encounter = current(act.campaign)
    unseen = (*encounter.hidden, *(c.name for c in joining if hidden))
    act.label = f"{crowd_words(c.name for c in joining)} joins the fight."
    step = GAMES[act.campaign.game].advance(
        encounter.fight, GAMES[act.campaign.game].Arrival(tuple(joining))
    )
    act.change(
        encounter=replace(encounter, hidden=unseen, characters=(*encounter.characters, *sheets))
    )
    _record(act, step)


def amend(act: Act[Any], fight: Any) -> None:
    """Goes on from the fight as the GM has changed it."""
    _record(act, GAMES[fight.game].reconsider(fight))


def put_first(act: Act[Any], name: str) -> None:
    """Rule 10: lists a combatant first of their side, which is the order that damage falls in."""
    fight = current(act.campaign).fight
    first = fight.named(name)
    listed_anew = by_side(sorted(fight.combatants, key=lambda each: each is not first))
    amend(act, replace(fight, combatants=listed_anew))


def remove(act: Act[Any], names: Sequence[str]) -> None:
    """Takes combatants out of the fight, as if they had got away."""
    encounter = current(act.campaign)
    gone = _named(encounter.fight, names)
    to_come = [c.name for c in encounter.fight.combatants if getattr(c, "arrives_in", 0)]
    seen = [name for name in gone if name not in (*encounter.hidden, *to_come)]
    act.confide(
        f"Out of the fight: {listed(gone)}.",
        f"Out of the fight: {listed(seen)}." if seen else None,
        "ruling",
    )
    amend(
        act,
        encounter.fight.having(*(replace(encounter.fight.named(name), fled=True) for name in gone)),
    )


def end(
    act: Act[Any], result: str = "unfinished", note: str = "", *, gave_way: Side | None = None
) -> None:
    """Ends the fight by ruling, at any moment. `party` and `foes` name the winner."""
    fight = current(act.campaign).fight
    act.tell(f"The GM ends the fight{f': {note}' * bool(note)}.", "ruling")
    ending = Ending(cast(Result, pick(result, ENDINGS, "result")), gave_way)
    _record(act, Step(replace(fight, ending=ending)))


def surrender(act: Act[Any], side: Side) -> None:
    _record(act, Step(replace(current(act.campaign).fight, ending=Ending("surrendered", side))))


def conceal(act: Act[Any], names: Sequence[str], *, hidden: bool = True) -> None:
    encounter = current(act.campaign)
    meant = _named(encounter.fight, names)
    others = tuple(name for name in encounter.hidden if name not in meant)
    act.change(encounter=replace(encounter, hidden=(*others, *meant) if hidden else others))
    if hidden:
        act.confide(f"Only the GM knows of {listed(meant)}.", kind="detail")
    else:
        new_names = _renumber(act, [name for name in meant if name in encounter.hidden])
        act.tell(f"The party sees {listed(renamed(meant, new_names))}.")


def arrange(act: Act[Any], **flags: bool) -> None:
    """Sets `numbers_shown`, `odds_shown` or `extended`."""
    act.change(encounter=replace(current(act.campaign), **cast(Any, flags)))
    act.label = ", ".join(
        f"{key.replace('_', ' ').capitalize()}: {'yes' if on else 'no'}"
        for key, on in flags.items()
    )


def keep(act: Act[Any], name: str) -> None:
    """Rule 24: gives a combatant of the last fight, such as a fallen foe, a sheet.

    They are absent.
    """
    if act.campaign.encounter is None or act.campaign.fighting:
        raise Refusal("Someone can be kept from a fight once it is over.")
    sheet = keeper_of(act.campaign).sheet_of(act.campaign, act.campaign.encounter.fight.named(name))
    enrol(act, replace(sheet, status="absent"))
    act.confide(f"{sheet.name} is kept from the fight, and has a sheet.")


def reconcile(act: Act[Any]) -> None:
    """Brings into the fight whatever other actions have done to the sheets and the switches."""
    while act.campaign.fighting:
        encounter, keeper = current(act.campaign), keeper_of(act.campaign)
        fight = encounter.fight
        now = [
            keeper.combatant_of(act.campaign.sheet(n), fight.named(n)) for n in encounter.characters
        ]
        changed = replace(fight.having(*now), switches=act.campaign.switches)
        if changed == fight:
            return
        amend(act, changed)


def _players_words(event: Any, encounter: Encounter[Any]) -> str:
    """The free text in a character's deed, or in the party's goal."""
    if goal := getattr(event, "goal", None):
        return str(goal.text) if event.side == "party" else ""
    if (
        name := getattr(event, "name", None)
    ) in encounter.hidden or name not in encounter.characters:
        return ""
    action = getattr(event, "action", None)
    return str(action.what if action else getattr(event, "detail", ""))


def _record(act: Act[Any], step: Step[Any, Any]) -> None:
    encounter, keeper = current(act.campaign), keeper_of(act.campaign)
    narrator = NARRATORS[act.campaign.game]
    after = replace(encounter, fight=step.fight)
    for event in step.events:
        line, strike = narrator.line(event), getattr(event, "strike", None)
        quoting = _players_words(event, encounter)
        # Line by line, since a journal that turned terse would tell that someone is hidden.
        bare = encounter.numbers_shown and not (
            narrator.is_never_told_in_full(event)
            or after.betrayed_by(line.text, quoting)
            or (strike and strike.by in encounter.hidden)
        )
        public = line.text if bare else narrator.public_text(event, step.fight, encounter.hidden)
        act.confide(line.text, public, _KINDS.get(line.tone, "story"), quoting)
    fight = keeper.write_back(act, encounter.fight, step)
    act.change(encounter=replace(act.campaign.encounter, fight=fight))
    if fight.ending:
        act.tell(ending_line(fight.ending, fight.rounds_played).text)
        keeper.conclude(act)
