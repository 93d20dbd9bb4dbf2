"""Short ways to set a fight up and play it through `need` and `advance`."""

from rushlight import marpg, oldschool
from rushlight.dice.throws import Faces, Throws


def pc(name="A", hp=10, power=6, **traits):
    return oldschool.Combatant(name, "party", hp, power, **traits)


def foe(name="X", hp=10, power=6, **traits):
    return oldschool.Combatant(name, "foes", hp, power, **traits)


def skirmish(*combatants, at="melee", hold=None, **switches):
    return oldschool.Fight(combatants, oldschool.Switches(**switches), oldschool.Ground(at, hold))


def plans(party=None, foes=None, **actions):
    """Goals by side and actions by name. A bare word stands for a goal or action of that kind."""
    goals = {"party": party, "foes": foes}
    return oldschool.Plans(
        {n: oldschool.Action(a) if isinstance(a, str) else a for n, a in actions.items()},
        {side: oldschool.Goal(g) if isinstance(g, str) else g for side, g in goals.items()},
    )


def rolls(**faces):
    return Faces({name: (f,) if isinstance(f, int) else f for name, f in faces.items()})


def swordsman(name, side, body=5, ranks=4, weapon="short sword", armour=None, **traits):
    """A MARPG character. As given, the attack's target is 9, with HP 20, DP 7 and PD 3."""
    gear = {"weapon": marpg.WEAPONS.get(weapon), "armour": marpg.ARMOURS.get(armour)}
    skills = ((marpg.SKILLS["swords"], ranks),)
    return marpg.Character(name, side, body, skills=skills, **gear, **traits)


def game_of(fight):
    return oldschool if fight.game == "oldschool" else marpg


def waiting(fight):
    return game_of(fight).need(fight)


def play(fight, *answers):
    """The fight after these answers. A bare number is the total of the 2d10 that MARPG awaits."""
    for answer in answers:
        if isinstance(answer, int):
            (throw,) = waiting(fight).throws
            answer = Faces({throw.who: (answer // 2, answer - answer // 2)})
        fight = game_of(fight).advance(fight, answer).fight
    return fight


def dice(fight):
    """The dice that the fight waits for, by roller."""
    need = waiting(fight)
    assert isinstance(need, Throws), need
    return {throw.who: throw.dice for throw in need.throws}


def hps(fight):
    return [combatant.hp for combatant in fight.combatants]
