"""`status`, `undo` and `redo`: where the campaign stands, and stepping through its history."""

from rushlight.campaign.act import Notice
from rushlight.campaign.game_rules import rules_of
from rushlight.cli.campaign.context import CAMPAIGN, GROUPS, Context, command, prompted
from rushlight.core.games import GAMES
from rushlight.narration.words import Line, crowd_words, time_words
from rushlight.render.fights import fight_facts
from rushlight.render.sheets import party_grid, sheet_facts

app = GROUPS[""]


@command(app.command(rich_help_panel=CAMPAIGN))
def status(context: Context) -> None:
    """Show the time, the place, the party, any fight, and what is due."""
    with context.book.reading():
        campaign, undoable, redoable = (
            context.campaign,
            context.book.undoable,
            context.book.redoable,
        )
    place = campaign.whereabouts
    fight = campaign.fight if campaign.fighting else None
    due = rules_of(campaign).reminders(campaign) + rules_of(campaign).open_questions(campaign)
    if fight:
        foes = crowd_words(foe.name for foe in fight.standing("foes"))
        due.append(Notice(f"Round {fight.round} of a fight with {foes}. Type: rushlight encounter"))
    notices = [prompted(notice, campaign) for notice in due]
    context.report(
        {
            "name": campaign.name,
            "game": campaign.game,
            "minute": campaign.minute,
            "time": time_words(campaign.minute),
            "place": place,
            "characters": [sheet_facts(campaign, sheet.name) for sheet in campaign.characters],
            "fight": fight_facts(fight) if fight else None,
            "notices": notices,
            "undo": undoable,
            "redo": redoable,
        },
        Line(f"{campaign.name} ({GAMES[campaign.game].title})", "heading"),
        ", ".join(filter(None, (time_words(campaign.minute), place))),
        party_grid(campaign) if campaign.characters else NOBODY,
        *(Line(notice, "total") for notice in notices),
    )


NOBODY = "There are no characters yet. Type: rushlight character new NAME"


@command(app.command(rich_help_panel=CAMPAIGN))
def undo(context: Context) -> None:
    """Take back the last action."""
    label = context.book.undo()
    context.report({"undone": label}, f"Undone: {label}")


@command(app.command(rich_help_panel=CAMPAIGN))
def redo(context: Context) -> None:
    """Do again what was undone."""
    label = context.book.redo()
    context.report({"redone": label}, f"Redone: {label}")
