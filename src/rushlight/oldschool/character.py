"""Building a character, and advancing one (rules 27, 28 and 30)."""

from collections import Counter
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

from rushlight.core.bounded_types import Hp, MaxHp, Power
from rushlight.core.frozen import replace

STARTING_POINTS = 10
STARTING_PICKS = 2
STARTING_FOOD = 3

PERKS = {
    "cohort": "A loyal companion on half your points, who expects to be paid.",
    "followers": "Three companions, each on a third of your points.",
    "backstabbing": "Roll your die twice, and add, when you attack undetected.",
    "archer": "+2 power with a ranged weapon, short of melee.",
    "brawler": "Fight bare-handed at full power.",
    "tough": "Take no extra damage for going without armour.",
    "spellcaster": "A school of magic and one spell, or one more spell.",
    "hunter/gatherer": "Feed one person a day, where the land allows.",
    "heirloom": "An item of power, agreed with the GM.",
    "contact": "Someone of influence, good for favours, news and work.",
    "healer": "Stabilise the dying, and make rest heal a hit point a day.",
    "fast draw": "One change of weapon a round is free.",
}
BRING_SOMETHING = ("spellcaster", "cohort", "followers", "contact", "heirloom")
REPEATABLE = (*BRING_SOMETHING, "hunter/gatherer")

Role = Literal["cohort", "follower"]
Gain = Literal["hp", "power", "misc"]


@dataclass(frozen=True)
class Companions:
    role: Role
    count: int
    divisor: int  # of their PC's points

    def points(self, leader_points: int) -> int:
        return leader_points // self.divisor


COMPANIONS = {"cohort": Companions("cohort", 1, 2), "followers": Companions("follower", 3, 3)}
ROLES = {companions.role: companions for companions in COMPANIONS.values()}


@dataclass(frozen=True)
class Build:
    """What a character's points are spent on."""

    max_hp: MaxHp
    power: Power
    perks: tuple[str, ...] = ()  # one entry for each point
    held: Hp = 0  # misc points that are not spent yet

    @property
    def points(self) -> int:
        return self.max_hp + self.power + len(self.perks) + self.held

    @property
    def next_point_costs(self) -> Fraction:
        return Fraction(self.points + 1)

    def gaining(self, gain: Gain) -> "Build":
        return replace(
            self,
            max_hp=self.max_hp + (gain == "hp"),
            power=self.power + (gain == "power"),
            held=self.held + (gain == "misc"),
        )


def even_build(points: int) -> Build:
    """The points halved between hit points and power, with the odd one on hit points.

    >>> even_build(5)
    Build(max_hp=3, power=2, perks=(), held=0)
    """
    return Build(max(points - points // 2, 1), max(points // 2, 1))


def breaches(build: Build, budget: int, *, companion: bool, natural_magic: bool) -> list[str]:
    """How a build breaks the rules, if it does."""
    found = []
    if build.points > budget:
        found.append(f"that takes {build.points} points, and there are {budget}")
    for perk, times in Counter(build.perks).items():
        if times > 1 and perk in PERKS and perk not in REPEATABLE:
            found.append(f"{perk} can be taken only once")
        if companion and perk in COMPANIONS:
            found.append("a companion has no companions")
        if natural_magic and perk == "spellcaster" and times > 1:
            found.append("magic that is a natural ability gives one spell and no more")
    return found
