"""The one lookup of what each game provides. All else is written for any game.

A part is loaded when it is first asked for, so that a command waits only for what it uses. Each
game's `campaign/GAME/__init__.py` has mypy check its parts against the types here.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Generic, TypeVar, cast

from rushlight.core.sides import GameName

if TYPE_CHECKING:
    from rushlight.campaign.card import SheetRenderer
    from rushlight.campaign.fight_view import FightViewer
    from rushlight.campaign.game_rules import CampaignRules
    from rushlight.campaign.homebrew import Homebrew
    from rushlight.campaign.state import Campaign, Sheet
    from rushlight.cli.campaign.interview import CreationPrompt
    from rushlight.cli.fight_prompt import Questions
    from rushlight.cli.options import Commands
    from rushlight.core.rules import Rules
    from rushlight.core.sides import Combatant, Fight
    from rushlight.delve.game_rules import DelveRules
    from rushlight.dungeon.game_rules import DungeonRules
    from rushlight.files.game_schema import Schema
    from rushlight.narration.narrator import Narrator
    from rushlight.solver.solve import Solver
    from rushlight.web.game_parts import CreationScreen, Demo
    from rushlight.web.pages import PageFacts


PartT = TypeVar("PartT")


class _Part(Generic[PartT]):
    """No type can say that a fight's `game` picks the part that takes it, so it is cast."""

    def __init__(self, module: str) -> None:
        self._module = module

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    def __get__(self, game: "Game", owner: type) -> PartT:
        part = vars(game)[self._name] = import_module(f"rushlight.{self._module.format(game.name)}")
        return cast(PartT, part)


class Game:
    rules: "_Part[Rules[Fight, Combatant, object]]" = _Part("{}")
    solver: "_Part[Solver[Fight, Combatant]]" = _Part("solver.{}")
    schema: "_Part[Schema[Fight, Combatant]]" = _Part("campaign.{}.fight_file")
    narrator: "_Part[Narrator[Fight, Combatant, object]]" = _Part("campaign.{}.narration")
    dungeon_rules: "_Part[DungeonRules[Fight, Combatant]]" = _Part("campaign.{}.dungeon_rules")
    campaign_rules: "_Part[CampaignRules[Campaign, Sheet, Fight, Combatant]]" = _Part(
        "campaign.{}.campaign_rules"
    )
    fight_viewer: "_Part[FightViewer[Campaign, Fight, Combatant]]" = _Part("campaign.{}.fight_view")
    pages: "_Part[PageFacts[Campaign]]" = _Part("web.{}.page_facts")
    delve_rules: "_Part[DelveRules[Campaign, Sheet, Fight, Combatant]]" = _Part(
        "campaign.{}.delve_rules"
    )
    sheet_renderer: "_Part[SheetRenderer[Campaign, Sheet]]" = _Part("campaign.{}.sheet_renderer")
    questions: "_Part[Questions[Fight, object]]" = _Part("cli.{}.fight_prompt")
    homebrew: "_Part[Homebrew[Campaign]]" = _Part("campaign.{}.homebrew")
    demo: "_Part[Demo]" = _Part("web.{}.demo")
    creation_prompt: "_Part[CreationPrompt]" = _Part("cli.{}.creation_prompt")
    creation_screen: "_Part[CreationScreen]" = _Part("web.{}.creation_screen")
    standalone: "_Part[Commands]" = _Part("cli.{}.standalone")

    def __init__(self, name: GameName, title: str) -> None:
        self.name, self.title = name, title

    def new_campaign(self, name: str) -> "Campaign":
        return self.campaign_rules.Campaign(game=self.name, name=name)


GAMES: dict[GameName, Game] = {
    game.name: game for game in (Game("oldschool", "Old School"), Game("marpg", "MARPG"))
}
