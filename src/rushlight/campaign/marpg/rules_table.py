"""MARPG's switches, as a file has them under [rules]."""

from dataclasses import asdict, dataclass
from typing import Annotated, get_args

from rushlight.core import limits
from rushlight.core.errors import Refusal, pick, plain
from rushlight.core.frozen import replace
from rushlight.dice.notation import NotationError, parse
from rushlight.dice.tree import Pool
from rushlight.files.fields import Given, Read, Toml, formula_for, one_of, shown
from rushlight.files.records import choices_of, record_of
from rushlight.marpg.switches import (
    ATTACK,
    DAMAGE,
    DAMAGES,
    HIT_POINTS,
    PASSIVE_DEFENSE,
    PRESETS,
    SOAKS,
    TO_ARMOUR,
    TO_HP,
    Critical,
    DefenceCost,
    Soak,
    SoakName,
    Switches,
)


def _check_dice(value: object) -> str:
    match parse(str(value)):
        case Pool(count, sides, keep) if keep == count and count * sides <= limits.CHECK_TOTAL:
            return f"{count}d{sides}"
    raise Refusal(
        f"{shown(value)} will not do. Write dice of one size, such as 3d6 or d20, "
        f"whose highest total is {limits.CHECK_TOTAL} at most."
    )


def _damage(value: object) -> object:
    if plain(str(value)) in DAMAGES:
        return plain(str(value))
    try:
        formula = formula_for(DAMAGE).by(value)
    except NotationError as fault:
        if not str(value).isalpha():
            raise
        raise Refusal(f"Write {' or '.join(DAMAGES)}, or a formula. {fault}") from None
    return next((name for name in DAMAGES if DAMAGES[name] == formula), formula)


@dataclass(frozen=True)
class _SoakTable:
    to_armour: Annotated[str, formula_for(TO_ARMOUR)] = Soak.to_armour
    to_hp: Annotated[str, formula_for(TO_HP)] = Soak.to_hp


def _soak(value: object) -> SoakName | Soak:
    if isinstance(value, dict):
        own = Soak(**vars(record_of(_SoakTable, value)))
        return next((name for name, soak in SOAKS.items() if soak == own), own)
    try:
        return pick(str(value), SOAKS, "soak")
    except Refusal as unknown:
        table = '{ to_armour = "min(damage, ar)", to_hp = "damage - to_armour" }'
        raise Refusal(f"{unknown} Your own is a table, such as {table}.") from None


@dataclass(frozen=True, kw_only=True)
class RulesTable:
    preset: Annotated[str, one_of(PRESETS, "preset")] = "post"
    soak: Annotated[SoakName | Soak, Read(_soak)] = Switches.soak
    critical: Annotated[Critical, one_of(get_args(Critical), "critical")] = Switches.critical
    damage: Annotated[str, Read(_damage)] = Switches.damage
    defence_cost: Annotated[DefenceCost, one_of(get_args(DefenceCost), "cost")] = (
        Switches.defence_cost
    )
    fumble: bool = Switches.fumble
    check_dice: Annotated[str, Read(_check_dice)] = Switches.check_dice
    hit_points: Annotated[str, formula_for(HIT_POINTS)] = Switches.hit_points
    passive_defense: Annotated[str, formula_for(PASSIVE_DEFENSE)] = Switches.passive_defense
    attack: Annotated[str, formula_for(ATTACK)] = Switches.attack
    given: Given = frozenset()


SWITCHES = choices_of(RulesTable, "preset", *vars(Switches()))
SWITCHES |= {"preset": [*PRESETS], "soak": [*SOAKS], "damage": [*DAMAGES]}


def read_switches(data: Toml) -> Switches:
    table = record_of(RulesTable, data)
    given = {key: value for key, value in vars(table).items() if key in table.given - {"preset"}}
    return replace(PRESETS[table.preset], **given)


def rules_of(switches: Switches) -> Toml:
    return asdict(switches)


def parts_of(switches: Switches, key: str) -> Toml:
    return asdict(switches.soak_formulas) if key == "soak" else {}
