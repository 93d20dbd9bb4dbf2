"""A campaign's switches and library together: setting them, and moving them as one file."""

from collections.abc import Mapping

from rushlight.campaign.act import Act
from rushlight.campaign.actions import action
from rushlight.campaign.form import Upload
from rushlight.campaign.game_rules import rules_of
from rushlight.campaign.homebrew import revise
from rushlight.campaign.library import library_of, rulebook_for
from rushlight.campaign.state import Campaign
from rushlight.core import limits
from rushlight.core.errors import TooLarge, pick
from rushlight.core.games import GAMES
from rushlight.files.document import Document, steps_in
from rushlight.files.rulebooks import Rulebook, read_rulebook, rulebook_of
from rushlight.files.settings import SettingValue, with_settings
from rushlight.files.writing import to_toml, typed
from rushlight.narration.words import listed


def with_switches(campaign: Campaign, settings: Mapping[str, object]) -> Rulebook:
    """The campaign's rulebook as these settings would leave it."""
    for key in settings:
        if len(steps_in(key)) == 1:
            pick(key, GAMES[campaign.game].schema.SWITCHES, "switch")
    now = Document("", {"game": campaign.game}, beneath=rulebook_for(campaign))
    return rulebook_of(with_settings(now, settings, "The switches"))


def follow(act: Act, rulebook: Rulebook) -> None:
    """Plays by this rulebook from now on, and tells what that changes."""
    game = GAMES[act.campaign.game]
    before, after = map(game.schema.rules_of, (act.campaign.switches, rulebook.switches))
    for key, value in after.items():
        if value != before[key]:
            act.tell(f"The switch {key} is now {typed(value)}.", "ruling")
    if before != after:
        rules_of(act.campaign).switch(act, rulebook.switches)
    changed = revise(act, rulebook.library)
    if len(changed) == 1:
        ((_, entry),) = changed
        act.confide(f"{entry.name}: {game.homebrew.words(act.campaign, entry)}", kind="ruling")
    elif changed:
        names = [entry.name for _, entry in changed]
        names[12:] = [f"{len(names) - 12:,} more"] if names[12:] else []
        act.confide(f"The library now has {listed(names)}.", kind="ruling")


@action("campaign-switches")
def set_switches(act: Act, settings: Mapping[str, SettingValue]) -> None:
    follow(act, with_switches(act.campaign, settings))


def rulebook_toml(campaign: Campaign) -> str:
    """Every switch is written, so that an import leaves none of another campaign's."""
    rules = GAMES[campaign.game].schema.rules_of(campaign.switches)
    return to_toml({"game": campaign.game, "rules": rules, **library_of(campaign).tables()})


def import_rulebook(act: Act, document: Document) -> None:
    """Its entries take the places of their namesakes, and its switches are set."""
    was = act.campaign
    follow(act, read_rulebook(document, rulebook_for(was)))
    act.label = f"The rulebook {document.source} is imported."
    if act.campaign == was:
        act.notify(f"The campaign has all that is in {document.source} already.")


@action("rulebook-import")
def import_upload(act: Act, file: Upload) -> None:
    if len(file.text) > limits.FILE_BYTES:
        raise TooLarge(f"{file.name} is too long. The limit is {limits.FILE_BYTES:,} characters.")
    import_rulebook(act, Document.parse(file.text, file.name))
