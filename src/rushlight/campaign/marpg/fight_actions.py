"""A MARPG turn as actions: attacks, defences and traps."""

from typing import Literal

from rushlight.campaign import encounter
from rushlight.campaign.act import Act
from rushlight.campaign.actions import action
from rushlight.campaign.fight_actions import remember
from rushlight.campaign.lookups import Fighter, Victim
from rushlight.campaign.marpg.checks import Modifiers, Target
from rushlight.campaign.marpg.state import MarpgCampaign
from rushlight.campaign.parameters import require_blank
from rushlight.campaign.real_dice import Dice, OwnFaces, require_asked, roll_own, take_dice
from rushlight.core.bounded_types import Hp
from rushlight.dice.throws import Throws
from rushlight.marpg import Attack, Defend, Defending, Flee, Pass, Spring, Turn, need, trap
from rushlight.marpg.character import Defence


def _resolve(act: Act[MarpgCampaign], *, rolls: bool) -> None:
    """Plays out the strike under way, and nobody else's turn."""
    while act.campaign.fighting and (fight := act.campaign.fight).exchange:
        awaited = need(fight)
        if isinstance(awaited, Throws):
            if not rolls:
                return
        elif encounter.is_real_choice(act.campaign):
            return
        encounter.answer(act, encounter.usual_answer(act))


@action("fight-strike-dice", timely=True)
def give_dice(
    act: Act[MarpgCampaign], dice: Dice, may_ask: bool = False, ask: bool = False
) -> None:
    remember(act, asks_foes=ask if may_ask else None)
    take_dice(act, dice)
    _resolve(act, rolls=not dice.die)


@action("fight-attack", timely=True)
def attack(
    act: Act[MarpgCampaign],
    victim: Victim,
    mod: Modifiers = (),
    defence: Literal[Defence, "ask"] | None = None,
    real: bool = False,
) -> None:
    act.label = f"{act.campaign.fight.up_next.name}'s attack."
    remember(act, real_dice=real, asks_foes=defence == "ask")
    encounter.answer(act, Attack(victim, mod, None if defence == "ask" else defence))
    _resolve(act, rolls=not real)


@action("fight-defend", timely=True)
def defend(act: Act[MarpgCampaign], defence: Defence, real: bool = False) -> None:
    remember(act, real_dice=real)
    encounter.answer(act, Defend(defence))
    _resolve(act, rolls=not real)


def _begin_turn(act: Act[MarpgCampaign], who: str) -> None:
    name = act.campaign.fight.named(who).name
    require_asked(need(act.campaign.fight) == Turn(name))
    act.label = f"{name}'s turn."


@action("fight-pass", by=("gm", "seat"), timely=True)
def pass_or_flee(act: Act[MarpgCampaign], who: Fighter, text: str = "", flee: bool = False) -> None:
    _begin_turn(act, who)
    if flee:
        require_blank(text, "fleeing takes the whole turn")
    encounter.answer(act, Flee() if flee else Pass(text))


@action("fight-trap", timely=True)
def spring(
    act: Act[MarpgCampaign],
    victim: Victim,
    target: Target,
    dp: Hp,
    name: str = "A trap",
    noticed: bool = False,
    real: bool = False,
) -> None:
    act.label = f"{name} springs."
    encounter.answer(act, Spring(trap(name, victim, target=target, dp=dp, noticed=noticed)))
    _resolve(act, rolls=not real)


@action("player-attack", by=("seat",), timely=True)
def attack_from_seat(
    act: Act[MarpgCampaign], who: Fighter, victim: Victim, faces: OwnFaces = ()
) -> None:
    """Modifiers are the GM's to give, and the defence is the victim's to choose."""
    _begin_turn(act, who)
    encounter.answer(act, Attack(victim))
    roll_own(act, who, faces)


@action("player-defend", by=("seat",), timely=True)
def defend_from_seat(
    act: Act[MarpgCampaign], who: Fighter, defence: Defence, faces: OwnFaces = ()
) -> None:
    hit, name = need(act.campaign.fight), act.campaign.sheet(who).name
    require_asked(isinstance(hit, Defending) and hit.name == name)
    act.label = f"{name} answers a hit."
    encounter.answer(act, Defend(defence))
    if defence != "take":
        roll_own(act, who, faces)
