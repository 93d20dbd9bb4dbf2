"""Campaigns to try, with a party, a town, a fight and an adventure ready."""

from pathlib import Path
from typing import Any

from rushlight.campaign import character_files, encounter, foes
from rushlight.campaign.act import Act
from rushlight.campaign.book import Book
from rushlight.campaign.oldschool import towns, trade
from rushlight.core.games import GAMES
from rushlight.core.money import Coins
from rushlight.core.sides import GameName
from rushlight.delve import expedition
from rushlight.dice.cups import SeededCup
from rushlight.dungeon.reading import load_dungeon
from rushlight.files.document import Document
from rushlight.files.examples import example, marpg_dungeon, starter_dungeon, starter_party
from rushlight.files.fights import fight_in


def _oldschool(act: Act[Any]) -> None:
    character_files.import_characters(act, Document.read(starter_party()))
    towns.found(act, "Ferrygate")
    trade.loot(act, None, Coins(gold=18))
    expedition.add(act, abbey := load_dungeon(starter_dungeon()))
    act.tell(abbey.hook.text)
    act.tell(
        "Fenn goes ahead to scout the causeway. Behind the scout's back, "
        "two goblins and an orc climb out of the reeds, and ask the others for their boots."
    )
    encounter.start(
        act,
        encounter.lined_up(
            act.campaign,
            [*foes.muster(act.campaign, "2 goblins"), *foes.muster(act.campaign, "orc")],
            who=("Aino", "Brannock", "Edda"),
        ),
    )


def _marpg(act: Act[Any]) -> None:
    duel = Document.read(example("duel"))
    character_files.import_characters(act, duel)
    character_files.import_characters(
        act, Document.read(Path(__file__).with_name("demo-companions.toml"))
    )
    (thief,) = fight_in(duel).side("foes")
    foes.define_foe(act, thief)
    expedition.add(act, load_dungeon(marpg_dungeon()))
    act.tell("The Tracker has outrun the Warden and the Poacher, and corners the Thief alone.")
    encounter.start(act, encounter.lined_up(act.campaign, [thief], who=("Tracker",)))


def demo_book(game: GameName) -> Book:
    name, furnish = {"oldschool": ("Ferrygate", _oldschool), "marpg": ("The Chase", _marpg)}[game]
    book = Book.in_memory(GAMES[game].new_campaign(name))
    with book.act(SeededCup(1)) as act:
        act.label = "The demo is laid out."
        furnish(act)
    return book
