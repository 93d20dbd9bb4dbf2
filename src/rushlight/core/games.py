"""The one lookup of what each game provides. All else is written for any game.

A part is loaded when it is first asked for, so that a command waits only for what it uses. Each
game's `campaign/GAME/__init__.py` has mypy check its parts against the types here.
"""

from dataclasses import dataclass
from functools import cached_property
from importlib import import_module
from typing import TYPE_CHECKING, cast

from rushlight.core.sides import GameName

if TYPE_CHECKING:
    from typer import Typer

    from rushlight.campaign.card import SheetRenderer
    from rushlight.campaign.fight_view import FightViewer
    from rushlight.campaign.game_rules import CampaignRules
    from rushlight.campaign.homebrew import Homebrew
    from rushlight.campaign.state import Campaign, Sheet
    from rushlight.cli.campaign.interview import CreationPrompt
    from rushlight.cli.fight_prompt import Questions
    from rushlight.core.rules import Rules
    from rushlight.core.sides import Combatant, Fight
    from rushlight.delve.game_rules import DelveRules
    from rushlight.dungeon.game_rules import DungeonRules
    from rushlight.files.schema import Schema
    from rushlight.narration.narrator import Narrator
    from rushlight.solver.solve import Solver
    from rushlight.web.pages import PageFacts
    from rushlight.web.game_parts import CreationScreen, Demo


@dataclass(frozen=True)
class Game:
    """No type can say that a fight's `game` picks the parts that take it, so they are cast."""

    name: GameName
    title: str

    @cached_property
    def rules(self) -> "Rules[Fight, Combatant, object]":
        return cast("Rules[Fight, Combatant, object]", self._part("{}"))

    @cached_property
    def solver(self) -> "Solver[Fight, Combatant]":
        return cast("Solver[Fight, Combatant]", self._part("solver.{}"))

    @cached_property
    def schema(self) -> "Schema[Fight, Combatant]":
        return cast("Schema[Fight, Combatant]", self._part("campaign.{}.fight_file"))

    @cached_property
    def narrator(self) -> "Narrator[Fight, Combatant, object]":
        return cast("Narrator[Fight, Combatant, object]", self._part("campaign.{}.narration"))

    @cached_property
    def dungeon_rules(self) -> "DungeonRules[Fight, Combatant]":
        return cast("DungeonRules[Fight, Combatant]", self._part("campaign.{}.dungeon_rules"))

    @cached_property
    def campaign_rules(self) -> "CampaignRules[Campaign, Sheet, Fight, Combatant]":
        part = self._part("campaign.{}.campaign_rules")
        return cast("CampaignRules[Campaign, Sheet, Fight, Combatant]", part)

    @cached_property
    def fight_viewer(self) -> "FightViewer[Campaign, Fight, Combatant]":
        return cast("FightViewer[Campaign, Fight, Combatant]", self._part("campaign.{}.fight_view"))

    @cached_property
    def pages(self) -> "PageFacts[Campaign]":
        return cast("PageFacts[Campaign]", self._part("web.{}.page_facts"))

    @cached_property
    def delve_rules(self) -> "DelveRules[Campaign, Sheet, Fight, Combatant]":
        part = self._part("campaign.{}.delve_rules")
        return cast("DelveRules[Campaign, Sheet, Fight, Combatant]", part)

    @cached_property
    def sheet_renderer(self) -> "SheetRenderer[Campaign, Sheet]":
        return cast("SheetRenderer[Campaign, Sheet]", self._part("campaign.{}.sheet_renderer"))

    @cached_property
    def questions(self) -> "Questions[Fight, object]":
        return cast("Questions[Fight, object]", self._part("cli.{}.fight_prompt"))

    @cached_property
    def standalone_commands(self) -> "Typer":
        return cast("Typer", import_module(f"rushlight.cli.{self.name}.standalone").app)

    @cached_property
    def homebrew(self) -> "Homebrew[Campaign, Sheet, Combatant]":
        return cast("Homebrew[Campaign, Sheet, Combatant]", self._part("campaign.{}.homebrew"))

    @cached_property
    def demo(self) -> "Demo":
        return cast("Demo", self._part("web.{}.demo"))

    @cached_property
    def creation_prompt(self) -> "CreationPrompt":
        return cast("CreationPrompt", self._part("cli.{}.creation_prompt"))

    @cached_property
    def creation_screen(self) -> "CreationScreen":
        return cast("CreationScreen", self._part("web.{}.creation_screen"))

    @property
    def has_bestiary(self) -> bool:
        return bool(self.campaign_rules.bestiary(self.new_campaign(self.title)))

    def new_campaign(self, name: str) -> "Campaign":
        return self.campaign_rules.Campaign(game=self.name, name=name)

    def _part(self, path: str) -> object:
        return import_module(f"rushlight.{path.format(self.name)}")


GAMES: dict[GameName, Game] = {
    game.name: game for game in (Game("oldschool", "Old School"), Game("marpg", "MARPG"))
}
