"""Some foes to begin with. The post has none, so these are all ours (rule 17)."""

from rushlight.marpg.character import Character
from rushlight.marpg.gear import ARMOURS, SKILLS, WEAPONS, Armour, Weapon


def _foe(
    name: str,
    scores: tuple[int, int, int],
    ranks: int,
    weapon: Weapon,
    armour: Armour | None = None,
) -> Character:
    return Character(name, "foes", *scores, ((weapon.skill, ranks),), weapon, armour)


def _natural(name: str, dp: int) -> Weapon:
    return Weapon(name, SKILLS["brawling"], stw=0, dp=dp)


BESTIARY = (
    _foe("Giant rat", (2, 2, 1), 4, _natural("teeth", 3)),
    _foe("Cutpurse", (4, 6, 4), 4, WEAPONS["knife"]),
    _foe("Wolf", (4, 3, 3), 5, _natural("fangs", 5), Armour("pelt", ar=1, ap=6)),
    _foe("Bandit", (5, 4, 4), 3, WEAPONS["short sword"], ARMOURS["leather"]),
    _foe("Guard", (6, 5, 5), 4, WEAPONS["long sword"], ARMOURS["leather"]),
    _foe("Knight", (6, 5, 5), 6, WEAPONS["long sword"], ARMOURS["chain mail"]),
    _foe("Bear", (9, 2, 3), 2, _natural("claws", 8), Armour("thick fur", ar=2, ap=12)),
)
