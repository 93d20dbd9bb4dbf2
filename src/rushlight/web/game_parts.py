"""What each game provides to the screens for preparing and for making characters."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Protocol

from rushlight.campaign.act import Act
from rushlight.campaign.form import Form


@dataclass(frozen=True)
class Switch:
    title: str
    rule: int
    values: dict[str, str] = field(default_factory=dict)
    typed: str = ""  # for one whose values cannot be listed


class PrepareScreen(Protocol):
    SWITCHES: dict[str, Switch]
    LAB_SWITCHES: list[str]
    LAB_NUMBERS: list[str]  # of a combatant
    RESIDENT: str  # an example, as a dungeon file has it
    HAS_BESTIARY: bool  # which stocking and playtests draw on


class CreationScreen(Protocol):
    FACTS: dict[str, object]  # for the template

    def as_declared(self, form: Form) -> Form:
        """The page's form, with the fields that the game's action declares."""

    def preview_facts(self, act: Act, form: Form) -> Mapping[str, object]:
        """For the preview's template, once the act has tried the form."""


class Demo(Protocol):
    NAME: str

    def furnish(self, act: Act) -> None: ...
