"""Plain names for the values that a GM can overrule."""

from collections.abc import Iterable, Mapping

# By the end of a path. A game adds its own.
_SHARED = {
    "hp": "hit points",
    "max_hp": "most hit points",
    "secrets": "the GM’s secrets",
    "text": "description",
    "count": "how many",
    "origin": "where it came from",
    "fled": "has fled",
    "tactics": "tactics of those without orders",
    "items": "",
}


def label_of(path: str, game_words: Mapping[str, str]) -> str:
    """A step whose word is blank only groups others, and is left out.

    >>> label_of("items.long sword.weapon.dp", {"weapon.dp": "Damage Potential"})
    'Long sword: Damage Potential'
    """
    words, steps, said = {**_SHARED, **game_words}, path.split("."), []
    while steps:
        size = 2 if ".".join(steps[-2:]) in words else 1
        end, steps = ".".join(steps[-size:]), steps[:-size]
        said.append(words.get(end, end.replace("_", " ")))
    label = ": ".join(filter(None, reversed(said))) or path
    return label[0].upper() + label[1:]


def labelled(paths: Iterable[str], game_words: Mapping[str, str]) -> dict[str, str]:
    """In the order of the labels."""
    labels = {path: label_of(path, game_words) for path in paths}
    return dict(sorted(labels.items(), key=lambda pair: pair[1]))


def value_text(value: object) -> str:
    """As it would be typed.

    >>> [value_text(each) for each in (True, 0, None, [], ["tough", "brawler"])]
    ['true', '0', 'none', 'none', 'tough, brawler']
    """
    if isinstance(value, list):
        value = ", ".join(map(str, value))
    if isinstance(value, bool):
        return str(value).lower()
    return "none" if value in (None, "") else str(value)
