"""Throwaway campaigns, with a party, a town and a fight ready."""

from typing import Any

from rushlight.campaign import character_files, encounter, foes
from rushlight.campaign.act import Act
from rushlight.campaign.book import Book
from rushlight.campaign.format import CAMPAIGNS
from rushlight.campaign.oldschool import creation, towns, trade
from rushlight.campaign.oldschool.creation import Recipe
from rushlight.dice.cups import SeededCup
from rushlight.files.document import Document
from rushlight.files.examples import example
from rushlight.files.fights import fight_in
from rushlight.games import GameName
from rushlight.oldschool.money import Coins


def _oldschool(act: Act[Any]) -> None:
    armed = ("weapon", "armour")
    creation.create(act, Recipe("Aino", 4, 5, ["tough"], "mercenary", ("weapon:axe", "torches")))
    creation.create(act, Recipe("Brannock", 5, 4, ["healer"], "priest", armed))
    creation.create(act, Recipe("Edda", 4, 5, ["spellcaster:strength"], "scholar", armed))
    towns.found(act, "Ferrygate")
    trade.loot(act, None, Coins(gold=18))
    encounter.start(
        act,
        encounter.lined_up(
            act.campaign,
            [*foes.muster(act.campaign, "2 goblins"), *foes.muster(act.campaign, "orc")],
        ),
    )


def _marpg(act: Act[Any]) -> None:
    duel = Document.read(example("duel"))
    character_files.import_characters(act, duel)
    (thief,) = fight_in(duel).side("foes")
    foes.define_foe(act, thief)
    encounter.start(act, encounter.lined_up(act.campaign, [thief]))


def demo_book(game: GameName) -> Book:
    name, furnish = {"oldschool": ("Ferrygate", _oldschool), "marpg": ("The Chase", _marpg)}[game]
    book = Book.in_memory(CAMPAIGNS[game](name=name))
    with book.act(SeededCup(1)) as act:
        act.label = "The demo is laid out."
        furnish(act)
    return book
