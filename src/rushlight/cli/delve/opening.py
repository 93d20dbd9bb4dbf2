"""From the command's arguments to a delve under way."""

import os.path
from pathlib import Path
from typing import TYPE_CHECKING

from rushlight.campaign.act import Act
from rushlight.campaign.adventures import site_named
from rushlight.campaign.book import Book
from rushlight.campaign.character_files import import_characters
from rushlight.campaign.leads import leads_of
from rushlight.campaign.library import campaign_for, rulebook_for
from rushlight.campaign.state import Campaign
from rushlight.cli.inputs import path_for, written_in
from rushlight.core import limits
from rushlight.core.errors import Refusal, plain
from rushlight.core.frozen import replace
from rushlight.core.games import GAMES
from rushlight.core.sides import named
from rushlight.delve import expedition, following
from rushlight.delve.catching_up import catch_up
from rushlight.delve.choosing import draft_of
from rushlight.dice.cups import SeededCup
from rushlight.dungeon.model import Dungeon
from rushlight.dungeon.reading import dungeon_file, dungeon_in, load_dungeon
from rushlight.files.document import Document
from rushlight.files.examples import bundled, starter_dungeon, starter_party
from rushlight.files.rulebooks import game_of, rulebook_of
from rushlight.narration.words import listed

if TYPE_CHECKING:
    from rushlight.cli.delve.terminal_game import TerminalGame


def opened(
    name: str | None, party: str | None, path: Path | None
) -> tuple[Book, Dungeon, Document | None]:
    """The campaign, the dungeon, and whoever is to join. Nothing is changed yet."""
    members = written_in(party) if party is not None else None
    if path:
        book = Book.open(path)
        try:
            return book, _dungeon_of(book.campaign, name), members
        except BaseException:
            book.close()
            raise
    dungeon = load_dungeon(starter_dungeon() if name is None else path_for(name))
    title, joining = GAMES[dungeon.game].title, members or Document.read(starter_party())
    if (game := game_of(joining)) != dungeon.game:
        mend = f"that party plays {GAMES[game].title}" if members else "needs a --party FILE"
        raise Refusal(f"{dungeon.name} is a dungeon for {title}, and {mend}.")
    rulebook = rulebook_of(replace(joining, beneath=dungeon.rulebook))
    fresh = campaign_for(dungeon.name[: limits.NAME_LENGTH], rulebook)
    return Book.in_memory(fresh), dungeon, joining


def _dungeon_of(campaign: Campaign, name: str | None) -> Dungeon:
    drafts = {plain(title): title for title in campaign.drafts}
    if name is None and campaign.delve:
        return named(campaign.dungeons, campaign.delve.site)
    if name is not None and not os.path.isfile(name):  # noqa: PTH113 (Path.is_file can raise)
        if kept := expedition.copy_of(campaign, name):
            return kept
        if title := drafts.get(plain(name)):
            return draft_of(campaign, title)
        if _is_a_lead(campaign, name):
            return following.prepare(Act(campaign, SeededCup(0)), name)
    if name is not None and (os.path.lexists(name) or name in bundled()):
        return dungeon_in(replace(dungeon_file(path_for(name)), beneath=rulebook_for(campaign)))
    known = dict.fromkeys([*(each.name for each in campaign.dungeons), *campaign.drafts])
    known |= dict.fromkeys(lead.name for lead in leads_of(campaign))
    choices = listed(["a dungeon file", *map(repr, known), starter_dungeon().stem], "or")
    fault = "No delve is under way" if name is None else f"{name}: There is no such dungeon"
    raise Refusal(f"{fault}. Name {choices}.")


def _is_a_lead(campaign: Campaign, name: str) -> bool:
    return any(plain(lead.name) == plain(name) for lead in leads_of(campaign))


def muster(act: Act, members: Document | None) -> None:
    """A party that has joined already is not brought in twice, unless it has been lost."""
    if members:
        trial = Act(campaign_for("A party", rulebook_for(act.campaign)), SeededCup(0))
        names = import_characters(trial, members)
        joined = bool(names) and {sheet.name for sheet in act.campaign.characters} >= set(names)
        if not (joined and act.campaign.party):
            import_characters(act, members, namesakes=joined)
    if not act.campaign.characters:
        raise Refusal(
            f"The campaign has no characters. Add --party FILE, or {starter_party().stem}."
        )


def begin(game: "TerminalGame", dungeon: Dungeon, members: Document | None, where: str) -> None:
    """One action, or none if this delve is under way."""
    with game.act() as act:
        muster(act, members)
        if _is_a_lead(act.campaign, dungeon.name):
            dungeon = following.prepare(act, dungeon.name)  # for those who have just joined too
        kept = expedition.copy_of(act.campaign, dungeon.name)
        name = (kept or dungeon).name
        if kept is None:
            expedition.add(act, dungeon)
        elif kept != dungeon and site_named(act.campaign, name).draft:
            game.terminal.say(
                f"{name} is edited in the campaign, so that text is played and not the file."
            )
        elif kept != dungeon:
            catch_up(act, name, dungeon)
            game.terminal.say(f"{dungeon.name} has been edited, and the campaign follows it.")
            name = dungeon.name
        now = act.campaign.delve
        if not now or now.site != name or (now.lost and act.campaign.party):
            if game.gm and not where and site_named(act.campaign, name).where is None:
                raise Refusal(f"{name} is unplaced. Say where it lies, with --where TEXT.")
            expedition.begin(act, name, solo=not game.gm, where=where)
        elif act.campaign.solo == game.gm:
            was = "alone" if act.campaign.solo else "with a GM (--gm)"
            game.terminal.say(f"This delve was played {was}. The next move changes that.")
