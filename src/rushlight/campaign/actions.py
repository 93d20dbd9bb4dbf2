"""The registry of actions. The browser, the terminal and the seats all take them from here."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Literal, TypeVar, get_args, get_type_hints

from rushlight.campaign.act import Act
from rushlight.campaign.fight_token import require_moment
from rushlight.campaign.form import Form
from rushlight.campaign.parameters import Opt, Parameter, fields_of, filled, parameters_of
from rushlight.campaign.state import Campaign
from rushlight.core.errors import Refusal
from rushlight.core.games import GAMES
from rushlight.core.modules import modules_in

Taker = Literal["gm", "seat"]
Facts = Mapping[str, object]
Function = TypeVar("Function", bound=Callable[..., object])

Allow = Annotated[bool, Opt(None, "The GM allows what breaks the rules.")]
Note = Annotated[str, Opt("TEXT", "The reason, for the journal.")]


@dataclass(frozen=True)
class Action:
    name: str
    function: Callable[..., object]
    command: str | None
    by: tuple[Taker, ...]
    rolls: bool
    secret: bool
    timely: bool
    facts: Callable[..., Facts] | None
    seat: Collection[str]
    anytime: bool

    @cached_property
    def campaign_kind(self) -> type[Campaign]:
        """The first parameter's annotation says which game it belongs to, if only to one."""
        kinds: tuple[type[Campaign], ...] = get_args(get_type_hints(self.function)["act"])
        return kinds[0] if kinds else Campaign

    @property
    def fields(self) -> list[Parameter]:
        return list(fields_of(parameters_of(self.function)))

    def perform(self, act: Act, form: Form, *, from_page: bool = False) -> object:
        if ("gm" if act.seat is None else "seat") not in self.by:
            raise Refusal("That is not yours to do.")
        if self.timely and from_page:
            require_moment(act.campaign, form.text("moment"), gm=act.seat is None)
        return filled(self.function, act, form, act.of(self.campaign_kind))


ACTIONS: dict[str, Action] = {}


def action(
    name: str,
    command: str | None = None,
    *,
    by: tuple[Taker, ...] = ("gm",),
    rolls: bool = False,
    secret: bool = False,
    timely: bool = False,
    facts: Callable[..., Facts] | None = None,
    seat: Collection[str] = (),
    anytime: bool = False,
) -> Callable[[Function], Function]:
    """Declares a function of an `Act` as an action, to which forms post at `/do/NAME`.

    With a `command`, such as "item drop", the terminal has it too, and the first paragraph of the
    docstring is its help. `rolls` adds --faces and --seed there, `secret` adds --secret, and
    `facts` turns the act and the function's result into more of the JSON. A `timely` one is refused
    if the fight has moved on since its page was shown.

    `seat` lets players take it too, and lists the only fields that they may fill in. A request is
    worded as the action's first line in the journal. Where that would tell too little, or go by the
    dice, `seat` maps each field to its words. Unless it can be done `anytime`, it is a request in a
    fight, and for a character who is down.
    """

    def declare(function: Function) -> Function:
        assert name not in ACTIONS, name
        takers: tuple[Taker, ...] = (*by, "seat") if seat else by
        ACTIONS[name] = Action(
            name, function, command, takers, rolls, secret, timely, facts, seat, anytime
        )
        return function

    return declare


def declare_all(*packages: str) -> None:
    """Fills the registry from the campaign's modules, each game's, and those in `packages`."""
    modules_in("rushlight.campaign", *(f"rushlight.campaign.{game}" for game in GAMES), *packages)
