"""Random fights that are small enough to work out by brute force."""

from dataclasses import replace

from hypothesis import strategies as st

from rushlight import marpg, oldschool
from rushlight.marpg.switches import Critical, Damage, DefenceCost, Soak


def mostly(usual, *rare):
    return st.sampled_from([usual] * (2 * len(rare)) + list(rare))


@st.composite
def oldschool_fights(draw, splits=("even", "order", "careful"), most=2):
    weapons = st.builds(
        oldschool.Weapon,
        name=st.just("weapon"),
        kind=st.sampled_from(["melee", "thrown", "ranged"]),
        bonus=mostly(0, 1),
        ready=mostly(True, False),
    )
    perks = st.sets(st.sampled_from(["archer", "backstabbing", "brawler", "tough"]), max_size=2)
    surprise = draw(mostly(None, "party", "foes"))
    combatants = [
        oldschool.Combatant(
            f"{side} {n}",
            side,
            hp=draw(st.integers(1, 3)),
            power=draw(st.integers(1, 3)),
            weapon=draw(weapons | st.none()),
            armour=draw(st.sampled_from(["poor", "none", 1, 2])),
            perks=tuple(sorted(draw(perks))),
            ally=side == "party" and draw(mostly(False, True)),
            posture=draw(mostly("up", "asleep")),
            undetected=side == surprise and draw(mostly(True, False)),
            arrives_in=draw(mostly(0, 1)),
        )
        for side, limit in (("party", most), ("foes", 2))
        for n in range(draw(st.integers(1, limit)))
    ]
    hold = draw(mostly(None, oldschool.Hold("party", cap=1), oldschool.Hold("foes", block=True)))
    return oldschool.Fight(
        tuple(combatants),
        oldschool.Switches(draw(mostly(None, (2, 4))), draw(mostly("carries", "lost"))),
        oldschool.Ground(draw(st.sampled_from(["melee", "short", "long"])), hold),
        draw(st.sampled_from(splits)),
    )


@st.composite
def marpg_duels(draw, habits=("never", "parry", "dodge"), openings=True):
    swords = marpg.SKILLS["swords"]
    weapons = st.builds(
        marpg.Weapon, st.just("blade"), st.just(swords), st.integers(0, 2), st.integers(1, 4)
    )
    armours = st.builds(marpg.Armour, st.just("hide"), st.integers(0, 2), st.integers(0, 2))
    party, foe = (
        marpg.Character(
            side,
            side,
            body=1,
            skills=((swords, draw(st.sampled_from([0, 3, 6, 20]))),),
            weapon=draw(weapons | st.none()),
            armour=draw(armours | st.none()),
            defence=draw(st.sampled_from(habits)),
            wounds=draw(st.integers(0, 2)),
        )
        for side in ("party", "foes")
    )
    choices = (draw(st.from_type(switch)) for switch in (Soak, Critical, Damage, DefenceCost, bool))
    fight = marpg.Fight((party, foe), marpg.Switches(*choices), first=draw(mostly((), ("foes",))))
    if not openings:
        return fight
    trap = marpg.trap("pit", "party", target=6, dp=2, noticed=True)
    fight = fight.having(replace(foe, surprised=draw(mostly(False, True))))
    return replace(fight, traps=draw(mostly((), (trap,))))
