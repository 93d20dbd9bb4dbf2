"""Wounds, magic, the clock and power rolls, outside a fight."""

from typing import Annotated

import typer

from rushlight.cli.campaign.context import (
    HEALTH,
    AnyAct,
    Facts,
    Who,
    action,
    given,
    marpg,
    number_or_name,
    old_school,
    refuse_flags,
)

app = typer.Typer()

Span = Annotated[list[str], typer.Argument(metavar="TIME", help="Such as 10m, 3h, 7d or 2w.")]
Some = Annotated[int | None, typer.Argument(metavar="[N]", help="By default, to the full.")]
Show = Annotated[bool, typer.Option("--show", help="It was secret: let the players know.")]
On = Annotated[str | None, typer.Option(metavar="WHO", help="Someone else.")]


@action(app.command(rich_help_panel=HEALTH), secret=True)
def hurt(
    act: AnyAct,
    who: Who,
    amount: Annotated[int, typer.Argument(metavar="N", help="How many hit points.")],
    cause: Annotated[
        str, typer.Option("--from", "--cause", metavar="TEXT", help="The cause, such as 'a fall'.")
    ] = "",
) -> None:
    """Deal damage that ignores armour."""
    from rushlight.campaign import party

    party.hurt(act, who, amount, cause)


@action(app.command(rich_help_panel=HEALTH))
def heal(act: AnyAct, who: Who, amount: Some = None) -> None:
    """Give back hit points."""
    from rushlight.campaign import party

    party.heal(act, who, amount)


@action(app.command(rich_help_panel=HEALTH))
def repair(
    act: AnyAct,
    who: Who,
    amount: Some = None,
    item: Annotated[
        str | None, typer.Option("--item", metavar="ITEM", help="By default, what is worn.")
    ] = None,
) -> None:
    """Mend armour (MARPG)."""
    from rushlight.campaign.marpg import characters

    characters.repair(marpg(act), who, amount, item)


@action(app.command("stabilize", hidden=True))
@action(app.command(rich_help_panel=HEALTH))
def stabilise(
    act: AnyAct,
    who: Who,
    hired: Annotated[bool, typer.Option("--hired", help="A healer from outside.")] = False,
) -> None:
    """Have a Healer stop someone from dying."""
    from rushlight.campaign.oldschool import health

    health.stabilise(old_school(act), who, hired=hired)


@action(app.command(rich_help_panel=HEALTH), rolls=True, secret=True)
def poison(
    act: AnyAct,
    who: Who,
    hours: Annotated[int | None, typer.Option(metavar="N", help="By default, rolled.")] = None,
    cure: Annotated[bool, typer.Option("--cure", help="It is cured.")] = False,
    spared: Annotated[bool, typer.Option("--spared", help="A poisoner's wound was clean.")] = False,
    show: Show = False,
) -> None:
    """Poison someone, or cure them."""
    from rushlight.campaign.oldschool import health

    refuse_flags(given(hours=hours) if cure else {}, "--cure ends the poison")
    if show:
        refuse_flags(
            given(hours=hours, cure=cure, spared=spared, secret=act.secret),
            "--show only tells of it",
        )
        health.show_ailment(old_school(act), who)
    elif spared:
        refuse_flags(given(hours=hours, cure=cure), "--spared changes nothing")
        health.spare(old_school(act), who)
    else:
        health.poison(old_school(act), who, 0 if cure else hours)


@action(app.command(rich_help_panel=HEALTH), secret=True)
def condition(
    act: AnyAct,
    who: Who,
    name: Annotated[
        str, typer.Argument(metavar="NAME", help="unhealing, burning, or any reminder.")
    ],
    lift: Annotated[bool, typer.Option("--lift", help="End it.")] = False,
    show: Show = False,
) -> None:
    """Set or lift a condition."""
    from rushlight.campaign.oldschool.health import set_condition, show_ailment

    if show:
        refuse_flags(given(lift=lift, secret=act.secret), "--show only tells of it")
        show_ailment(old_school(act), who, name)
    else:
        set_condition(old_school(act), who, name, holds=not lift)


@action(app.command(rich_help_panel=HEALTH), rolls=True)
def drink(
    act: AnyAct,
    who: Who,
    potion: Annotated[str | None, typer.Argument(metavar="[POTION]", help="Which potion.")] = None,
    on: On = None,
) -> None:
    """Drink a potion, or pour it into someone else."""
    from rushlight.campaign.oldschool import magic

    magic.drink(old_school(act), who, potion, on)


@action(app.command(rich_help_panel=HEALTH), rolls=True, secret=True)
def cast(
    act: AnyAct,
    who: Who,
    spell: Annotated[list[str], typer.Argument(metavar="SPELL", help="A spell that they know.")],
    on: On = None,
    hours: Annotated[int, typer.Option(metavar="N", help="How long a ritual takes.")] = 1,
    no_wait: Annotated[bool, typer.Option("--no-wait", help="Only begin the ritual.")] = False,
) -> None:
    """Cast a spell. The clock runs through a ritual."""
    from rushlight.campaign import party

    party.cast(old_school(act), who, " ".join(spell), on, hours, waits=not no_wait)


@action(app.command(rich_help_panel=HEALTH), rolls=True)
def rest(
    act: AnyAct,
    span: Span,
    calm: Annotated[bool, typer.Option("--calm", help="As calm as a town.")] = False,
    healer: Annotated[bool, typer.Option("--healer", help="Tended by a hired healer.")] = False,
) -> Facts:
    """Rest, and let wounds heal."""
    from rushlight.campaign import party

    whole = party.rest(act, party.minutes_in(" ".join(span)), party.Rest(calm, healer))
    return {"stopped_early": not whole, "minute": act.campaign.minute}


@action(app.command(rich_help_panel=HEALTH), rolls=True)
def wait(act: AnyAct, span: Span) -> Facts:
    """Let time pass without rest."""
    from rushlight.campaign import party

    whole = party.wait(act, party.minutes_in(" ".join(span)))
    return {"stopped_early": not whole, "minute": act.campaign.minute}


@action(app.command(rich_help_panel=HEALTH), rolls=True, secret=True)
def contest(
    act: AnyAct,
    who: Who,
    against: Annotated[str, typer.Option(metavar="N|WHO", help="A number, character or foe.")],
    about: Annotated[
        str, typer.Option("--for", metavar="TEXT", help="Such as 'forcing the door'.")
    ] = "",
) -> Facts:
    """Roll power against a number or a rival."""
    from rushlight.campaign.oldschool import contests

    return {"verdict": contests.contest(old_school(act), who, number_or_name(against), about)}
