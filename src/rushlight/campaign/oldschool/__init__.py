"""All that the application needs of Old School, beyond its rules and its solver."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rushlight import oldschool
    from rushlight.campaign.card import SheetRenderer
    from rushlight.campaign.fight_view import FightViewer
    from rushlight.campaign.game_rules import CampaignRules
    from rushlight.campaign.homebrew import Homebrew
    from rushlight.campaign.oldschool import (
        campaign_rules,
        delve_rules,
        dungeon_rules,
        fight_file,
        fight_view,
        homebrew,
        narration,
        sheet_renderer,
    )
    from rushlight.campaign.oldschool.state import OldSchoolCampaign, Sheet
    from rushlight.cli.campaign.interview import CreationPrompt
    from rushlight.cli.fight_prompt import Questions
    from rushlight.cli.oldschool import creation_prompt, fight_prompt, standalone
    from rushlight.cli.options import Commands
    from rushlight.core.rules import Rules
    from rushlight.delve.game_rules import DelveRules
    from rushlight.dungeon.game_rules import DungeonRules
    from rushlight.files.game_schema import Schema
    from rushlight.narration.narrator import Narrator
    from rushlight.oldschool import Combatant, Fight
    from rushlight.oldschool.choices import Answer
    from rushlight.oldschool.events import Event
    from rushlight.solver import oldschool as solver
    from rushlight.solver.solve import Solver
    from rushlight.web.game_parts import CreationScreen, Demo
    from rushlight.web.oldschool import creation_screen, demo, page_facts
    from rushlight.web.pages import PageFacts

    # mypy checks here that each part is what `core.games` takes it for.
    _rules: Rules[Fight, Combatant, Answer] = oldschool
    _solver: Solver[Fight, Combatant] = solver
    _schema: Schema[Fight, Combatant] = fight_file
    _dungeon_rules: DungeonRules[Fight, Combatant] = dungeon_rules
    _narrator: Narrator[Fight, Combatant, Event] = narration
    _campaign_rules: CampaignRules[OldSchoolCampaign, Sheet, Fight, Combatant] = campaign_rules
    _fight_viewer: FightViewer[OldSchoolCampaign, Fight, Combatant] = fight_view
    _pages: PageFacts[OldSchoolCampaign] = page_facts
    _delve_rules: DelveRules[OldSchoolCampaign, Sheet, Fight, Combatant] = delve_rules
    _sheet_renderer: SheetRenderer[OldSchoolCampaign, Sheet] = sheet_renderer
    _questions: Questions[Fight, Answer] = fight_prompt
    _homebrew: Homebrew[OldSchoolCampaign] = homebrew
    _standalone: Commands = standalone
    _demo: Demo = demo
    _creation_prompt: CreationPrompt = creation_prompt
    _creation_screen: CreationScreen = creation_screen
