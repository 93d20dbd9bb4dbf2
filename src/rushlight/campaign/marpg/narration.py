"""MARPG in words."""

from collections.abc import Collection, Sequence
from functools import singledispatch

from rushlight.campaign.marpg.rules_table import rules_of
from rushlight.core.frozen import replace
from rushlight.core.sides import enemy_of
from rushlight.dice.readings import readings
from rushlight.dice.writing import notation
from rushlight.marpg import Character, Check, Fight, Modifier, events
from rushlight.marpg.checks import Attempt, target_of
from rushlight.marpg.combat import stops
from rushlight.marpg.orders import flees_by_the_round
from rushlight.marpg.switches import AS_POSTED, DAMAGE
from rushlight.narration.dice import working
from rushlight.narration.words import Grid, Line, listed, percent, signed, that_hold

ON_BUYING = "MARPG sets no price on a characteristic or a rank, so they may not cost the same."

_BEFELL = {
    "arrived": "{name} arrives.",
    "surprised": "{name} is surprised, and does nothing.",
    "recovering": "{name} spent this turn defending.",
    "passed": "{name} does not attack. {detail}",
    "fled": "{name} gets away.",
}

_ALWAYS_SHOWN = ("soak", "critical", "damage", "defence_cost", "fumble")

_HABITS = {
    "never": "takes every hit",
    "parry": "parries each hit",
    "dodge": "dodges each hit",
    "best": "answers each hit so as to win most often",
}


def target_words(base: int, modifiers: Sequence[Modifier]) -> str:
    """Such as `6 (8, rain −2)`."""
    reasons = [f"{modifier.name} {signed(modifier.amount)}" for modifier in modifiers]
    target = target_of(base, modifiers)
    return f"{target} ({', '.join([str(base), *reasons])})" if reasons else str(target)


def check_words(check: Check, success: str = "success", failure: str = "failure") -> str:
    outcome = success if check.success else failure
    critical = "critical " if check.critical else ""
    return f"rolled {check.roll}: {critical}{outcome}, quality {check.quality}"


def attempt_lines(attempt: Attempt) -> list[Line]:
    lines = []
    if opposing := attempt.opposing:
        lines.append(Line(f"Before any roll, the chance is {percent(attempt.chance_beforehand)}."))
        lines.append(Line(f"The opposition, target {opposing.target}, {check_words(opposing)}."))
    target = target_words(attempt.base, attempt.modifiers)
    text = f"Target {target}, chance {percent(attempt.chance)}, {check_words(attempt.check)}."
    return [*lines, Line(text, "total")]


def attempt_facts(attempt: Attempt) -> dict[str, object]:
    return {
        **vars(attempt.check),
        "critical": attempt.check.critical,
        "chance": float(attempt.chance),
        "chance_beforehand": float(attempt.chance_beforehand),
        "modifiers": [vars(modifier) for modifier in attempt.modifiers],
        "opposition": attempt.opposing and vars(attempt.opposing),
    }


@singledispatch
def line(event: object) -> Line:
    raise TypeError(event)


@line.register
def _round_began_line(event: events.RoundBegan) -> Line:
    return Line(f"Round {event.number}", "heading")


@line.register
def _attacked_line(event: events.Attacked) -> Line:
    strike = event.strike
    deed = (
        f"attacks {strike.victim} with {strike.weapon}"
        if strike.weapon
        else f"springs on {strike.victim}"
    )
    target = target_words(event.check.target - target_of(0, strike.modifiers), strike.modifiers)
    if event.aim:
        reasons = "".join(f", {each.name} {signed(each.amount)}" for each in strike.modifiers)
        target = f"{event.check.target} ({notation(event.aim.expression)}{reasons})"
    return Line(f"{strike.by} {deed}, target {target}, {check_words(event.check, 'hit', 'miss')}.")


@line.register
def _defended_line(event: events.Defended) -> Line:
    deed = "parries" if event.defence == "parry" else "dodges"
    text = f"{event.name} {deed}, target {event.check.target}, {check_words(event.check)}."
    if event.against.success:
        text += " The blow is stopped." if stops(event.check, event.against) else " Not enough."
    return Line(text)


@line.register
def _struck_line(event: events.Struck) -> Line:
    piercing = ", piercing" if event.blow.piercing else ""
    why = f"quality {event.hit.quality}, DP {event.strike.dp}"
    if event.dealt:
        raised = event.blow.damage > max(event.dealt.total, 0)
        why = working(event.dealt) + (", but a critical deals its quality" if raised else "")
    return _struck(event, f" ({why}{piercing})")


