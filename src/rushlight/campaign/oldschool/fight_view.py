"""An Old School fight, as the GM and the players are shown it."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass

from rushlight.campaign.fight_token import moment_of
from rushlight.campaign.fight_view import Ask, Glance, Stand
from rushlight.campaign.oldschool import narration as words
from rushlight.campaign.oldschool.proposals import may_split, pending
from rushlight.campaign.oldschool.state import OldSchoolCampaign
from rushlight.campaign.real_dice import dice_words
from rushlight.core.errors import Refusal
from rushlight.core.frozen import replace
from rushlight.core.sides import SIDES
from rushlight.dice.formulas import BadFormula
from rushlight.oldschool import Action, Combatant, Declarations, Fight, Sharing, need
from rushlight.oldschool.combatant import ActionKind
from rushlight.oldschool.declaring import after_fast_draw, declared
from rushlight.oldschool.orders import under_orders
from rushlight.oldschool.tactics import may_plan

# The actions that need nothing more said.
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
class Declare(Ask):
    form, action = "declare", "fight-declare"
    chosen: str | None  # the kind of action, once one is declared
    unbidden: str  # what they do if none is, unless that is only to fight
    plain: tuple[str, ...]  # the kinds open to them that need no more said
    spares: tuple[str, ...]
    fast_draw: bool
    spells: tuple[str, ...]
    items: tuple[str, ...]
    friends: tuple[str, ...]
    enemies: tuple[str, ...]


@dataclass(frozen=True)
class NameGoal(Ask):
    form, action = "goal", "player-goal"


@dataclass(frozen=True)
class Split(Ask):
    form, action = "split", "player-split"
    damage: int
    ours: bool  # whether it is the party that takes it
    bearers: tuple[str, ...]


def glance(c: Combatant) -> Glance:
    armour = "no armour" if c.armour == "none" else f"{words.armour_words(c.armour)} armour"
    gear = f"power {c.power} · {words.weapon_words(c.weapon) if c.weapon else 'unarmed'} · {armour}"
    return Glance(c.name, c.standing, words.state_words(c), c.hp, c.max_hp, gear)


def foreseen(fight: Fight) -> dict[str, Glance]:
    with suppress(BadFormula):  # the round will be refused, and say why
        seen = glances(under_orders(fight))
        bidden = (c.id for c in fight.standing() if not c.action and seen[c.id].mark == "declared")
        return seen | {who: replace(seen[who], mark="by orders") for who in bidden}
    return glances(fight)


def glances(fight: Fight) -> dict[str, Glance]:
    rolling = {c.id for side in SIDES for c in fight.fighters(side)}
    return {
        c.id: _in_play(fight, c, c.id in rolling) if c.standing and not fight.ending else glance(c)
        for c in fight.combatants
    }


def _in_play(fight: Fight, c: Combatant, rolls: bool) -> Glance:
    seen, doing = glance(c), words.action_words(fight.spelt(c.doing))
    if c.doing.fights and not rolls:
        doing = "is held back"
    if fight.stage == "declare" and c.doing.fast_draw:
        doing, c = f"draws {c.doing.fast_draw} fast, and {doing}", after_fast_draw(c)
    elif c.doing.kind == "fight" and rolls:
        doing = ""
    if fight.stage == "declare":
        seen = replace(seen, doing=doing, mark="declared" if c.action else "")
    else:
        rolled = f"rolled {' + '.join(map(str, c.faces))}" if c.faces else ""
        seen = replace(seen, doing=doing, mark=rolled)
    if not rolls:
        return seen
    dice = fight.dice_of(c)
    return replace(seen, die=dice_words(dice.dice), why=words.die_reasons(dice))


def outwardly(c: Combatant) -> str:
    return "" if c.posture == "up" else c.posture


def as_known(c: Combatant) -> Combatant:
    """A foe who has gone undetected must not be marked as such."""
    known = tuple(each for each in c.enchantments if not each.secret)
    unseen = c.undetected and c.side == "party"
    return replace(c, undetected=unseen, enchantments=known, plan=None, maybe_poisoned=False)


def gone(c: Combatant) -> Combatant:
    return replace(c, fled=True, arrives_in=0)


def moment(campaign: OldSchoolCampaign, *, gm: bool) -> str:
    fight = campaign.fight
    return f"share.{fight.clash.damage}" if fight.stage == "share" and fight.clash else fight.stage


def stand(campaign: OldSchoolCampaign, seen: Sequence[Combatant]) -> Stand:
    fight, names, waiting = campaign.fight, {c.id: c.name for c in seen}, None
    match need(fight):
        case Declarations():
            waiting = "Everyone chooses what to do."
        case Sharing(side, damage) if may_split(fight):
            waiting = f"The party chooses how {damage} damage falls on the {side}."
    goal = fight.goal_of("party")
    return Stand(
        waiting,
        words.ground_words(fight.ground),
        words.goal_words(goal) if goal else "",
        tuple(f"{names[p.who]} proposes {p.words}." for p in pending(campaign) if p.who in names),
    )


def plain_actions(fight: Fight, names: Sequence[str]) -> tuple[ActionKind, ...]:
    """Those that any of these can take."""

    def allowed(who: str, kind: ActionKind) -> bool:
        try:
            declared(fight, who, Action(kind))
        except Refusal:
            return False
        return True

    # Those who stand and are armed alike have the same choices.
    unlike = {(c.posture, c.weapon): c.id for c in map(fight.named, names)}.values()
    return tuple(kind for kind in _PLAIN if any(allowed(who, kind) for who in unlike))


def _unbidden(fight: Fight, c: Combatant) -> str:
    """Not the plan itself, which goes by foes whom the player may not know of."""
    if c.orders:
        return f"follows standing orders: {'; '.join(map(str, c.orders))}"
    return "casts or changes weapon where that helps" * (
        fight.tactics == "sensible" and may_plan(c)
    )


def asks(
    campaign: OldSchoolCampaign, mine: Sequence[Combatant], seen: Sequence[Combatant]
) -> Iterator[Ask]:
    fight, now = campaign.fight, moment_of(campaign)
    declaring = now if isinstance(awaits := need(fight), Declarations) else ""
    speaker = next((c.name for c in mine if c.side == "party"), None)
    if speaker and isinstance(awaits, Sharing) and may_split(fight):
        bearers = tuple(c.name for c in seen if c.side == awaits.side)
        yield Split(speaker, now, awaits.damage, awaits.by_agreement, bearers)
    for c in mine:
        if c.standing:
            yield Declare(
                c.name,
                declaring,
                chosen=c.action.kind if c.action else None,
                unbidden=_unbidden(fight, c),
                plain=plain_actions(fight, [c.id]),
                spares=tuple(weapon.name for weapon in c.spares),
                fast_draw="fast draw" in c.all_perks,
                spells=tuple(spell.name for spell in c.spells if not spell.ritual),
                items=tuple(item.name for item in campaign.sheet(c.id).items),
                friends=tuple(other.name for other in seen if other.side == c.side),
                enemies=tuple(other.name for other in seen if other.side != c.side),
            )
    if speaker:
        yield NameGoal(speaker, declaring)
