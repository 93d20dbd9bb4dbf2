"""The questions that an Old School fight asks, and how their answers are read."""

import re
from typing import cast, get_args

from rushlight.campaign.oldschool.narration import action_words, die_words, goal_words, ground_words
from rushlight.cli.parsing import groups, leading, names_in, newcomers_in, split_at
from rushlight.core import limits
from rushlight.core.errors import Refusal, completed, plain
from rushlight.core.frozen import replace
from rushlight.core.sides import SIDES, Surrender, side_in
from rushlight.files.fields import clean_text, whole_number
from rushlight.files.library import Library
from rushlight.narration.words import Grid, Line, verb
from rushlight.oldschool import (
    Action,
    Agreed,
    Arrival,
    Combatant,
    Evenly,
    Fight,
    Goal,
    InOrder,
    Plans,
    Regroup,
    Sharing,
)
from rushlight.oldschool.choices import Answer
from rushlight.oldschool.combatant import ActionKind
from rushlight.oldschool.declaring import after_fast_draw
from rushlight.oldschool.orders import under_orders
from rushlight.oldschool.play import shares_of
from rushlight.oldschool.positioning import GoalEffect

HELP = """\
Before a round, one order to a line. WHO is a name, a kind (goblin) or a side (party, foes).
  WHO fight | run | hurl | watch | wake | get up | prepare | sneak | wait
  WHO draw WEAPON                    free with Fast draw
  WHO cast SPELL [on WHO]
  WHO give ITEM to WHO
  WHO do TEXT [for 2d6 on WHO]       anything else, with any damage
  WHO concentrate TEXT [for ...]     the same, but a wound spoils it
  WHO regroup                        change sides
  SIDE goal [close | open | cap N | pursue | block | none] [TEXT]
  SIDE surrender
  join SIDE 2 orc                    or: join foes name = "Ogre", hp = 9, power = 8
When damage is shared:
  even | order [WHO, WHO] | Scout 1, Veteran 3 | 1 3"""

_VERBS = [
    *(k for k in get_args(ActionKind) if k != "other"),
    "do",
    "concentrate",
    "regroup",
    "flee",
]


def question(fight: Fight, need: object, usual: Answer) -> tuple[list[Line | Grid], str, str]:
    """What to show, the prompt, and what Enter does."""
    if isinstance(need, Sharing):
        assert isinstance(usual, InOrder | Evenly | Agreed)
        shares = ", ".join(f"{c.name} {n}" for c, n in shares_of(fight, need, usual) if n)
        how = "Split it" if need.by_agreement else "Who takes it first"
        chosen = f" The {need.chooser} attacked from surprise." if need.chooser != need.side else ""
        takes = verb(need.side, "takes", "take")
        return [], f"{takes} {need.damage}.{chosen} {how}?", shares
    assert isinstance(usual, Plans)
    fight = under_orders(fight)
    rows = [(c.name, str(c.hp), _plan_words(fight, c)) for c in fight.standing()]
    title = f"Before round {fight.round}, {ground_words(fight.ground)}"
    goals = ((side, fight.goal_of(side) or usual.goals.get(side)) for side in SIDES)
    aims = [Line(f"Goal of the {side}: {goal_words(goal)}") for side, goal in goals if goal]
    return [Grid(("Name", "HP", "Action"), rows, title), *aims], "Orders", "play the round"


def _plan_words(fight: Fight, combatant: Combatant) -> str:
    action = combatant.doing
    words = action_words(fight.spelt(action))
    if action.fights and combatant in fight.fighters(combatant.side):
        words += f": {die_words(fight.dice_of(after_fast_draw(combatant)))}"
    elif action.fights:
        words = "is held back"
    return f"draws {action.fast_draw} fast, and {words}" if action.fast_draw else words


