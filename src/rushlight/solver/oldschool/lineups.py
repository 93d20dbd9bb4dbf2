"""One side in one scene, as arrays: what each member may do, and which of it they declare.

Hit points end in an axis of members. They are 0 for the fallen, and below 0 for those who fled.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from rushlight.core.errors import TooLarge
from rushlight.core.frozen import replace
from rushlight.core.sides import Side
from rushlight.oldschool import Action, Combatant, Fight
from rushlight.oldschool.combat import loses_weapon
from rushlight.oldschool.damage import protection
from rushlight.oldschool.declaring import after_fast_draw
from rushlight.oldschool.orders import Intent, declared_intent, intents
from rushlight.solver.arrays import Bools, Ints, Numbering, first
from rushlight.solver.budget import Budget
from rushlight.solver.oldschool.ammunition import first_shot
from rushlight.solver.oldschool.careful import spell_worth
from rushlight.solver.oldschool.members import Roster
from rushlight.solver.oldschool.varying import holding, under_perks

_WAIT = Action("wait")
_NOTHING = -1


class Irregular(TooLarge):
    """The fight takes turns that the tables cannot follow."""


@dataclass(frozen=True, eq=False)
class Declared:
    """What the side does in each of some states: (state, member)."""

    option: Ints
    fighting: Bools
    running: Bools
    casting: Bools
    sides: Ints  # of the die
    targets: dict[int, Bools]  # of each option that has an aim, among the side that it is aimed at


class Lineup:
    """An *option* is one thing that a member may do. The first are what each does unbidden."""

    def __init__(self, fight: Fight, side: Side, budget: Budget) -> None:
        self._fight, self._side, members = fight, side, fight.side(side)
        self.present = present = np.array([c.standing for c in members])
        self.cap = fight.ground.cap_on(side)
        protected = under_perks(fight, members, protection, present, budget)
        self.roster = Roster(members, fight.switches.overkill, protected)

        options = [(n, Intent(_unbidden(c))) for n, c in enumerate(members)]
        options += [(n, each) for n, c in enumerate(members) for each in _bidden(fight, c)]
        self.owners, self.intents = [n for n, _ in options], [intent for _, intent in options]
        self._ordered = range(len(members), len(options))
        actors = [_declaring(members[n], intent.action) for n, intent in options]
        self._require_regular(actors, budget)

        dice = [fight.dice_of(actor) for actor in actors]
        self.sides = under_perks(fight, actors, lambda c: fight.dice_of(c).sides, present, budget)
        self.counts = np.array([len(each.dice) for each in dice])
        self.in_reach = np.array([each.in_reach for each in dice])
        self.fights = np.array([intent.action.fights for intent in self.intents])
        self.undetected = np.array([c.undetected and c.standing for c in members])
        self._runs, self._casts = (
            np.array([intent.action.kind == kind for intent in self.intents])
            for kind in ("run", "cast")
        )
        self._worth = np.array([spell_worth(actor) for actor in actors])
        self._telling = np.array([self._changes_scene(actor) for actor in actors])
        self._tellers = sorted({self.owners[o] for o in np.flatnonzero(self._telling)})
        self._enchanting = [o for o in self._ordered if self._telling[o] and self.intents[o].aim]
        self._deeds = Numbering(
            len(self._tellers) + sum(len(self._marks[o]) for o in self._enchanting)
        )
        if self._ordered:
            bearers = [(members[n], intent.when) for n, intent in options]
            self._holds = holding(fight, bearers, present, budget)

    def _require_regular(self, actors: list[Combatant], budget: Budget) -> None:
        kinds = {self.intents[option].action.kind for option in self._ordered}
        stealthy = any(c.on_the_way and c.undetected for c in self._fight.combatants)
        if "sneak" in kinds or ("watch" in kinds and stealthy):
            raise Irregular("A fight cannot be solved exactly when orders decide who is seen.")
        for n, intent, actor in zip(self.owners, self.intents, actors, strict=True):
            if intent.action.fast_draw:
                pair = [self.roster.members[n], actor]
                old, new = under_perks(self._fight, pair, protection, self.present, budget).table
                if (old != new).any():
                    raise Irregular("A fight cannot be solved exactly when a fast draw protects.")

    def _changes_scene(self, actor: Combatant) -> bool:
        action = actor.doing
        if action.fights:
            loses = loses_weapon(actor, self._fight.ground.range)
            return bool(action.fast_draw or loses or first_shot(actor))
        return action.kind not in ("run", "wait", "watch") and not action.damage

    @property
    def is_unbidden(self) -> bool:
        return not self._ordered

    @property
    def is_fixed(self) -> bool:
        """Whether the next scene is the same, whoever stands."""
        return self.is_unbidden and not (self.cap and (self._telling & self.fights).any())

    @cached_property
    def casts(self) -> bool:
        return bool(self._casts.any())

    @cached_property
    def reaches(self) -> set[bool]:
        """Whether those who may fight are in reach: either answer, both or none."""
        return set(self.in_reach[self.fights].tolist())

    @cached_property
    def bearing(self) -> tuple[bytes, str]:
        """The same for lineups that bear damage alike."""
        return self.present.tobytes(), repr(self.roster.protected.table.tolist())

    @cached_property
    def highest(self) -> int:
        """The most that the side can roll."""
        rolls = np.zeros(len(self.roster), np.int64)
        np.maximum.at(
            rolls, self.owners, self.sides.table.max(axis=(1, 2)) * self.counts * self.fights
        )
        return sum(sorted(rolls.tolist(), reverse=True)[: self.cap])

    @cached_property
    def _marks(self) -> dict[int, list[int]]:
        marks = {}
        for option in self._ordered:
            if aim := self.intents[option].aim:
                places = {c.id: n for n, c in enumerate(self._fight.side(aim.side))}
                marks[option] = [places[mark] for mark in aim.marks]
        return marks

    def targets(self, option: int, hp: Ints) -> Bools:
        """Whom a spell would take, given the hit points of the side that it is aimed at."""
        aim, targets = self.intents[option].aim, np.zeros(hp.shape, bool)
        assert aim is not None
        targets[:, self._marks[option]] = first(hp[:, self._marks[option]] > 0, aim.most)
        return targets

    def view(self, enemy_hp: Ints) -> Bools:
        """All that the orders can tell of the enemy."""
        seen: list[Bools] = [np.zeros((len(enemy_hp), 0), bool)]
        for option in self._marks:
            if (aim := self.intents[option].aim) and aim.side != self._side:
                targets = self.targets(option, enemy_hp)
                seen.append(
                    targets if self._telling[option] else np.asarray(targets.any(axis=1))[:, None]
                )
        return np.concatenate(seen, axis=1)

    def declare(self, hp: Ints, enemy_hp: Ints) -> Declared:
        """Rule 38, in many states at once."""
        option, targets = np.arange(len(self.roster))[None].repeat(len(hp), 0), {}
        for each in reversed(self._ordered):
            owner = self.owners[each]
            able = self._holds.at(hp, np.full(hp.shape[1], each))[..., owner] > 0
            if aim := self.intents[each].aim:
                targets[each] = self.targets(each, hp if aim.side == self._side else enemy_hp)
                fresh = [c.id not in aim.spent for c in self._fight.side(aim.side)]
                able = able & (targets[each] & fresh).any(axis=1)
            option[:, owner] = np.where(able, each, option[:, owner])
        standing = hp > 0
        fighting = standing & self.fights[option]
        return Declared(
            option,
            first(fighting, self.cap) if self.cap else fighting,
            standing & self._runs[option],
            standing & self._casts[option],
            self.sides.at(hp, option),
            targets,
        )

    def shielded(self, declared: Declared) -> Ints:
        """What it is worth to spare each member any share of the damage."""
        return np.asarray(self._worth[declared.option] * declared.casting)

    def exposure(self, hp: Ints, enemy_hp: Ints) -> tuple[Bools, Ints]:
        """Who is running and who is `shielded`, in many states before one of the enemy's."""
        if self.is_unbidden:
            return np.zeros(hp.shape, bool), np.zeros(hp.shape, np.int64)
        declared = self.declare(hp, enemy_hp[None].repeat(len(hp), 0))
        return declared.running, self.shielded(declared)

    def surprises(self, declared: Declared) -> Bools:
        return np.asarray((declared.fighting & self.undetected).any(axis=1))

    def deeds(self, hp: Ints, declared: Declared, unhurt: Bools) -> Ints:
        """A number for all that the side has done to the scene, by state and blow.

        The fallen go on drawing and losing weapons, so that their fall makes no new scene.
        """
        if not self._tellers:
            return np.zeros((len(hp), 1), np.int64)
        who, casting = self._tellers, declared.casting[:, None]
        landed = casting & unhurt
        option, fallen = declared.option[:, None, who], (hp == 0)[:, None, who]
        fought = declared.fighting[:, None, who] | (fallen & (not self.cap))
        done = np.where(self._casts[option], landed[..., who], fought | ~self.fights[option])
        tells = self._telling[option] & (hp >= 0)[:, None, who] & (done | ~self._casts[option])
        columns = [np.where(tells, 2 * option + done, _NOTHING)]
        for each in self._enchanting:
            owner = self.owners[each]
            cast = landed[..., owner] & (declared.option[:, owner, None] == each)
            columns.append(cast[..., None] & declared.targets[each][:, None, self._marks[each]])
        return self._deeds.ids(np.concatenate(columns, axis=-1))

    @property
    def deeds_known(self) -> int:
        return len(self._deeds) if self._tellers else 1

    def doers(self, deeds: int) -> list[Combatant]:
        """The members, with those deeds for their actions. Whoever did none waits."""
        numbers = iter(self._deeds.rows[deeds].tolist() if self._tellers else ())
        codes = [next(numbers) for _ in self._tellers]
        actions = dict.fromkeys(range(len(self.roster)), _WAIT)
        targets = {
            each: tuple(mark for mark in aim.marks if next(numbers))
            for each in self._enchanting
            if (aim := self.intents[each].aim)
        }
        for option, done in (divmod(code, 2) for code in codes if code != _NOTHING):
            action = replace(self.intents[option].action, targets=targets.get(option, ()))
            held_back = replace(_WAIT, fast_draw=action.fast_draw)
            actions[self.owners[option]] = action if done else held_back
        return [replace(c, action=actions[n]) for n, c in enumerate(self.roster.members)]


def _unbidden(member: Combatant) -> Action:
    return member.doing if member.standing and not member.action else _WAIT


def _bidden(fight: Fight, member: Combatant) -> Iterable[Intent]:
    if not member.standing:
        return ()
    if member.action:
        return filter(None, [declared_intent(fight, member, member.action)])
    return intents(fight, member)


def _declaring(member: Combatant, action: Action) -> Combatant:
    return (
        member
        if action == member.doing and not action.fast_draw
        else after_fast_draw(replace(member, action=action))
    )


def escaped(hp: Ints, running: Bools) -> Ints:
    """Rule 12, where nobody pursues."""
    return np.where(running, -hp, hp)
