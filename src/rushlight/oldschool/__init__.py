"""Old School: each side sums its power dice, and the difference is damage."""

from rushlight.oldschool.bestiary import BESTIARY as BESTIARY
from rushlight.oldschool.choices import Agreed as Agreed
from rushlight.oldschool.choices import Arrival as Arrival
from rushlight.oldschool.choices import Declarations as Declarations
from rushlight.oldschool.choices import Evenly as Evenly
from rushlight.oldschool.choices import InOrder as InOrder
from rushlight.oldschool.choices import Plans as Plans
from rushlight.oldschool.choices import Regroup as Regroup
from rushlight.oldschool.choices import Sharing as Sharing
from rushlight.oldschool.combatant import Action as Action
from rushlight.oldschool.combatant import Combatant as Combatant
from rushlight.oldschool.fight import Fight as Fight
from rushlight.oldschool.gear import Weapon as Weapon
from rushlight.oldschool.magic import STRENGTH as STRENGTH
from rushlight.oldschool.magic import Spell as Spell
from rushlight.oldschool.perks import Perk as Perk
from rushlight.oldschool.play import advance as advance
from rushlight.oldschool.play import need as need
from rushlight.oldschool.play import reconsider as reconsider
from rushlight.oldschool.positioning import Goal as Goal
from rushlight.oldschool.positioning import Ground as Ground
from rushlight.oldschool.positioning import Hold as Hold
from rushlight.oldschool.switches import Switches as Switches
from rushlight.oldschool.tactics import awaits_plans as awaits_plans
from rushlight.oldschool.tactics import is_stalemate as is_stalemate
