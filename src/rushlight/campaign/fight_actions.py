"""What the GM does to a fight of either game: mustering for it, and playing it on."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Annotated

from annotated_types import Interval

from rushlight.campaign import encounter, foes, party
from rushlight.campaign.act import Act
from rushlight.campaign.actions import action
from rushlight.campaign.game_rules import rules_of
from rushlight.campaign.library import library_of
from rushlight.campaign.lining_up import lined_up, setting_in
from rushlight.campaign.lookups import Fighters
from rushlight.campaign.parameters import LongText
from rushlight.campaign.state import Campaign
from rushlight.core.bounded_types import Cap, Crowd, MaxHp
from rushlight.core.errors import Refusal
from rushlight.core.frozen import replace
from rushlight.core.games import GAMES
from rushlight.core.orders import Tactics
from rushlight.core.sides import Combatant, Fight, Side, kind_of, require_room
from rushlight.files.document import Document
from rushlight.files.fields import Toml
from rushlight.files.fights import entries_in


@dataclass(frozen=True)
class Muster:
    """Newcomers who are typed, and those who are counted off the bestiary."""

    count: Mapping[str, Crowd]
    foes: LongText = ""

    def combatants(self, campaign: Campaign, side: Side = "foes") -> list[Combatant]:
        entries: list[Toml] = [{"kind": k, "count": n} for k, n in self.count.items() if n]
        entries += entries_in(self.foes, library_of(campaign))
        mustered: list[Combatant] = []
        for entry in entries:
            band = foes.muster(campaign, entry, side)
            # Copies are numbered afresh, all together, as they enter the fight.
            mustered += [replace(c, name=kind_of(c.name)) for c in band] if band[1:] else band
            require_room(len(mustered))
        return mustered


@dataclass(frozen=True)
class SetUp:
    """A fight that is still to start."""

    muster: Muster
    hidden: Mapping[str, bool]  # by kind
    orders: Mapping[str, str]  # likewise
    file: LongText = ""
    who: tuple[str, ...] = ()
    offered: tuple[str, ...] = ()  # so that someone who has joined since is not left out
    surprise: Side | None = None
    range: str = ""
    split: str = ""
    tactics: Tactics | None = None
    holder: Side | None = None
    cap: Cap | None = None
    block: bool = False

    def fight(self, campaign: Campaign) -> Fight:
        """It may still lack a side."""
        out = set(self.offered) - set(self.who)
        who = [sheet.id for sheet in campaign.party if sheet.name not in out]
        if out and not who:
            raise Refusal("Nobody takes part. Tick someone in the party.")
        setting = None
        if self.file.strip():
            setting = setting_in(campaign, Document.parse(self.file, "The fight file"))
        fight = lined_up(
            campaign,
            self.muster.combatants(campaign),
            setting=setting,
            surprise=self.surprise,
            who=who,
            range=self.range,
            split=self.split,
            tactics=self.tactics,
        )
        if self.holder:
            fight = rules_of(campaign).with_hold(
                fight, self.holder, self.cap or (None if self.block else 1), self.block
            )
        elif self.cap or self.block:
            field = "It lets in" if self.cap else "It blocks the way"
            raise Refusal(f"Nobody is named as holding a door. Say who does, or clear “{field}”.")
        return fight.having(*self._bidden(fight))

    def _bidden(self, fight: Fight) -> Iterator[Combatant]:
        for foe in fight.side("foes"):
            if written := self.orders.get(kind_of(foe.name)):
                yield replace(foe, orders=GAMES[fight.game].schema.orders_in(written, foe))

    def ready(self, campaign: Campaign) -> Fight:
        fight = self.fight(campaign)
        if not fight.side("party"):
            raise Refusal("Nobody in the party is present and on their feet. See the Party screen.")
        if not fight.side("foes"):
            raise Refusal("There are no foes yet. Name some, or pick some.")
        return fight


@action("fight-start")
def start(act: Act, set_up: SetUp, hide_all: bool = False) -> None:
    fight = set_up.ready(act.campaign)
    hidden = [c.id for c in fight.side("foes") if hide_all or set_up.hidden.get(kind_of(c.name))]
    encounter.start(act, fight, hidden=hidden)


@action("fight-join", timely=True)
def join(
    act: Act, muster: Muster, who: tuple[str, ...] = (), side: Side = "foes", hidden: bool = False
) -> None:
    newcomers: list[Combatant | str] = [*who, *muster.combatants(act.campaign, side)]
    if not newcomers:
        raise Refusal("Name who joins, or pick someone.")
    encounter.join(act, newcomers, hidden=hidden)


@action("fight-hurt", timely=True)
def hurt(act: Act, who: Fighters, amount: MaxHp, heal: bool = False) -> None:
    characters = act.campaign.current_encounter.characters
    for each in who:
        if act.campaign.fighting or each in characters:
            (party.heal if heal else party.hurt)(act, each, amount)


def remember(act: Act, *, real_dice: bool | None = None, asks_foes: bool | None = None) -> None:
    """The table's last choices, so that the next round's main button makes the same ones."""
    now = act.campaign.current_encounter
    real_dice = now.real_dice if real_dice is None else real_dice
    asks_foes = now.asks_foes if asks_foes is None else asks_foes
    act.change(encounter=replace(now, real_dice=real_dice, asks_foes=asks_foes))


@action("fight-next", timely=True)
def play_round(act: Act, damage_to: str = "", real: bool = False) -> None:
    """`damage_to` is `ask`, or the id of the foe who takes damage first."""
    remember(act, real_dice=real, asks_foes=damage_to == "ask")
    if damage_to not in ("", "ask"):
        encounter.put_first(act, damage_to)
    encounter.proceed(act, asks=True, rolls=not real)


@action("fight-forward", timely=True)
def fast_forward(
    act: Act,
    rounds: Annotated[int, Interval(ge=1, le=encounter.MOST_ROUNDS_AT_ONCE)] = 1,
    to_end: bool = False,
) -> None:
    """The whole table waits for an action, and it cannot be stopped, so this one is kept short."""
    encounter.proceed(act, encounter.MOST_ROUNDS_AT_ONCE if to_end else rounds, seconds=2)