def read(fight: Fight, need: object, text: str, library: Library) -> Answer:
    if isinstance(need, Sharing):
        return _split(fight, need, text)
    first, _, rest = text.partition(" ")
    if plain(first) == "join":
        return Arrival(newcomers_in(rest, fight, library))
    known = groups(fight)
    who, rest = leading(text, known, "combatant")
    names = known[who]
    while text.removesuffix(rest).strip().endswith(",") and rest:
        who, rest = leading(rest, known, "combatant")
        names = [*names, *known[who]]
    if not rest:
        raise Refusal(f"What does {who} do? Type ? to see the orders.")
    word, rest = leading(rest, [*_VERBS, *(("goal", "surrender") if who in SIDES else ())], "order")
    match word:
        case "goal":
            return Plans(goals={side_in(who): _goal(rest)}, begin=False)
        case "surrender":
            return Surrender(side_in(who))
        case "regroup":
            return Regroup(tuple(names))
    actions = {name: _action(fight, fight.named(name), word, rest) for name in names}
    return Plans(actions, begin=False)


def _action(fight: Fight, actor: Combatant, word: str, rest: str) -> Action:
    match word:
        case "draw":
            weapon = completed(rest, (spare.name for spare in actor.spares), "spare weapon")
            if "fast draw" in actor.all_perks:
                return replace(actor.doing, fast_draw=weapon)
            action = Action("draw", weapon)
        case "cast":
            spell, rest = leading(rest, (spell.name for spell in actor.spells), "spell")
            action = Action("cast", spell, names_in(re.sub(r"(?i)^(on|at)\s", "", rest), fight))
        case "give":
            item, taker = split_at(clean_text(rest), "to")
            action = Action("give", item, names_in(taker, fight))
        case "do" | "concentrate":
            deed, harm = split_at(clean_text(rest), r"for(?=\s+(?:\(?\d*d[\d%]|\d+\s+on\s))")
            damage, victims = split_at(harm, "on")
            action = Action("other", deed, names_in(victims, fight), damage, word == "concentrate")
        case _ if rest:
            raise Refusal(f"Nothing follows {word!r}. Leave out {rest!r}.")
        case _:
            action = Action("run" if word == "flee" else cast(ActionKind, word))
    return replace(action, fast_draw=actor.doing.fast_draw)


def _goal(text: str) -> Goal:
    word, _, rest = clean_text(text).partition(" ")
    if plain(word) == "cap":
        number, _, rest = rest.partition(" ")
        return Goal("cap", rest, whole_number(number, 1, limits.SIDE))
    if plain(word) in get_args(GoalEffect):
        return Goal(
            cast(GoalEffect, plain(word)), rest or ("stay put" if plain(word) == "none" else "")
        )
    if not text:
        raise Refusal("Name the goal: close, open, cap N, pursue, block, or any text.")
    return Goal(text=text)


def _split(fight: Fight, need: Sharing, text: str) -> InOrder | Evenly | Agreed:
    first, _, rest = text.partition(" ")
    if plain(first) in ("even", "evenly"):
        return Evenly()
    if plain(first) == "order":
        return InOrder(names_in(rest, fight))
    if not need.by_agreement:
        return InOrder(names_in(text, fight))
    names = [bearer.name for bearer in fight.standing(need.side)]
    if re.fullmatch(r"[\d\s,]+", text):
        numbers = re.findall(r"\d+", text)
        if len(numbers) != len(names):
            raise Refusal(f"Give {len(names)} shares, for {', '.join(names)}.")
        return Agreed(dict(zip(names, map(_share, numbers), strict=True)))
    shares: dict[str, int] = {}
    text = re.sub(r"[=:]", " ", text)
    while text:
        name, rest = leading(text, names, "combatant")
        number, _, text = rest.replace(",", " ", 1).partition(" ")
        shares[name] = shares.get(name, 0) + _share(number)
        text = text.strip(" ,")
    return Agreed(shares)


def _share(text: str) -> int:
    return whole_number(text, 0, limits.SIDE * limits.DIE * 10)
