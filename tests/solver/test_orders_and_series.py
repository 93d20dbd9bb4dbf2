"""The odds under orders and over a series, against the references and fights worked by hand."""

from dataclasses import replace

import pytest
import tomlkit
from small_dungeons import dungeon_of
from support import DATA, fight_of

from rushlight import Refusal, advice, load_fight, marpg, odds, series
from rushlight.core.orders import Order
from rushlight.dice.cups import RealCup, SeededCup
from rushlight.dungeon.appraisal import appraise
from rushlight.render.dungeons import appraisal_words
from rushlight.render.fights import beside_the_odds
from rushlight.solver.oldschool.advice import DoorAdvice, SpellAdvice
from rushlight.solver.series import March
from rushlight.solver.solve import next_fight, play, self_play

HOUSE = DATA / "house-rules"
DELVERS = ("Delver 1", "Delver 2", "Delver 3")
# A d2 against a d1 fells the rat at once. Half the time that is by a tie, which wounds everyone.
HERO = '[[party]]\nname = "Hero"\nhp = 2\npower = 2\n'
RAT = '[[foes]]\nname = "Rat"\nhp = 1\npower = 1\n'


def near(expected):
    return pytest.approx(expected, abs=1e-7)


@pytest.mark.parametrize(
    ("name", "times", "settings", "party", "falls"),
    [
        ("ember", 1, {}, 0.3517223558, {"Mercenary": 0.8358969796, "Witch": 0.6483315535}),
        ("ember", 1, {"Witch.orders": "fight"}, 0.079449185, {}),
        ("berserk", 1, {}, 0.3406611199, {"Hild": 0.6593388801, "Scout": 0.646764129}),
        ("guard-post", 1, {}, 0.9423283511, dict.fromkeys(DELVERS, 0.0576716489)),
        ("guard-post", 3, {}, 0.5814858333, dict.fromkeys(DELVERS, 0.4185141667)),
    ],
)
def test_the_references_are_matched_exactly(name, times, settings, party, falls):
    fight = load_fight(HOUSE / f"{name}.toml", settings)
    found = odds(fight) if times == 1 else series([fight] * times)
    assert (found.method, found.party) == ("exact", near(party))
    assert {name: found.falls[name] for name in falls} == near(falls)


def test_a_witch_without_orders_casts_unless_tactics_are_plain():
    sensible = odds(load_fight(HOUSE / "ember.toml", {"Witch.orders": []}))
    plain = odds(load_fight(HOUSE / "ember.toml", {"Witch.orders": [], "tactics": "plain"}))
    assert (plain.party, plain.orders) == (near(0.079449185), {})
    assert sensible.party > 0.3517223558 - 1e-7
    assert "cast Ember" in " ".join(sensible.orders["Witch"])


def test_the_command_line_gives_stages_and_falls_for_a_series(rushlight, tmp_path):
    (tmp_path / "first.toml").write_text(HERO + RAT)
    (tmp_path / "next.toml").write_text(RAT)
    found = rushlight("odds", "first.toml", *["--then", "next.toml"] * 3, "--json").json
    # The hero lasts while there has been one tie at most.
    assert found["stages"] == near([1, 3 / 4, 4 / 8, 5 / 16])
    assert (found["party"], found["falls"]["Hero"]) == near((5 / 16, 11 / 16))


def test_foes_who_run_count_as_beaten_in_a_series():
    rout = fight_of(f'{HERO}orders = "wait"\n{RAT}orders = "run"')
    alone = odds(rout)
    assert (alone.party, alone.fled, alone.routed) == near((0, 1, 1))
    assert series([rout, rout]).stages == near((1, 1))


