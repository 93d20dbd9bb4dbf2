"""Old School's part in preparing a dungeon: sizing its fights, and the figures in its key."""

from collections.abc import Sequence
from fractions import Fraction

from rushlight.campaign.oldschool.fight_file import FOES, under
from rushlight.campaign.oldschool.library import ARTICLES
from rushlight.campaign.oldschool.narration import armour_words, weapon_words
from rushlight.core import limits, sides
from rushlight.core.errors import plain
from rushlight.core.money import Coins, Rates
from rushlight.dungeon.game_rules import Band, Grade
from rushlight.dungeon.model import Dungeon, Resident, Room, Trap, Treasure
from rushlight.dungeon.reading import borrowing
from rushlight.files.fields import Toml
from rushlight.files.library import Library
from rushlight.files.rulebooks import Rulebook
from rushlight.narration.words import listed
from rushlight.oldschool import Combatant, Fight
from rushlight.oldschool.money import Purse, experience
from rushlight.solver.solve import odds, simulate

GENERATES = True

_EASY, _DEADLY = 0.9, 0.25  # the odds that bound a risky fight
# The foes' strength, as a share of the party's, that makes a fight of each grade.
_SHARES: dict[Grade, float] = {"easy": 0.62, "risky": 0.92, "deadly": 1.2}
_STARTING_PARTY: Band = ({"count": 4, "hp": 5, "power": 4},)
_GUARD: Toml = {"kind": "soldier", "name": "Guard", "hp": 5, "power": 4}
_SCALES = (0.1, 0.25, 0.4, 0.6, 0.8)
_GROWTH = 1.15
_MOST_IN_A_ROOM = 8
_TRIAL_FIGHTS, _SURE = 1_000, 4  # standard errors


def _strength(band: Band) -> float:
    """The side that rolls more deals all the damage, so dice count for more than hit points."""
    rolls = sum(each.get("count", 1) * (each["power"] + 1) / 2 for each in band)
    return float(rolls * sum(each.get("count", 1) * each["hp"] for each in band) ** 0.25)


def _scaled(band: Band, scale: float) -> Band:
    return tuple(
        {
            **each,
            "hp": min(max(round(each["hp"] * scale), 1), limits.HP),
            "power": min(max(round(each["power"] * scale), 1), limits.DIE),
        }
        for each in band
    )


def _ladder(body: Toml, leader: str, most: int) -> list[Band]:
    """Ever harder fights: a weakling, then greater numbers, then greater foes."""
    greater = {**body, "hp": body["hp"] + 2, "power": body["power"] + 2, "name": leader}
    head = (greater,) if leader else ()
    bands = [(*head, {**body, "count": n} if n > 1 else body) for n in range(1, most + 1)]
    return [
        *(_scaled(bands[0], scale) for scale in _SCALES),
        *bands,
        *(_scaled(bands[-1], _GROWTH**n) for n in range(1, 45)),
    ]


def _near_enough(fight: sides.Fight) -> float:
    """The party's odds. Only their grade matters, which a few plays settle unless it is close."""
    rough = simulate(fight, fights=_TRIAL_FIGHTS).odds().holds
    errors = (abs(rough - p) / (p * (1 - p) / _TRIAL_FIGHTS) ** 0.5 for p in (_EASY, _DEADLY))
    return rough if min(errors) > _SURE else odds(fight).holds


