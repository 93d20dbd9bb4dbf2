"""The questions that a MARPG fight asks, and how their answers are read."""

import re
from typing import cast, get_args

from rushlight.campaign.marpg.checks import modifier_in
from rushlight.campaign.marpg.narration import standing
from rushlight.cli.parsing import leading, newcomers_in
from rushlight.core import limits
from rushlight.core.errors import Refusal, completed
from rushlight.core.sides import Surrender
from rushlight.files.fields import clean_text, whole_number
from rushlight.files.library import Library
from rushlight.marpg import Arrival, Attack, Defend, Defending, Fight, Flee, Pass, Spring, trap
from rushlight.marpg.character import Defence
from rushlight.marpg.choices import Answer
from rushlight.narration.words import Grid, Line, listed

HELP = """\
On a turn:
  attack WHO [rain=-2 ...] [parry | dodge | take]   a defence here is chosen before the roll
  pass [TEXT] | flee | surrender
  trap WHO TARGET DP [noticed]
  join SIDE name = "Guard", body = 5, weapon = "knife"
When hit:
  take | parry | dodge"""


def question(fight: Fight, need: object, usual: Answer) -> tuple[list[Line | Grid], str, str]:
    """What to show, the prompt, and what Enter does. With no prompt, there is nothing to choose."""
    match need, usual:
        case Defending(name, _, options), Defend(defence):
            return [], f"{name}: {listed(options, 'or')}?", defence
        case _, Attack(victim):
            shown: list[Line | Grid] = [standing(fight)] if fight.turn == 0 else []
            return shown, f"{fight.up_next.name}'s turn", f"attack {victim}"
        case _, Flee():
            return [], f"{fight.up_next.name}'s turn", "flee"
    return [], "", ""


def read(fight: Fight, need: object, text: str, library: Library) -> Answer:
    if isinstance(need, Defending):
        return Defend(_defence(text))
    text = re.sub(rf"(?i)^{re.escape(fight.up_next.name)}\s+", "", text)
    word, rest = leading(text, ("attack", "pass", "flee", "surrender", "trap", "join"), "order")
    match word:
        case "attack":
            return _attack(fight, rest)
        case "pass":
            return Pass(clean_text(rest))
        case "flee":
            return Flee()
        case "surrender":
            return Surrender(fight.up_next.side)
        case "trap":
            return _trap(fight, rest)
    return Arrival(newcomers_in(rest, fight, library))


def _defence(word: str) -> Defence:
    return cast(Defence, completed(word, get_args(Defence), "defence"))


def _attack(fight: Fight, text: str) -> Attack:
    others = [c.name for c in fight.standing() if c.name != fight.up_next.name]
    victim, rest = leading(text, others, "combatant")
    modifiers = tuple(modifier_in(word) for word in rest.split() if not word.isalpha())
    defences = [_defence(word) for word in rest.split() if word.isalpha()]
    if len(defences) > 1:
        raise Refusal("Name one defence at most.")
    return Attack(victim, modifiers, defences[0] if defences else None)


def _trap(fight: Fight, text: str) -> Spring:
    victim, rest = leading(text, (c.name for c in fight.standing()), "combatant")
    if not (found := re.fullmatch(r"(?i)(\S+) (\S+)( noticed)?", rest)):
        raise Refusal("Write trap WHO TARGET DP, and add noticed if it can be dodged.")
    target, dp = whole_number(found[1], -limits.HP, limits.HP), whole_number(found[2], 0, limits.HP)
    return Spring(trap("A trap", victim, target=target, dp=dp, noticed=bool(found[3])))
