"""The quick ways to a character, in either game, and which seat a character belongs to."""

from typing import Annotated

from rushlight.campaign.act import Act
from rushlight.campaign.actions import action
from rushlight.campaign.game_rules import rules_of
from rushlight.campaign.lookups import Whom
from rushlight.campaign.parameters import Arg
from rushlight.campaign.state import Campaign, Player, Sheet
from rushlight.core.errors import Refusal, pick
from rushlight.core.sides import numbered

NAMES = (
    "Aino",
    "Brannock",
    "Cade",
    "Dagny",
    "Edda",
    "Fenn",
    "Gorm",
    "Hesper",
    "Ilmar",
    "Jory",
    "Kaisa",
    "Lorne",
)

AnyName = Annotated[str, Arg("[NAME]", "By default, a random one.")]


def random_name(act: Act) -> str:
    taken = [sheet.name for sheet in act.campaign.characters]
    free = [each for each in NAMES if each not in taken] or list(NAMES)
    return numbered([act.choose(free, "a name")], taken)[0]


@action(
    "sheet-random",
    "character random",
    rolls=True,
    facts=lambda _, sheet: {"name": sheet.name},
    seat={"": "A character is rolled at random", "name": "and called {}"},
    anytime=True,
)
def create_at_random(act: Act, name: AnyName = "") -> Sheet:
    """Roll a legal character, ready to play."""
    return rules_of(act.campaign).rolled(act, name)


@action(
    "sheet-ready", seat={"kind": "A ready-made {} joins", "name": "and is called {}"}, anytime=True
)
def create_ready_made(act: Act, kind: str, name: str = "") -> Sheet:
    rules = rules_of(act.campaign)
    return rules.ready_made(act, pick(kind, rules.READY_MADE, "kind"), name or random_name(act))


def unclaimed(campaign: Campaign, player: Player) -> list[Sheet]:
    """Companions come with their leader, and allies are the GM's."""
    held = (*player.characters, *player.spoken_for)
    return [sheet for sheet in campaign.party if sheet.is_pc and sheet.id not in held]


@action("sheet-claim", by=(), seat=("who",), anytime=True)
def claim(act: Act, who: Whom) -> None:
    if (sheet := act.campaign.sheet(who)) not in unclaimed(act.campaign, act.player):
        raise Refusal(f"{sheet.name} is not free to be taken.")
    _claim(act, sheet)
    act.tell(f"{act.player.name} plays {sheet.name}.", "detail")


def claim_newcomers(act: Act, before: Campaign) -> None:
    """Whom a player makes is theirs."""
    old = {sheet.id for sheet in before.characters}
    for sheet in act.campaign.characters:
        if sheet.is_pc and sheet.id not in old:
            _claim(act, sheet)


def has_a_character(campaign: Campaign, player: Player) -> bool:
    in_play = (sheet for sheet in campaign.characters if sheet.status in ("present", "absent"))
    return any(sheet.id in player.characters for sheet in in_play)


def _claim(act: Act, sheet: Sheet) -> None:
    if has_a_character(act.campaign, act.player):
        act.leave_to_gm("They have a character already.")
    act.change(claims={**act.campaign.claims, sheet.id: act.player.id})