class Matchmaker:
    """Sizes each fight by an estimate, and then by the solver if there is a party."""

    def __init__(self, party: Fight | None, library: Library) -> None:
        self._party, self._library = party and under(party, library), library
        members = party.side("party") if party else []
        band = tuple({"hp": each.hp, "power": each.power} for each in members) or _STARTING_PARTY
        self.heads = sum(each.get("count", 1) for each in band)
        self._strength = _strength(band)
        self._solved: dict[sides.Fight, float] = {}

    def completed(self, body: Toml) -> Toml:
        foe = self._library.named(FOES, body["kind"])
        senses = {"senses": list(foe.senses)} if foe.senses else {}
        return {**body, "hp": foe.hp, "power": foe.power, **senses}

    def own_foes(self) -> dict[str, str]:
        ours = {plain(foe.name) for foe in FOES.built_in}
        return {
            foe.name: foe.text for foe in self._library.own(FOES) if plain(foe.name) not in ours
        }

    def own_treasure(self) -> list[Treasure]:
        articles = (article for kind in ARTICLES for article in self._library.own(kind))
        return [Treasure(each.name, str(each.price or "")) for each in articles]

    def weakest(self, members: Sequence[tuple[Toml, Combatant]]) -> Toml:
        bodies = (
            {k: v for k, v in entry.items() if k.casefold() not in ("count", "hp", "power")}
            | {"hp": one.hp, "power": one.power}
            for entry, one in members
        )
        return min(bodies, key=lambda body: body["hp"] * body["power"], default=_GUARD)

    def band(self, body: Toml, grade: Grade, leader: str = "", most: int = _MOST_IN_A_ROOM) -> Band:
        ladder = _ladder(body, leader, most)
        if own := body.get("kind") in self.own_foes():  # the GM's numbers stand
            ladder = [({**body, "count": n + 1},) for n in range(most)]
        aim = self._strength * _SHARES[grade]
        weaker = max(sum(_strength(band) <= aim for band in ladder) - 1, 0)
        pair = (weaker, min(weaker + 1, len(ladder) - 1))
        nearest = min(pair, key=lambda n: abs(_strength(ladder[n]) - aim))
        rung = {"easy": pair[0], "risky": nearest, "deadly": pair[1]}[grade]
        band = ladder[self._tuned(ladder, rung, grade, self._party) if self._party else rung]
        # Those numbers are left unwritten, so that the dungeon follows any change to them.
        return ({"kind": body["kind"], "count": band[0]["count"]},) if own else band

    def _tuned(self, ladder: list[Band], rung: int, grade: Grade, party: Fight) -> int:
        top = len(ladder) - 1
        if grade != "easy":
            while rung < top and self._wins(ladder[rung], party) >= (
                _DEADLY if grade == "deadly" else _EASY
            ):
                rung += 1
        if grade != "deadly":
            while rung and self._wins(ladder[rung], party) <= (
                _EASY if grade == "easy" else _DEADLY
            ):
                rung -= 1
        return rung

    def _wins(self, band: Band, party: Fight) -> float:
        from rushlight.dungeon.appraisal import fight_in_room  # NetworkX is slow to load

        # Names make no odds, and without them bands that are alike are solved once.
        nameless = (Resident({**each, "name": f"Foe {'AB'[n]}"}) for n, each in enumerate(band))
        room = Room("", residents=tuple(nameless))
        dungeon = borrowing(Dungeon("", rooms=(room,)), Rulebook(self._library))
        if (fight := fight_in_room(dungeon, room, party)) not in self._solved:
            self._solved[fight] = _near_enough(fight)
        return self._solved[fight]


matchmaker = Matchmaker


def experience_for(treasure: Coins, rates: Rates) -> Fraction:
    return experience(Purse(adventure=treasure), rates)


def foe_words(foe: Combatant) -> str:
    weapon = weapon_words(foe.weapon) if foe.weapon else "no weapon"
    notes = [f"{foe.hp} hp", f"power {foe.power}", weapon]
    notes += [f"armour: {armour_words(foe.armour)}", *foe.all_perks]
    notes += [f"senses: {listed(foe.senses)}"] if foe.senses else []
    notes += [spell.name for spell in foe.spells]
    notes += [f"orders: {'; '.join(map(str, foe.orders))}"] if foe.orders else []
    return ", ".join([*notes, "poison"] if foe.poison else notes)


def trap_words(trap: Trap) -> str:
    return f"{trap.damage} damage"
