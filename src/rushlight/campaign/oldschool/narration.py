"""Old School in words."""

from collections.abc import Collection
from functools import singledispatch

from rushlight.core.errors import plain
from rushlight.core.frozen import replace
from rushlight.core.sides import enemy_of
from rushlight.narration.dice import working
from rushlight.narration.words import Grid, Line, counted, listed, signed, that_hold, verb
from rushlight.oldschool import Action, Combatant, Fight, Goal, Ground, Perk, Weapon, events
from rushlight.oldschool.combat import Clash, PowerDice
from rushlight.oldschool.gear import Armour
from rushlight.oldschool.orders import declared_intent
from rushlight.oldschool.tactics import may_plan

ON_BUYING = "Companions come with a poor weapon and poor armour, and are listed last."
SENSES = {"dark": "sees in the dark", "smoke": "sees through smoke", "scent": "keen nose"}

_DEEDS = {
    "fight": "fights",
    "hurl": "hurls their weapon",
    "run": "runs",
    "draw": "draws {what}",
    "cast": "casts {what}{on}",
    "watch": "keeps watch",
    "wake": "wakes up",
    "get up": "gets up",
    "prepare": "prepares their weapon",
    "give": "gives {what} to {targets}",
    "sneak": "sneaks",
    "wait": "waits",
    "other": "acts: {what}{on}",
}

_BEFELL = {
    "arrived": "{name} arrives.",
    "drew fast": "{name} draws {detail} (Fast draw).",
    "lost weapon": "{name} has lost their {detail}, and is unarmed.",
    "held back": "{name} is held back and cannot fight.",
    "interrupted": "{name} is hurt, which spoils {detail}.",
    "escaped": "{name} gets away.",
    "pursued": "{name} runs, but is pursued.",
    "blocked": "{name} runs, but the way is blocked.",
    "spotted": "{name} is spotted by a watcher.",
}

_EFFECTS = {
    "close": "close the range",
    "open": "open the range",
    "cap": "only {cap} can fight them",
    "pursue": "pursue",
    "block": "block the way",
}

_SPLITS = {
    "careful": "splits damage carefully, keeping as much strength standing as it can",
    "even": "splits damage evenly, rounding up",
    "order": "takes damage in listed order",
    "best": "splits damage so as to win most often",
}


def die_words(dice: PowerDice) -> str:
    """Such as `d6 (power 4, Archer +2)`."""
    return f"{'2' if dice.backstab else ''}d{dice.sides} {die_reasons(dice)}".strip()


def _with_amount(name: str, amount: int) -> str:
    """The name of a +2 sword says it already."""
    return name if name.startswith(f"{amount:+} ") else f"{name} {signed(amount)}"


def die_reasons(dice: PowerDice) -> str:
    reasons = [_with_amount(modifier.name, modifier.amount) for modifier in dice.modifiers]
    modified = dice.power + sum(modifier.amount for modifier in dice.modifiers)
    if dice.sides != modified:
        reasons.append("at least 1" if modified < 1 else f"no d{modified} on the table")
    reasons += that_hold({"Backstabbing": dice.backstab, "out of reach": not dice.in_reach})
    return f"({', '.join([f'power {dice.power}', *reasons])})" if reasons else ""


def armour_words(armour: Armour) -> str:
    return armour if isinstance(armour, str) else f"quality {armour}"


def weapon_words(weapon: Weapon | None) -> str:
    if weapon is None:
        return "none"
    notes: list[str] = [] if weapon.kind == "melee" or weapon.kind in weapon.name else [weapon.kind]
    notes += that_hold({"unprepared": not weapon.ready, "does not arm": not weapon.arms})
    if weapon.ammunition is not None:
        notes.append(f"ammunition for {counted(weapon.ammunition, 'fight')}")
    name = _with_amount(weapon.name, weapon.bonus) if weapon.bonus else weapon.name
    return f"{name} ({', '.join(notes)})" if notes else name


