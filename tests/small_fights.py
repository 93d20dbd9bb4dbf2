"""Random fights that are small enough to work out by brute force."""

from dataclasses import replace

from hypothesis import strategies as st

from rushlight import marpg, oldschool
from rushlight.core.orders import Order
from rushlight.marpg.switches import DAMAGES, Critical, DefenceCost, Soak, SoakName
from rushlight.oldschool.perks import POWER


def mostly(usual, *rare):
    return st.sampled_from([usual] * (2 * len(rare)) + list(rare))


def formulas(*leaves, least, most):
    """Formulas over these names and dice, which never fail and stay within these bounds."""
    shapes = ["({} + {})", "({} - {})", "{} * {}", "{} / max({}, 2)", "min({}, {})", "({} < {})"]
    shapes += ["if({}, {}, 1)", "if({}, -1, {})", "({} and {})", "abs({} - {})", "({} or {})"]
    bodies = st.recursive(
        st.sampled_from([*leaves, "1", "2"]),
        lambda inner: st.builds(str.format, st.sampled_from(shapes), inner, inner),
        max_leaves=3,
    )
    return bodies.map(lambda body: f"max({least}, min({most}, {body}))")


_EFFECTS = st.just("") | formulas(*POWER.names, "hp", "friends", least=-2, most=2)
OWN_PERKS = st.tuples(
    *(st.builds(oldschool.Perk, st.just(name), st.just(""), _EFFECTS, _EFFECTS) for name in "AB")
)
_SOAKING = ("damage", "damage", "ar", "ap", "pd", "critical")
HOUSE_RULES = st.fixed_dictionaries(
    {
        "check_dice": st.sampled_from(["1d6", "2d3", "3d2"]),
        "hit_points": formulas("body", "mind", least=3, most=4),
        "passive_defense": formulas("body", "ar", "ar", least=0, most=3),
        "attack": formulas("target", "pd", "ar", least=0, most=3).map("4 - {}".format),
        "damage": formulas("quality", "dp", "critical", "soul", "d2", "d3", least=-1, most=3),
        "soak": st.builds(
            Soak,
            formulas(*_SOAKING, least=-1, most=3),
            st.just(Soak.to_hp) | formulas(*_SOAKING, "to_armour", least=-1, most=3),
        ),
    }
)


@st.composite
def oldschool_fights(draw, splits=("even", "order", "careful"), most=2, own_perks=False):
    weapons = st.builds(
        oldschool.Weapon,
        name=st.just("weapon"),
        kind=st.sampled_from(["melee", "thrown", "ranged"]),
        bonus=mostly(0, 1),
        ready=mostly(True, False),
    )
    perks = st.sets(st.sampled_from(["archer", "backstabbing", "brawler", "tough"]), max_size=2)
    own = st.lists(st.sampled_from("AB"), max_size=2 * own_perks)
    surprise = draw(mostly(None, "party", "foes"))
    combatants = [
        oldschool.Combatant(
            f"{side} {n}",
            side,
            hp=draw(st.integers(1, 3)),
            power=draw(st.integers(1, 3)),
            weapon=draw(weapons | st.none()),
            armour=draw(st.sampled_from(["poor", "none", 1, 2])),
            perks=(*sorted(draw(perks)), *draw(own)),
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
        own_perks=draw(OWN_PERKS) if own_perks else (),
    )


SPELLS = (
    oldschool.Spell("Ember", "damage", "d2"),
    oldschool.Spell("Storm", "damage", "d3 - 1", targets=2),
    oldschool.Spell("Might", "buff", power=1),
    oldschool.Spell("Hex", "curse", power=1),
    oldschool.Spell("Gust", "open"),
    oldschool.Spell("Lure", "close"),
)
SPARES = (oldschool.Weapon("axe"), oldschool.Weapon("sling", "ranged"))
_WHEN = ["", "", "hp <= 1", "hp < max_hp", "friends > 0", "round = 1", "round >= 2", "not melee"]


@st.composite
def fights_with_orders(draw, most=2, own_perks=False, tactics="plain"):
    fight, changed = draw(oldschool_fights(most=most, own_perks=own_perks)), []
    names = st.sampled_from([(), (), *((c.name,) for c in fight.combatants)])
    when = st.sampled_from([*_WHEN, "not armed"])
    orders = st.one_of(
        st.builds(Order, st.just("cast"), st.sampled_from([s.name for s in SPELLS]), names, when),
        st.builds(Order, st.just("cast"), st.sampled_from(["Ember", "Storm"]), names, when),
        st.builds(Order, st.just("draw"), st.sampled_from(["axe", "sling"]), when=when),
        st.builds(Order, st.sampled_from(["run", "run", "hurl", "wait", "fight"]), when=when),
    )
    for c in fight.combatants:
        own = tuple(draw(st.lists(orders, max_size=2)))
        has = {"spells": SPELLS, "spares": SPARES}
        if not own:
            has = {key: draw(mostly((), *((one,) for one in all_))) for key, all_ in has.items()}
        perks = (*c.perks, *draw(mostly((), ("fast draw",))))
        changed.append(replace(c, orders=own, perks=perks, **has))
    return replace(fight.having(*changed), tactics=tactics)


@st.composite
def marpg_fights_with_orders(draw, most=1):
    duel = draw(marpg_duels())
    sides = {
        c.side: [c.name, *(f"{c.name} {n}" for n in range(draw(st.integers(0, most - 1))))]
        for c in duel.combatants
    }
    when = st.sampled_from(["", "hp <= 2", "hp < max_hp", "ap = 0", "friends = 0", "round >= 2"])
    everyone = []
    for c, enemy in zip(duel.combatants, ("foes", "party"), strict=True):
        orders = st.one_of(
            st.builds(Order, st.just("flee"), when=when.filter(bool)),
            st.builds(Order, st.just("attack"), st.sampled_from(["weakest", "spread"]), when=when),
            st.builds(Order, st.just("attack"), on=st.just((sides[enemy][-1],)), when=when),
        )
        for name in sides[c.side]:
            own = tuple(draw(st.lists(orders, max_size=2)))
            everyone.append(replace(c, name=name, orders=own, wounds=draw(st.integers(1, 3))))
    return replace(duel, combatants=tuple(everyone))


@st.composite
def marpg_duels(draw, habits=("never", "parry", "dodge"), openings=True, house_rules=False):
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
    kinds = {"soak": SoakName, "critical": Critical, "defence_cost": DefenceCost, "fumble": bool}
    choices = {key: draw(st.from_type(kind)) for key, kind in kinds.items()}
    choices["damage"] = draw(st.sampled_from(list(DAMAGES)))
    switches = marpg.Switches(**choices | (draw(HOUSE_RULES) if house_rules else {}))
    fight = marpg.Fight((party, foe), switches, first=draw(mostly((), ("foes",))))
    if not openings:
        return fight
    trap = marpg.trap("pit", "party", target=6, dp=2, noticed=True)
    fight = fight.having(replace(foe, surprised=draw(mostly(False, True))))
    return replace(fight, traps=draw(mostly((), (trap,))))
