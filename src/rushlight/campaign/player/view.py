"""All that a player is shown. It is built by allow-list: what is not named here stays secret.

To show players something new, add a field to `View` and fill it in `view_of`. Pages and their
stamps follow from the view alone.
"""

import hashlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any, Generic, TypeVar

from rushlight import marpg, oldschool
from rushlight.campaign import proposals
from rushlight.campaign.act import CampaignT
from rushlight.campaign.book import Book
from rushlight.campaign.game_rules import rules_of
from rushlight.campaign.marpg import narration as marpg_words
from rushlight.campaign.oldschool import narration as oldschool_words
from rushlight.campaign.player.actions import characters_of, in_sight, may_split
from rushlight.campaign.player.prompts import Ask, asked_of
from rushlight.campaign.state import Campaign
from rushlight.core.games import GAMES
from rushlight.dice.throws import Throws
from rushlight.narration.words import listed, time_words

JOURNAL_LINES = 60

CardT = TypeVar("CardT")


@dataclass(frozen=True)
class Glance:
    """Someone as others see them. A foe has only a name and a state, until the GM shows more."""

    name: str
    out: bool
    state: str
    mine: bool = False
    hp: int | None = None
    max_hp: int | None = None
    gear: str = ""
    doing: str = ""


@dataclass(frozen=True)
class FightView:
    round: int
    ground: str
    waiting: str
    goal: str
    proposals: tuple[str, ...]
    foes: tuple[Glance, ...]
    odds_shown: bool


@dataclass(frozen=True)
class Said:
    kind: str
    text: str


@dataclass(frozen=True)
class View(Generic[CardT]):
    title: str
    game: str
    time: str
    watching: bool  # a shared screen, which has no characters
    asks: tuple[Ask, ...]
    party: tuple[Glance, ...]
    fight: FightView | None
    sheets: tuple[CardT, ...]
    journal: tuple[Said, ...]

    @property
    def digest(self) -> str:
        """Changes when what is shown does, and at no other time."""
        return hashlib.sha256(repr(self).encode()).hexdigest()[:20]


def view_of(book: Book, seat: Sequence[str], card: Callable[[Any, Any], CardT]) -> View[CardT]:
    """For a seat with these characters. `card` lays out a campaign's sheet, less its secrets."""
    campaign: Campaign
    with book.reading():
        campaign, lines = book.campaign, book.journal(public=True, last=JOURNAL_LINES)
    campaign = as_known(campaign)
    own = characters_of(campaign, seat)
    return View(
        title=campaign.name,
        game=GAMES[campaign.game].title,
        time=time_words(campaign.minute),
        watching=not seat,
        asks=tuple(asked_of(campaign, own)) if campaign.fighting else (),
        party=_party(campaign, own),
        fight=_fight(campaign, own) if campaign.fighting else None,
        sheets=tuple(card(campaign, campaign.sheet(name)) for name in own),
        journal=tuple(Said(line.kind, line.text) for line in lines),
    )


def as_known(campaign: CampaignT) -> CampaignT:
    """The campaign with each sheet as its player knows it."""
    return campaign.having(*map(rules_of(campaign).as_known, campaign.characters))


def fight_as_known(campaign: Campaign) -> Any:
    """For the players' odds: as if all whom they do not know of had left."""
    fight, seen = campaign.fight, {c.name for c in in_sight(campaign, ())}
    gone = [replace(c, fled=True) for c in fight.combatants if c.name not in seen]
    if isinstance(fight, oldschool.Fight):
        gone = [replace(c, arrives_in=0) for c in gone]
    return GAMES[fight.game].rules.reconsider(fight.having(*gone)).fight if gone else fight


def _party(campaign: Campaign, own: Sequence[str]) -> tuple[Glance, ...]:
    if not campaign.fighting:
        members = [
            replace(rules_of(campaign).combatant_of(s), given_id=s.id) for s in campaign.party
        ]
        return tuple(_in_full(campaign, c, own) for c in members)
    seen = in_sight(campaign, own)
    return tuple(
        replace(_in_full(campaign, c, own), doing=_doing(c, seen))
        for c in seen
        if c.side == "party"
    )


def _in_full(campaign: Campaign, c: Any, own: Sequence[str]) -> Glance:
    glance = Glance(c.name, not c.standing, "", c.id in own, c.hp)
    if isinstance(c, marpg.Character):
        gear = [c.wielded.name, f"target {c.target(c.wielded.skill)}", f"PD {c.pd}"]
        gear += [f"AP {c.ap}"] * bool(c.armour)
        state = marpg_words.state_words(c)
        return replace(glance, state=state, max_hp=c.max_hp, gear=" · ".join(gear))
    most = next((s.build.max_hp for s in campaign.characters if s.id == c.id), None)
    gear = [f"power {c.power}", c.weapon.name if c.weapon else "unarmed"]
    # A foe who has gone undetected must not be marked as such.
    known = replace(
        c,
        undetected=c.undetected and c.side == "party",
        enchantments=tuple(each for each in c.enchantments if not each.secret),
    )
    state = oldschool_words.state_words(known)
    return replace(glance, state=state, max_hp=most, gear=" · ".join(gear))


def _outwardly(c: Any) -> Glance:
    posture = getattr(c, "posture", "up")
    state = "fallen" if not c.hp else "fled" if c.fled else "" if posture == "up" else posture
    return Glance(c.name, not c.standing, state)


def _doing(c: Any, seen: Sequence[Any]) -> str:
    if not isinstance(c, oldschool.Combatant) or c.action is None or not c.standing:
        return ""
    names = {each.id: each.name for each in seen}
    targets = tuple(names.get(who, "something") for who in c.action.targets)
    words = oldschool_words.action_words(replace(c.action, targets=targets))
    if c.action.fast_draw:
        words = f"draws {c.action.fast_draw} fast, and {words}"
    return f"{words}: rolled {' + '.join(map(str, c.faces))}" if c.faces else words


def _fight(campaign: Campaign, own: Sequence[str]) -> FightView:
    now, seen = campaign.current_encounter, in_sight(campaign, own)
    fight = now.fight
    positioned = isinstance(fight, oldschool.Fight)
    goal = fight.goal_of("party") if positioned else None
    names = {c.id: c.name for c in seen}
    return FightView(
        round=fight.round,
        ground=oldschool_words.ground_words(fight.ground) if positioned else "",
        waiting=_waiting(fight, [c.name for c in seen if c.side == "party"]),
        goal=oldschool_words.goal_words(goal) if goal else "",
        proposals=tuple(
            f"{names[each.who]} proposes {each.words}."
            for each in proposals.pending(campaign)
            if each.who in names
        ),
        foes=tuple(
            _in_full(campaign, c, own) if now.numbers_shown or c.id in own else _outwardly(c)
            for c in seen
            if c.side == "foes"
        ),
        odds_shown=now.odds_shown,
    )


def _waiting(fight: Any, party: Sequence[str]) -> str:
    """No foe is ever named as awaited, or a hidden one would show by the gap."""
    match need := GAMES[fight.game].rules.need(fight):
        case oldschool.Declarations():
            return "Everyone chooses what to do."
        case oldschool.Sharing(side, damage) if may_split(need):
            return f"The party chooses how {damage} damage falls on the {side}."
        case Throws(throws) if rollers := [t.who for t in throws if t.who in party]:
            return f"Waiting for dice from {listed(rollers)}."
        case marpg.Turn(name) if name in party:
            return f"It is {name}'s turn."
        case marpg.Defending(name) if name in party:
            return f"{name} is hit, and may defend."
    return "It is the GM's move."
