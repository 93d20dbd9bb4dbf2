"""A fight as it is before it starts: the campaign's party, its foes, and any file's ground."""

from collections.abc import Sequence

from rushlight.campaign.game_rules import rules_of
from rushlight.campaign.library import library_of, rulebook_for
from rushlight.campaign.state import Campaign
from rushlight.core import limits
from rushlight.core.frozen import replace
from rushlight.core.games import GAMES
from rushlight.core.orders import Tactics
from rushlight.core.sides import Combatant, Fight, Side, by_side, kind_of, numbered
from rushlight.files.document import Document
from rushlight.files.fights import fight_in
from rushlight.files.rulebooks import require_game
from rushlight.files.series import with_a_party
from rushlight.narration.words import listed
from rushlight.solver.solve import with_split


def lined_up(
    campaign: Campaign,
    others: Sequence[Combatant],
    *,
    setting: Fight | None = None,
    surprise: Side | None = None,
    who: Sequence[str] = (),
    range: str | None = None,
    split: str | None = None,
    tactics: Tactics | None = None,
) -> Fight:
    """A fight to `start`: those present and on their feet, or `who`, and `others`.

    A `setting`, such as a file's fight, brings its foes and its ground, unless they are overridden.
    """
    rules = rules_of(campaign)
    sheets = [campaign.present(name) for name in who] or campaign.party
    party = [
        c for c in {s.id: rules.combatant_of(campaign, s) for s in sheets}.values() if c.standing
    ]
    others = [*(setting.side("foes") if setting else ()), *others]
    names = [other.name for other in others]
    if len(set(names)) < len(names):
        names = list(map(kind_of, names))
    names = numbered(names, [sheet.name for sheet in campaign.characters])
    others = [replace(other, name=name) for other, name in zip(others, names, strict=True)]
    fight = rules.new_fight(campaign, by_side([*party, *others]), setting)
    fight = rules.with_surprise(by_the_library(campaign, fight), surprise, setting)
    if range:
        fight = rules.at_range(fight, range)
    return with_split(replace(fight, tactics=tactics) if tactics else fight, split or None)


def setting_in(campaign: Campaign, document: Document) -> Fight:
    """A fight file, which must be of this campaign's game."""
    require_game(document, campaign.game)
    sheets = sorted(campaign.characters, key=lambda sheet: sheet.status != "present")[: limits.SIDE]
    party = (rules_of(campaign).combatant_of(campaign, sheet).with_wounds(0) for sheet in sheets)
    return fight_in(with_a_party(document, party, rulebook_for(campaign)))


def absentees_words(campaign: Campaign, setting: Fight) -> str:
    """What to tell the GM, if a file's traps or turn order name someone who is not here."""
    meant: dict[str, str] = {}
    rules_of(campaign).relinked_fight(setting, lambda who: meant.setdefault(who, who))
    here = {sheet.name for sheet in campaign.party} | {foe.name for foe in setting.side("foes")}
    absent = listed([who for who in meant if who not in here], "or")
    return absent and f"Nobody here is called {absent}, so any trap or turn for them is left out."


def by_the_library(campaign: Campaign, fight: Fight) -> Fight:
    return GAMES[campaign.game].schema.under(fight, library_of(campaign))
