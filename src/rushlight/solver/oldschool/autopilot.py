"""Answers an Old School fight's choices as the odds assume they are answered."""

import numpy as np

from rushlight.oldschool import Agreed, Evenly, Fight, InOrder, Plans, Sharing
from rushlight.oldschool.tactics import usual_plans
from rushlight.solver.oldschool.careful import careful
from rushlight.solver.oldschool.roster import Roster


class Autopilot:
    def choose(self, fight: Fight, need: object) -> Plans | InOrder | Evenly | Agreed:
        if not isinstance(need, Sharing):
            return usual_plans(fight)
        if not need.by_agreement or fight.split == "order":
            return InOrder()
        if fight.split == "even":
            return Evenly()
        return careful_split(fight, need)


def careful_split(fight: Fight, need: Sharing) -> Evenly | Agreed:
    roster = Roster(fight.standing(need.side), fight.switches.overkill)
    hp, damage = roster.start[None], np.array([[need.damage]])
    shares = careful(roster, hp, damage)
    if (shares == roster.evenly(hp, damage)).all():
        return Evenly()
    return Agreed({m.name: int(s) for m, s in zip(roster.members, shares[0, 0], strict=True) if s})