@pytest.mark.parametrize(("hit_points", "carried"), [("1", False), ("12", True)])
def test_a_marpg_series_is_simulated_and_carries_wounds(hit_points, carried):
    """With 1 HP, whoever wins is unhurt, so that the fights do not bear on each other."""
    sides = 'game = "marpg"\nparty = [{ kind = "cutpurse" }]\nfoes = [{ kind = "cutpurse" }]'
    duel = fight_of(sides, hit_points=hit_points)
    once, twice = odds(duel).party, series([duel, duel])
    assert (twice.method, twice.stages[0]) == ("simulated", pytest.approx(once, abs=0.015))
    assert (twice.party == pytest.approx(once**2, abs=0.015)) != carried
    assert twice.party < once**2 + 0.015


def test_a_series_is_of_one_game_and_fifty_fights_at_most():
    fight = fight_of(HERO + RAT)
    with pytest.raises(Refusal, match="same game"):
        series([fight, load_fight(HOUSE / "quick-duel.toml")])
    with pytest.raises(Refusal, match="50 fights"):
        series([fight] * 51)


def test_a_route_through_three_guard_posts_has_the_odds_of_their_series():
    rooms = [f'{{ id = "{each}", residents = "4 goblins", important = true }}' for each in "abc"]
    ways = [f'{{ from = "{a}", to = "{b}" }}' for a, b in (("outside", "a"), "ab", "bc")]
    dungeon = dungeon_of(f"rooms = [{', '.join(rooms)}]\npassages = [{', '.join(ways)}]")
    post = load_fight(HOUSE / "guard-post.toml", {"split": "careful"})
    safest = appraise(dungeon, post).safest
    assert tuple(safest[room].wins for room in "abc") == near(series([post] * 3).stages)
    assert safest["c"].wins < safest["a"].wins ** 3 - 0.1
    assert not safest["c"].simulated


def test_the_odds_tell_who_is_left_dying_or_may_be_poisoned():
    party = f'{HERO}[[party]]\nname = "Page"\nhp = 1\npower = 1\norders = "wait"\n'
    found = odds(fight_of(f"{party}{RAT}poison = true"))
    assert (found.party, found.dying["Page"], found.poisoned["Hero"]) == near((1, 0.5, 0.5))
    assert not found.dying.get("Hero")
    assert not odds(fight_of(party + RAT)).poisoned


def test_advice_weighs_casting_against_fighting():

    witch = 'name = "Witch", hp = 1, power = 1, spells = [{ name = "Bolt", damage = "d1 + 40" }]'
    guard = 'name = "Guard", hp = 3, power = 1'
    text = f"""tactics = "plain"
    party = [{{ {witch} }}, {{ {guard} }}]
    foes = [{{ name = "Ogre", hp = 40, power = 2 }}]"""
    (spell,) = (each for each in advice(fight_of(text)) if isinstance(each, SpellAdvice))
    assert (spell.caster, spell.spell, spell.target) == ("Witch", "Bolt", "Ogre")
    # The ogre's 1 ties, which fells the witch. Its 2 wins by 1, which the guard takes.
    assert (spell.wins_casting, spell.wins_fighting) == near((0.5, 0))


def test_advice_on_a_door_has_the_odds_of_the_fight_with_that_door_held():
    text = f"{HERO}{RAT}count = 3\n".replace("= 2", "= 4")
    (door,) = (each for each in advice(fight_of(text)) if isinstance(each, DoorAdvice))
    held = {n: odds(fight_of(text, hold={"side": "party", "cap": n})).party for n in (1, 2)}
    assert (door.holding, door.without) == (near(held), near(odds(fight_of(text)).party))
    assert door.without < door.trying[1] < door.holding[1]
    assert not any(isinstance(each, DoorAdvice) for each in advice(fight_of(HERO + RAT)))


WITCH = """party = [
    { name = "Knight", hp = 8, power = 6 },
    { name = "Witch", hp = 4, power = 2, spells = [{ name = "Bolt", damage = "2d6" }] },
]
"""


@pytest.mark.parametrize("max_hp", [6, 40, 200])
def test_tactics_go_by_the_hit_points_that_are_left(max_hp):
    """Against the whole of the largest dragon, the spell is of no use."""
    fight = fight_of(WITCH + 'foes = [{ name = "Dragon", hp = 6, power = 20 }]')
    found = odds(fight.having(replace(fight.named("Dragon"), max_hp=max_hp)))
    assert (found.party, list(found.orders)) == (near(0.4550452678), ["Witch"])


