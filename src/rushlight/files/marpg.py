"""The schema of a MARPG fight file."""

from collections.abc import Mapping, Sequence
from difflib import get_close_matches
from typing import Annotated, Any, get_args

from pydantic import BeforeValidator, Field

from rushlight.core import limits
from rushlight.core.errors import Refusal, pick, plain, suggest
from rushlight.core.sides import Side, enemy_of
from rushlight.files.fields import LISTED, Count, Misplaced, Name, Table, between, one_of
from rushlight.files.line_up import roster
from rushlight.marpg import ARMOURS, SKILLS, WEAPONS, Armour, Character, Fight, Skill, Weapon, trap
from rushlight.marpg.character import HP_PER_BODY, Habit
from rushlight.marpg.gear import Characteristic
from rushlight.marpg.switches import Critical, Damage, DefenceCost, Soak, Switches

Score = Annotated[int, between(1, limits.SCORE)]
Amount = Annotated[int, between(0, limits.HP)]


def _weapon(value: Any) -> Any:
    if isinstance(value, dict):
        return value
    weapon = WEAPONS.get(pick(str(value), (*WEAPONS, "none"), "weapon"))
    return weapon and {**vars(weapon), "skill": weapon.skill.name}


def _armour(value: Any) -> Any:
    if isinstance(value, dict):
        return value
    word = {"leatherarmour": "leather", "softleather": "leather"}.get(plain(str(value)), value)
    armour = ARMOURS.get(pick(str(word), (*ARMOURS, "none"), "armour"))
    return armour and vars(armour)


class WeaponTable(Table):
    name: Name
    skill: Name
    stw: Amount
    dp: Amount


class ArmourTable(Table):
    name: Name
    ar: Amount
    ap: Amount


class CharacterTable(Table):
    name: Name
    count: Count = 1
    body: Score
    mind: Score = Character.mind
    soul: Score = Character.soul
    skills: dict[Name, Amount] = Field(default_factory=dict)
    weapon: Annotated[WeaponTable | None, BeforeValidator(_weapon)] = None
    armour: Annotated[ArmourTable | None, BeforeValidator(_armour)] = None
    defence: Annotated[Habit, one_of(Habit, "defence")] = "never"
    wounds: Amount = 0
    wear: Amount = 0

    @classmethod
    def mend_for(cls, typed: str, keys: list[str]) -> str:
        if plain(typed) in ("hp", "pd"):
            return (
                "In MARPG that follows from body. Remove it, or write wounds = 3 for someone hurt."
            )
        return super().mend_for(typed, keys)

    @property
    def title(self) -> str:
        return self.name

    def build(
        self, name: str, side: Side, skills: Mapping[str, Skill], *, surprised: bool = False
    ) -> Character:
        """`skills` are those that the game and the GM define, by name."""
        known = {plain(skill.name): skill for skill in skills.values()}
        weapon = self._wielded(known)
        if weapon:
            known.setdefault(plain(weapon.skill.name), weapon.skill)
        ranks: dict[Skill, int] = {}
        for typed, rank in self.skills.items():
            if (skill := known.get(plain(typed))) is None:
                mend = suggest(typed, (skill.name for skill in known.values()))
                own = f'To add your own, write {typed} = "mind" under a [skills] heading.'
                raise Misplaced(f"Unknown skill {typed!r}. {mend} {own}", "skills")
            if skill in ranks:
                raise Misplaced(f"{skill.name!r} is given twice. Remove one.", "skills")
            ranks[skill] = rank
        armour = Armour(**dict(self.armour)) if self.armour else None
        if self.wounds >= HP_PER_BODY * self.body:
            raise Misplaced("That leaves no HP. Write fewer wounds.", "wounds")
        same = {
            key: getattr(self, key) for key in ("body", "mind", "soul", "defence", "wounds", "wear")
        }
        trained = tuple(ranks.items())
        return Character(
            name, side, skills=trained, weapon=weapon, armour=armour, surprised=surprised, **same
        )

    def _wielded(self, known: Mapping[str, Skill]) -> Weapon | None:
        """A weapon may bring a new Body skill with it, but not by a slip of the pen."""
        if self.weapon is None:
            return None
        typed = self.weapon.skill
        if plain(typed) not in known and plain(typed) not in map(plain, self.skills):
            meant = [*(skill.name for skill in known.values()), *self.skills]
            if get_close_matches(plain(typed), map(plain, meant), cutoff=0.8):
                raise Misplaced(f"Unknown skill {typed!r}. {suggest(typed, meant)}", "weapon")
        skill = known.get(plain(typed), Skill(typed))
        return Weapon(self.weapon.name, skill, self.weapon.stw, self.weapon.dp)


class TrapTable(Table):
    name: Name
    victim: Name
    target: Annotated[int, between(-limits.HP, limits.HP)]
    dp: Amount
    noticed: bool = False


class RulesTable(Table):
    soak: Annotated[Soak, one_of(Soak, "soak")] = Switches.soak
    critical: Annotated[Critical, one_of(Critical, "critical")] = Switches.critical
    damage: Annotated[Damage, one_of(Damage, "damage")] = Switches.damage
    defence_cost: Annotated[DefenceCost, one_of(DefenceCost, "cost")] = Switches.defence_cost
    fumble: bool = Switches.fumble

    def build(self) -> Switches:
        return Switches(**dict(self))


OwnSkills = dict[Name, Annotated[Characteristic, one_of(Characteristic, "characteristic")]]


def skills_with(own: Mapping[str, Characteristic]) -> dict[str, Skill]:
    """The game's skills and the GM's, which may move one to another characteristic."""
    return SKILLS | {name: Skill(name, characteristic) for name, characteristic in own.items()}


class FightTable(Table):
    game: str = "marpg"
    surprise: Annotated[str, one_of((*get_args(Side), "none"), "side")] = "none"
    order: Annotated[Sequence[Name], LISTED] = ()
    skills: OwnSkills = Field(default_factory=dict)
    rules: RulesTable | None = None
    party: Annotated[Sequence[CharacterTable], LISTED] = ()
    foes: Annotated[Sequence[CharacterTable], LISTED] = ()
    traps: Annotated[Sequence[TrapTable], LISTED] = ()

    def build(self) -> Fight:
        characters = []
        skills = skills_with(self.skills)
        for name, side, entry in roster(self.party, self.foes):
            surprised = self.surprise == enemy_of(side)
            try:
                characters.append(entry.build(name, side, skills, surprised=surprised))
            except Misplaced as fault:
                place = (side, getattr(self, side).index(entry), *fault.place)
                raise Misplaced(str(fault), *place) from None
        clever = sum(character.defence == "best" for character in characters)
        if clever > 1 or (clever and len(characters) > 2):
            raise Misplaced(
                'defence = "best" is for one side of a duel. Here, write never, parry or dodge.'
            )
        names = [character.name for character in characters]
        first = [_named(name, names, "order") for name in self.order]
        if len(set(first)) < len(first):
            raise Misplaced("Someone is listed twice. Name each once.", "order")
        if len(self.traps) > limits.TRAPS:
            raise Misplaced(f"That is too many. A fight can have {limits.TRAPS}.", "traps")
        traps = [
            trap(**{**dict(entry), "victim": _named(entry.victim, names, "traps", n, "victim")})
            for n, entry in enumerate(self.traps)
        ]
        switches = self.rules.build() if self.rules else Switches()
        return Fight(tuple(characters), switches, tuple(first), tuple(traps))


def _named(name: str, names: list[str], *place: str | int) -> str:
    try:
        return pick(name, names, "combatant")
    except Refusal as unknown:
        raise Misplaced(str(unknown), *place) from None