def effect_words(perk: Perk) -> str:
    effects = [
        f"{key.key} {signed(int(f)) if f.removeprefix('-').isdecimal() else f'+ {f}'}"
        for key, f in perk.formulas.items()
    ]
    return f"{'; '.join(effects)}." if effects else "only a note, which changes no roll."


def perk_words(perk: Perk) -> str:
    effect = effect_words(perk)
    return f"{perk.text} {effect[0].upper()}{effect[1:]}".strip()


def action_words(action: Action) -> str:
    targets = listed(action.targets)
    on = f" on {targets}" if targets else ""
    if action.kind == "other" and action.damage:
        on = f", for {action.damage} damage{on}"
    return _DEEDS[action.kind].format(what=action.what, targets=targets, on=on)


def goal_words(goal: Goal) -> str:
    effect = _EFFECTS.get(goal.effect, "").format(cap=goal.cap)
    return f"{goal.text} ({effect})" if goal.text and effect else goal.text or effect


def ground_words(ground: Ground) -> str:
    words = ["in melee" if ground.range == "melee" else f"at {ground.range} range"]
    if ground.hold and ground.hold.cap:
        words.append(f"only {ground.hold.cap} of the {enemy_of(ground.hold.side)} can fight")
    if ground.hold and ground.hold.block:
        words.append(f"the way is blocked for the {enemy_of(ground.hold.side)}")
    return "; ".join(words)


@singledispatch
def line(event: object) -> Line:
    raise TypeError(event)


@line.register
def _round_began_line(event: events.RoundBegan) -> Line:
    hidden = f"; undetected: {listed(event.undetected)}" if event.undetected else ""
    return Line(f"Round {event.number}, {ground_words(event.ground)}{hidden}", "heading")


@line.register
def _rolled_line(event: events.Rolled) -> Line:
    return Line(f"{event.name}: {die_words(event.dice)} rolled {' + '.join(map(str, event.faces))}")


@line.register
def _clashed_line(event: events.Clashed) -> Line:
    clash = event.clash
    totals = f"Party {clash.party.rolled}, foes {clash.foes.rolled}."
    margin = abs(clash.party.rolled - clash.foes.rolled)
    if clash.winner and clash.damage == margin:
        outcome = f"{verb(clash.winner, 'deals', 'deal')} {clash.damage} damage."
    elif clash.winner:
        reach = f"those in reach rolled {clash.damage}" if clash.damage else "nobody is in reach"
        outcome = (
            f"{verb(clash.winner, 'wins', 'win')} by {margin}, but {reach}: {clash.damage} damage."
        )
    elif len(clash.hurt_by_tie) == 1:
        outcome = f"A tie, which hurts only the {clash.hurt_by_tie[0]}, who are out of reach."
    elif clash.hurt_by_tie:
        outcome = "A tie, which hurts everyone."
    else:
        outcome = "A tie, with nobody in reach." if clash.party.rolled else "Nobody fights."
    return Line(f"{totals} {outcome}", "total")


@line.register
def _wounded_line(event: events.Wounded) -> Line:
    total = event.share + event.earlier_share
    text = f"{event.name} takes {event.share} damage"
    if event.earlier_share:
        text += f" more ({total} this round)"
    armour = "armour" if event.protection > 0 else "unarmoured"
    causes = [(event.protection, armour), *((guard.amount, guard.name) for guard in event.guards)]
    if kept := [f"{signed(-amount)} {cause}" for amount, cause in causes if amount]:
        text += f" {'in all ' if event.earlier_share else ''}{' '.join(kept)}"
        text += ", but at least 1" if total <= sum(amount for amount, _ in causes) else ""
    return Line(
        f"{text}: {event.hp_before} → {event.hp} hp{'' if event.hp else ', and falls'}.", "hurt"
    )


