"""The part of a player's view that says what the fight asks of their characters.

Each ask carries the moment that its answer must name. One with no moment is not open now: it is
there so that a page can keep what was being typed into it.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import ClassVar

from rushlight import marpg, oldschool
from rushlight.campaign.fight_token import moment_of
from rushlight.campaign.player.actions import in_sight, may_split
from rushlight.campaign.state import Campaign
from rushlight.core.errors import Refusal
from rushlight.core.games import GAMES
from rushlight.dice.throws import Throws
from rushlight.marpg.combat import costs_turn, defence_target
from rushlight.oldschool.combatant import ActionKind
from rushlight.oldschool.declaring import declared

_PLAIN: tuple[ActionKind, ...] = (
    "fight",
    "wake",
    "get up",
    "prepare",
    "run",
    "hurl",
    "watch",
    "sneak",
    "wait",
)


@dataclass(frozen=True)
class Ask:
    form: ClassVar[str]
    who: str
    moment: str


@dataclass(frozen=True)
class Declare(Ask):
    form = "declare"
    chosen: str | None  # the kind of action, once one is declared
    plain: tuple[str, ...]  # the kinds open to them that need no more said
    spares: tuple[str, ...]
    fast_draw: bool
    spells: tuple[str, ...]
    items: tuple[str, ...]
    friends: tuple[str, ...]
    enemies: tuple[str, ...]


@dataclass(frozen=True)
class NameGoal(Ask):
    form = "goal"


@dataclass(frozen=True)
class Roll(Ask):
    form = "roll"
    dice: tuple[int, ...]
    purpose: str


@dataclass(frozen=True)
class Split(Ask):
    form = "split"
    damage: int
    ours: bool  # whether it is the party that takes it
    bearers: tuple[str, ...]


@dataclass(frozen=True)
class TakeTurn(Ask):
    form = "turn"
    weapon: str
    target: int
    victims: tuple[str, ...]


@dataclass(frozen=True)
class Guard:
    defence: str
    target: int
    costs_turn: bool


@dataclass(frozen=True)
class Defend(Ask):
    form = "defend"
    attacker: str
    quality: int
    guards: tuple[Guard, ...]


def asked_of(campaign: Campaign, own: Sequence[str]) -> Iterator[Ask]:
    now = campaign.current_encounter
    need, moment = GAMES[campaign.game].rules.need(now.fight), moment_of(campaign)
    mine = [now.fight.named(name) for name in own if name in now.characters]
    seen = [c for c in in_sight(campaign, own) if c.standing]
    if isinstance(need, Throws):
        names = [c.name for c in mine]
        yield from (Roll(t.who, moment, t.dice, t.purpose) for t in need.throws if t.who in names)
    if campaign.game == "marpg":
        yield from _marpg(now.fight, need, moment, mine, seen, now.hidden_names)
        return
    declaring = moment if isinstance(need, oldschool.Declarations) else ""
    speaker = next((c.name for c in mine if c.side == "party"), None)
    if speaker and isinstance(need, oldschool.Sharing) and may_split(need):
        bearers = tuple(c.name for c in seen if c.side == need.side)
        yield Split(speaker, moment, need.damage, need.by_agreement, bearers)
    for c in mine:
        if c.standing:
            yield Declare(
                c.name,
                declaring,
                chosen=c.action.kind if c.action else None,
                plain=tuple(kind for kind in _PLAIN if _can(now.fight, c.name, kind)),
                spares=tuple(weapon.name for weapon in c.spares),
                fast_draw="fast draw" in c.perks,
                spells=tuple(spell.name for spell in c.spells if not spell.ritual),
                items=tuple(item.name for item in campaign.sheet(c.name).items),
                friends=tuple(other.name for other in seen if other.side == c.side),
                enemies=tuple(other.name for other in seen if other.side != c.side),
            )
    if speaker:
        yield NameGoal(speaker, declaring)


def _can(fight: oldschool.Fight, name: str, kind: ActionKind) -> bool:
    try:
        declared(fight, name, oldschool.Action(kind))
    except Refusal:
        return False
    return True


def _marpg(
    fight: marpg.Fight,
    need: object,
    moment: str,
    mine: Sequence[marpg.Character],
    seen: Sequence[marpg.Character],
    hidden: Sequence[str],
) -> Iterator[Ask]:
    for c in mine:
        if isinstance(need, marpg.Defending) and need.name == c.name and fight.exchange:
            by = fight.spelt(fight.exchange.strike).by
            guards = tuple(
                Guard(each, defence_target(c, each), costs_turn(each, fight.switches))
                for each in need.options
                if each != "take"
            )
            yield Defend(
                c.name, moment, "Something" if by in hidden else by, need.hit.quality, guards
            )
        if c.standing:
            yield TakeTurn(
                c.name,
                moment if need == marpg.Turn(c.name) else "",
                c.wielded.name,
                c.target(c.wielded.skill),
                tuple(other.name for other in seen if other.side != c.side),
            )
