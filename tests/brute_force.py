"""The solver's twin: it knows only table play, and feeds it every raw roll."""

from collections import Counter
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from itertools import islice, product

import numpy as np

from rushlight.core.errors import Refusal
from rushlight.core.games import GAMES
from rushlight.dice.throws import Faces, Throws
from rushlight.marpg import Defend, Defending
from rushlight.oldschool import Agreed, Evenly
from rushlight.oldschool.play import shares_of
from rushlight.solver.solve import as_fought

OUTCOMES = ("party", "foes", "both", "stalemate", "fled", "rounds")
LAST_NAMED_ROUND = 2  # in any order of a fight that is worked out here


def every_roll(need):
    rolls = list(product(*(range(1, n + 1) for throw in need.throws for n in throw.dice)))
    for roll in map(iter, rolls):
        faces = {throw.who: tuple(islice(roll, len(throw.dice))) for throw in need.throws}
        yield Faces(faces), Fraction(1, len(rolls))


def one_round(fight, pilot=None):
    """The chance of each fight that this one can be when its round is over."""
    game, pilot = GAMES[fight.game].rules, pilot or GAMES[fight.game].solver.Autopilot()
    playing, done = Counter({fight: Fraction(1)}), Counter()
    while playing:
        now = next(iter(playing))
        chance = playing.pop(now)
        need = game.need(now)
        answers = every_roll(need) if isinstance(need, Throws) else [(pilot.choose(now, need), 1)]
        for answer, share in answers:
            after = game.advance(now, answer).fight
            (done if after.ending or after.round > fight.round else playing)[after] += (
                chance * share
            )
    return done


def brute_odds(fight):
    """Outcome chances, mean rounds and falls, from the whole Markov chain of table play."""
    pilot, fight = GAMES[fight.game].solver.Autopilot(), as_fought(fight)
    timed = any("round" in order.when for c in fight.combatants for order in c.follows)
    names = [combatant.name for combatant in fight.combatants]
    columns = [*OUTCOMES, *(f"{name} falls" for name in names)]
    states, moves, gains = [fight], [], []
    for state in states:
        move, gain = Counter(), Counter()
        for after, chance in one_round(state, pilot).items():
            gain["rounds"] += chance * (after.round - state.round + bool(after.ending))
            if after.ending:
                gain[after.ending.result] += chance
                gain.update({f"{c.name} falls": chance for c in after.combatants if not c.hp})
                continue
            if (
                after := replace(
                    after, round=min(after.round, LAST_NAMED_ROUND + 1 if timed else 1)
                )
            ) not in states:
                states.append(after)
            move[states.index(after)] += chance
        moves.append(move)
        gains.append(gain)

    can_end = {n for n, move in enumerate(moves) if sum(move.values()) < 1}
    for _ in states:
        can_end |= {n for n, move in enumerate(moves) if can_end & set(move)}
    for n in set(range(len(states))) - can_end:
        moves[n] = Counter()
        gains[n] = Counter(
            ["stalemate", *(f"{c.name} falls" for c in states[n].combatants if not c.hp)]
        )

    chain = np.array([[float(move[n]) for n in range(len(states))] for move in moves])
    table = np.array([[float(gain[column]) for column in columns] for gain in gains])
    result = dict(zip(columns, np.linalg.solve(np.eye(len(states)) - chain, table)[0], strict=True))
    return result | ({"rounds": None} if len(can_end) < len(states) else {})


def flattened(odds):
    outcomes = {key: getattr(odds, key) for key in OUTCOMES}
    return outcomes | {f"{name} falls": chance for name, chance in odds.falls.items()}


def legal_splits(fight, need):
    """The even split, and every agreed one that table play accepts."""
    yield Evenly()
    names = [bearer.name for bearer in fight.standing(need.side)]
    for shares in product(range(need.damage + 1), repeat=len(names)):
        if sum(shares) <= need.damage:
            with suppress(Refusal):
                shares_of(fight, need, split := Agreed(dict(zip(names, shares, strict=True))))
                yield split


def choices(fight):
    """What the party may choose between, each as answers with their chances."""
    need = GAMES[fight.game].rules.need(fight)
    if isinstance(need, Throws):
        return [list(every_roll(need))]
    if getattr(need, "by_agreement", False):
        return [[(split, 1)] for split in legal_splits(fight, need)]
    if isinstance(need, Defending) and fight.named(need.name).side == "party":
        return [[(Defend(defence), 1)] for defence in need.options]
    return [[(GAMES[fight.game].solver.Autopilot().choose(fight, need), 1)]]


def brute_best(fight):
    """The party's best chance to win, by trying every choice of the party's at every state."""
    game, graph, waiting = GAMES[fight.game].rules, {}, [fight]
    while waiting:
        if (state := waiting.pop()) in graph or state.ending:
            continue
        graph[state] = []
        for option in choices(state):
            afters = Counter()
            for answer, chance in option:
                afters[replace(game.advance(state, answer).fight, round=1)] += float(chance)
            graph[state].append(afters)
            waiting += afters

    # Value iteration, over a matrix with a row for each choice.
    ids = {state: n for n, state in enumerate(graph)}
    rows = [afters for options in graph.values() for afters in options]
    starts = np.cumsum([0, *map(len, graph.values())])[:-1]
    matrix, wins = np.zeros((len(rows), len(ids))), np.zeros(len(rows))
    for n, afters in enumerate(rows):
        for after, chance in afters.items():
            if after in ids:
                matrix[n, ids[after]] += chance
            elif after.ending.result == "party":
                wins[n] += chance
    values, change = np.zeros(len(ids)), 1
    while change > 1e-14:
        before, values = values, np.maximum.reduceat(matrix @ values + wins, starts)
        change = np.abs(values - before).max()
    return values[0]
