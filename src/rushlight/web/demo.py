"""A campaign to try, with a party, a fight and an adventure ready."""

from rushlight.campaign.book import Book
from rushlight.core.games import GAMES
from rushlight.core.sides import GameName
from rushlight.dice.cups import SeededCup


def demo_book(game: GameName) -> Book:
    demo = GAMES[game].demo
    book = Book.in_memory(GAMES[game].new_campaign(demo.NAME))
    with book.act(SeededCup(1)) as act:
        act.label = "The demo is laid out."
        demo.furnish(act)
    return book
