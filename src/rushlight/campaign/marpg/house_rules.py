"""Changing a MARPG campaign's formulas, and seeing that it can be played by them."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import product
from typing import TypeVar

from rushlight.campaign.act import Act
from rushlight.campaign.marpg.characters import bestiary
from rushlight.campaign.marpg.state import MarpgCampaign
from rushlight.campaign.revisions import with_residents
from rushlight.core.frozen import replace
from rushlight.core.sides import Combatant, enemy_of
from rushlight.dice.readings import readings
from rushlight.marpg import ARMOURS, SKILLS, WEAPONS, Character, Switches
from rushlight.marpg.checks import successes
from rushlight.marpg.combat import attack, attack_target, blows_of, soak
from rushlight.marpg.switches import AS_POSTED, DAMAGE, Soak
from rushlight.narration.words import Grid, percent

T = TypeVar("T")

_SWORDS = SKILLS["swords"]
# The post's two, for a campaign that has nobody yet.
SAMPLES = (
    Character(
        "Tracker", "party", 5, 5, 6, ((_SWORDS, 4),), WEAPONS["long sword"], ARMOURS["chain mail"]
    ),
    Character(
        "Thief", "foes", 5, 6, 5, ((_SWORDS, 6),), WEAPONS["short sword"], ARMOURS["leather"]
    ),
)
_TRIED = 4  # characters, each against each
_MOST = 24  # rolls, and blows
_WEARS = 50  # states of the armour, from the last point up


def switch(act: Act[MarpgCampaign], switches: Switches) -> None:
    """Formulas are tried on the party first, so that most faults are refused now, not in play."""
    campaign = act.campaign
    people = [campaign.character(sheet) for sheet in campaign.party[:_TRIED]] or SAMPLES
    try_out([replace(each, wear=0).under(switches) for each in people], switches)

    def resident(combatant: Combatant) -> Combatant:
        return combatant.under(switches) if isinstance(combatant, Character) else combatant

    sheets = [s.hurt_as(campaign.character(s).under(switches)) for s in campaign.characters]
    for old, new in zip(campaign.characters, sheets, strict=True):
        if new.wounds < old.wounds and campaign.character(old).hp:
            act.notify(
                f"{old.name} would fall by this change, so their wounds are cut to {new.wounds}."
            )
    act.change(
        switches=switches, characters=tuple(sheets), sites=with_residents(campaign.sites, resident)
    )
    if switches.damage != campaign.switches.damage:
        for reading in readings(switches.damage_formula, DAMAGE.names):
            act.notify(reading)


def sparring_partners(campaign: MarpgCampaign) -> dict[str, Character]:
    """Those whom a preview can show, unhurt."""
    everyone = [*map(campaign.character, campaign.party), *SAMPLES, *bestiary(campaign)]
    first = {each.name: each for each in reversed(everyone)}
    return {each.name: replace(first[each.name], wounds=0, wear=0) for each in everyone}


def try_out(people: list[Character], switches: Switches) -> None:
    """The blows that they can deal each other, as their armour wears."""
    for attacker, victim in product(people, people):
        strike = attack(attacker, "")
        targets = {
            attack_target(strike, c, switches) for c in (victim, replace(victim, armour=None))
        }
        hits = _some([hit for target in targets for hit in successes(target, switches)])
        blows = _some(
            list({blow: None for hit in hits for blow in blows_of(strike, hit, switches)})
        )
        for ap in {*range(min(victim.ap, _WEARS)), victim.ap}:
            worn = replace(victim, wear=victim.ap - ap)
            for blow in blows if isinstance(switches.soak, Soak) else blows[-1:]:
                soak(blow, worn, switches)


def _some(things: list[T]) -> list[T]:
    """All of them or, of many, a spread with the last."""
    return things[:: len(things) // _MOST + 1] + things[-1:]


def require_sound(campaign: MarpgCampaign) -> None:
    """Works out what pages will: everyone's values, their blows, and the targets in the fight."""
    if (switches := campaign.switches) == AS_POSTED:
        return
    at_hand = (
        site for site in campaign.sites if campaign.delve and site.name == campaign.delve.site
    )
    residents = {denizen.combatant for site in at_hand for denizen in site.denizens}
    fighting = campaign.fight.combatants if campaign.fighting else ()
    for each in (*map(campaign.character, campaign.characters), *residents, *fighting):
        if isinstance(each, Character):
            each.require_sound()
            mean_blow(each, switches)
    for each in fighting:
        for enemy in campaign.fight.standing(enemy_of(each.side))[:1]:
            attack_target(attack(each, ""), enemy, switches)


@lru_cache(maxsize=1024)
def mean_blow(attacker: Character, switches: Switches) -> float:
    """Of one attack on someone like the attacker, misses included."""
    strike = attack(attacker, "")
    hits = successes(attack_target(strike, attacker, switches), switches).items()
    blows = (
        (blow, p * q) for hit, p in hits for blow, q in blows_of(strike, hit, switches).items()
    )
    return float(sum(blow.damage * chance for blow, chance in blows))


def strength_of(side: Sequence[Character], switches: Switches) -> float:
    """A quick measure whose ratios rank fights much as the odds do: harm dealt by harm borne."""
    dealt = sum(mean_blow(c, switches) for c in side)
    return float(max((dealt * sum(c.hp + c.ap for c in side)) ** 0.4, 0.01))


def damage_by_roll(attacker: Character, victim: Character, switches: Switches) -> Grid:
    """What each roll of an attack comes to, if the victim takes it."""
    strike, rows = attack(attacker, ""), []
    target = attack_target(strike, victim, switches)
    for hit, chance in (hits := successes(target, switches)).items():
        columns: list[dict[int, Fraction]] = [defaultdict(Fraction) for _ in range(3)]
        for blow, share in blows_of(strike, hit, switches).items():
            soaked = soak(blow, victim, switches)
            for column, value in zip(
                columns, (blow.damage, soaked.to_armour, soaked.to_hp), strict=True
            ):
                column[value] += share
        roll = f"{hit.roll}, critical" if hit.critical else str(hit.roll)
        rows.append((roll, percent(chance), str(hit.quality), *map(_spread, columns)))
    if miss := 1 - sum(hits.values()):
        rows.append(("a miss", percent(miss), "", "", "", ""))
    title = f"{attacker.name} attacks {victim.name}: {switches.check_dice} at or under {target}"
    return Grid(("Roll", "Chance", "Quality", "Damage", "To armour", "To HP"), rows, title)


def _spread(chances: Mapping[int, Fraction]) -> str:
    if len(chances) == 1:
        return str(min(chances))
    mean = float(sum(value * chance for value, chance in chances.items()))
    return f"{min(chances)}–{max(chances)}, mean {mean:.1f}"
