"""`journal` and `rule`: the story so far, and the GM's word."""

from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated

import typer

from rushlight.campaign.evenings import sifted
from rushlight.campaign.rulings import record_named, shown_values_of, values_of
from rushlight.cli.campaign.campaign import value_words
from rushlight.cli.campaign.context import CAMPAIGN, GROUPS, TONES, Context, Note, command
from rushlight.cli.options import SIGNED_ARGUMENTS, Force
from rushlight.cli.outputs import Output
from rushlight.core.errors import Refusal, pick, plain
from rushlight.core.frozen import replace
from rushlight.narration.words import Grid, Line, time_words

if TYPE_CHECKING:
    from rushlight.campaign.book import Line as JournalLine

app = GROUPS[""]


@command(app.command(rich_help_panel=CAMPAIGN))
def journal(
    context: Context,
    verb: Annotated[
        str | None, typer.Argument(metavar="[show|hide]", help="To or from the players.")
    ] = None,
    entry: Annotated[int | None, typer.Argument(metavar="[ID]", help="An entry's number.")] = None,
    *,
    public: Annotated[bool, typer.Option("--public", help="As the players read it.")] = False,
    last: Annotated[int | None, typer.Option(metavar="N", min=1, help="Only the last N.")] = None,
    brief: Annotated[bool, typer.Option("--brief", help="Leave out dice and details.")] = False,
    find: Annotated[str, typer.Option(metavar="TEXT", help="Only lines with this in them.")] = "",
    evening: Annotated[int | None, typer.Option(metavar="N", min=1, help="Only this one.")] = None,
    output: Output = None,
    force: Force = False,
) -> None:
    """Read the story of play, write it as Markdown, or show or hide an entry."""
    if verb:
        way = pick(verb, ("show", "hide"), "command")
        number = _gm_number(context, entry) if public else entry
        return context.perform("journal-publish", {way: number if number and number > 0 else None})
    whole = brief or find or evening
    lines = _public(context) if public else context.book.journal(last=None if whole else last)
    lines = sifted(lines, brief=brief, find=find, evening=evening)[-(last or 0) :]
    if output:
        from rushlight.render.journal import journal_markdown

        return context.write(journal_markdown(context.campaign, lines), output, force=force)
    shown, minute = [], None
    for line in lines:
        if minute != line.minute:
            shown.append(Line(time_words(minute := line.minute), "heading"))
        text = f"Ruling: {line.text}" if line.kind == "ruling" else line.text
        text = text if line.is_public else f"[GM] {text}"
        margin = "" if public else f"{line.id:>5}"
        shown.append(Line(f"{margin}  {text}", TONES.get(line.kind, "plain")))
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
    value = " ".join(words) if words else None
    for word in (who, key, *(words or ())):
        if word and word.startswith("--"):
            raise Refusal(f"There is no option {word}. See --help.")
    clock = plain(who) == "clock" and "clock" not in (plain(s.name) for s in context.campaign.party)
    if clock:
        context.perform("clock-set", {"time": f"{key or ''} {value or ''}", "note": note})
    elif key is None:
        *_, record = record_named(context.campaign, who)
        rows = [(path, value_words(now)) for path, now in shown_values_of(record).items()]
        context.report({"values": values_of(record)}, Grid(("Key", "Value"), rows))
    elif value is None:
        raise Refusal(f"Give the new value of {key} too.")
    else:
        context.perform("overrule", {"who": who, "key": key, "value": value, "note": note})
