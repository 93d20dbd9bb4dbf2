"""All that a player is shown. It is built by allow-list: what is not named here stays secret.

To show players something new, add a field to `View` and fill it in `view_of`. Pages and their
stamps follow from the view alone.
"""

import hashlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from rushlight.campaign import adventures, contacts, pages
from rushlight.campaign.act import OwnCampaignT
from rushlight.campaign.card import Card
from rushlight.campaign.fight_token import moment_of
from rushlight.campaign.fight_view import Ask, Glance, Stand
from rushlight.campaign.game_rules import rules_of
from rushlight.campaign.lookups import characters_of, in_sight
from rushlight.campaign.state import Campaign
from rushlight.campaign.world import Page
from rushlight.core.frozen import replace
from rushlight.core.games import GAMES
from rushlight.core.sides import Combatant, Fight
from rushlight.dice.throws import Throws
from rushlight.narration.words import listed, time_words

if TYPE_CHECKING:
    from rushlight.campaign.book import Book

JOURNAL_LINES = 60


@dataclass(frozen=True)
class Roll(Ask):
    form, action = "roll", "player-roll"
    dice: tuple[int, ...]
    purpose: str


@dataclass(frozen=True)
class FightView:
    round: int
    stand: Stand
    foes: tuple[Glance, ...]
    odds_shown: bool


@dataclass(frozen=True)
class Said:
    kind: str
    text: str


@dataclass(frozen=True)
class View:
    title: str
    game: str
    time: str
    asks: tuple[Ask, ...]
    party: tuple[Glance, ...]
    fight: FightView | None
    sheets: tuple[Card, ...]
    journal: tuple[Said, ...]
    last_time: tuple[str, ...]  # the recap of the evening before
    pages: tuple[Page, ...]
    events: tuple[tuple[str, str], ...]  # when, and what
    contacts: tuple[str, ...]  # who can be asked now
    wanting_reasons: tuple[str, ...]
    captives: tuple[str, ...]  # of the seat's own

    @property
    def digest(self) -> str:
        """Changes when what is shown does, and at no other time."""
        return hashlib.sha256(repr(self).encode()).hexdigest()[:20]


def view_of(book: "Book", seat: Sequence[str]) -> View:
    """For a seat with these characters."""
    with book.reading():
        campaign, lines = as_known(book.campaign), book.journal(public=True, last=JOURNAL_LINES)
        earlier = book.recaps(public=True)[-2:-1]
    game, own = GAMES[campaign.game], characters_of(campaign, seat)
    return View(
        title=campaign.name,
        game=game.title,
        time=time_words(campaign.minute),
        asks=tuple(_asks(campaign, own)) if campaign.fighting else (),
        party=tuple(_party(campaign, own)),
        fight=_fight(campaign, own) if campaign.fighting else None,
        sheets=tuple(game.sheet_renderer.card(campaign, campaign.sheet(who)) for who in own),
        journal=tuple(Said(line.kind, line.text) for line in lines),
        last_time=tuple(line.text for evening in earlier for line in evening.recap),
        pages=tuple(pages.as_players_read(campaign)),
        events=tuple((time_words(e.minute), e.text) for e in campaign.events if not e.secret),
        contacts=tuple(contacts.within_reach(campaign)),
        captives=tuple(
            campaign.sheet(held.who).name
            for site in campaign.sites
            for held in campaign.held_in(site)
            if held.who in own
        ),
        wanting_reasons=tuple(adventures.wanting_reasons(campaign)),
    )


def as_known(campaign: OwnCampaignT) -> OwnCampaignT:
    """The campaign with each sheet as its player knows it."""
    return campaign.having(*map(rules_of(campaign).as_known, campaign.characters))


def fight_as_known(campaign: Campaign) -> Fight:
    """For the players' odds: less its secrets, as if all whom they do not know of had fallen."""
    viewer, gone = GAMES[campaign.game].fight_viewer, _unseen(campaign, ())
    fight = campaign.fight.having(*map(viewer.as_known, campaign.fight.combatants))
    fight = fight.having(*(replace(foe, orders=()) for foe in fight.side("foes")))
    # Any who had fled would show in the odds of flight.
    fallen = [replace(c.with_wounds(c.max_hp), fled=False) for c in gone]
    return GAMES[fight.game].rules.reconsider(fight.having(*fallen)).fight if gone else fight


def _unseen(campaign: Campaign, own: Sequence[str]) -> list[Combatant]:
    seen, viewer = {c.id for c in in_sight(campaign, own)}, GAMES[campaign.game].fight_viewer
    return [viewer.gone(c) for c in campaign.fight.combatants if c.id not in seen]


def _asks(campaign: Campaign, own: Sequence[str]) -> Iterator[Ask]:
    now, game = campaign.current_encounter, GAMES[campaign.game]
    mine = [now.fight.named(who) for who in own if who in now.characters]
    if isinstance(need := game.rules.need(now.fight), Throws):
        moment, names = moment_of(campaign), [c.name for c in mine]
        yield from (Roll(t.who, moment, t.dice, t.purpose) for t in need.throws if t.who in names)
    seen = [c for c in in_sight(campaign, own) if c.standing]
    yield from game.fight_viewer.asks(campaign, mine, seen)


def _party(campaign: Campaign, own: Sequence[str]) -> Iterator[Glance]:
    viewer = GAMES[campaign.game].fight_viewer
    if not campaign.fighting:
        for sheet in campaign.party:
            glance = viewer.glance(rules_of(campaign).combatant_of(campaign, sheet))
            yield replace(glance, mine=sheet.id in own)
        return
    seen = [viewer.as_known(c) for c in in_sight(campaign, own)]
    unseen = [replace(c, name="something") for c in _unseen(campaign, own)]
    glances = viewer.glances(campaign.fight.having(*seen, *unseen))
    # The die may show a secret spell.
    yield from (
        replace(glances[c.id], die="", why="", mine=c.id in own) for c in seen if c.side == "party"
    )


def _foe(campaign: Campaign, c: Combatant, own: Sequence[str]) -> Glance:
    """Only a name and a state, until the GM shows more. What they are doing is never shown."""
    viewer = GAMES[campaign.game].fight_viewer
    if campaign.current_encounter.numbers_shown or c.id in own:
        return replace(viewer.glance(viewer.as_known(c)), mine=c.id in own)
    state = viewer.outwardly(c) if c.standing else "fled" if c.hp else "fallen"
    return Glance(c.name, c.standing, state)


def _fight(campaign: Campaign, own: Sequence[str]) -> FightView:
    now, seen, game = campaign.current_encounter, in_sight(campaign, own), GAMES[campaign.game]
    stand, need = game.fight_viewer.stand(campaign, seen), game.rules.need(now.fight)
    # No foe is ever named as awaited, or a hidden one would show by the gap.
    party = [c.name for c in seen if c.side == "party"]
    if isinstance(need, Throws) and (rollers := [t.who for t in need.throws if t.who in party]):
        stand = replace(stand, waiting=f"Waiting for dice from {listed(rollers)}.")
    return FightView(
        round=now.fight.round,
        stand=replace(stand, waiting=stand.waiting or "It is the GM's move."),
        foes=tuple(_foe(campaign, c, own) for c in seen if c.side == "foes"),
        odds_shown=now.odds_shown,
    )
