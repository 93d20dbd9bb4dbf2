"""`serve`: the table in a browser."""

import os
import threading
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

from rushlight.core.errors import Refusal
from rushlight.core.sides import DEFAULT_GAME

app = typer.Typer()


@app.command(rich_help_panel="The table")
def serve(
    file: Annotated[
        Path | None,
        typer.Argument(
            metavar="[CAMPAIGN]", help="The campaign file. Without one, you are offered a choice."
        ),
    ] = None,
    demo: Annotated[bool, typer.Option("--demo", help="Start a fresh demo.")] = False,
    resume: Annotated[
        bool, typer.Option("--resume", help="Open the last campaign played, or else the demo.")
    ] = False,
    port: Annotated[
        int | None,
        typer.Option(metavar="N", min=0, max=65535, help="By default 8642, or the next free."),
    ] = None,
    no_browser: Annotated[
        bool, typer.Option("--no-browser", help="Only print the GM's link.")
    ] = False,
    lan: Annotated[
        bool, typer.Option("--lan", help="Let phones on this network take seats.")
    ] = False,
) -> None:
    """Run the table in a browser: the GM's screen, and the players' phones."""
    import webbrowser

    from rushlight.campaign.book import Book, Unreadable, backups
    from rushlight.web import folders, server
    from rushlight.web.demo import demo_book
    from rushlight.web.keys import Keys
    from rushlight.web.server_state import ServerState

    if demo + resume + bool(file) > 1:
        raise Refusal("A file, --demo and --resume each choose the campaign. Give only one.")
    campaign = file or (Path(named) if (named := os.environ.get("RUSHLIGHT_CAMPAIGN")) else None)
    keys = Keys(folders.state_folder())
    state = ServerState(keys, folders.campaigns_folder(), lan=lan)
    if resume and not campaign:
        campaign = next((path for path, _ in keys.recent()), None)

    def ready() -> None:
        print("The table is laid. This is the GM's link, so keep it to yourself:")
        print(server.gm_link(state))
        print("Press Ctrl-C to stop.", flush=True)
        if not no_browser:
            threading.Thread(
                target=webbrowser.open, args=[server.gm_link(state)], daemon=True
            ).start()

    with server.listen(port, lan=lan) as listener, suppress(KeyboardInterrupt):
        if demo or (resume and not campaign):
            state.open(demo_book(DEFAULT_GAME))
        elif campaign:
            try:
                state.open(Book.open(campaign))
            except Unreadable as fault:
                if not backups(campaign):
                    raise
                state.lost = campaign.absolute()
                print(f"{fault}\nThe page that opens offers its backups.")
        server.serve(state, listener, ready)
