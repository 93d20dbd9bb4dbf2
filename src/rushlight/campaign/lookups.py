"""Names as people type them, turned into ids. A seat can name only whom its player knows of."""

from collections.abc import Sequence
from typing import Annotated

from rushlight.campaign.act import Act
from rushlight.campaign.parameters import Arg, Lookup, Opt
from rushlight.campaign.state import Campaign
from rushlight.core.errors import Refusal, pick, plain
from rushlight.core.sides import Combatant, Identified, found


def characters_of(campaign: Campaign, seat: Sequence[str]) -> list[str]:
    """The seat's characters, and then their companions."""
    sheets = campaign.characters
    own = [sheet.id for sheet in sheets if sheet.id in seat]
    led = (sheet.id for sheet in sheets if sheet.leader_id in own)
    return list(dict.fromkeys((*own, *led)))


def in_sight(campaign: Campaign, own: Sequence[str]) -> list[Combatant]:
    """The combatants whom the player of `own` knows of."""
    now = campaign.current_encounter
    return [
        c for c in now.fight.combatants if c.id in own or not (c.id in now.hidden or c.on_the_way)
    ]


def _character(act: Act, name: str) -> str:
    if act.seat is None:
        return act.campaign.sheet(name).id
    for who in characters_of(act.campaign, act.seat.characters):
        if name == who or plain(name) == plain(act.campaign.sheet(who).name):
            return who
    raise Refusal("You can act only for your own characters.")


def _friend(act: Act, name: str) -> str:
    sheets = act.campaign.characters if act.seat is None else act.campaign.party
    return found(sheets, name, "character").id


def _roller(act: Act, name: str) -> str:
    return name if act.seat is None else act.campaign.living(_character(act, name)).name


def _fighter(act: Act, name: str) -> str:
    if act.seat is None:
        return _combatant(act, name)
    who, campaign = _character(act, name), act.campaign
    if not campaign.fighting or who not in campaign.current_encounter.characters:
        raise Refusal(f"{campaign.sheet(who).name} is not in a fight.")
    return who


def _combatant(act: Act, name: str) -> str:
    if act.seat is None:
        return act.campaign.fight.named(name).id
    seen = {
        c.name: c.id
        for c in in_sight(act.campaign, characters_of(act.campaign, act.seat.characters))
    }
    return seen[pick(name, seen, "combatant")]


def _anyone(act: Act, name: str) -> str:
    fighting = act.campaign.fight.combatants if act.campaign.fighting else ()
    everyone: list[Identified] = [*act.campaign.characters, *fighting]
    return found(everyone, name, "character").id if act.seat is None else _character(act, name)


ANYONE = Lookup(_anyone)  # a character or a combatant
CHARACTER = Lookup(_character)  # for a seat, one of its own
FRIEND = Lookup(_friend)  # a character who is acted on: for a seat, anyone who is present
ROLLER = Lookup(_roller)  # by name, since the GM rolls for kinds of foe too
FIGHTER = Lookup(_fighter)  # a combatant who acts: for a seat, one of its own
COMBATANT = Lookup(_combatant)  # one who is acted on: for a seat, anyone in sight

Who = Annotated[str, CHARACTER, Arg("WHO", "A character's name, in any case.")]
Whom = Annotated[str, FRIEND, Arg("WHO", "A character's name, in any case.")]
On = Annotated[str | None, FRIEND, Opt("WHO", "Someone else.")]
Fighter = Annotated[str, FIGHTER]
Fighters = Annotated[tuple[str, ...], FIGHTER]
Combatants = Annotated[tuple[str, ...], COMBATANT]
Victim = Annotated[str, COMBATANT]
