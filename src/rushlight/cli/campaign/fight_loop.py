"""A campaign's fight at the prompt. Each answer is an action of its own."""

from collections.abc import Callable

from rushlight.campaign import encounter
from rushlight.campaign.act import Act
from rushlight.campaign.library import library_of
from rushlight.cli.campaign.context import Context
from rushlight.cli.fight_prompt import Asker, Leave
from rushlight.core.errors import plain
from rushlight.core.games import GAMES
from rushlight.dice.cups import RealCup, SeededCup

_HELP = "  undo     take back an answer       redo     give it again"


def play_at_prompt(context: Context, obey: Callable[[Act, str], None], *, advises: bool) -> None:
    real = context.cup if isinstance(context.cup, RealCup) else None
    cup = SeededCup() if real else context.cup
    asker = Asker(
        context.terminal, cup, library_of(context.campaign), real, advises=advises, more_help=_HELP
    )
    fight = context.campaign.fight

    def apply(text: str, answer: Callable[[], object]) -> None:
        if plain(text) in ("undo", "redo"):
            return _turn(context, backwards=plain(text) == "undo")
        with context.act(cup, live=True) as act:
            if not act.campaign.fighting or act.campaign.fight != fight:
                act.label = "The fight has changed meanwhile, so that answer was not used."
            elif text:
                obey(act, text)
            else:
                encounter.answer(act, answer())
        return None

    context.terminal.say("Type ? for help at any prompt. Every answer is saved.", "aside")
    try:
        while (campaign := context.campaign).fighting:
            fight = campaign.fight
            # After an undo it always asks, or a step that needs no answer would be taken again.
            waits = context.book.redoable is not None
            asker.ask(fight, GAMES[fight.game].rules.need(fight), apply, always=waits)
    except Leave as leave:
        if leave.auto:
            with context.act(cup, live=True) as act:
                encounter.proceed(act, encounter.MOST_ROUNDS_AT_ONCE)


def _turn(context: Context, *, backwards: bool) -> None:
    book = context.book
    context.terminal.say(f"Undone: {book.undo()}" if backwards else f"Redone: {book.redo()}")
