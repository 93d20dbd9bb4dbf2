"""A MARPG fight file: its schema, and how a fight is written as one."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from difflib import get_close_matches
from typing import Annotated, get_args

from rushlight.core import limits
from rushlight.core.errors import pick, plain, suggest
from rushlight.core.sides import Side, enemy_of
from rushlight.files.fields import Count, Misplaced, Name, Read, Toml, at, between, one_of
from rushlight.files.line_up import Surprising, roster
from rushlight.files.records import changed, choices_of, record_of
from rushlight.marpg import ARMOURS, SKILLS, WEAPONS, Armour, Character, Fight, Skill, Weapon, trap
from rushlight.marpg.character import HP_PER_BODY, Habit
from rushlight.marpg.gear import Characteristic
from rushlight.marpg.switches import Critical, Damage, DefenceCost, Soak, Switches

Score = Annotated[int, between(1, limits.SCORE)]
Amount = Annotated[int, between(0, limits.HP)]


@dataclass(frozen=True, kw_only=True)
class WeaponTable:
    name: Name
    skill: Name
    stw: Amount
    dp: Amount


@dataclass(frozen=True, kw_only=True)
class ArmourTable:
    name: Name
    ar: Amount
    ap: Amount


def _weapon(value: object) -> WeaponTable | None:
    if isinstance(value, dict):
        return record_of(WeaponTable, value)
    weapon = WEAPONS.get(pick(str(value), (*WEAPONS, "none"), "weapon"))
    return WeaponTable(**_written(weapon)) if weapon else None


def _armour(value: object) -> Armour | None:
    if isinstance(value, dict):
        return Armour(**vars(record_of(ArmourTable, value)))
    word = {"leatherarmour": "leather", "softleather": "leather"}.get(plain(str(value)), value)
    return ARMOURS.get(pick(str(word), (*ARMOURS, "none"), "armour"))


@dataclass(frozen=True, kw_only=True)
class CharacterTable:
    name: Name
    count: Count = 1
    body: Score
    mind: Score = Character.mind
    soul: Score = Character.soul
    skills: Mapping[Name, Amount] = field(default_factory=dict)
    weapon: Annotated[WeaponTable | None, Read(_weapon)] = None
    armour: Annotated[Armour | None, Read(_armour)] = None
    defence: Annotated[Habit, one_of(get_args(Habit), "defence")] = "never"
    wounds: Amount = 0
    wear: Amount = 0

    @staticmethod
    def mend_for(key: str) -> str | None:
        if plain(key) in ("hp", "pd"):
            return (
                "In MARPG that follows from body. Remove it, or write wounds = 3 for someone hurt."
            )
        return None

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
        if self.wounds >= HP_PER_BODY * self.body:
            raise Misplaced("That leaves no HP. Write fewer wounds.", "wounds")
        return Character(
            name,
            side,
            body=self.body,
            mind=self.mind,
            soul=self.soul,
            skills=tuple(ranks.items()),
            weapon=weapon,
            armour=self.armour,
            defence=self.defence,
            wounds=self.wounds,
            wear=self.wear,
            surprised=surprised,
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


@dataclass(frozen=True, kw_only=True)
class TrapTable:
    name: Name
    victim: Name
    target: Annotated[int, between(-limits.HP, limits.HP)]
    dp: Amount
    noticed: bool = False


@dataclass(frozen=True, kw_only=True)
class RulesTable:
    soak: Annotated[Soak, one_of(get_args(Soak), "soak")] = Switches.soak
    critical: Annotated[Critical, one_of(get_args(Critical), "critical")] = Switches.critical
    damage: Annotated[Damage, one_of(get_args(Damage), "damage")] = Switches.damage
    defence_cost: Annotated[DefenceCost, one_of(get_args(DefenceCost), "cost")] = (
        Switches.defence_cost
    )
    fumble: bool = Switches.fumble

    def build(self) -> Switches:
        return Switches(**vars(self))


OwnSkills = Mapping[
    Name, Annotated[Characteristic, one_of(get_args(Characteristic), "characteristic")]
]


def skills_with(own: Mapping[str, Characteristic]) -> dict[str, Skill]:
    """The game's skills and the GM's, which may move one to another characteristic."""
    return SKILLS | {name: Skill(name, characteristic) for name, characteristic in own.items()}


@dataclass(frozen=True, kw_only=True)
class FightTable:
    game: str = "marpg"
    surprise: Surprising = "none"
    order: tuple[Name, ...] = ()
    skills: OwnSkills = field(default_factory=dict)
    rules: RulesTable = field(default_factory=RulesTable)
    party: tuple[CharacterTable, ...] = ()
    foes: tuple[CharacterTable, ...] = ()
    traps: tuple[TrapTable, ...] = ()

    def build(self) -> Fight:
        characters = []
        skills = skills_with(self.skills)
        for name, side, entry in roster(self.party, self.foes):
            surprised = self.surprise == enemy_of(side)
            with at(side, (self.party if side == "party" else self.foes).index(entry)):
                characters.append(entry.build(name, side, skills, surprised=surprised))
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
            trap(**{**vars(entry), "victim": _named(entry.victim, names, "traps", n, "victim")})
            for n, entry in enumerate(self.traps)
        ]
        return Fight(tuple(characters), self.rules.build(), tuple(first), tuple(traps))


def _named(name: str, names: list[str], *place: str | int) -> str:
    with at(*place):
        return pick(name, names, "combatant")


SWITCHES = choices_of(RulesTable)
SETTINGS = choices_of(FightTable, "surprise", "order")
HABITS = choices_of(CharacterTable, "defence")
VARIED = ["body", "defence", "count"]
EXAMPLE = '{ name = "Smuggler", body = 4, weapon = "knife", skills = { knives = 3 } }'


def read_fight(data: Toml) -> Fight:
    return record_of(FightTable, data).build()


def read_switches(data: Toml) -> Switches:
    return record_of(RulesTable, data).build()


def read_residents(entry: Toml, skills: Mapping[str, str]) -> tuple[Character, ...]:
    return read_fight({"foes": entry, "skills": skills}).combatants


def expose(entry: Toml) -> None:
    """Surprise is a whole side's, so no entry has a mark of it."""


