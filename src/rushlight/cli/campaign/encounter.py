"""`encounter`: a campaign's fight, one action at a time."""

import re
from dataclasses import asdict
from typing import Annotated, get_args

import typer

from rushlight.campaign import encounter
from rushlight.campaign.act import Act
from rushlight.campaign.actions import ACTIONS, Facts
from rushlight.campaign.form import Form
from rushlight.campaign.game_rules import rules_of
from rushlight.campaign.library import library_of
from rushlight.campaign.lining_up import lined_up
from rushlight.cli.campaign.context import GROUPS, CampaignFile, Context, command
from rushlight.cli.campaign.fight_loop import play_at_prompt
from rushlight.cli.campaign.mustering import arrivals, fight_for
from rushlight.cli.fight_prompt import answer_in, thrown, waiting_for
from rushlight.cli.odds import show_odds
from rushlight.cli.options import Json, SampleSeed, SplitOption
from rushlight.cli.terminal import Terminal
from rushlight.core.errors import Refusal, TooLarge, pick, plain
from rushlight.core.frozen import replace
from rushlight.core.games import GAMES
from rushlight.core.orders import Tactics
from rushlight.core.sides import side_in
from rushlight.delve.battles import not_in_the_odds
from rushlight.dice.cups import RealCup, SeededCup
from rushlight.dice.formulas import BadFormula
from rushlight.dice.throws import Throws
from rushlight.narration.words import Grid, Line, ending_line
from rushlight.render.fights import beside_the_odds, fight_facts, method_words, odds_grid
from rushlight.solver import solve

app = GROUPS["encounter"]

PLAY = "Playing"

Foes = Annotated[
    list[str] | None, typer.Argument(metavar="[FOE]...", help="Such as 3 goblins 1 orc hp=7.")
]


@app.callback(invoke_without_command=True)
def _bare(typed: typer.Context, campaign: CampaignFile = None, as_json: Json = False) -> None:
    if typed.invoked_subcommand is None:
        with Context(campaign, Terminal(as_json), SeededCup(), secret=False) as context:
            show(context)
        return
    # Options that were typed before the command's name are meant for it.
    source = typed.get_parameter_source("campaign")
    if as_json or (source and source.name == "COMMANDLINE"):
        raise Refusal(f"Put the options after `encounter {typed.invoked_subcommand}`.")


@command(app.command(rich_help_panel=PLAY))
def start(
    context: Context,
    foes: Foes = None,
    file: Annotated[
        str | None, typer.Option(metavar="FIGHT", help="Take the foes and ground of a fight file.")
    ] = None,
    distance: Annotated[
        str | None, typer.Option("--range", metavar="RANGE", help="melee, short or long.")
    ] = None,
    surprise: Annotated[
        str | None, typer.Option(metavar="SIDE", help="The side that has surprise: party or foes.")
    ] = None,
    split: SplitOption = None,
    tactics: Annotated[
        str | None, typer.Option(metavar="HOW", help="Those without orders: sensible or plain.")
    ] = None,
    hidden: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="A combatant that only the GM knows of."),
    ] = None,
    who: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="Who fights. By default, all who are present."),
    ] = None,
    extended: Annotated[
        bool, typer.Option("--extended", help="A long fight, for ammunition.")
    ] = False,
) -> None:
    """Begin a fight."""
    with context.act() as act:
        fight = lined_up(
            act.campaign,
            [each for each in arrivals(act, foes or []) if not isinstance(each, str)],
            setting=fight_for(act, file) if file else None,
            surprise=side_in(surprise) if surprise else None,
            who=who or (),
            range=distance,
            split=split,
            tactics=pick(tactics, get_args(Tactics), "tactics") if tactics else None,
        )
        encounter.start(act, fight, hidden=hidden or ())
        if extended:
            ACTIONS["fight-extended"].perform(act, Form.of(on=True))
            act.label = ""
    _report(context)


def _report(context: Context, facts: Facts | None = None, *more: Line | Grid) -> None:
    """Everyone's state, and what the fight waits for."""
    if (last := context.campaign.encounter) is None:
        return context.report({"result": None})
    fight, hidden = last.fight, last.hidden_names
    waits = waiting_for(fight)
    hint = f"Waiting for: {waits}\nType: rushlight encounter next, order TEXT, play or auto"
    return context.report(
        {**fight_facts(fight), "waiting_for": waits, "hidden": hidden, **(facts or {})},
        GAMES[fight.game].narrator.standing(fight),
        *([f"Only the GM knows of {', '.join(hidden)}."] if hidden else []),
        *more,
        *([Line(f"\n{hint}", "aside")] if waits else []),
    )


