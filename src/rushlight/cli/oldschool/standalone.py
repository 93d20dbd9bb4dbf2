"""`sneak` and `bestiary`: Old School's commands that need no campaign."""

from typing import Annotated, get_args

import typer

from rushlight.cli import reference
from rushlight.cli.dice import PANEL, Journal, journalled
from rushlight.cli.options import Json, Secret
from rushlight.cli.terminal import Terminal
from rushlight.core.errors import pick
from rushlight.dice.cups import SeededCup
from rushlight.narration.words import Grid, listed
from rushlight.oldschool import BESTIARY
from rushlight.oldschool.bestiary import VARIANTS
from rushlight.oldschool.stealth import Concealment, Hiding, undetected

app = typer.Typer()


@app.command(rich_help_panel=PANEL)
def sneak(
    past: Annotated[
        str, typer.Argument(metavar="KIND", help="The watcher, from the bestiary.")
    ] = "soldier",
    behind: Annotated[
        str, typer.Option(metavar="WHAT", help="What hides them: cover, dark, smoke or nothing.")
    ] = "cover",
    noisy: Annotated[
        bool, typer.Option("--noisy", help="They make a noise that is out of place.")
    ] = False,
    downwind: Annotated[bool, typer.Option("--downwind", help="Their scent is masked.")] = False,
    sneaks: Annotated[
        int, typer.Option(min=1, metavar="N", help="How many, each by their own way.")
    ] = 1,
    searching: Annotated[
        int, typer.Option(min=0, metavar="N", help="How many guards search actively.")
    ] = 0,
    door: Annotated[
        bool, typer.Option("--door", help="A guard watches the one way that they all come by.")
    ] = False,
    campaign: Journal = None,
    secret: Secret = False,
    as_json: Json = False,
) -> None:
    """Rule on Old School sneaking, which needs no dice."""
    cover: Concealment = pick(behind, get_args(Concealment), "hiding place")
    with journalled(campaign, SeededCup(), secret=secret) as act:
        if act:
            from rushlight.campaign.oldschool import contests
            from rushlight.campaign.oldschool.state import OldSchoolCampaign

            ours = act.of(OldSchoolCampaign)
            outcome = contests.sneak(ours, past, cover, sneaks, searching, door, noisy, downwind)
        else:
            senses = BESTIARY[pick(past, BESTIARY, "kind")].senses
            hiding = Hiding(cover, not noisy, downwind)
            outcome = undetected(hiding, senses, sneaks, searching, at_door=door)
    number, signs = outcome
    verdict = f"Detected: {listed(signs)}." if signs else f"{number} of {sneaks} stay undetected."
    Terminal(as_json).report({"undetected": number, "giveaways": signs}, verdict)


@app.command(rich_help_panel=reference.PANEL)
def bestiary(as_json: Json = False) -> None:
    """List the Old School foes that a fight file can name with `kind`."""
    from rushlight.campaign.oldschool.narration import SENSES, armour_words

    keys = ("hp", "power", "armour", "perks", "senses")
    facts = {kind: {key: getattr(foe, key) for key in keys} for kind, foe in BESTIARY.items()}
    rows = [
        (
            kind,
            str(foe.hp),
            str(foe.power),
            armour_words(foe.armour),
            ", ".join([*foe.perks, *(SENSES[sense] for sense in foe.senses)]),
        )
        for kind, foe in BESTIARY.items()
    ]
    Terminal(as_json).report(
        {"bestiary": facts, "variants": VARIANTS},
        Grid(("Kind", "HP", "Power", "Armour", ""), rows),
        *(f"{kind}: {words}" for kind, words in VARIANTS.items()),
    )
