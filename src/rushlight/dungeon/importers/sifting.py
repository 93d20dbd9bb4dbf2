"""Tells what anyone can see from what is the GM's, in the texts that donjon writes."""

import re

from rushlight.dungeon.importers.prose import sentences

_TRAP = re.compile(r"\btrap\b|\bto disable\b", re.IGNORECASE)
_TITLE = re.compile(r"(?!An? |The )[A-Z][\w'-]*( (of|from|the|and|[A-Z][\w'-]*))+")
_HIDDEN = re.compile(r"\b(hidden|secret|concealed)\b", re.IGNORECASE)
_UNSEEN = re.compile(
    r"\b(hid(e|es|den|ing)|secret\w*|conceal\w*|trap\w*|magic\w*|illus\w+|invisible|DC)\b"
    r'|" in \w+ (runes|script)',  # writing that not everyone can read
    re.IGNORECASE,
)
_ENCHANTED = re.compile(r"an? magical (.+? (?:of the room|wall))\b", re.IGNORECASE)
_DOOR_SECRETS = re.compile(r"\b(secret|hidden|concealed|trapped)\b( and\b)?", re.IGNORECASE)


def is_trap(text: str) -> bool:
    """Scenery is a sentence, and a trap has a name in title case.

    >>> is_trap("Ceiling Pendulum"), is_trap("Acid drips from the ceiling")
    (True, False)
    """
    return bool(_TRAP.search(text) or _TITLE.fullmatch(text.partition(":")[0]))


def is_hidden(text: str) -> bool:
    return bool(_HIDDEN.search(text))


def door_as_seen(text: str) -> str:
    """Its numbers and workings are in brackets.

    >>> door_as_seen("Secret (DC 20 to find) Trapped and Stuck Iron Door (60 hp)")
    'Stuck Iron Door'
    """
    outside_brackets = re.sub(r"\([^()]*\)", " ", text).partition("(")[0]
    seen = " ".join(_DOOR_SECRETS.sub(" ", outside_brackets).split())
    return "" if _UNSEEN.search(seen) else seen


def sifted(text: str) -> tuple[str, str]:
    """Scenery as the players see it, and the parts that the GM must have whole.

    >>> sifted("A magical pool by the wall heals, and soot falls")
    ('A pool by the wall. Soot falls.', 'A magical pool by the wall heals.')
    """
    if not _UNSEEN.search(text):
        return text, ""
    seen, kept = [], []
    for clause in _clauses(text):
        if not _UNSEEN.search(clause):
            seen.append(clause)
            continue
        kept.append(clause)
        if (thing := _ENCHANTED.match(clause)) and not _UNSEEN.search(thing[1]):
            article = "An" if thing[1][0] in "aeiou" else "A"
            seen.append(f"{article} {thing[1]}")
    return sentences(seen), sentences(kept)


def _clauses(text: str) -> list[str]:
    """donjon joins two features with ", and". Any more belong to the features' own wording."""
    parts = text.split(", and ")
    if len(parts) != 2:
        return [text]
    return [part[:1].upper() + part[1:] for part in parts]