@command(app.command(rich_help_panel=PLAY))
def show(context: Context) -> None:
    """Show the fight, what it waits for, and the odds from where it stands."""
    if (last := context.campaign.encounter) is None:
        raise Refusal("There has been no fight yet. Type: rushlight encounter start FOE")
    fight = last.fight
    if fight.ending:
        return _report(context, {"odds": None}, ending_line(fight.ending, fight.rounds_played))
    try:
        with context.terminal.progress("Working out the odds") as progress:
            found = solve.odds(fight, seed=0, progress=progress)
    except (TooLarge, BadFormula) as cause:
        return _report(context, {"odds": None}, Line(str(cause), "aside"))
    beside = beside_the_odds([fight], found, *not_in_the_odds(context.campaign, fight))
    grid = replace(odds_grid({"Chance": found}), title=f"From here: {method_words(found)}")
    return _report(context, {"odds": asdict(found)}, grid, *map(Line, beside))


@command(app.command(rich_help_panel=PLAY), rolls=True)
def next_(
    context: Context, rounds: Annotated[int, typer.Option(metavar="N", min=1, help="How many.")] = 1
) -> None:
    """Play a round, with the usual choices where no order was given."""
    with context.act() as act:
        game, cup = GAMES[act.campaign.game].rules, context.cup
        goal = act.campaign.fight.round + rounds
        encounter.proceed(act, rounds, rolls=not isinstance(cup, RealCup))
        # Real dice go in a throw at a time, so that running out leaves the fight waiting for more.
        while isinstance(cup, RealCup) and act.campaign.fighting:
            fight = act.campaign.fight
            if fight.round >= goal or not isinstance(need := game.need(fight), Throws):
                break
            if not (faces := thrown(cup, need)).by_roller:
                break
            encounter.answer(act, faces)
            if act.campaign.fighting and (left := goal - act.campaign.fight.round) > 0:
                encounter.proceed(act, left, rolls=False)
    _report(context)


@command(app.command(rich_help_panel=PLAY), rolls=True)
def auto(context: Context) -> None:
    """Let the fight play itself to the end."""
    next_(context, encounter.MOST_ROUNDS_AT_ONCE)


def obey(act: Act, text: str) -> None:
    """One line of the prompt's language."""
    first, _, rest = text.strip().partition(" ")
    if plain(first) == "join":
        side, _, rest = rest.strip().partition(" ")
        encounter.join(act, arrivals(act, [rest], side_in(side)))
    else:
        fight = act.campaign.fight
        act.label = f"Round {fight.round}: {text}"
        encounter.answer(act, answer_in(fight, text, library_of(act.campaign)))


@command(app.command(rich_help_panel=PLAY))
def order(
    context: Context,
    words: Annotated[list[str], typer.Argument(metavar="TEXT", help="? lists them.")],
) -> None:
    """Give one answer, as at the prompt: an order such as "Aino run", dice, or a split."""
    text, questions = " ".join(words).strip(), GAMES[context.campaign.game].questions
    if plain(text) in ("", "?", "help"):
        return context.report({"help": questions.HELP}, questions.HELP)
    with context.act() as act:
        fight = act.campaign.fight
        need = GAMES[fight.game].rules.need(fight)
        # Dice need not wait for someone to say that the round begins.
        if re.fullmatch(r"[\d\s,]+", text) and not (
            isinstance(need, Throws) or rules_of(act.campaign).is_sharing(need)
        ):
            encounter.answer(act, encounter.usual_answer(act))
        obey(act, text)
    return _report(context)


@command(app.command(rich_help_panel=PLAY), rolls=True)
def play(
    context: Context,
    advise: Annotated[bool, typer.Option("--advice", help="Advise before every choice.")] = False,
) -> None:
    """Play at a prompt. Each answer is saved, so you can quit and come back."""
    play_at_prompt(context, obey, advises=advise)
    _report(context)


@command(app.command(rich_help_panel=PLAY))
def odds(
    context: Context,
    seed: SampleSeed = 0,
) -> None:
    """Tell the odds from where the fight stands."""
    campaign, fight = context.campaign, context.campaign.fight
    show_odds(context.terminal, fight, seed, *not_in_the_odds(campaign, fight))


@command(app.command(rich_help_panel=PLAY))
def advice(context: Context) -> None:
    """Tell what is best to do now."""
    with context.terminal.progress("Weighing the choices"):
        found = solve.advice(context.campaign.fight)
    shown = [words for each in found for words in each.words()]
    context.report(
        {"advice": [asdict(each) for each in found]},
        *shown or [Line("There is no advice to give here.")],
    )
