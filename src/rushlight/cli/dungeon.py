"""`dungeon`: check, fix, new, import, stock and map."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from rushlight.cli.inputs import document_for, path_for
from rushlight.cli.options import Force, Json, RulebookFile, Seed
from rushlight.cli.outputs import Output, check_output
from rushlight.cli.terminal import Terminal
from rushlight.core.errors import Refusal, pick
from rushlight.core.frozen import replace
from rushlight.core.games import GAMES
from rushlight.core.sides import DEFAULT_GAME, Fight
from rushlight.dice.cups import SeededCup
from rushlight.dungeon.model import Dungeon
from rushlight.files.document import Document, read_text
from rushlight.files.fights import fight_in
from rushlight.files.kinds import require_kind
from rushlight.files.library import Library
from rushlight.files.rulebooks import Rulebook, game_of, read_rulebook
from rushlight.files.saving import save
from rushlight.narration.words import Line, listed

if TYPE_CHECKING:
    from rushlight.dungeon.appraisal import Appraisal

app = typer.Typer(no_args_is_help=True, help="Check, mend, generate, import and draw dungeons.")

MAPS = (".svg", ".html", ".dot", ".mmd")

DungeonFile = Annotated[
    Path,
    typer.Argument(metavar="FILE", help="A dungeon file, or a bundled one such as drowned-bell."),
]
Party = Annotated[
    str | None,
    typer.Option(metavar="FILE", help="A party, fight or character file, or a bundled example."),
]


@app.command()
def check(file: DungeonFile, party: Party = None, as_json: Json = False) -> None:
    """Count the ways to each important room, and say what the dungeon lacks."""
    from rushlight.dungeon import checks
    from rushlight.dungeon.reading import dungeon_in
    from rushlight.render.dungeons import check_facts, check_words

    dungeon, terminal = dungeon_in(_document(file)), Terminal(as_json)
    appraisal = _appraisal(dungeon, party, terminal)
    with terminal.progress("Counting the ways") as progress:
        report = checks.check(dungeon, progress)
    terminal.report(
        check_facts(dungeon, report, appraisal), *check_words(dungeon, report, appraisal)
    )
    if not report.ok:
        raise typer.Exit(1)


@app.command()
def fix(
    file: DungeonFile, output: Output = None, force: Force = False, as_json: Json = False
) -> None:
    """Add the passages that give each important room three ways to it."""
    from rushlight.dungeon.reading import dungeon_in
    from rushlight.dungeon.repair import repairs
    from rushlight.dungeon.writing import with_passages
    from rushlight.render.dungeons import repair_facts, repair_words

    dungeon = dungeon_in(document := _document(file))
    check_output(output, force=force, inputs=[])  # --force mends a dungeon in place
    with Terminal(as_json).progress("Digging") as progress:
        added = repairs(dungeon, progress)
    words = repair_words(dungeon, added)
    if not any(room.important for room in dungeon.rooms):
        words.append(Line("No room has important = true, so none was given three ways.", "aside"))
    _deliver(with_passages(document, added), output, force, as_json, repair_facts(added), *words)


@app.command()
def new(
    rooms: Annotated[int, typer.Option(metavar="N", help="How many rooms.")] = 12,
    levels: Annotated[
        int | None,
        typer.Option(metavar="N", help="How many levels. By default, one more for every 25 rooms."),
    ] = None,
    seed: Seed = None,
    game: Annotated[
        str | None,
        typer.Option(
            "--game",
            metavar="GAME",
            help="oldschool or marpg. By default, the party's or rulebook's.",
        ),
    ] = None,
    party: Party = None,
    rulebook: RulebookFile = None,
    output: Output = None,
    force: Force = False,
    as_json: Json = False,
) -> None:
    """Generate a whole adventure. With --party, its fights are tuned to that party."""
    from rushlight.dungeon.generator import generate
    from rushlight.dungeon.writing import dungeon_toml, standing_alone

    check_output(output, force=force, inputs=[party, rulebook])
    seed = SeededCup(seed).seed
    given = document_for(party) if party else Document.read(rulebook) if rulebook else None
    usual = game_of(given) if given else DEFAULT_GAME
    own = Rulebook(Library(pick(game, GAMES, "game") if game else usual))
    own = read_rulebook(Document.read(rulebook), own) if rulebook else own
    tuned_to = _party(party, own)
    with Terminal(as_json).progress("Stocking") as progress:
        dungeon = generate(
            rooms, seed=seed, levels=levels, party=tuned_to, rulebook=own, progress=progress
        )
    _deliver_seeded(
        standing_alone(dungeon_toml(dungeon), dungeon), dungeon, seed, output, force, as_json
    )


@app.command("import")
def import_(
    source: Annotated[Path, typer.Argument(metavar="SOURCE", help="Watabou's or donjon's JSON.")],
    output: Output = None,
    force: Force = False,
    as_json: Json = False,
) -> None:
    """Turn another tool's map into a dungeon file."""
    from rushlight.dungeon.importers import IMPORT_BYTES, import_map
    from rushlight.dungeon.writing import dungeon_toml
    from rushlight.render.dungeons import summary_facts, summary_line

    dungeon = import_map(read_text(source, IMPORT_BYTES), str(source))
    check_output(output, force=force, inputs=[source])
    important = listed(
        [dungeon.numbered_title(room.id) for room in dungeon.rooms if room.important]
    )
    words = [summary_line(dungeon), Line(f"Marked important: {important or 'no room'}.")]
    _deliver(dungeon_toml(dungeon), output, force, as_json, summary_facts(dungeon), *words)


