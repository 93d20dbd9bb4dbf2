"""A MARPG fight, changed for a question that is asked of it."""

from collections.abc import Sequence

from rushlight.core.errors import Refusal, TooLarge
from rushlight.core.frozen import replace
from rushlight.core.sides import kind_of
from rushlight.marpg import Character, Fight


def with_split(fight: Fight, split: str) -> Fight:
    raise Refusal("Only Old School splits damage. Leave the split out for a MARPG fight.")


def simplified(fight: Fight) -> Fight:
    return fight.having(
        *(replace(c, defence="never") for c in fight.combatants if c.defence == "best")
    )


def fair_fight(fight: Fight, foes: Sequence[Character]) -> Fight:
    party = (replace(member, surprised=False) for member in fight.side("party"))
    return Fight((*party, *foes), fight.switches)


def recast(fight: Fight, everyone: tuple[Character, ...], old: set[str], new: list[str]) -> Fight:
    """The turn order and the traps name combatants, so they are mended too."""
    for character in everyone:
        if character.defence == "best" and len(everyone) > 2:
            mend = f'Try --set "{kind_of(character.name)}.defence=parry".'
            raise TooLarge(f'defence = "best" is for duels only. {mend}')
    here = {character.name for character in everyone}
    first = (each for name in fight.first for each in (new if name in old else [name]))
    traps = (
        replace(trap, victim=new[0]) if trap.victim in old - here else trap for trap in fight.traps
    )
    return replace(
        fight,
        combatants=everyone,
        first=tuple(name for name in dict.fromkeys(first) if name in here),
        traps=tuple(trap for trap in traps if trap.victim in here),
    )


def without_orders(fight: Fight) -> Fight:
    return fight.having(*(replace(c, orders=()) for c in fight.combatants))


def next_fight(party: Sequence[Character], last: Fight, fight: Fight) -> Fight:
    """A trap or a turn that was meant for someone else goes to the one in their place."""
    theirs = fight.side("party")
    places = {old.id: party[min(n, len(party) - 1)].id for n, old in enumerate(theirs)}
    places |= {member.id: member.id for member in party}
    surprised = any(c.surprised for c in theirs)
    everyone = (
        *(replace(c, surprised=surprised, owes_turn=False) for c in party),
        *fight.side("foes"),
    )
    first = dict.fromkeys(places.get(who, who) for who in fight.first)
    traps = (replace(trap, victim=places.get(trap.victim, trap.victim)) for trap in fight.traps)
    return Fight(everyone, last.switches, tuple(first), tuple(traps))
