"""A MARPG fight, as the GM and the players are shown it."""

import hashlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from rushlight.campaign.fight_token import moment_of
from rushlight.campaign.fight_view import Ask, Glance, Stand
from rushlight.campaign.marpg import narration as words
from rushlight.campaign.marpg.state import MarpgCampaign
from rushlight.core.frozen import replace
from rushlight.core.sides import called, enemy_of
from rushlight.marpg import Character, Defending, Fight, Switches, Turn, need
from rushlight.marpg.combat import attack, attack_target, costs_turn, defence_target


@dataclass(frozen=True)
class TakeTurn(Ask):
    form, action = "turn", "player-attack"
    weapon: str
    target: int
    victims: tuple[str, ...]
    dice: tuple[int, ...]
    as_it_is: bool  # whether the target is what must be rolled, whoever the victim is


@dataclass(frozen=True)
class Guard:
    defence: str
    target: int
    costs_turn: bool


@dataclass(frozen=True)
class Defend(Ask):
    form, action = "defend", "player-defend"
    attacker: str
    quality: int
    guards: tuple[Guard, ...]
    dice: tuple[int, ...]


def glance(c: Character) -> Glance:
    armour = f"{c.armour.name}, AR {c.ar}, AP {c.ap}" if c.armour else "no armour"
    gear = f"{c.wielded.name}, target {c.target(c.wielded.skill)}, DP {c.dp} · {armour} · PD {c.pd}"
    return Glance(c.name, c.standing, words.state_words(c), c.hp, c.max_hp, gear)


def foreseen(fight: Fight) -> dict[str, Glance]:
    orders = {c.id: "; ".join(map(str, c.orders)) for c in fight.standing() if c.orders}
    return {
        who: replace(seen, doing=seen.doing or orders.get(who, ""))
        for who, seen in glances(fight).items()
    }


def glances(fight: Fight) -> dict[str, Glance]:
    seen = {c.id: glance(c) for c in fight.combatants}
    for c in () if fight.ending else fight.standing():
        for enemy in fight.standing(enemy_of(c.side))[:1]:
            target = attack_target(attack(c, enemy.id), enemy, fight.switches)
            seen[c.id] = replace(seen[c.id], die=f"{fight.switches.check_dice} ≤ {target}")
    if not fight.ending and (actor := fight.up_next).standing:
        seen[actor.id] = replace(seen[actor.id], mark="their turn", up_next=True)
    return seen


def outwardly(c: Character) -> str:
    return ""


def as_known(c: Character) -> Character:
    return c


def gone(c: Character) -> Character:
    return replace(c, fled=True)


def moment(campaign: MarpgCampaign, *, gm: bool) -> str:
    def known(who: str) -> str | None:
        return None if who in campaign.current_encounter.hidden else who

    fight = campaign.fight
    # To a seat, every turn but a character's is the same, or a hidden one could be told apart.
    theirs = gm or fight.up_next.id in campaign.current_encounter.characters
    awaited: tuple[object, ...] = (known(fight.up_next.id) if theirs else None,)
    if exchange := fight.exchange:
        strike, hit = exchange.strike, exchange.attack
        stage = ("roll",) if hit is None else (hit.success and hit.quality, not exchange.defence)
        awaited = (known(strike.by), known(strike.victim), *stage, exchange.lands)
    # A digest, since a trap's name can hold anything.
    digest = hashlib.sha256(repr(awaited).encode()).hexdigest()[:12]
    return f"{digest}.{fight.turn}.{len(fight.traps)}" if gm else digest


def stand(campaign: MarpgCampaign, seen: Sequence[Character]) -> Stand:
    party = [c.name for c in seen if c.side == "party"]
    match need(campaign.fight):
        case Turn(name) if name in party:
            return Stand(f"It is {name}'s turn.")
        case Defending(name) if name in party:
            return Stand(f"{name} is hit, and may defend.")
    return Stand(None)


def _victims(attacker: Character, seen: Sequence[Character]) -> tuple[str, ...]:
    """Any whom their orders name come first. To put the weakest there would tell a secret."""
    enemies = [other for other in seen if other.side != attacker.side]
    meant = [name for order in attacker.orders if not order.when for name in order.on]
    return tuple(dict.fromkeys(c.name for c in (*called(enemies, meant), *enemies)))


def asks(
    campaign: MarpgCampaign, mine: Sequence[Character], seen: Sequence[Character]
) -> Iterator[Ask]:
    fight, now = campaign.fight, moment_of(campaign)
    awaits = need(fight)
    for c in mine:
        if isinstance(awaits, Defending) and awaits.name == c.name and fight.exchange:
            strike = fight.exchange.strike
            unseen = strike.by in campaign.current_encounter.hidden
            guards = tuple(
                Guard(each, defence_target(c, each), costs_turn(each, fight.switches))
                for each in awaits.options
                if each != "take"
            )
            by = "Something" if unseen else fight.spelt(strike).by
            yield Defend(c.name, now, by, awaits.hit.quality, guards, fight.switches.dice)
        if c.standing:
            yield TakeTurn(
                c.name,
                now if awaits == Turn(c.name) else "",
                c.wielded.name,
                c.target(c.wielded.skill),
                _victims(c, seen),
                fight.switches.dice,
                fight.switches.attack == Switches.attack,
            )
