"""`serve`: the table in a browser."""

from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

from rushlight.errors import Refusal

app = typer.Typer()


@app.command(rich_help_panel="The table")
def serve(
    file: Annotated[
        Path | None,
        typer.Argument(
            metavar="[CAMPAIGN]", help="The campaign file. Without one, you are offered a choice."
        ),
    ] = None,
    demo: Annotated[bool, typer.Option("--demo", help="Open a throwaway campaign to try.")] = False,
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
    import os
    import threading
    import webbrowser

    import platformdirs

    from rushlight.campaign.book import Book
    from rushlight.web import server
    from rushlight.web.demo import demo_book
    from rushlight.web.house import House
    from rushlight.web.keys import Keys

    if demo and file:
        raise Refusal("--demo opens a campaign of its own. Leave out the file, or --demo.")
    campaign = file or (Path(named) if (named := os.environ.get("RUSHLIGHT_CAMPAIGN")) else None)
    keys = Keys(platformdirs.user_state_path("rushlight"))
    house = House(keys, platformdirs.user_documents_path() / "Rushlight", lan=lan)

    def ready() -> None:
        print("The table is laid. This is the GM's link, so keep it to yourself:")
        print(server.gm_link(house))
        print("Press Ctrl-C to stop.", flush=True)
        if not no_browser:
            threading.Thread(
                target=webbrowser.open, args=[server.gm_link(house)], daemon=True
            ).start()

    with server.listen(port, lan=lan) as listener, suppress(KeyboardInterrupt):
        if book := demo_book("oldschool") if demo else Book.open(campaign) if campaign else None:
            house.open(book)
        server.serve(house, listener, ready)