@line.register
def _goal_gained_line(event: events.GoalGained) -> Line:
    broken = " The enemy's hold is broken." if event.broke_hold else ""
    gains = verb(event.side, "gains its", "gain their")
    return Line(f"{gains} goal: {goal_words(event.goal)}.{broken}")


@line.register
def _range_changed_line(event: events.RangeChanged) -> Line:
    return Line(f"The range is now {event.range}.")


@line.register
def _acted_line(event: events.Acted) -> Line:
    text, spell = f"{event.name} {action_words(event.action)}", event.spell
    if event.damage:
        text += f": {working(event.damage)}"
    if spell and spell.power:
        text += f": power {signed(spell.power if spell.effect == 'buff' else -spell.power)}"
    return Line(f"{text}. {spell.text if spell else ''}".strip())


@line.register
def _befell_line(event: events.Befell) -> Line:
    return Line(_BEFELL[event.what].format(name=event.name, detail=event.detail))


@line.register
def _noticed_line(event: events.Noticed) -> Line:
    return Line(f"{event.name} is {listed(event.signs)}, and cannot hide.")


def holds_a_secret(event: events.Event, hidden: Collection[str]) -> bool:
    """Whether players must not read it in full, even once they see the foes' numbers."""
    match event:
        case events.Clashed() | events.Noticed():  # these would count the dice or senses of all
            return True
        case events.GoalGained() | events.RangeChanged():
            return False
        case events.RoundBegan(undetected=names):
            return any(name in hidden for name in names)
        case events.Acted(name, action):
            return any(each in hidden for each in (name, *action.targets))
        case events.Rolled(dice=dice) if any(modifier.secret for modifier in dice.modifiers):
            return True
    return event.name in hidden


def public_text(event: events.Event, fight: Fight, hidden: Collection[str]) -> str | None:
    """The event as players may know it: without foes' numbers, and without anyone `hidden`."""
    foes = {foe.name for foe in fight.side("foes")}
    match event:
        case events.RoundBegan(undetected=names):
            ours = tuple(name for name in names if name not in foes and name not in hidden)
            return line(replace(event, undetected=ours)).text
        case events.Clashed(clash):
            return _public_clash(clash)
        case events.GoalGained() | events.RangeChanged():
            return line(event).text
        case events.Acted(action=action) if event.name not in hidden:
            return _public_deed(event, action, hidden, ours=event.name not in foes)
        case _ if event.name in hidden:
            return None
        case events.Rolled() if event.name in foes:
            return None
        case events.Rolled(name, dice, faces) if holds_a_secret(event, hidden):
            return f"{name}: d{dice.sides} rolled {' + '.join(map(str, faces))}"
        case events.Noticed(name):
            # What gave them away would tell of the senses of anyone hidden.
            return f"{name} cannot hide."
        case events.Wounded() if event.name in foes:
            return f"{event.name} {'is hurt' if event.hp else 'falls'}."
    return line(event).text


def _public_clash(clash: Clash) -> str:
    """A side's total would tell of any who are hidden, and the foes' of their dice."""
    if clash.winner:
        outcome = f"{verb(clash.winner, 'deals', 'deal')} {clash.damage} damage."
    else:
        outcome = "A tie." if clash.party.rolled else "Nobody fights."
    return outcome


def _public_deed(
    event: events.Acted, action: Action, hidden: Collection[str], *, ours: bool
) -> str | None:
    action = replace(
        action, targets=tuple("something" if t in hidden else t for t in action.targets)
    )
    if ours:
        return line(replace(event, action=action)).text
    deed = action_words(replace(action, damage=""))
    return None if action.kind == "sneak" else f"{event.name} {deed}."


def state_words(combatant: Combatant) -> str:
    if not combatant.hp:
        return "fallen"
    if combatant.arrives_in:
        return f"arrives in {combatant.arrives_in}"
    notes = that_hold({"fled": combatant.fled, combatant.posture: combatant.posture != "up"})
    notes += that_hold({"undetected": combatant.undetected, "ally": combatant.ally})
    return ", ".join([*notes, *(modifier.name for modifier in combatant.enchantments)])


