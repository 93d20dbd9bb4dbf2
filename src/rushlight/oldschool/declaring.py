"""Which actions a combatant may declare (rule 14)."""

from rushlight.core.errors import Refusal
from rushlight.core.frozen import replace
from rushlight.dice.notation import parse
from rushlight.oldschool.combatant import Action, Combatant
from rushlight.oldschool.fight import Fight
from rushlight.oldschool.gear import Weapon
from rushlight.oldschool.magic import Spell


def declared(fight: Fight, name: str, action: Action) -> Combatant:
    """The combatant with this action declared, or a refusal that says why they cannot take it."""
    actor = fight.named(name)
    if not actor.standing:
        raise Refusal(f"{actor.name} is not in the fight.")
    targets = [fight.named(target) for target in action.targets]
    for target in targets:
        if not target.standing:
            raise Refusal(f"{target.name} is not in the fight.")
    action = replace(action, targets=tuple(dict.fromkeys(target.id for target in targets)))
    if action.fast_draw and "fast draw" not in actor.all_perks:
        raise Refusal(f"{actor.name} lacks Fast draw, so changing weapon takes the round.")
    ready = after_fast_draw(replace(actor, action=action))
    if obstacle := obstacle_to(fight, ready, action):
        raise Refusal(f"{actor.name} {obstacle}.")
    if action.kind == "draw":
        action = replace(action, what=ready.spare(action.what).name)
    if action.kind == "cast":
        action = _casting(actor, actor.spell(action.what), action)
    if action.damage:
        _check_damage(action)
    return replace(actor, action=action)


def _check_damage(action: Action) -> None:
    if action.kind not in ("cast", "other"):
        raise Refusal("Only a spell or a free-form action deals damage of its own.")
    parse(action.damage)
    if not action.targets:
        raise Refusal("Name who takes the damage.")


def still_declared(fight: Fight, actor: Combatant) -> Combatant:
    """The combatant, less any declared action that they can no longer take."""
    if actor.action is None or (fight.stage != "declare" and actor.action.fights):
        return actor
    try:
        if fight.stage == "declare":
            declared(fight, actor.id, actor.action)
        elif actor.action.kind in ("draw", "cast"):
            (actor.spare if actor.action.kind == "draw" else actor.spell)(actor.action.what)
    except Refusal:
        return replace(actor, action=None if fight.stage == "declare" else Action("wait"))
    return actor


def after_fast_draw(actor: Combatant) -> Combatant:
    name = actor.doing.fast_draw
    return drawing(actor, actor.spare(name)) if name else actor


def drawing(actor: Combatant, weapon: Weapon) -> Combatant:
    """The combatant with a spare weapon in hand, and the old one put away."""
    spares = list(actor.spares)
    spares.remove(weapon)
    return replace(actor, weapon=weapon, spares=(*spares, *filter(None, [actor.weapon])))


def obstacle_to(fight: Fight, actor: Combatant, action: Action) -> str | None:
    return _posture_obstacle(actor, action) or _gear_obstacle(fight, actor, action)


def _posture_obstacle(actor: Combatant, action: Action) -> str | None:
    if actor.posture == "asleep":
        wakes = action.kind in ("wake", "wait") and not action.fast_draw
        return None if wakes else "is asleep and must wake first"
    if action.kind == "wake":
        return "is awake already"
    if actor.posture == "down":
        on_foot = action.fights or action.kind in ("run", "sneak")
        return "is down and must get up first" if on_foot else None
    return "is up already" if action.kind == "get up" else None


def _gear_obstacle(fight: Fight, actor: Combatant, action: Action) -> str | None:
    match action.kind:
        case "hurl" if not (actor.wielded and actor.wielded.kind == "melee"):
            return "has no melee weapon to hurl"
        case "hurl" if fight.ground.range == "long":
            return "cannot hurl a weapon as far as long range"
        case "sneak" if fight.hiding.behind == "nothing":
            return "has nothing to hide behind here"
        case "prepare" if not actor.weapon or actor.weapon.ready:
            return "holds nothing that needs preparing"
        case "give" if not action.what or len(action.targets) != 1:
            return "must name one item, and one person to give it to"
        case "give" if action.targets == (actor.id,):
            return "has that already"
        case "other" if not action.what:
            return "must say what they do"
    return None


def _casting(caster: Combatant, spell: Spell, action: Action) -> Action:
    if spell.ritual:
        raise Refusal(f"{spell.name} is a ritual, and takes too long for a fight.")
    targets = action.targets or ((caster.id,) if spell.effect == "buff" else ())
    if spell.effect in ("damage", "curse") and not targets:
        raise Refusal(f"Name whom {spell.name} is cast on.")
    if len(targets) > spell.targets:
        raise Refusal(f"{spell.name} has {spell.targets} target(s) at most.")
    return replace(action, what=spell.name, targets=targets, damage=spell.damage)
