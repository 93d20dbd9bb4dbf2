"""Playing a delve at the prompt, or by the moves of a script."""

import os.path
import sys
from contextlib import suppress
from itertools import count

from rushlight.cli.delve.commands import obey, save
from rushlight.cli.delve.terminal_game import TerminalGame
from rushlight.core.errors import Refusal, plain
from rushlight.files.names import stem_for


def script(game: TerminalGame, lines: list[str]) -> None:
    for n, line in enumerate(lines):
        try:
            obey(game, line, scripted=True)
        except Refusal as refusal:
            kept = " The moves before it are saved." if n and game.book.path else ""
            raise Refusal(f"{refusal}{kept}") from None
    if game.terminal.as_json:
        return game.terminal.report(game.facts())
    game.look(in_full=not lines)
    unsaved = " Without --campaign, nothing is saved." if game.book.path is None else ""
    return game.terminal.say(f"Play on with --move N, or with --ask.{unsaved}", "aside")


def play(game: TerminalGame) -> None:
    terminal, began = game.terminal, game.book.revision
    terminal.say("Type a number to move, ? for help, or quit.", "aside")
    with suppress(EOFError, KeyboardInterrupt):
        game.look(in_full=True)
        while game.campaign.delve and _turn(game):
            if game.book.path is None and game.book.revision != began and sys.stdin.isatty():
                _keep(game)
    terminal.say()
    if game.book.path:
        save(game, "")
    elif game.book.revision != began:
        _offer_to_save(game)


def _keep(game: TerminalGame) -> None:
    """Someone at a terminal may close it at any moment, so their game is saved unasked."""
    from rushlight.web import folders
    from rushlight.web.keys import Keys

    name = game.campaign.name
    try:
        game.save(path := folders.free_path(folders.campaigns_folder(), name))
        game.terminal.say(f"This game is saved as you play, in {path}.", "aside")
        Keys(folders.state_folder()).remember(path, name)
    except Refusal as failure:
        game.terminal.say(str(failure), "hurt")


def _turn(game: TerminalGame) -> bool:
    """Whether to go on."""
    delve, revision = game.campaign.delve, game.book.revision
    assert delve is not None
    proposed = delve.question.proposed if delve.question and game.gm else None
    usual = "Undo, or quit" if delve.lost else "Move"
    line = game.terminal.ask(f"Decide (Enter: {proposed})" if proposed else usual)
    if plain(line) in ("quit", "q", "exit"):
        return False
    if plain(line) == "end" and not _agrees(game, "Give this delve up, and leave?"):
        return True
    try:
        if game.book.revision != revision:
            # The numbers on the screen may mean other moves by now.
            game.terminal.say("The campaign has changed meanwhile, so that was not used.")
        else:
            obey(game, line or ("accept" if proposed else "look"))
    except Refusal as refusal:
        game.terminal.say(str(refusal), "hurt")
    if game.book.revision != revision or plain(line) == "orders":
        game.look()
    return True


def _agrees(game: TerminalGame, question: str) -> bool:
    return plain(game.terminal.ask(f"{question} (yes or no)")) in ("y", "yes")


def _offer_to_save(game: TerminalGame) -> None:
    stem = stem_for(game.campaign.name, "delve")
    names = (f"{stem}-{n}.rushlight" if n > 1 else f"{stem}.rushlight" for n in count(1))
    usual = next(name for name in names if not os.path.lexists(name))
    with suppress(EOFError, KeyboardInterrupt):
        question = f"Save this game? Name a file, or say no (Enter: {usual})"
        while plain(file := game.terminal.ask(question)) not in ("n", "no", "q", "quit"):
            try:
                return save(game, usual if plain(file) in ("", "y", "yes") else file)
            except Refusal as refusal:
                game.terminal.say(str(refusal), "hurt")
    return game.terminal.say("\nThe game was not saved.", "aside")