def test_spells_are_used_in_easy_fights_since_a_series_adds_up_the_wounds():
    text = WITCH + 'foes = [{ name = "Rat", hp = 2, power = 5 }]\nrange = "short"'
    plain = fight_of(text, tactics="plain")
    assert odds(plain).party > 0.999
    assert series([plain] * 12).party < 0.75
    assert series([fight_of(text)] * 12).party == near(1)


def band(*members):
    return [dict(zip(("name", "hp", "power", "spells"), each, strict=False)) for each in members]


EMBER = [{"name": "Ember", "damage": "d4"}]
HEX = [{"name": "Hex", "effect": "curse", "power": 4}]


def fight_between(party, foes, apart="melee", **settings):
    return fight_of(tomlkit.dumps({"range": apart, "party": party, "foes": foes}), **settings)


@pytest.mark.parametrize(
    ("party", "foes", "apart", "orders"),
    [
        pytest.param(
            band(("Knight", 2, 8), ("Squire", 4, 8), ("Witch", 3, 6, EMBER)),
            band(("Troll", 5, 8), ("Assassin", 2, 17)),
            "long",
            ["cast Ember on Assassin, Troll if not melee"],
            id="the deadliest foe is listed last",
        ),
        pytest.param(
            band(("Knight", 6, 4), ("Witch", 4, 4, HEX)),
            band(("Orc", 4, 4), ("Rat", 2, 2), ("Wolf", 1, 5)),
            "long",
            ["cast Hex on Wolf if friends > 0", "cast Hex on Orc if friends > 0"],
            id="a second curse",
        ),
        pytest.param(
            band(("Knight", 4, 4), ("Squire", 4, 4), ("Witch", 6, 4, EMBER)),
            band(("Orc 1", 4, 9), ("Orc 2", 5, 9)),
            "melee",
            ["cast Ember if round = 1"],
            id="one spell, and then the sword",
        ),
    ],
)
def test_sensible_tactics_do_as_well_as_plain_good_orders(party, foes, apart, orders):
    ordered = odds(fight_between(party, foes, apart, **{"Witch.orders": orders}))
    sensible = odds(fight_between(party, foes, apart))
    assert ordered.party > odds(fight_between(party, foes, apart, tactics="plain")).party + 0.03
    assert (sensible.method, sensible.party > ordered.party - 1e-7) == ("exact", True)


def archer(ammunition, foe, **more):
    bow = {"name": "bow", "kind": "ranged", "ammunition": ammunition}
    party = [{"name": "Archer", "hp": 6, "power": 6, "weapon": bow} | more]
    return fight_between(party, band(foe), "long")


@pytest.mark.parametrize("ammunition", [1, 2])
def test_ammunition_runs_out_over_a_series(ammunition):
    """The first arrow fells the rat, which is out of reach."""
    rat, orc = ("Rat", 1, 1), ("Orc", 5, 6)
    found = series([archer(ammunition, rat), archer(ammunition, orc)])
    assert found.stages == near((1, odds(archer(ammunition - 1, orc)).party))
    assert odds(archer(0, orc)).party < odds(archer(1, orc)).party - 0.1


def test_only_a_weapon_that_is_shot_uses_ammunition():
    """The archer sits out the first fight, in which the rat runs at once."""
    orders = {"orders": "wait if undetected"}
    orc, first = archer(1, ("Orc", 5, 6), **orders), archer(1, ("Rat", 1, 1), **orders)
    runs = replace(first.named("Rat"), orders=(Order("run"),))
    first = first.having(runs, replace(first.named("Archer"), undetected=True))
    assert series([first, orc]).stages == near((1, odds(orc).party))


