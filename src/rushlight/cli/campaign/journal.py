"""`journal`, `note` and `rule`: the story so far, and the GM's word."""

from dataclasses import asdict, replace
from typing import TYPE_CHECKING, Annotated

import typer

from rushlight.cli.campaign.campaign import value_words
from rushlight.cli.campaign.context import (
    CAMPAIGN,
    TONES,
    AnyAct,
    Context,
    Note,
    Output,
    action,
    command,
)
from rushlight.cli.options import SIGNED_ARGUMENTS, Force
from rushlight.core.errors import Refusal, pick, plain
from rushlight.narration.words import Grid, Line, time_words

if TYPE_CHECKING:
    from rushlight.campaign.book import Line as JournalLine

app = typer.Typer()


@command(app.command(rich_help_panel=CAMPAIGN))
def journal(
    context: Context,
    verb: Annotated[
        str | None, typer.Argument(metavar="[show|hide]", help="To or from the players.")
    ] = None,
    entry: Annotated[int | None, typer.Argument(metavar="[ID]", help="An entry's number.")] = None,
    public: Annotated[bool, typer.Option("--public", help="As the players read it.")] = False,
    last: Annotated[int | None, typer.Option(metavar="N", min=1, help="Only the last N.")] = None,
    brief: Annotated[bool, typer.Option("--brief", help="Leave out dice and details.")] = False,
    output: Output = None,
    force: Force = False,
) -> None:
    """Read the story of play, write it as Markdown, or show or hide an entry."""
    if verb:
        shows = pick(verb, ("show", "hide"), "command") == "show"
        return _publish(context, _gm_number(context, entry) if public else entry, public=shows)
    lines = _public(context) if public else context.book.journal(last=None if brief else last)
    lines = [line for line in lines if not (brief and line.kind == "detail")][-(last or 0) :]
    if output:
        from rushlight.render.journal import journal_markdown

        return context.write(journal_markdown(context.campaign, lines), output, force=force)
    shown, minute = [], None
    for line in lines:
        if minute != line.minute:
            shown.append(Line(time_words(minute := line.minute), "heading"))
        marks = "[GM] " * (not line.is_public) + "Ruling: " * (line.kind == "ruling")
        number = "" if public else f"{line.id:>5}"
        shown.append(Line(f"{number}  {marks}{line.text}", TONES.get(line.kind, "plain")))
    return context.report({"entries": list(map(asdict, lines))}, *shown or [Line("Nothing yet.")])


def _public(context: Context) -> list["JournalLine"]:
    """Numbered among themselves, since a gap in the GM's numbers would count the secrets."""
    lines = context.book.journal(public=True)
    steps = {step: n for n, step in enumerate(dict.fromkeys(line.step for line in lines), start=1)}
    return [replace(line, id=n, step=steps[line.step]) for n, line in enumerate(lines, start=1)]


def _gm_number(context: Context, public: int | None) -> int | None:
    return dict(enumerate((line.id for line in context.book.journal(public=True)), 1)).get(
        public or 0
    )


def _publish(context: Context, entry: int | None, *, public: bool) -> None:
    from rushlight.campaign.rulings import show_entry

    if entry is None or [e.id for e in context.book.journal(last=1, before=entry + 1)] != [entry]:
        raise Refusal("There is no such entry. Give a number that `rushlight journal` shows.")
    with context.act() as act:
        show_entry(act, entry, public=public)
    context.report()


@action(app.command(rich_help_panel=CAMPAIGN), secret=True)
def note(
    act: AnyAct, text: Annotated[list[str], typer.Argument(metavar="TEXT", help="What to write.")]
) -> None:
    """Write in the journal."""
    from rushlight.campaign import rulings

    rulings.note(act, " ".join(text))


@command(app.command(rich_help_panel=CAMPAIGN, context_settings=SIGNED_ARGUMENTS), secret=True)
def rule(
    context: Context,
    who: Annotated[
        str,
        typer.Argument(
            metavar="WHO", help="A character, combatant, foe or town; or fight, or clock."
        ),
    ],
    key: Annotated[
        str | None, typer.Argument(metavar="[KEY]", help="Leave it out to list them all.")
    ] = None,
    words: Annotated[
        list[str] | None, typer.Argument(metavar="[VALUE]", help="The new value.")
    ] = None,
    note: Note = "",
) -> None:
    """Overrule any value: `rule Aino hp 3`, or `rule clock "day 3 14:00"`."""
    from rushlight.campaign import party, rulings
    from rushlight.files.fights import setting_value

    value = " ".join(words) if words else None
    for word in (who, key, *(words or ())):
        if word and word.startswith("--"):
            raise Refusal(f"There is no option {word}. See --help.")
    clock = plain(who) == "clock" and "clock" not in (plain(s.name) for s in context.campaign.party)
    if key is None and not clock:
        values = rulings.values_of(_record(context, who))
        rows = [(path, value_words(now)) for path, now in values.items()]
        return context.report({"values": values}, Grid(("Key", "Value"), rows))
    with context.act() as act:
        if clock:
            typed = f"{key or ''} {value or ''}"
            rulings.set_clock(act, party.minute_in(typed, act.campaign.minute), note)
        elif key is None or value is None:
            raise Refusal(f"Give the new value of {key} too.")
        else:
            rulings.overrule(act, who, key, setting_value(value), note)
    return context.report()


def _record(context: Context, who: str) -> object:
    from rushlight.campaign.links import with_names

    campaign = context.campaign
    fight = campaign.encounter.fight if campaign.encounter and campaign.fighting else None
    others = (*campaign.foes, *getattr(campaign, "towns", ()), *(fight.combatants if fight else ()))
    known: dict[str, object] = {"fight": fight} if fight else {}
    known |= {record.name: record for record in others}
    known |= {sheet.name: with_names(campaign, sheet) for sheet in campaign.characters}
    return known[pick(who, known, "character, combatant, foe or town")]