def _struck(event: events.Struck, why: str) -> Line:
    soaked, before, after = event.soaked, event.before, event.after
    went = [f"PD {before.pd} soaks {soaked.by_pd}"] if soaked.by_pd else []
    to_armour, to_hp = [f"{notation(roll.expression)}; " for roll in event.soaking] or ("", "")
    if soaked.to_armour:
        went.append(f"{soaked.to_armour} to armour ({to_armour}{before.ap} → {after.ap} AP)")
    if soaked.to_hp or event.soaking:
        went.append(f"{soaked.to_hp} to HP ({to_hp}{before.hp} → {after.hp})")
    text = f"{after.name} takes {event.blow.damage} damage{why}"
    text += f": {', '.join(went)}." if went else "."
    text += " The armour gives out." if before.ap and not after.ap else ""
    return Line(text if after.hp else f"{text} {after.name} falls.", "hurt" if went else "aside")


@line.register
def _befell_line(event: events.Befell) -> Line:
    return Line(_BEFELL[event.what].format(name=event.name, detail=event.detail).strip())


def holds_a_secret(event: events.Event, hidden: Collection[str]) -> bool:
    """Whether players must not read it in full, even once they see the foes' numbers."""
    match event:
        case events.Attacked(strike) | events.Struck(strike):
            return strike.by in hidden or strike.victim in hidden
        case events.Defended(name) | events.Befell(name):
            return name in hidden
    return False


def public_text(event: events.Event, fight: Fight, hidden: Collection[str]) -> str | None:
    """The event as players may know it: without foes' numbers, and without anyone `hidden`."""
    ours = {member.name for member in fight.side("party")} - set(hidden)

    def known(name: str, unknown: str = "Something") -> str:
        return unknown if name in hidden else name

    match event:
        case events.Attacked(strike, check) if strike.by not in ours:
            # A defender is told the quality, since that is what a defence must match.
            outcome = f"hits, quality {check.quality}" if check.success else "misses"
            return (
                f"{known(strike.by)} goes for {known(strike.victim, 'something')}, and {outcome}."
            )
        case events.Attacked(strike):
            # The working would spell out the victim's PD and AR.
            aimed = replace(strike, victim=known(strike.victim, "something"))
            return line(replace(event, strike=aimed, aim=None)).text
        case events.Defended(name) if name not in ours:
            stopped = event.against.success and stops(event.check, event.against)
            return f"{known(name)} stops the blow." if stopped else None
        case events.Struck(after=after) if after.name not in ours:
            return f"{known(after.name)} {'is hit' if after.hp else 'falls'}."
        case events.Struck():
            return _struck(event, "").text
        case events.Befell(name) if name in hidden:
            return None
    return line(event).text


def state_words(character: Character) -> str:
    notes = {
        "fallen": not character.hp,
        "fled": character.fled,
        "surprised": character.surprised,
        "owes a turn": character.owes_turn,
    }
    return next((note for note, holds in notes.items() if holds), "")


def standing(fight: Fight) -> Grid:
    rows = [
        (
            c.name,
            c.side,
            f"{c.hp}/{c.max_hp}",
            str(c.pd),
            f"{c.wielded.name}, target {c.target(c.wielded.skill)}, DP {c.dp}",
            f"{c.armour.name}, AR {c.ar}, AP {c.ap}" if c.armour else "none",
            state_words(c),
        )
        for c in fight.combatants
    ]
    return Grid(("Name", "Side", "HP", "PD", "Weapon", "Armour", ""), rows)


def facts(combatant: Character) -> dict[str, object]:
    return {key: getattr(combatant, key) for key in ("name", "side", "hp", "ap", "fled")}


def _as_written(value: object) -> str:
    if isinstance(value, dict):
        return f"{{ {', '.join(f'{key} = {each}' for key, each in value.items())} }}"
    return str(value).lower()


def left_out(fight: Fight) -> list[str]:
    choosy = [c for c in fight.standing() if not c.orders and fight.standing(enemy_of(c.side))[1:]]
    clever = any(c.defence == "best" for c in fight.standing())
    return that_hold(
        {
            "any choice of victim by those without orders, who all attack the first enemy": choosy,
            "orders to flee, in choosing the best defence": clever and flees_by_the_round(fight),
        }
    )


def assumptions(fight: Fight) -> list[str]:
    habits = [f"{c.name} {_HABITS[c.defence]}" for c in fight.standing()]
    if len(habits) > 2:
        habits = ["Each answers hits as their defence says"]
    now, usual = rules_of(fight.switches), rules_of(AS_POSTED)
    shown = (key for key in now if key in _ALWAYS_SHOWN or now[key] != usual[key])
    switches = "; ".join(f"{key} = {_as_written(now[key])}" for key in shown)
    return [
        "Those without orders attack the first standing enemy, to the end.",
        f"{fight.order[0].name} goes first.",
        f"{listed(habits)}. Nobody defends against a miss.",
        f"Switches: {switches}.",
        *readings(fight.switches.damage_formula, DAMAGE.names),
    ]