def test_ammunition_runs_out_in_a_series_that_is_played_at_the_table():
    sneak = {"orders": "sneak if round = 99"}
    rat, orc = archer(1, ("Rat", 1, 1), **sneak), archer(1, ("Orc", 5, 6), **sneak)
    found = March(rat).then(rat, fights=50).then(orc, fights=600).odds()
    assert found.method == "simulated"
    assert found.party == pytest.approx(odds(archer(0, ("Orc", 5, 6))).party, abs=0.06)


def test_a_heavy_weapon_is_prepared_again_for_each_fight_of_a_series():
    maul = {"weapon": {"name": "maul", "ready": False}}
    ogre, rat = (archer(0, foe, **maul) for foe in (("Ogre", 5, 6), ("Rat", 1, 1)))
    ogre = replace(ogre, ground=replace(ogre.ground, range="melee"))
    found = series([rat.having(replace(rat.named("Rat"), orders=(Order("run"),))), ogre])
    assert found.stages == near((1, odds(ogre).party))


def test_the_advice_on_a_narrower_door_names_the_one_that_is_held():
    fight = fight_of(f"{HERO}{RAT}count = 3\n", hold={"side": "party", "cap": 2})
    (door,) = (each for each in advice(fight) if isinstance(each, DoorAdvice))
    assert [row[0] for row in door.words()[0].rows] == [
        "1 foe at a time",
        "2 foes at a time, as now",
    ]


def test_what_a_series_leaves_out_goes_by_its_first_fights_party_and_tactics(rushlight, tmp_path):
    witch = WITCH.replace('2d6" }] }', "2d6\" }], orders = 'cast Bolt on Shaman' }")
    (tmp_path / "first.toml").write_text(witch + RAT, "utf-8")
    (tmp_path / "free.toml").write_text(WITCH + RAT, "utf-8")
    later = 'tactics = "plain"\nfoes = [{ name = "Shaman", hp = 9, power = 9 }]'
    (tmp_path / "next.toml").write_text(later, "utf-8")
    shown = " ".join(rushlight("odds", "first.toml", "--then", "next.toml").out.split())
    assert "“cast Bolt on Shaman” in 1 fight where it names nobody" in shown
    assert "Not counted" not in rushlight("odds", "free.toml", "--then", "next.toml").out
    assert "nobody whom this order can take" in rushlight("odds", "first.toml").refusal


@pytest.mark.parametrize(
    ("orders", "named"),
    [("run if hp <= 1", True), ("cast Bolt if hp > 1", False), ("fight", False)],
)
def test_a_spell_that_orders_leave_unused_is_named(orders, named):
    fight = fight_of(WITCH + RAT, **{"Witch.orders": orders})
    assert (
        any("Not counted: Bolt" in each for each in beside_the_odds([fight], odds(fight))) == named
    )


def test_a_dungeons_figures_name_a_residents_order_that_can_do_nothing():
    hexer = (
        '{ kind = "orc", spells = [{ name = "Hex", damage = "d6" }], orders = "cast Hex on Knigt" }'
    )
    way = 'passages = [{ from = "outside", to = "a" }]'
    dungeon = dungeon_of(f'rooms = [{{ id = "a", residents = [{hexer}] }}]\n{way}')
    shown = appraisal_words(dungeon, appraise(dungeon, fight_of(WITCH + RAT)))
    assert any("“cast Hex on Knigt”, which names nobody" in str(each) for each in shown)


def test_weapons_of_one_name_are_told_apart_in_a_series():
    bow = {"kind": "ranged", "ammunition": 1}
    more = {"weapon": bow, "spares": [bow, bow | {"ready": False}]}
    rat = archer(1, ("Rat", 1, 1), **more, orders="fight")
    (left,) = March(rat).then(rat).going
    after = next_fight(left.members, rat, rat).named("Archer")
    weapons = [(w.ammunition, w.ready) for w in (after.weapon, *after.spares)]
    assert weapons == [(0, True), (1, True), (1, False)]


ROUT = """game = "marpg"
order = ["Thug"]
rules = { damage = "weapon", defence_cost = "free" }
party = [{ name = "Ann", body = 5, swords = 6, weapon = "short sword" }]
foes = [{ name = "Thug", body = 6, swords = 6, weapon = "long sword", orders = "flee if hp <= 12" }]
"""


