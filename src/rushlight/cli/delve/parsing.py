"""What a typed line means: one of the moves, or a ruling."""

import re
from collections.abc import Sequence

from rushlight.campaign.form import Form
from rushlight.campaign.parameters import parameters_of
from rushlight.core.errors import Refusal, pick, plain
from rushlight.delve.moves import Move
from rushlight.delve.rulings import Effects
from rushlight.narration.words import listed

RULING_HELP = """\
rule TEXT [KEY=VALUE]...     such as: rule They take the bribe. mood=2 stance=friendly
  minutes=N    time passes                damage=N       to each resident here
  hurt=WHO     takes the damage instead   mood=N         moves their faction's mood
  send=ROOM    the residents go there     stance=WORD    unaware, wary or friendly
  move=ROOM    the party is there         reveal=yes     this room's hidden things
  take=yes     the treasure in sight      wanderers=yes  someone comes
  heal=N       given back to hurt=WHO     befriend=yes   they have what they want
  disarm=ROOM  its traps are harmless     conceal=yes    takes back what was found
  unlock=ROOM  the lock on the way there opens"""


def move_in(text: str, moves: Sequence[Move]) -> Move:
    """By its number, its key, the start of its label, or else some of its words."""
    numbered, typed = list(enumerate(moves, 1)), text.casefold().split()

    def has_words(move: Move) -> bool:
        own = f"{move.kind} {move.label}".casefold().split()
        return all(any(word.startswith(part) for word in own) for part in typed)

    if plain(text).isdecimal():
        found = [(n, move) for n, move in numbered if str(n) == text.strip()]
    elif plain(text):
        found = (
            [(n, move) for n, move in numbered if plain(move.key) == plain(text)]
            or [(n, move) for n, move in numbered if plain(move.label).startswith(plain(text))]
            or [(n, move) for n, move in numbered if has_words(move)]
        )
    else:
        found = []
    if len(found) == 1:
        return found[0][1]
    if found:
        meant = listed([f"[{n}] {move.label}" for n, move in found], "or")
        raise Refusal(f"That could be {meant}. Give its number.")
    mend = f"Give a number from 1 to {len(moves)}" if moves else "There are no moves left"
    raise Refusal(f"{text!r} is not a move here. {mend}.")


def ruling_in(line: str) -> Form:
    """The line as the browser's form would have it.

    >>> ruling_in("The rope holds. minutes=10, move=Bell Tower").pairs
    [('text', 'The rope holds.'), ('minutes', '10'), ('move', 'Bell Tower')]
    """
    text, *parts = re.split(r"\b(\w+)=", line)
    shapes = {effect.name: effect.shape for effect in parameters_of(Effects)}
    given = {"text": text.strip(" ,;")}
    for typed, words in zip(parts[::2], parts[1::2], strict=True):
        key, value = pick(typed, shapes, "effect"), words.strip(" ,;")
        if not value:
            raise Refusal(f"Give {key} a value. Type rule by itself to see the effects.")
        given[key] = pick(value, ("yes", "no"), "answer") if shapes[key] == "flag" else value
    if "hurt" in given and not {"damage", "heal"} & set(given):
        raise Refusal("Say how badly, with damage=N.")
    return Form(given.items())
