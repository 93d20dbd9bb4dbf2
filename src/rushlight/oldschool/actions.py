"""What actions other than fighting and running do, once the clash is over (rules 14 and 21)."""

from collections.abc import Iterable

from rushlight.core.errors import plain
from rushlight.core.frozen import replace
from rushlight.core.sides import Side
from rushlight.dice.notation import parse
from rushlight.dice.rolling import evaluate
from rushlight.oldschool.combatant import Combatant, Modifier
from rushlight.oldschool.damage import armour_protection, hp_after
from rushlight.oldschool.declaring import drawing
from rushlight.oldschool.events import Acted, Event, RangeChanged, Wounded
from rushlight.oldschool.fight import Fight
from rushlight.oldschool.magic import Spell


def wound(fight: Fight, shares: Iterable[tuple[Combatant, int]], log: list[Event]) -> Fight:
    hurt, venom = [], any(foe.poison for foe in fight.standing("foes"))
    for bearer, share in shares:
        if share > 0 and bearer.standing:
            hp = hp_after(bearer, share)
            armour, earlier = armour_protection(bearer), bearer.share
            log.append(Wounded(bearer.name, share, earlier, armour, bearer.hp, hp, bearer.guards))
            exposed = bearer.maybe_poisoned or (venom and bearer.side == "party")  # rule 25
            hurt.append(replace(bearer, hp=hp, share=earlier + share, maybe_poisoned=exposed))
    return fight.having(*hurt)


def move(fight: Fight, side: Side, effect: str, log: list[Event]) -> Fight:
    ground = fight.ground.moved(side, effect)
    if ground != fight.ground:
        log.append(RangeChanged(ground.range))
    return replace(fight, ground=ground)


def act(fight: Fight, actor: Combatant, log: list[Event]) -> Fight:
    """Carries out one declared action, with any damage dice already rolled."""
    action = actor.doing
    spell = actor.spell(action.what) if action.kind == "cast" else None
    damage = evaluate(parse(action.damage), actor.faces or ()) if action.damage else None
    log.append(Acted(actor.name, fight.spelt(action), spell, damage))
    if damage:
        return wound(fight, [(fight.named(who), damage.total) for who in action.targets], log)
    if spell:
        return _land(fight, actor, spell, log)
    # Someone who acted earlier in the round may have hurt them, or handed them something.
    actor = fight.named(actor.id)
    if action.kind == "give":
        return _give(fight, actor, fight.named(action.targets[0]), action.what)
    return fight.having(_readied(actor))


def _readied(actor: Combatant) -> Combatant:
    """The actor after an action that changes only their own posture or weapon."""
    match actor.doing.kind:
        case "wake":
            return replace(actor, posture="down")
        case "get up":
            return replace(actor, posture="up")
        case "draw":
            return drawing(actor, actor.spare(actor.doing.what))
        case "prepare" if actor.weapon:
            return replace(actor, weapon=replace(actor.weapon, ready=True))
    return actor


def _land(fight: Fight, caster: Combatant, spell: Spell, log: list[Event]) -> Fight:
    if spell.effect not in ("buff", "curse"):
        return move(fight, caster.side, spell.effect, log)
    modifier = Modifier(spell.name, spell.power if spell.effect == "buff" else -spell.power)
    for target in map(fight.named, caster.doing.targets):
        # A spell does not stack with itself.
        others = [old for old in target.enchantments if old.name != spell.name]
        fight = fight.having(replace(target, enchantments=(*others, modifier)))
    return fight


def _give(fight: Fight, giver: Combatant, taker: Combatant, item: str) -> Fight:
    """Weapons change hands. Any other item is only told of: a fight keeps no inventory."""
    spares = list(giver.spares)
    if weapon := next((spare for spare in spares if plain(spare.name) == plain(item)), None):
        spares.remove(weapon)
        giver = replace(giver, spares=tuple(spares))
    elif giver.weapon and plain(giver.weapon.name) == plain(item):
        weapon, giver = giver.weapon, replace(giver, weapon=None)
    else:
        return fight
    if taker.weapon is None:
        return fight.having(giver, replace(taker, weapon=weapon))
    return fight.having(giver, replace(taker, spares=(*taker.spares, weapon)))
