"""What each game provides to the demo, and to the screen for making characters."""

from collections.abc import Mapping
from typing import Protocol

from rushlight.campaign.act import Act
from rushlight.campaign.form import Form


class CreationScreen(Protocol):
    FACTS: dict[str, object]  # for the template

    def as_declared(self, form: Form) -> Form:
        """The page's form, with the fields that the game's action declares."""

    def preview_facts(self, act: Act, form: Form) -> Mapping[str, object]:
        """For the preview's template, once the act has tried the form."""


class Demo(Protocol):
    NAME: str

    def furnish(self, act: Act) -> None: ...
