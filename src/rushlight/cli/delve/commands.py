"""The words that the prompt takes besides moves."""

import os.path
import re
from collections.abc import Callable
from functools import partial
from pathlib import Path

from rushlight.campaign import rulings
from rushlight.campaign.actions import ACTIONS
from rushlight.campaign.form import Form
from rushlight.campaign.player_view import as_known
from rushlight.campaign.state import Campaign
from rushlight.cli.campaign.encounter import obey as obey_in_fight
from rushlight.cli.campaign.fight_loop import play_at_prompt
from rushlight.cli.delve.parsing import RULING_HELP, move_in, ruling_in
from rushlight.cli.delve.terminal_game import TerminalGame
from rushlight.cli.odds import show_odds
from rushlight.cli.shell import quoted
from rushlight.core.errors import Refusal, completed, plain
from rushlight.delve import expedition, meetings, turn_loop
from rushlight.delve.scene import Scene
from rushlight.files.fields import whole_number
from rushlight.render import delve as words
from rushlight.render.sheets import party_grid, sheet_words

_HELP = """\
Type a move's number, the start of it, or a few of its words, such as: sneak north
  look         this place again           map [FILE.svg]   what the party has found
  party        everyone, in brief         sheet WHO        one character in full
  journal [N]  the last lines of play     note TEXT        write in the journal
  undo, redo   take a move back           save FILE        keep the game
  end          give this delve up         quit             stop for now
  orders       run a fight step by step   oracle QUESTION  yes or no [odds=likely]
  try IDEA     what no move covers [aim=pass|friends|scatter|harm|reveal|unlock] [odds=even]"""
_GM_HELP = """\
For the GM (Enter accepts a proposal):
  odds         exact, for a fight here    rooms            who is where
  factions     their moods and deals"""

_LINES = 30  # of the journal


def _help(game: TerminalGame, _: str) -> None:
    game.terminal.say("\n".join([_HELP, _GM_HELP, RULING_HELP]) if game.gm else _HELP)


def _map(game: TerminalGame, file: str) -> None:
    if not file:
        return game.show(words.map_grid(game.campaign))
    if (path := path_in(file)).suffix.lower() != ".svg" or os.path.lexists(path):
        raise Refusal("Name a new file that ends in .svg, such as: map found.svg")
    return game.write(words.map_svg(game.campaign), path, force=False)


def _as_shown(game: TerminalGame) -> Campaign:
    return game.campaign if game.gm else as_known(game.campaign)


def _sheet(game: TerminalGame, who: str) -> None:
    campaign = _as_shown(game)
    names = [sheet.name for sheet in campaign.characters]
    if not who:
        raise Refusal(f"Say whose: {', '.join(names)}.")
    game.show(*sheet_words(campaign, completed(who, names, "character")))


def _journal(game: TerminalGame, number: str) -> None:
    last = whole_number(number, 1, 100_000) if number else _LINES
    for line in game.book.journal(public=not game.gm, last=last):
        game.tell(line.kind, line.text, public=line.is_public)


def _note(game: TerminalGame, text: str) -> None:
    with game.act() as act:
        rulings.note(act, text)


def path_in(text: str) -> Path:
    if not text.isprintable():
        raise Refusal("A file cannot have that name. Choose another.")
    return Path(os.path.expanduser(text.strip("'\"")))  # noqa: PTH111 (Path's own can raise)


def save(game: TerminalGame, file: str) -> None:
    if not file and game.book.path is None:
        raise Refusal("Name the file, such as: save bell.rushlight")
    if file:
        game.save(path_in(file))
    path = path_in(file) if file else game.path
    again = f"rushlight delve --campaign {quoted(str(path))}{' --gm' if game.gm else ''}"
    resume = f" To come back to it: {again}" if game.campaign.delve else ""
    game.terminal.say(f"Saved in {path}.{resume}")


def _odds(game: TerminalGame, _: str) -> None:
    if not (fight := meetings.fight_at_hand(game.campaign)):
        raise Refusal("There is nobody here to fight.")
    show_odds(game.terminal, fight)


def _orders(game: TerminalGame, _: str) -> None:
    play_at_prompt(game, obey_in_fight, advises=False)
    if game.campaign.delve and not game.campaign.fighting:
        with game.act() as act:
            turn_loop.carry_on(Scene(act))


def _rule(game: TerminalGame, line: str) -> None:
    if not line:
        game.terminal.say(RULING_HELP)
        return
    with game.act() as act:
        act.change(solo=False)
        ACTIONS["delve-rule"].perform(act, ruling_in(line))


def _take(name: str, game: TerminalGame, line: str) -> None:
    """An action whose fields are some text, and then any KEY=VALUE."""
    text, *parts = re.split(r"\b(aim|odds)=", line)
    given = {key: value.strip() for key, value in zip(parts[::2], parts[1::2], strict=True)}
    with game.act() as act:
        ACTIONS[name].perform(act, Form.of(text=text, **{"odds": "even", **given}))


def _undo(game: TerminalGame, _: str) -> None:
    label = game.book.undo()
    if not game.campaign.delve:
        game.book.redo()
        raise Refusal("This is where the delve began. There is nothing more to undo.")
    # Another's action may be called by its secret.
    game.terminal.say(f"Undone: {label}" if game.gm else "Undone.")


def _redo(game: TerminalGame, _: str) -> None:
    label = game.book.redo()
    game.terminal.say(f"Redone: {label}" if game.gm else "Redone.")


def _end(game: TerminalGame, _: str) -> None:
    with game.act() as act:
        expedition.end(act)


_Command = Callable[[TerminalGame, str], None]

# Each of these is the whole line, so that a move can begin with the same word.
_BARE: dict[str, _Command] = {
    "?": _help,
    "help": _help,
    "look": lambda game, _: game.look(in_full=True),
    "party": lambda game, _: game.show(party_grid(_as_shown(game))),
    "undo": _undo,
    "redo": _redo,
    "end": _end,
    "odds": _odds,
    "orders": _orders,
    "rooms": lambda game, _: game.show(words.gm_rooms(game.campaign)),
    "factions": lambda game, _: game.show(words.gm_factions(game.campaign)),
}
_WITH_WORDS: dict[str, _Command] = {
    "map": _map,
    "sheet": _sheet,
    "journal": _journal,
    "note": _note,
    "save": save,
    "rule": _rule,
    "oracle": partial(_take, "oracle"),
    "try": partial(_take, "delve-try"),
}
_GM_ONLY = ("odds", "rooms", "factions", "rule")
_SCRIPTED = ("undo", "redo", "end", "note", "rule", "save", "oracle", "try")


def obey(game: TerminalGame, line: str, *, scripted: bool = False) -> None:
    first, _, rest = line.strip().partition(" ")
    word, rest, delve = plain(first), rest.strip(), game.campaign.delve
    if (
        word == "try"
        and rest
        and any(plain(m.label).startswith(plain(line)) for m in game.choices())
    ):
        game.make(move_in(line, game.choices()))  # such as "Try to steal"
    elif command := _WITH_WORDS.get(word) or (None if rest else _BARE.get(word)):
        if word in _GM_ONLY and not game.gm:
            raise Refusal(f"Only the GM has `{word}`. To be the GM, play with --gm.")
        if scripted and word not in _SCRIPTED:
            raise Refusal(f"`{word}` is for the prompt. Use --ask.")
        command(game, rest)
    elif word in ("", "accept") and game.gm and delve and delve.question:
        game.make(move_in(delve.question.proposed, game.choices()))
    else:
        game.make(move_in(line, game.choices()))
