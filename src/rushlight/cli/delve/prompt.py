"""Playing a delve at the prompt, or by the moves of a script."""

import os.path
import sys
from contextlib import suppress
from itertools import count

from rushlight.cli.delve.commands import obey, save
from rushlight.cli.delve.sitting import Sitting
from rushlight.errors import Refusal, plain
from rushlight.files.names import stem_for


def script(sitting: Sitting, lines: list[str]) -> None:
    for n, line in enumerate(lines):
        try:
            obey(sitting, line, scripted=True)
        except Refusal as refusal:
            kept = " The moves before it are saved." * bool(n and sitting.book.path)
            raise Refusal(f"{refusal}{kept}") from None
    if sitting.terminal.as_json:
        return sitting.terminal.report(sitting.facts())
    sitting.look(in_full=not lines)
    unsaved = " Without --campaign, nothing is saved." * (sitting.book.path is None)
    return sitting.terminal.say(f"Play on with --move N, or with --ask.{unsaved}", "aside")


def play(sitting: Sitting) -> None:
    terminal, began = sitting.terminal, sitting.book.revision
    terminal.say("Type a number to move, ? for help, or quit.", "aside")
    with suppress(EOFError, KeyboardInterrupt):
        sitting.look(in_full=True)
        while sitting.campaign.delve and _turn(sitting):
            if sitting.book.path is None and sitting.book.revision != began and sys.stdin.isatty():
                _keep(sitting)
    terminal.say()
    if sitting.book.path:
        save(sitting, "")
    elif sitting.book.revision != began:
        _offer_to_save(sitting)


def _keep(sitting: Sitting) -> None:
    """Someone at a terminal may close it at any moment, so their game is saved unasked."""
    from rushlight.web import folders
    from rushlight.web.keys import Keys

    name = sitting.campaign.name
    try:
        sitting.save(path := folders.free_path(folders.campaigns_folder(), name))
        sitting.terminal.say(f"This game is saved as you play, in {path}.", "aside")
        Keys(folders.state_folder()).remember(path, name)
    except Refusal as failure:
        sitting.terminal.say(str(failure), "hurt")


def _turn(sitting: Sitting) -> bool:
    """Whether to go on."""
    delve, revision = sitting.campaign.delve, sitting.book.revision
    assert delve is not None
    proposed = delve.question.proposed if delve.question and sitting.gm else None
    usual = "Undo, or quit" if delve.lost else "Move"
    line = sitting.terminal.ask(f"Decide (Enter: {proposed})" if proposed else usual)
    if plain(line) in ("quit", "q", "exit"):
        return False
    if plain(line) == "end" and not _agrees(sitting, "Give this delve up, and leave?"):
        return True
    try:
        if sitting.book.revision != revision:
            # The numbers on the screen may mean other moves by now.
            sitting.terminal.say("The campaign has changed meanwhile, so that was not used.")
        else:
            obey(sitting, line or ("accept" if proposed else "look"))
    except Refusal as refusal:
        sitting.terminal.say(str(refusal), "hurt")
    if sitting.book.revision != revision or plain(line) == "orders":
        sitting.look()
    return True


def _agrees(sitting: Sitting, question: str) -> bool:
    return plain(sitting.terminal.ask(f"{question} (yes or no)")) in ("y", "yes")


def _offer_to_save(sitting: Sitting) -> None:
    stem = stem_for(sitting.campaign.name, "delve")
    names = (f"{stem}{f'-{n}' * (n > 1)}.rushlight" for n in count(1))
    usual = next(name for name in names if not os.path.lexists(name))
    with suppress(EOFError, KeyboardInterrupt):
        question = f"Save this game? Name a file, or say no (Enter: {usual})"
        while plain(file := sitting.terminal.ask(question)) not in ("n", "no", "q", "quit"):
            try:
                return save(sitting, usual if plain(file) in ("", "y", "yes") else file)
            except Refusal as refusal:
                sitting.terminal.say(str(refusal), "hurt")
    return sitting.terminal.say("\nThe game was not saved.", "aside")
