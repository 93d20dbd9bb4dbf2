"""Reading the world and the evenings. What changes them is declared with their actions."""

from dataclasses import asdict
from typing import Annotated

import typer

from rushlight.campaign import travel
from rushlight.campaign.actions import declare_all
from rushlight.cli.campaign.context import GROUPS, Context, command
from rushlight.cli.options import Force
from rushlight.cli.outputs import Output
from rushlight.core.errors import pick
from rushlight.narration.words import Grid, Line, duration_words, time_words

app = GROUPS["world"]

Name = Annotated[str, typer.Argument(metavar="NAME", help="The page's name.")]
Public = Annotated[bool, typer.Option("--public", help="As the players read it.")]


@command(app.command("list"))
def list_(
    context: Context,
    find: Annotated[str, typer.Option(metavar="TEXT", help="Only pages with these words.")] = "",
    public: Public = False,
) -> None:
    """List the pages, how far each place is, and what is to come."""
    from rushlight.render.world import calendar, shown_pages

    campaign = context.campaign
    pages, coming = (
        shown_pages(campaign, public=public, find=find),
        calendar(campaign, public=public),
    )
    far = {place: duration_words(route[0]) for place, route in travel.routes(campaign).items()}
    far |= {campaign.locale: "here"} if campaign.locale else {}
    rows = [(p.name, p.kind, "yes" if p.known else "no", far.get(p.name, "")) for p in pages]
    dates = [(str(number or ""), time_words(minute), text) for minute, text, number in coming]
    context.report(
        {
            "pages": list(map(asdict, pages)),
            "events": [{"minute": m, "text": text, "number": n} for m, text, n in coming],
        },
        Grid(("Page", "Kind", "Known", "How far"), rows) if rows else Line("There are no pages."),
        *([Grid(("", "When", "What"), dates, "To come")] if dates and not find else []),
    )


@command(app.command())
def show(context: Context, name: Name, public: Public = False) -> None:
    """Read a page, with all that the campaign has under its name."""
    from rushlight.render.world import facts_of, shown_pages

    pages = {page.name: page for page in shown_pages(context.campaign, public=public)}
    page = pages[pick(name, pages, "page")]
    facts = list(facts_of(context.campaign, page.name, public=public))
    secret: list[Line | str] = [Line("The secret", "heading"), page.secret] if page.secret else []
    context.report(
        asdict(page) | {"facts": facts},
        Line(f"{page.name} ({page.kind})", "heading"),
        *filter(None, [page.text]),
        *(Line(fact, "aside") for fact in facts),
        *secret,
    )


@command(app.command())
def rename(
    context: Context,
    name: Name,
    new: Annotated[str, typer.Argument(metavar="NEW", help="Its new name.")],
) -> None:
    """Rename a page, wherever the campaign has its name."""
    declare_all("rushlight.delve")  # it may edit a dungeon, and that is slow to load
    context.perform("page-rename", {"name": name, "new": new})


@command(app.command())
def export(
    context: Context, public: Public = False, output: Output = None, force: Force = False
) -> None:
    """Write the world as Markdown."""
    from rushlight.render.world import world_markdown

    context.write(world_markdown(context.campaign, public=public), output, force=force)


@command(GROUPS["evening"].command("list"))
def recaps(context: Context, public: Public = False) -> None:
    """Read the recap of each evening."""
    evenings, shown = context.book.recaps(public=public), []
    for evening in evenings:
        shown.append(Line(f"Evening {evening.number}", "heading"))
        shown += [Line(f"  {'' if e.is_public else '[GM] '}{e.text}") for e in evening.recap]
    told = [{"number": e.number, "recap": [line.text for line in e.recap]} for e in evenings]
    context.report({"evenings": told}, *shown)
