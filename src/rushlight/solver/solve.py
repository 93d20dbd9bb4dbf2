"""What can be asked of a fight in either game: its odds, advice, and that it play itself."""

from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING, Protocol, TypeVar

from rushlight.core import limits
from rushlight.core.errors import TooLarge
from rushlight.core.frozen import replace
from rushlight.core.games import GAMES
from rushlight.core.sides import SIDES, Combatant, Ending, Fight, Side, Step, kind_of, numbered
from rushlight.dice.cups import Cup, OutOfFaces, throw_all
from rushlight.dice.throws import Throws
from rushlight.solver import budget
from rushlight.solver.budget import FIGHTS, Progress, unwatched
from rushlight.solver.result import Dealt, Odds, PlayAdvice, Purchase

if TYPE_CHECKING:
    from rushlight.solver.ends import Ends, Remnant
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

    def settled(self, fight: FightT) -> FightT:
        """For a fight that `awaits_plans`."""

    def exact_odds(self, fight: FightT, progress: Progress, share: float = 1) -> Odds: ...

    def exact_ends(
        self, fight: FightT, start: "Remnant", progress: Progress, share: float
    ) -> "Ends":
        """For a party that may start in many states, within a `share` of the budget."""

    def simulate(
        self,
        fight: FightT,
        *,
        seed: int,
        fights: int,
        progress: Progress,
        start: "Remnant | None" = None,
        share: float = 1,
    ) -> "Sample": ...

    def fills_the_cores(self, fight: FightT) -> bool:
        """Whether solving it takes threads of its own."""

    def advice(self, fight: FightT) -> Sequence[PlayAdvice]: ...

    def purchases(self, fight: FightT, name: str) -> Iterator[Purchase]: ...

    def damage_per_attack(self, fight: FightT) -> dict[str, Dealt]: ...

    def split_of(self, fight: FightT) -> str | None:
        """How the party shares damage, in a game where it does."""

    def with_split(self, fight: FightT, split: str) -> FightT: ...

    def simplified(self, fight: FightT) -> FightT: ...

    def fair_fight(self, fight: FightT, foes: Sequence[CombatantT]) -> FightT:
        """A new fight between this one's party and `foes`, in melee and with no surprise."""

    def next_fight(self, party: Sequence[CombatantT], last: FightT, fight: FightT) -> FightT:
        """This fight's foes and ground, for the party and under the rules of the `last`."""

    def recast(
        self, fight: FightT, everyone: tuple[CombatantT, ...], old: set[str], new: list[str]
    ) -> FightT:
        """The fight among `everyone`, where the foes named `new` stand in for the `old`."""


def odds(
    fight: Fight, split: str | None = None, *, seed: int = 0, progress: Progress | None = None
) -> Odds:
    """The odds under its orders and tactics: exact where that fits the budget, else simulated.

    `split` overrides an Old School fight's own. `progress` is told the fraction done.
    """
    fight = as_fought(with_split(fight, split))
    try:
        return exact_odds(fight, progress=progress)
    except TooLarge:
        if splits_best(fight):
            raise
        return simulate(fight, seed=seed, progress=progress).odds()


def quick_odds(fight: Fight) -> Odds:
    """Rougher than `odds` unless it is exact, for a table that is waiting. No play is best."""
    fight, solver = as_fought(simplified(fight)), GAMES[fight.game].solver
    if fight.ending:
        return exact_odds(fight)
    try:
        found = solver.exact_odds(fight, unwatched, budget.QUICK_EXACT)
    except TooLarge:
        return _quick_sample(fight)
    return found.with_poison_of(_quick_sample(fight)) if mixes_poisoners([fight]) else found


def _quick_sample(fight: Fight) -> Odds:
    solver, fights, share = GAMES[fight.game].solver, budget.QUICK_FIGHTS, budget.QUICK_SIMULATION
    return solver.simulate(fight, seed=0, fights=fights, progress=unwatched, share=share).odds()


