"""What every campaign command shares: its options, the open file, and showing what was done."""

import inspect
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from dataclasses import asdict
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from rushlight.campaign.act import Act, Notice
from rushlight.campaign.actions import ACTIONS, Facts
from rushlight.campaign.form import Form, Typed
from rushlight.campaign.state import Campaign
from rushlight.cli.options import FacesOption, Json, Secret, Seed, cup_facts, cup_for
from rushlight.cli.outputs import same_file
from rushlight.cli.shell import quoted
from rushlight.cli.terminal import Terminal
from rushlight.core.errors import Allowable, Refusal
from rushlight.dice.cups import Cup
from rushlight.files.saving import save
from rushlight.narration.dice import leftovers
from rushlight.narration.words import Grid, Line, Tone

if TYPE_CHECKING:
    from rushlight.campaign.book import Book

CAMPAIGN = "Campaign"
HEALTH = "Campaign: health, magic and time"
GOODS = "Campaign: money and gear"

# Each group of commands, with the ungrouped ones first.
GROUPS = {"": typer.Typer()} | {
    name: typer.Typer(help=summary, no_args_is_help=True)
    for name, summary in {
        "campaign": "Start a campaign, set its switches, export it and restore it.",
        "character": "Make, show, advance, export and print characters.",
        "party": "List the party, or export it as a party file.",
        "define": "Add foes, spells, perks, skills, weapons, armour and items to the library.",
        "rulebook": "Export or import the switches and the library as one file.",
        "town": "Make and visit Old School towns, and set their rates and prices.",
        "item": "Add, drop, take up and put away items.",
        "world": "Keep people, factions, places, rumours, tables and roads.",
        "event": "Put events in the calendar, and take them out.",
        "evening": "Begin an evening in the journal, sum it up, and read the recaps.",
    }.items()
}
GROUPS["encounter"] = typer.Typer(
    help="Fight with the campaign's characters. By itself, it shows the fight."
)

CampaignFile = Annotated[
    Path | None,
    typer.Option(
        "--campaign", metavar="FILE", envvar="RUSHLIGHT_CAMPAIGN", help="The campaign file."
    ),
]
Who = Annotated[str, typer.Argument(metavar="WHO", help="A character's name, in any case.")]
Note = Annotated[str, typer.Option(metavar="TEXT", help="The reason, for the journal.")]

Command = Callable[..., None]

TONES: dict[str, Tone] = {"heading": "heading", "detail": "aside"}

# The library's notices serve the web table too, so only here do they gain what to type.
_NEXT = {
    "point": "character advance {who} hp|power|misc",
    "pick": "character pick {who} weapon|ranged|armour|...",
    "spell": "character learn {who} SPELL",
    "down": "character status {who} dead",
    "poison": "poison WHO [--spared]",
    "stalemate": "encounter end",
}


def prompted(notice: "Notice", campaign: "Campaign") -> str:
    if (words := _NEXT.get(notice.concern)) is None:
        return notice.text
    who = quoted(campaign.sheet(notice.who).name) if notice.who else ""
    return f"{notice.text} Type: rushlight {words.format(who=who)}"


class Context(ExitStack):
    """One command's campaign file, dice and terminal."""

    def __init__(self, path: Path | None, terminal: Terminal, cup: Cup, *, secret: bool) -> None:
        super().__init__()
        if path is None:
            raise Refusal(
                "Name the campaign with --campaign FILE, or set RUSHLIGHT_CAMPAIGN. "
                "To start one: rushlight campaign new FILE --game oldschool"
            )
        self.path, self.terminal, self.cup, self._secret = path, terminal, cup, secret
        self.done: list[Act] = []

    @cached_property
    def book(self) -> "Book":
        from rushlight.campaign.book import Book

        return self.enter_context(Book.open(self.path))

    @property
    def campaign(self) -> "Campaign":
        return self.book.campaign

    @contextmanager
    def act(self, cup: Cup | None = None, *, live: bool = False) -> Iterator[Act]:
        """One action, which is shown only once it is saved; if `live`, even with `--json`."""
        with (
            self.terminal.progress("Working"),
            self.book.act(cup or self.cup, secret=self._secret) as act,
        ):
            yield act
        self.done.append(act)
        if live or not self.terminal.as_json:
            self.terminal.show(*_told(act))

    def perform(self, name: str, fields: Mapping[str, Typed]) -> None:
        """Takes a declared action, and reports it."""
        declared = ACTIONS[name]
        with self.act() as act:
            result = declared.perform(act, Form.of(**fields))
        self.report(declared.facts(act, result) if declared.facts else None)

    def report(self, facts: Facts | None = None, *shown: str | Line | Grid) -> None:
        acted = {
            "entries": [asdict(entry) for act in self.done for entry in act.entries],
            "notices": [
                prompted(notice, act.campaign) for act in self.done for notice in act.notices
            ],
            **cup_facts(self.cup),
        }
        facts = {**(acted if self.done else {}), **(facts or {})}
        self.terminal.report(facts, *shown, *leftovers(self.cup))

    def write(self, text: str, output: Path | None, *, force: bool) -> None:
        if output is None and not self.terminal.as_json:
            self.terminal.print_file(text)
        elif output is None:
            self.report({"text": text})
        elif same_file(output, self.path):
            raise Refusal(f"{output} is the campaign itself. Choose another name.")
        else:
            save(output, text, force=force)
            self.report({"wrote": output}, f"Wrote {output}.")


def _told(act: Act) -> list[Line]:
    lines = []
    for entry in act.entries:
        text = f"Ruling: {entry.text}" if entry.kind == "ruling" else entry.text
        if act.secret or (entry.public is None and entry.kind == "story"):
            text += " (GM only)"
        lines.append(Line(text, TONES.get(entry.kind, "plain")))
    notices = [Line(prompted(notice, act.campaign), "total") for notice in act.notices]
    return [*(lines or [Line(act.label or "Nothing changed.")]), *notices]


def command(
    register: Callable[[Command], object], *, rolls: bool = False, secret: bool = False
) -> Callable[[Command], Command]:
    """Registers a function of a `Context` as a command, with the options that all of them share."""
    shared: dict[str, tuple[object, object]] = {"secret": (Secret, False)} if secret else {}
    shared |= {"faces": (FacesOption, None), "seed": (Seed, None)} if rolls else {}
    shared |= {"campaign": (CampaignFile, None), "as_json": (Json, False)}

    def decorate(function: Command) -> Command:
        def run(**given: Any) -> None:
            common = {name: given.pop(name) for name in shared}
            cup = cup_for(common.get("faces"), common.get("seed"))
            terminal, hushed = Terminal(common["as_json"]), bool(common.get("secret"))
            with Context(common["campaign"], terminal, cup, secret=hushed) as context:
                try:
                    function(context, **given)
                except Allowable as refusal:
                    if "allow" in given:
                        raise Refusal(f"{refusal} To do so, add --allow.") from None
                    raise

        parameters = list(inspect.signature(function).parameters.values())[1:]
        parameters += [
            inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, annotation=kind, default=usual)
            for name, (kind, usual) in shared.items()
        ]
        run.__name__, run.__doc__ = function.__name__.rstrip("_"), function.__doc__
        run.__annotations__ = {each.name: each.annotation for each in parameters}
        vars(run)["__signature__"] = inspect.Signature(parameters)
        register(run)
        return function

    return decorate
