"""What a player may do from their seat: only for their own characters, to those they can see."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from rushlight import marpg, oldschool
from rushlight.campaign import encounter, proposals
from rushlight.campaign.act import Act
from rushlight.campaign.fight_token import require_moment
from rushlight.campaign.state import Campaign
from rushlight.core.errors import Refusal, pick
from rushlight.core.games import GAMES
from rushlight.dice.throws import Faces, Throw, Throws
from rushlight.oldschool.damage import UnfitShare
from rushlight.oldschool.play import shares_of


def characters_of(campaign: Campaign, seat: Sequence[str]) -> list[str]:
    """The seat's characters, and then their companions."""
    sheets = campaign.characters
    own = [sheet.id for sheet in sheets if sheet.id in seat]
    led = (sheet.id for sheet in sheets if sheet.leader_id in own)
    return list(dict.fromkeys((*own, *led)))


def in_sight(campaign: Campaign, own: Sequence[str]) -> list[Any]:
    """The combatants whom the player of `own` knows of."""
    now = campaign.current_encounter
    return [
        c
        for c in now.fight.combatants
        if c.id in own or not (c.id in now.hidden or getattr(c, "arrives_in", False))
    ]


def may_split(need: object) -> bool:
    return isinstance(need, oldschool.Sharing) and need.chooser == "party"


@dataclass(frozen=True)
class Player:
    """One answer from a seat, given on a page that showed `moment`.

    Wherever there are `faces`, they are real dice; without them the cup rolls.
    """

    act: Act[Any]
    seat: Sequence[str]
    moment: str

    def declare(self, who: str, action: oldschool.Action) -> None:
        who = self._mine(who)
        self._require(isinstance(self._need, oldschool.Declarations))
        action = replace(action, targets=self._seen(*action.targets))
        if action.kind == "give":
            action = replace(action, what=self.act.campaign.sheet(who).item(action.what).name)
        self.act.label = f"{who} declares."
        encounter.answer(self.act, oldschool.Plans({who: action}, begin=False))

    def roll(self, who: str, faces: Sequence[int] = ()) -> None:
        who = self._mine(who)
        self._require(self._throw_of(who) is not None)
        self.act.label = f"{who} rolls."
        self._roll_own(who, faces)

    def take_turn(
        self, who: str, deed: marpg.Attack | marpg.Pass | marpg.Flee, faces: Sequence[int] = ()
    ) -> None:
        who = self._mine(who)
        self._require(self._need == marpg.Turn(who))
        self.act.label = f"{who}'s turn."
        if isinstance(deed, marpg.Attack):
            # Modifiers are the GM's to give, and the defence is the victim's to choose.
            encounter.answer(self.act, marpg.Attack(self._seen(deed.victim)[0]))
            self._roll_own(who, faces)
        else:
            encounter.answer(self.act, deed)

    def defend(self, who: str, defence: str, faces: Sequence[int] = ()) -> None:
        who, need = self._mine(who), self._need
        self._require(isinstance(need, marpg.Defending) and need.name == who)
        chosen: Any = pick(defence, need.options, "defence")
        self.act.label = f"{who} answers a hit."
        encounter.answer(self.act, marpg.Defend(chosen))
        if chosen != "take":
            self._roll_own(who, faces)

    def propose(self, who: str, idea: proposals.Idea) -> None:
        who, need = self._mine(who), self._need
        self._require(self._fight.named(who).side == "party")
        if isinstance(idea, oldschool.Goal):
            self._require(isinstance(need, oldschool.Declarations))
        else:
            self._require(may_split(need))
            idea = self._allowed_split(idea)
        proposals.propose(self.act, who, idea)

    @property
    def _fight(self) -> Any:
        return self.act.campaign.encounter.fight

    @property
    def _need(self) -> Any:
        return GAMES[self.act.campaign.game].rules.need(self._fight)

    def _mine(self, who: str) -> str:
        campaign = self.act.campaign
        own = {campaign.sheet(each).name: each for each in characters_of(campaign, self.seat)}
        if who not in own:
            raise Refusal("You can act only for your own characters.")
        require_moment(campaign, self.moment)
        if not campaign.fighting or own[who] not in campaign.encounter.characters:
            raise Refusal(f"{who} is not in a fight.")
        return who

    def _require(self, asked: bool) -> None:
        if not asked:
            raise Refusal("That is not asked of you now.")

    def _seen(self, *names: str) -> tuple[str, ...]:
        """Names are settled here, since the rules' own refusals would list everyone."""
        own = characters_of(self.act.campaign, self.seat)
        known = [c.name for c in in_sight(self.act.campaign, own)]
        return tuple(pick(name, known, "combatant") for name in names)

    def _throw_of(self, who: str) -> Throw | None:
        throws = need.throws if isinstance(need := self._need, Throws) else ()
        return next((throw for throw in throws if throw.who == who), None)

    def _roll_own(self, who: str, faces: Sequence[int]) -> None:
        if throw := self._throw_of(who):
            encounter.answer(self.act, Faces({who: faces or self.act.cup.throw(throw)}))

    def _allowed_split(
        self, split: oldschool.InOrder | oldschool.Evenly | oldschool.Agreed
    ) -> proposals.Idea:
        if isinstance(split, oldschool.InOrder):
            split = oldschool.InOrder(self._seen(*split.first))
        elif isinstance(split, oldschool.Agreed):
            names = self._seen(*split.shares)
            split = oldschool.Agreed(dict(zip(names, split.shares.values(), strict=True)))
        try:
            shares_of(self._fight, self._need, split)
        except UnfitShare as fault:
            if fault.bearer.id in self.act.campaign.encounter.hidden:
                raise Refusal("That split cannot be made. Ask the GM.") from None
            raise
        return split