def standing(fight: Fight) -> Grid:
    rows = [
        (
            c.name,
            c.side,
            str(c.hp),
            str(c.power),
            weapon_words(c.weapon),
            armour_words(c.armour),
            state_words(c),
        )
        for c in fight.combatants
    ]
    return Grid(("Name", "Side", "HP", "Power", "Weapon", "Armour", ""), rows)


def facts(combatant: Combatant) -> dict[str, object]:
    return {
        "name": combatant.name,
        "side": combatant.side,
        "hp": combatant.hp,
        "fled": combatant.fled,
    }


def left_out(fight: Fight) -> list[str]:
    left = [c for c in fight.combatants if c.hp and not c.fled]
    notes = (s.name for c in left for s in c.spells if s.effect == "text" and not s.ritual)
    borne = (p for p in fight.own_perks if any(p.name in c.all_perks for c in left))
    mere = list(dict.fromkeys([*notes, *(perk.name for perk in borne if not perk.formulas)]))
    beyond = [c.name for c in left if c.action and not declared_intent(fight, c, c.action)]
    pursuit = any(goal.effect == "pursue" for _, goal in fight.goals)
    unbidden = fight.tactics == "plain" and any(map(may_plan, left))
    unnamed = list(dict.fromkeys(name for c in left for name in _unnamed_spells(c)))
    return that_hold(
        {
            f"{listed(mere)}, which {'are only notes' if mere[1:] else 'is only a note'}": bool(
                mere
            ),
            f"this round's action of {listed(beyond)}": bool(beyond),
            "pursuit": pursuit,
            "spells and spare weapons that no order names, as tactics are plain": unbidden,
            f"{listed(unnamed)}, as those with orders cast only what those name": bool(unnamed),
        }
    )


def _unnamed_spells(caster: Combatant) -> list[str]:
    """Whoever has an order that always holds, but for one to draw, has been told what to do."""
    if not caster.orders or any(o.verb != "draw" and not o.when for o in caster.orders):
        return []
    named = {plain(order.what) for order in caster.orders if order.verb == "cast"}
    return [spell.name for spell in caster.combat_spells if plain(spell.name) not in named]


def assumptions(fight: Fight) -> list[str]:
    unbidden = (
        "use their spells and spare weapons where that helps"
        if fight.tactics == "sensible"
        else "just fight"
    )
    said = [
        f"Those without orders {unbidden}, to the end. Nobody runs, hurls or sneaks unbidden.",
        f"The party {_SPLITS[fight.split]}. Foes take damage in listed order.",
    ]
    casters = any(c.combat_spells for c in fight.side("party"))
    if fight.split == "careful" and casters:
        said.append(
            "The careful split shields whoever is casting, if that costs less than the spell."
        )
    if fight.surprises("foes"):
        said.append("While surprised, the party takes damage in listed order too.")
    if fight.ground.range != "melee":
        said.append("A side that wins a round with a fighter out of reach closes one band.")
    if any(c.weapon and c.weapon.kind != "melee" for c in fight.combatants):
        said.append("A thrown or ranged weapon is lost after one round in melee.")
    if any(not c.doing.fights for c in fight.standing()):
        said.append("Whoever must wake, get up or prepare a weapon does that first.")
    if fight.ground.hold:
        said.append("The hold lasts until the other side wins a round, and is not taken again.")
    borne = [p for p in fight.own_perks if any(p.name in c.all_perks for c in fight.combatants)]
    said += [f"{perk.name}: {effect_words(perk)}" for perk in borne]
    dice = ", ".join(f"d{sides}" for sides in fight.switches.dice or ()) or "any"
    return [*said, f"Switches: dice = {dice}; overkill = {fight.switches.overkill}."]