@app.command()
def stock(
    file: DungeonFile,
    seed: Seed = None,
    party: Party = None,
    output: Output = None,
    force: Force = False,
    as_json: Json = False,
) -> None:
    """Fill a bare or imported map with factions, residents and treasure."""
    from rushlight.dungeon import generator
    from rushlight.dungeon.reading import dungeon_in
    from rushlight.dungeon.writing import rewritten

    dungeon = dungeon_in(document := _document(file))
    check_output(output, force=force, inputs=[party])  # --force stocks a dungeon in place
    seed = SeededCup(seed).seed
    tuned_to = _party(party, dungeon.rulebook)
    with Terminal(as_json).progress("Stocking") as progress:
        stocked = generator.stock(dungeon, seed=seed, party=tuned_to, progress=progress)
    words = [Line("Nothing was empty, so nothing was added.")] if stocked == dungeon else []
    _deliver_seeded(rewritten(document, stocked), stocked, seed, output, force, as_json, *words)


@app.command("map")
def map_(
    file: DungeonFile,
    output: Annotated[
        Path | None,
        typer.Option(
            "--output",
            "-o",
            metavar="FILE",
            help=f"Write or replace a map: {listed(MAPS, 'or')}. By default, print SVG.",
        ),
    ] = None,
    players: Annotated[bool, typer.Option("--players", help="Leave out every secret.")] = False,
    level: Annotated[int | None, typer.Option(metavar="N", help="Draw only this level.")] = None,
    party: Party = None,
    force: Force = False,
    as_json: Json = False,
) -> None:
    """Draw the dungeon. A .html page has the key too, and with --party the odds."""
    from rushlight.dungeon.reading import dungeon_in
    from rushlight.render import maps
    from rushlight.render.own_files import is_map_or_report

    dungeon, kind = dungeon_in(_document(file)), output.suffix.lower() if output else ".svg"
    if kind not in MAPS:
        raise Refusal(f"{output}: A map is {listed(MAPS, 'or')}. End the name with one of those.")
    if party is not None and (players or kind != ".html"):
        raise Refusal("Only the GM's page shows odds. Use -o FILE.html, and no --players.")
    force = force or (output is not None and is_map_or_report(output))
    check_output(output, force=force, inputs=[file, party])
    if kind == ".html":
        appraisal = _appraisal(dungeon, party, Terminal(as_json))
        text = maps.dungeon_page(dungeon, players=players, appraisal=appraisal, level=level)
    else:
        draw = {".svg": maps.dungeon_svg, ".dot": maps.dungeon_dot, ".mmd": maps.dungeon_mermaid}
        text = draw[kind](dungeon, players=players, level=level)
    facts = {"name": dungeon.name, "format": kind[1:], "players": players}
    _deliver(text, output, force, as_json, facts)


def _document(file: Path) -> Document:
    """With its own line ends, as it will be written out again."""
    from rushlight.dungeon.reading import dungeon_file

    file = Path(path_for(str(file)))
    document = dungeon_file(file)
    require_kind(document, "dungeon")
    if file.is_file() and b"\r\n" in file.read_bytes():
        return replace(document, text=document.text.replace("\n", "\r\n"))
    return document


def _party(file: str | None, rulebook: Rulebook) -> Fight | None:
    """The party plays by the dungeon's rulebook, as far as its own file does not say otherwise."""
    if file is None:
        return None
    return fight_in(replace(document_for(file), beneath=rulebook), needs_foes=False)


def _appraisal(dungeon: Dungeon, file: str | None, terminal: Terminal) -> "Appraisal | None":
    from rushlight.dungeon.appraisal import appraise

    if (party := _party(file, dungeon.rulebook)) is None:
        return None
    with terminal.progress("Solving") as progress:
        return appraise(dungeon, party, progress)


def _deliver_seeded(
    text: str,
    dungeon: Dungeon,
    seed: int,
    output: Path | None,
    force: bool,
    as_json: bool,
    *more: Line,
) -> None:
    from rushlight.render.dungeons import summary_facts, summary_line

    words = [summary_line(dungeon), *([Line(dungeon.problem)] if dungeon.problem else [])]
    facts = summary_facts(dungeon) | {"seed": seed}
    _deliver(text, output, force, as_json, facts, *words, *more, Line(f"Seed {seed}.", "aside"))


def _deliver(
    text: str,
    output: Path | None,
    force: bool,
    as_json: bool,
    facts: dict[str, object],
    *words: Line,
) -> None:
    """To the file; or else to standard output, with the report on standard error."""
    if output:
        save(output, text, force=force)
        Terminal(as_json).report(facts | {"file": str(output)}, *words, f"Wrote {output}.")
    elif as_json:
        Terminal(as_json).report(facts | {"file": None, "text": text})
    else:
        terminal = Terminal(as_json=True)
        terminal.print_file(text)
        terminal.show(*words)