def entry_of(combatant: Character) -> Toml:
    entry = changed(combatant, "name", "body", "mind", "soul", "defence", "wounds", "wear")
    if combatant.skills:
        entry["skills"] = {skill.name: ranks for skill, ranks in combatant.skills}
    if weapon := combatant.weapon:
        entry["weapon"] = weapon.name if weapon == WEAPONS.get(weapon.name) else _written(weapon)
    if armour := combatant.armour:
        entry["armour"] = armour.name if armour == ARMOURS.get(armour.name) else vars(armour)
    return entry


def _written(weapon: Weapon) -> Toml:
    return {**vars(weapon), "skill": weapon.skill.name}


def definitions_of(fight: Fight) -> Toml:
    used = [skill for c in fight.combatants for skill in (c.wielded.skill, *dict(c.skills))]
    return {"skills": {s.name: s.characteristic for s in used if s != SKILLS.get(s.name)}}


def opening_entry_of(combatant: Character) -> Toml:
    return entry_of(combatant)


def opening_of(fight: Fight, left: Sequence[Character]) -> Toml:
    names = {c.name for c in left}
    return {
        "surprise": next((enemy_of(c.side) for c in left if c.surprised), None),
        "order": [c.name for c in map(fight.named, fight.first) if c.name in names],
        "traps": [
            {"name": t.by, "victim": t.victim, "target": t.base, "dp": t.dp}
            | {"noticed": t.noticed}
            for t in map(fight.spelt, fight.traps)
            if t.victim in names
        ],
    }