def test_the_best_defence_counts_a_foe_who_flees_as_beaten():
    holds = {
        defence: odds(fight_of(ROUT, **{"Ann.defence": defence})).holds
        for defence in ("never", "parry", "dodge", "best")
    }
    assert holds["never"] + 0.1 < holds["parry"] <= holds["best"] + 1e-12


@pytest.mark.parametrize("thugs", [1, 2])
def test_advice_on_a_defence_counts_foes_who_flee_as_beaten(thugs):
    fight = fight_of(ROUT, **{"Thug.count": thugs, "order": ["Thug" + " 1" * (thugs > 1)]})
    hit = next(
        step.fight
        for step in self_play(fight, RealCup([4, 5]))
        if isinstance(marpg.need(step.fight), marpg.Defending)
    )
    (given,) = advice(hit)
    assert given.wins["parry"] > given.wins["take"] > odds(fight).party + 0.01


def test_the_best_defence_against_one_who_flees_by_the_round_is_the_same_in_play_and_odds():
    duellist = 'body = 5, skills = { swords = 6 }, weapon = "short sword"'
    text = f"""game = "marpg"
    rules = {{ defence_cost = "free" }}
    party = [{{ name = "Ann", defence = "best", {duellist} }}]
    foes = [{{ name = "Bob", {duellist} }}]"""
    fight = fight_of(text, **{"Bob.orders": "flee if round >= 60"})
    ends = [play(each, SeededCup(1)).named("Ann") for each in (fight, fight_of(text))]
    assert ends[0] == ends[1]
    assert "in choosing the best defence" in beside_the_odds([fight], odds(fight))[-1]


def test_the_number_of_foes_can_be_varied_though_an_order_names_one(rushlight, tmp_path):
    witch = WITCH.replace('2d6" }] }', "2d6\" }], orders = 'cast Bolt on Rat 2' }")
    (tmp_path / "rats.toml").write_text(f"{witch}{RAT}count = 2", "utf-8")
    (tmp_path / "party.toml").write_text(witch, "utf-8")
    shown = " ".join(rushlight("lab", "rats.toml", "--vary", "rat.count=1..3").out.split())
    assert "names nobody whom it could be aimed at. (in the row 1)" in shown
    shown = " ".join(rushlight("balance", "party.toml", "--foe", "orc").out.split())
    assert "“cast Bolt on Rat 2”, which names nobody" in shown


def test_the_lab_and_advice_tell_of_foes_who_run(rushlight, tmp_path):
    (tmp_path / "rout.toml").write_text(f'{HERO}{RAT}orders = "run"'.replace("= 1", "= 9"), "utf-8")
    assert "…by the foes" in rushlight("lab", "rout.toml", "--vary", "overkill").out
    assert "to flight counts as a win" in rushlight("advise", "rout.toml").out


@pytest.mark.parametrize(
    ("held", "spare", "perks", "distance", "orders"),
    [
        ("thrown", "ranged", ["fast draw"], "long", "draw b if not melee; draw a if not armed"),
        ("thrown", "thrown", ["fast draw"], "melee", "draw b if not armed"),
        ("melee", "ranged", ["archer"], "long", "draw b if not melee"),
        ("thrown", "melee", [], "long", "draw b"),
    ],
)
def test_sensible_tactics_use_two_weapons_as_well_as_orders_do(
    held, spare, perks, distance, orders
):
    weapons = {"weapon": {"name": "a", "kind": held}, "spares": [{"name": "b", "kind": spare}]}
    hero = {"name": "Hero", "hp": 5, "power": 6, "perks": perks, **weapons}
    orc = {"name": "Orc", "hp": 7, "power": 5}
    text = tomlkit.dumps({"range": distance, "party": [hero], "foes": [orc]})
    assert odds(fight_of(text)).party >= odds(fight_of(text, **{"Hero.orders": orders})).party
