"""Sorts the party's moves into the groups in which a page offers them."""

from dataclasses import dataclass, field

from rushlight.delve.moves import Move
from rushlight.delve.party_view import Exit, Outlook

_ALONG = {
    "go": "Walk",
    "sneak": "Sneak",
    "lure": "Lure them",
    "unlock": "Unlock it",
    "pick": "Pick it, slowly",
    "force": "Force it, noisily",
}
# The next step, where there is an obvious one. The first that is on offer leads.
_LEADING = ("carry on", "round", "deed", "take", "sell", "rest", "travel", "set out")
_GROUPS = {
    "What the party has learnt": ("ploy",),
    "Talk": ("peace", "hail", "gift", "toll", "favour", "news", "help"),
    "Lure them further": ("lure",),
    "Take a risk": ("dare", "steal", "spring", "attack"),
    "Further off": ("make for", "head back"),
    "The fallen": ("carry", "leave"),
}

Button = tuple[str, Move]


@dataclass
class Menu:
    leading: Move | None = None
    ways: list[tuple[Exit, list[Button]]] = field(default_factory=list)
    groups: dict[str, list[Button]] = field(default_factory=dict)
    errands: dict[str, list[Button]] = field(default_factory=dict)  # by character
    leads: list[Move] = field(default_factory=list)
    can_buy: bool = False


def menu_of(seen: Outlook) -> Menu:
    """Every move is in it exactly once, but for buying, which has the market's page."""
    left = [move for move in seen.moves if move.kind != "buy"]
    leading = list(_LEADING)
    if seen.in_hand:
        leading += ["head back", "home"]
    # By rule 30 a point comes first, and after an ending the leads are a choice to be shown as one.
    if any(move.kind.startswith("advance") for move in left) or (seen.task and seen.task.outcome):
        leading.remove("set out")
    leads = [move for move in left if move.kind == "lead"]
    left = [move for move in left if move not in leads]
    menu = Menu(next((move for kind in leading for move in left if move.kind == kind), None))
    menu.can_buy, menu.leads = any(move.kind == "buy" for move in seen.moves), leads
    if menu.leading:
        left.remove(menu.leading)
    if seen.phase != "fighting":
        menu.ways = [(way, _claim(way, left)) for way in seen.exits]
    for move in left:
        if move.who:
            menu.errands.setdefault(move.who, []).append((move.words, move))
        else:
            group = next((title for title, kinds in _GROUPS.items() if move.kind in kinds), "")
            menu.groups.setdefault(group, []).append((move.label, move))
    return menu


def _claim(way: Exit, left: list[Move]) -> list[Button]:
    """Takes from `left` the moves that go by this way."""
    along = [move for move in left if move.way == way.id]
    left[:] = [move for move in left if move.way != way.id]
    return [(word, move) for kind, word in _ALONG.items() for move in along if move.kind == kind]
