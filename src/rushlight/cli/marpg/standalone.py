"""`check`: MARPG's command that needs no campaign."""

from typing import Annotated

import typer

from rushlight.cli.dice import PANEL, Journal, journalled
from rushlight.cli.options import (
    SIGNED_ARGUMENTS,
    FacesOption,
    Json,
    Modifiers,
    Secret,
    Seed,
    cup_facts,
    cup_for,
)
from rushlight.cli.terminal import Terminal
from rushlight.core import limits
from rushlight.core.errors import Refusal
from rushlight.dice.cups import total_of
from rushlight.marpg.checks import attempt
from rushlight.marpg.switches import Switches
from rushlight.narration.dice import leftovers

app = typer.Typer()


@app.command(rich_help_panel=PANEL, context_settings=SIGNED_ARGUMENTS)
def check(
    target: Annotated[
        int,
        typer.Argument(
            min=-limits.HP, max=limits.HP, metavar="TARGET", help="Characteristic plus ranks."
        ),
    ],
    mod: Modifiers = None,
    against: Annotated[
        int | None,
        typer.Option(
            metavar="TARGET", min=-limits.HP, max=limits.HP, help="The opposition, who rolls first."
        ),
    ] = None,
    fumble: Annotated[
        bool, typer.Option("--fumble", help="The highest total always fails.")
    ] = False,
    dice: Annotated[str | None, typer.Option(metavar="NdS", help="In place of 2d10.")] = None,
    faces: FacesOption = None,
    seed: Seed = None,
    campaign: Journal = None,
    secret: Secret = False,
    as_json: Json = False,
) -> None:
    """Make one MARPG check: 2d10 at or under the target."""
    from rushlight.campaign.marpg.checks import modifier_in
    from rushlight.campaign.marpg.narration import attempt_facts, attempt_lines
    from rushlight.campaign.marpg.rules_table import read_switches

    cup, switches = (
        cup_for(faces, seed),
        read_switches({"fumble": fumble, "check_dice": dice or Switches.check_dice}),
    )
    modifiers = tuple(map(modifier_in, mod or ()))

    def thrown(who: str) -> int:
        return total_of(cup, who, switches.dice, "check")

    with journalled(campaign, cup, secret=secret) as act:
        if act:
            from rushlight.campaign.marpg.checks import roll_check
            from rushlight.campaign.marpg.state import MarpgCampaign

            own = act.of(MarpgCampaign).campaign.switches
            if (fumble and not own.fumble) or (dice and switches.dice != own.dice):
                raise Refusal("Leave out --fumble and --dice: a campaign goes by its own switches.")
            made = roll_check(act.of(MarpgCampaign), "A check", target, modifiers, against)
        else:
            opposed = None if against is None else (against, thrown("The opposition"))
            made = attempt(target, modifiers, thrown("The check"), opposed, switches)
    Terminal(as_json).report(
        attempt_facts(made) | cup_facts(cup), *attempt_lines(made), *leftovers(cup)
    )
