"""What can be asked of a fight in either game: its odds, advice, and that it play itself."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Protocol, TypeVar

from rushlight.core import limits
from rushlight.core.errors import TooLarge
from rushlight.core.games import GAMES
from rushlight.core.sides import SIDES, Ending, Fight, Step
from rushlight.dice.cups import Cup, OutOfFaces, throw_all
from rushlight.dice.throws import Throws
from rushlight.solver.budget import FIGHTS, Progress, unwatched
from rushlight.solver.result import Dealt, Odds, PlayAdvice, Purchase

if TYPE_CHECKING:
    from rushlight.solver.sample import Sample

FightT = TypeVar("FightT")
ChosenT = TypeVar("ChosenT", contravariant=True)
CombatantT = TypeVar("CombatantT", contravariant=True)


class Chooser(Protocol[ChosenT]):
    def choose(self, fight: ChosenT, need: object) -> object: ...


class Solver(Protocol[FightT, CombatantT]):
    """What the package `solver/GAME` provides."""

    @property
    def Autopilot(self) -> Callable[[Progress], Chooser[FightT]]: ...  # noqa: N802 (a class)

    def at_rest(self, fight: FightT) -> FightT: ...

    def exact_odds(self, fight: FightT, progress: Progress) -> Odds: ...

    def simulate(
        self, fight: FightT, *, seed: int, fights: int, progress: Progress
    ) -> "Sample": ...

    def advice(self, fight: FightT) -> Sequence[PlayAdvice]: ...

    def purchases(self, fight: FightT, name: str) -> Iterator[Purchase]: ...

    def damage_per_attack(self, fight: FightT) -> dict[str, Dealt]: ...

    def split_of(self, fight: FightT) -> str | None:
        """How the party shares damage, in a game where it does."""

    def with_split(self, fight: FightT, split: str) -> FightT: ...

    def simplified(self, fight: FightT) -> FightT: ...

    def fair_fight(self, fight: FightT, foes: Sequence[CombatantT]) -> FightT:
        """A new fight between this one's party and `foes`, in melee and with no surprise."""

    def recast(
        self, fight: FightT, everyone: tuple[CombatantT, ...], old: set[str], new: list[str]
    ) -> FightT:
        """The fight among `everyone`, where the foes named `new` stand in for the `old`."""


def odds(
    fight: Fight, split: str | None = None, *, seed: int = 0, progress: Progress | None = None
) -> Odds:
    """The odds if everyone fights to the end: exact where that fits the budget, else simulated.

    `split` overrides an Old School fight's own. `progress` is told the fraction done.
    """
    try:
        return exact_odds(fight, split, progress=progress)
    except TooLarge:
        if splits_best(with_split(fight, split)):
            raise
        return simulate(with_split(fight, split), seed=seed, progress=progress).odds()


def exact_odds(fight: Fight, split: str | None = None, *, progress: Progress | None = None) -> Odds:
    """As `odds`, but past the budget it raises `TooLarge`."""
    solver = GAMES[fight.game].solver
    fight = solver.at_rest(with_split(fight, split))
    return _foregone(fight) if fight.ending else solver.exact_odds(fight, progress or unwatched)


def simulate(
    fight: Fight, *, seed: int = 0, fights: int = FIGHTS, progress: Progress | None = None
) -> "Sample":
    from rushlight.solver.sample import foregone_sample  # NumPy is slow to load

    solver = GAMES[fight.game].solver
    if (fight := solver.at_rest(fight)).ending:
        return foregone_sample(fight, fights)
    return solver.simulate(fight, seed=seed, fights=fights, progress=progress or unwatched)


def advice(fight: Fight) -> Sequence[PlayAdvice]:
    """Advice on the choice that the fight is waiting for, if there is any to give."""
    return GAMES[fight.game].solver.advice(fight)


def self_play(
    fight: Fight, cup: Cup, progress: Progress | None = None
) -> Iterator[Step[Fight, object]]:
    """Each step of a fight that plays itself, as the odds assume that it is played.

    The last step's fight has no ending if real dice ran out, or the turns passed their limit.
    """
    chooser = GAMES[fight.game].solver.Autopilot(progress or unwatched)
    game = GAMES[fight.game].rules
    last_round = fight.round + limits.SELF_PLAY_TURNS // len(fight.combatants)
    checked = 0
    while (need := game.need(fight)) is not None and fight.round <= last_round:
        if checked < fight.round:
            checked = fight.round
            if game.is_stalemate(fight):
                yield Step(replace(fight, ending=Ending("stalemate")))
                return
        try:
            answer = (
                throw_all(cup, need) if isinstance(need, Throws) else chooser.choose(fight, need)
            )
        except OutOfFaces:
            return
        step = game.advance(fight, answer)
        fight = step.fight
        yield step


def play(fight: Fight, cup: Cup) -> Fight:
    """The fight as self-play leaves it."""
    for step in self_play(fight, cup):
        fight = step.fight
    return fight


def with_split(fight: Fight, split: str | None) -> Fight:
    return fight if split is None else GAMES[fight.game].solver.with_split(fight, split)


def splits_best(fight: Fight) -> bool:
    """Whether the fight asks for the best split, which cannot be simulated."""
    return GAMES[fight.game].solver.split_of(fight) == "best"


def simplified(fight: Fight) -> Fight:
    """The fight with plain habits in place of best play."""
    return GAMES[fight.game].solver.simplified(fight)


def _foregone(fight: Fight) -> Odds:
    """The odds of a fight that is over."""
    gave_way = fight.ending and fight.ending.gave_way
    party, foes = (
        side != gave_way and any(c.hp and not c.fled for c in fight.side(side)) for side in SIDES
    )
    outcomes = (party and not foes, foes and not party, not party and not foes, party and foes)
    won, lost, both, stalemate = map(float, outcomes)
    falls = {c.name: float(not c.hp) for c in fight.combatants}
    return Odds(
        won, lost, both, stalemate, 0.0, falls, max(falls[c.name] for c in fight.side("party"))
    )
