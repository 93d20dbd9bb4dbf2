"""A bot plays a whole campaign alone, from lead to lead, by the moves that a player has."""

from collections.abc import Callable
from dataclasses import dataclass
from statistics import fmean
from typing import Any

from bench.soak import Fault, require_invariants
from rushlight.campaign import leads
from rushlight.campaign.newcomers import create_at_random
from rushlight.campaign.state import Campaign
from rushlight.campaign.transaction import acting
from rushlight.core.games import GAMES
from rushlight.core.sides import GameName
from rushlight.delve import expedition, following, moves
from rushlight.delve.playtest import raided
from rushlight.delve.scene import Scene
from rushlight.dice.cups import SeededCup
from rushlight.oldschool.character import STARTING_POINTS

ADVENTURES, RAIDS, PARTY = 5, 4, 4
_MOST_ERRANDS = 200


@dataclass(frozen=True)
class Career:
    endings: tuple[tuple[str, str], ...]  # each goal's kind, and its outcome
    earned: float  # gold brought home, with rewards
    points: float  # the mean that those who are left at the end have gained
    lost: int  # characters, dead or captive
    steps: int


class _Player:
    def __init__(self, game: GameName, bot: str, seed: int) -> None:
        self.bot, self.seed, self.cup = bot, seed, SeededCup(seed)
        self.campaign: Any = GAMES[game].campaign_rules.Campaign(name="Career", solo=True)
        self.watch = require_invariants if game == "oldschool" else None
        self.earned, self.steps = 0.0, 0

    def do(self, action: Callable[..., object], *arguments: object, **options: object) -> None:
        with acting(self.campaign, self.cup) as act:
            action(act, *arguments, **options)
        self.campaign = act.campaign

    def make(self, *kinds: str) -> bool:
        """The last move of the first of these kinds that is on offer. Gives whether any was."""
        before, offered = self.campaign, moves.moves(self.campaign)[::-1]
        if move := next((m for kind in kinds for m in offered if m.kind == kind), None):
            self.do(moves.make, move.key)
            self.steps += 1
            if self.watch:
                self.watch(before, self.campaign)
        return move is not None

    def fit_out(self) -> None:
        """Newcomers fill the gaps. It buys what it lacks, spends the rest, and heals."""
        while len(self.campaign.party) < PARTY:
            self.do(create_at_random)
        if self.campaign.delve and self.campaign.delve.lost:
            self.do(expedition.start_over)
        for n in range(_MOST_ERRANDS if self.campaign.delve else 0):
            point = "advance hp" if (n + self.steps) % 3 == 0 else "advance power"
            if not self.make("town", "sell", point, "buy", "spend", "rest"):
                return
        if self.campaign.delve:
            raise Fault("the errands never end")

    def adventure(self) -> tuple[str, str]:
        for _ in range(RAIDS):
            if Scene.of(self.campaign).adventure.outcome:
                break
            seed = self.seed * 1_000_003 + self.steps
            raid, self.campaign = raided(self.campaign, self.bot, seed, self.watch)
            if raid.stopped:
                raise Fault("the bot met the step limit")
            self.steps += raid.steps
            self.earned += raid.gold + raid.reward
            self.fit_out()
        self.make("refuse")
        scene = Scene.of(self.campaign)
        if not scene.adventure.outcome:
            raise Fault("the adventure cannot be ended")
        return str(scene.dungeon.goal.kind), scene.adventure.outcome


def career(game: GameName, bot: str, seed: int) -> tuple[Career, Campaign]:
    player = _Player(game, bot, seed)
    player.fit_out()
    player.do(leads.find)
    player.do(following.follow, leads.leads_of(player.campaign)[0].name)
    endings = [player.adventure()]
    while len(endings) < ADVENTURES:
        if not player.make("lead"):
            raise Fault("there is no lead to follow")
        endings.append(player.adventure())
    campaign = player.campaign
    heroes = [sheet for sheet in campaign.party if sheet.is_pc and game == "oldschool"]
    points = fmean([sheet.build.points - STARTING_POINTS for sheet in heroes] or [0])
    lost = len(campaign.characters) - len(campaign.party)
    return Career(tuple(endings), player.earned, points, lost, player.steps), campaign