def mixes_poisoners(fights: Sequence[Fight]) -> bool:
    """Whether only some foes are poisoners. Exact odds do not follow who dealt a wound, so the
    chances of poison are then simulated."""
    return len({poisons for fight in fights for poisons in fight.poisoners}) > 1


def as_fought(fight: Fight) -> Fight:
    """The fight as the odds take it up: between rounds, and with its tactics chosen."""
    return settled(GAMES[fight.game].solver.at_rest(fight))


def settled(fight: Fight) -> Fight:
    """The fight with its tactics chosen, as orders. The solver is loaded only if there are any."""
    game = GAMES[fight.game]
    return game.solver.settled(fight) if game.rules.awaits_plans(fight) else fight


def quickly_settled(fight: Fight) -> Fight:
    """For a table that is waiting: plans are compared without best play, as its odds are."""
    if not GAMES[fight.game].rules.awaits_plans(fight):
        return fight
    return replace(fight, combatants=settled(simplified(fight)).combatants)


def exact_odds(fight: Fight, split: str | None = None, *, progress: Progress | None = None) -> Odds:
    """As `odds`, but past the budget it raises `TooLarge`."""
    if (fight := as_fought(with_split(fight, split))).ending:
        return replace(
            simulate(fight, fights=1).odds(), method="exact", fights=None, intervals=None
        )
    found = GAMES[fight.game].solver.exact_odds(fight, progress or unwatched)
    if mixes_poisoners([fight]):
        return found.with_poison_of(simulate(simplified(fight), fights=budget.QUICK_FIGHTS).odds())
    return found


def simulate(
    fight: Fight, *, seed: int = 0, fights: int = FIGHTS, progress: Progress | None = None
) -> "Sample":
    from rushlight.solver.sample import foregone_sample  # NumPy is slow to load

    solver = GAMES[fight.game].solver
    if (fight := as_fought(fight)).ending:
        return foregone_sample(fight, fights)
    return solver.simulate(fight, seed=seed, fights=fights, progress=progress or unwatched)


def advice(fight: Fight) -> Sequence[PlayAdvice]:
    """Advice on the choice that the fight is waiting for, if there is any to give."""
    return GAMES[fight.game].solver.advice(settled(fight))


def self_play(
    fight: Fight, cup: Cup, progress: Progress | None = None
) -> Iterator[Step[Fight, object]]:
    """Each step of a fight that plays itself, as the odds assume that it is played.

    The last step's fight has no ending if real dice ran out, or the turns passed their limit.
    """
    chooser = GAMES[fight.game].solver.Autopilot(progress or unwatched)
    game, fight = GAMES[fight.game].rules, settled(fight)
    last_round = fight.round + limits.SELF_PLAY_TURNS // len(fight.combatants)
    checked, start = 0, fight
    while (need := game.need(fight)) is not None and fight.round <= last_round:
        if checked < fight.round:
            checked = fight.round
            if progress:
                progress(1 - min(_hp_of(fight, side) / _hp_of(start, side) for side in SIDES))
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


def _hp_of(fight: Fight, side: Side) -> int:
    return max(sum(c.hp for c in fight.side(side)), 1)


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


def next_fight(party: Sequence[Combatant], first: Fight, fight: Fight) -> Fight:
    """A later fight of the series that `first` begins, for the party as it is by then."""
    foes, taken = fight.side("foes"), {member.name for member in party}
    if any(foe.name in taken for foe in foes):
        names = numbered([kind_of(foe.name) for foe in foes], taken)
        renamed = (replace(foe, name=name) for foe, name in zip(foes, names, strict=True))
        fight = replace(fight, combatants=(*fight.side("party"), *renamed))
    return GAMES[fight.game].solver.next_fight(party, first, fight)


def as_met(series: Sequence[Fight]) -> list[Fight]:
    """Each fight with the party, the rules and the tactics of the first."""
    first, *rest = series
    return [first, *(next_fight(first.side("party"), first, each) for each in rest)]
