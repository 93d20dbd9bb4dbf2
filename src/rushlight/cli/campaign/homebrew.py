"""`define`: the GM's own foes, spells, perks, skills, weapons and armour."""

from typing import Annotated

import typer

from rushlight.cli.campaign.context import (
    GROUPS,
    AnyAct,
    Context,
    action,
    command,
    given,
    marpg,
    old_school,
)
from rushlight.cli.campaign.mustering import fight_for
from rushlight.core.errors import Refusal
from rushlight.narration.words import Grid

app = GROUPS["define"]

OLD, MARPG = "Old School", "MARPG"


@action(app.command())
def foe(
    act: AnyAct,
    name: Annotated[
        str | None, typer.Argument(metavar="[NAME]", help="What to call this kind of foe.")
    ] = None,
    keys: Annotated[
        list[str] | None,
        typer.Argument(metavar="[KEY=VALUE]...", help="As in a fight file: hp=9 power=8."),
    ] = None,
    file: Annotated[str | None, typer.Option(metavar="FIGHT", help="Take all its foes.")] = None,
    forget: Annotated[bool, typer.Option("--forget", help="Strike this foe out.")] = False,
) -> None:
    """Keep a kind of foe: `define foe Ogre hp=9 power=8`, or `define foe Chief kind=orc hp=7`."""
    from rushlight.campaign import foes
    from rushlight.files.fights import entry_in

    if file and not name and not forget:
        for each in foes.kinds_among(fight_for(act, file).side("foes")):
            foes.define_foe(act, each)
    elif name and forget and not keys and not file:
        foes.forget_foe(act, name)
    elif name and keys and not forget and not file:
        entry = entry_in(" ".join(keys)) | {"name": name, "count": 1}
        foes.define_foe(act, foes.muster(act.campaign, entry)[0])
    else:
        raise Refusal("Write `define foe NAME KEY=VALUE...`, `NAME --forget`, or `--file FIGHT`.")


@action(app.command(rich_help_panel=OLD))
def spell(
    act: AnyAct,
    name: Annotated[str, typer.Argument(metavar="NAME", help="Its name.")],
    effect: Annotated[
        str | None, typer.Option("--effect", metavar="EFFECT", help="damage, buff, curse or text.")
    ] = None,
    damage: Annotated[str | None, typer.Option(metavar="DICE", help="Such as 2d6.")] = None,
    power: Annotated[
        int | None, typer.Option(metavar="N", help="What a buff adds or a curse takes.")
    ] = None,
    targets: Annotated[
        int | None, typer.Option(metavar="N", help="How many it can affect.")
    ] = None,
    text: Annotated[
        str | None, typer.Option("--text", metavar="TEXT", help="What it does.")
    ] = None,
    ritual: Annotated[bool, typer.Option("--ritual", help="It takes hours.")] = False,
) -> None:
    """Add a spell."""
    from rushlight.campaign.oldschool.magic import define_spell

    entry = given(effect=effect, damage=damage, power=power, targets=targets, text=text)
    define_spell(old_school(act), {"name": name, "ritual": ritual, **entry})


@action(app.command(rich_help_panel=OLD))
def perk(
    act: AnyAct,
    name: Annotated[str, typer.Argument(metavar="NAME", help="Its name.")],
    text: Annotated[list[str], typer.Argument(metavar="TEXT", help="What it does.")],
) -> None:
    """Add a perk, and say what it does."""
    from rushlight.campaign.oldschool.perks import define_perk

    define_perk(old_school(act), name, " ".join(text))


@action(app.command(rich_help_panel=MARPG))
def skill(
    act: AnyAct,
    name: Annotated[str, typer.Argument(metavar="NAME", help="Its name.")],
    characteristic: Annotated[
        str, typer.Argument(metavar="body|mind|soul", help="What the skill is added to.")
    ],
) -> None:
    """Add a skill."""
    from rushlight.campaign.marpg.characters import define_skill

    define_skill(marpg(act), name, characteristic)


@action(app.command(rich_help_panel=MARPG))
def weapon(
    act: AnyAct,
    name: Annotated[str, typer.Argument(metavar="NAME", help="Its name.")],
    skill: Annotated[
        str, typer.Option("--skill", metavar="SKILL", help="The skill that wields it.")
    ],
    stw: Annotated[int, typer.Option(metavar="N", help="Its StW.")],
    dp: Annotated[int, typer.Option(metavar="N", help="Its DP.")],
) -> None:
    """Add a weapon."""
    from rushlight.campaign.marpg.characters import define_weapon

    define_weapon(marpg(act), name, skill, stw, dp)


@action(app.command("armor", hidden=True))
@action(app.command(rich_help_panel=MARPG))
def armour(
    act: AnyAct,
    name: Annotated[str, typer.Argument(metavar="NAME", help="Its name.")],
    ar: Annotated[int, typer.Option(metavar="N", help="Its AR.")],
    ap: Annotated[int, typer.Option(metavar="N", help="Its AP.")],
) -> None:
    """Add a kind of armour."""
    from rushlight.campaign.marpg.characters import define_armour

    define_armour(marpg(act), name, ar, ap)


@action(app.command())
def forget(
    act: AnyAct,
    kind: Annotated[
        str, typer.Argument(metavar="KIND", help="foe, spell, perk, skill, weapon or armour.")
    ],
    name: Annotated[list[str], typer.Argument(metavar="NAME", help="Its name.")],
) -> None:
    """Strike out something that you defined. Whoever has it keeps it."""
    from rushlight.campaign import homebrew

    homebrew.forget(act, kind, " ".join(name))


@command(app.command())
def list_(context: Context) -> None:
    """List all that you have defined."""
    from rushlight.cli.campaign.campaign import value_words
    from rushlight.core.games import GAMES
    from rushlight.files.records import data_of

    campaign = context.campaign
    own = {"foes": [GAMES[campaign.game].schema.entry_of(each) for each in campaign.foes]}
    for kind in ("spells", "skills", "weapons", "armours"):
        own[kind] = [data_of(each, defaults=False) for each in getattr(campaign, kind, ())]
    own["perks"] = [{"name": n, "text": t} for n, t in getattr(campaign, "perks", {}).items()]
    rows = [
        (
            kind.removesuffix("s"),
            each["name"],
            "; ".join(f"{key} {value_words(each[key])}" for key in each if key != "name"),
        )
        for kind in own
        for each in own[kind]
    ]
    context.report(
        own, Grid(("Kind", "Name", ""), rows) if rows else "You have defined nothing yet."
    )
