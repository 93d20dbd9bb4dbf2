"""All that the application needs of MARPG, beyond its rules and its solver."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rushlight import marpg
    from rushlight.campaign.card import SheetRenderer
    from rushlight.campaign.fight_view import FightViewer
    from rushlight.campaign.game_rules import CampaignRules
    from rushlight.campaign.homebrew import Homebrew
    from rushlight.campaign.marpg import (
        campaign_rules,
        delve_rules,
        dungeon_rules,
        fight_file,
        fight_view,
        homebrew,
        narration,
        sheet_renderer,
    )
    from rushlight.campaign.marpg.state import MarpgCampaign, Sheet
    from rushlight.cli.campaign.interview import CreationPrompt
    from rushlight.cli.fight_prompt import Questions
    from rushlight.cli.marpg import creation_prompt, fight_prompt, standalone
    from rushlight.cli.options import Commands
    from rushlight.core.rules import Rules
    from rushlight.delve.game_rules import DelveRules
    from rushlight.dungeon.game_rules import DungeonRules
    from rushlight.files.game_schema import Schema
    from rushlight.marpg import Character, Fight
    from rushlight.marpg.choices import Answer
    from rushlight.marpg.events import Event
    from rushlight.narration.narrator import Narrator
    from rushlight.solver import marpg as solver
    from rushlight.solver.solve import Solver
    from rushlight.web.game_parts import CreationScreen, Demo
    from rushlight.web.marpg import creation_screen, demo, page_facts
    from rushlight.web.pages import PageFacts

    # mypy checks here that each part is what `core.games` takes it for.
    _rules: Rules[Fight, Character, Answer] = marpg
    _solver: Solver[Fight, Character] = solver
    _schema: Schema[Fight, Character] = fight_file
    _dungeon_rules: DungeonRules[Fight, Character] = dungeon_rules
    _narrator: Narrator[Fight, Character, Event] = narration
    _campaign_rules: CampaignRules[MarpgCampaign, Sheet, Fight, Character] = campaign_rules
    _fight_viewer: FightViewer[MarpgCampaign, Fight, Character] = fight_view
    _pages: PageFacts[MarpgCampaign] = page_facts
    _delve_rules: DelveRules[MarpgCampaign, Sheet, Fight, Character] = delve_rules
    _sheet_renderer: SheetRenderer[MarpgCampaign, Sheet] = sheet_renderer
    _questions: Questions[Fight, Answer] = fight_prompt
    _homebrew: Homebrew[MarpgCampaign] = homebrew
    _standalone: Commands = standalone
    _demo: Demo = demo
    _creation_prompt: CreationPrompt = creation_prompt
    _creation_screen: CreationScreen = creation_screen
