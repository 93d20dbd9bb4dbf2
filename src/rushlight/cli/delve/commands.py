"""The words that the prompt takes besides moves."""

import os.path
from collections.abc import Callable
from pathlib import Path

from rushlight.campaign import encounter, rulings
from rushlight.campaign.act import Act
from rushlight.campaign.format import AnyCampaign
from rushlight.campaign.view import as_known
from rushlight.cli.campaign.encounter import obey as obey_in_fight
from rushlight.cli.campaign.playing import play_at_prompt
from rushlight.cli.delve.phrases import RULING_HELP, move_in, ruling_in
from rushlight.cli.delve.sitting import Sitting
from rushlight.cli.fights import show_odds
from rushlight.cli.phrases import completed
from rushlight.cli.shell import quoted
from rushlight.delve import expedition, flow, meetings
from rushlight.delve.rulings import rule
from rushlight.delve.scene import Scene
from rushlight.dice.cups import SeededCup
from rushlight.errors import Refusal, plain
from rushlight.files.fields import whole_number
from rushlight.render import delve as words
from rushlight.render.sheets import party_grid, sheet_words

_HELP = """\
Type a move's number, the start of it, or a few of its words, such as: sneak north
  look         this place again           map [FILE.svg]   what the party has found
  party        everyone, in brief         sheet WHO        one character in full
  journal [N]  the last lines of play     note TEXT        write in the journal
  undo, redo   take a move back           save FILE        keep the game
  end          give this delve up         quit             stop for now"""
_GM_HELP = """\
For the GM (Enter accepts a proposal):
  odds         exact, for a fight here    orders           run a fight step by step
  rooms        who is where               factions         their moods and deals"""

_LINES = 30  # of the journal


def _help(sitting: Sitting, _: str) -> None:
    sitting.terminal.say("\n".join([_HELP, _GM_HELP, RULING_HELP]) if sitting.gm else _HELP)


def _map(sitting: Sitting, file: str) -> None:
    if not file:
        return sitting.show(words.map_grid(sitting.campaign))
    if (path := path_in(file)).suffix.lower() != ".svg" or os.path.lexists(path):
        raise Refusal("Name a new file that ends in .svg, such as: map found.svg")
    return sitting.write(words.map_svg(sitting.campaign), path, force=False)


def _as_shown(sitting: Sitting) -> AnyCampaign:
    return sitting.campaign if sitting.gm else as_known(sitting.campaign)


def _sheet(sitting: Sitting, who: str) -> None:
    campaign = _as_shown(sitting)
    names = [sheet.name for sheet in campaign.characters]
    if not who:
        raise Refusal(f"Say whose: {', '.join(names)}.")
    sitting.show(*sheet_words(campaign, completed(who, names, "character")))


def _journal(sitting: Sitting, number: str) -> None:
    last = whole_number(number, 1, 100_000) if number else _LINES
    for line in sitting.book.journal(public=not sitting.gm, last=last):
        sitting.tell(line.kind, line.text, public=line.is_public)


def _note(sitting: Sitting, text: str) -> None:
    with sitting.act() as act:
        rulings.note(act, text)


def path_in(text: str) -> Path:
    if not text.isprintable():
        raise Refusal("A file cannot have that name. Choose another.")
    return Path(os.path.expanduser(text.strip("'\"")))  # noqa: PTH111 (Path's own can raise)


def save(sitting: Sitting, file: str) -> None:
    if not file and sitting.book.path is None:
        raise Refusal("Name the file, such as: save bell.rushlight")
    if file:
        sitting.save(path_in(file))
    path = path_in(file) if file else sitting.path
    again = f"rushlight delve --campaign {quoted(str(path))}{' --gm' * sitting.gm}"
    resume = f" To come back to it: {again}" * bool(sitting.campaign.delve)
    sitting.terminal.say(f"Saved in {path}.{resume}")


def _odds(sitting: Sitting, _: str) -> None:
    """Of the fight under way, or of the one that an attack would start."""
    scene = Scene(Act(sitting.campaign, SeededCup(0)))
    if not scene.act.campaign.fighting and scene.residents():
        meetings.attack(scene)
    if not scene.act.campaign.fighting:
        raise Refusal("There is nobody here to fight.")
    show_odds(sitting.terminal, encounter.current(scene.act.campaign).fight)


def _orders(sitting: Sitting, _: str) -> None:
    play_at_prompt(sitting, obey_in_fight, advises=False)
    if sitting.campaign.delve and not sitting.campaign.fighting:
        with sitting.act() as act:
            flow.carry_on(Scene(act))


def _rule(sitting: Sitting, line: str) -> None:
    if not line:
        return sitting.terminal.say(RULING_HELP)
    with sitting.act() as act:
        act.change(solo=False)
        return rule(act, *ruling_in(line))


def _undo(sitting: Sitting, _: str) -> None:
    label = sitting.book.undo()
    if not sitting.campaign.delve:
        sitting.book.redo()
        raise Refusal("This is where the delve began. There is nothing more to undo.")
    # Another's action may be called by its secret.
    sitting.terminal.say(f"Undone: {label}" if sitting.gm else "Undone.")


def _redo(sitting: Sitting, _: str) -> None:
    label = sitting.book.redo()
    sitting.terminal.say(f"Redone: {label}" if sitting.gm else "Redone.")


def _end(sitting: Sitting, _: str) -> None:
    with sitting.act() as act:
        expedition.end(act)


_Command = Callable[[Sitting, str], None]

# Each of these is the whole line, so that a move can begin with the same word.
_BARE: dict[str, _Command] = {
    "?": _help,
    "help": _help,
    "look": lambda sitting, _: sitting.look(in_full=True),
    "party": lambda sitting, _: sitting.show(party_grid(_as_shown(sitting))),
    "undo": _undo,
    "redo": _redo,
    "end": _end,
    "odds": _odds,
    "orders": _orders,
    "rooms": lambda sitting, _: sitting.show(words.gm_rooms(sitting.campaign)),
    "factions": lambda sitting, _: sitting.show(words.gm_factions(sitting.campaign)),
}
_WITH_WORDS: dict[str, _Command] = {
    "map": _map,
    "sheet": _sheet,
    "journal": _journal,
    "note": _note,
    "save": save,
    "rule": _rule,
}
_GM_ONLY = ("odds", "orders", "rooms", "factions", "rule")
_SCRIPTED = ("undo", "redo", "end", "note", "rule", "save")


def obey(sitting: Sitting, line: str, *, scripted: bool = False) -> None:
    first, _, rest = line.strip().partition(" ")
    word, rest, delve = plain(first), rest.strip(), sitting.campaign.delve
    if command := _WITH_WORDS.get(word) or (None if rest else _BARE.get(word)):
        if word in _GM_ONLY and not sitting.gm:
            raise Refusal(f"Only the GM has `{word}`. To be the GM, play with --gm.")
        if scripted and word not in _SCRIPTED:
            raise Refusal(f"`{word}` is for the prompt. Use --ask.")
        command(sitting, rest)
    elif word in ("", "accept") and sitting.gm and delve and delve.question:
        sitting.make(move_in(delve.question.proposed, sitting.choices()))
    else:
        sitting.make(move_in(line, sitting.choices()))
