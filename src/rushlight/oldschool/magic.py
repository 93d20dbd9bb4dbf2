"""Spells (rule 21)."""

from dataclasses import dataclass
from typing import Literal

from rushlight.core.bounded_types import Hp

SpellEffect = Literal["text", "damage", "buff", "curse", "close", "open"]


@dataclass(frozen=True)
class Spell:
    name: str
    effect: SpellEffect = "text"
    damage: str = ""  # dice notation; each target takes the result as a share
    power: Hp = 0  # what a buff adds or a curse takes away, for the rest of the fight
    targets: int = 1
    text: str = ""
    ritual: bool = False


STRENGTH = Spell("Strength", "buff", power=2)
HEALING = Spell("Healing", ritual=True, text="Heals up to one hit point for each hour of casting.")
SPELLS = {spell.name: spell for spell in (STRENGTH, HEALING)}

# Outside a fight, a combat spell that lasts does so for this many minutes.
LINGERS = 5

NATURAL_ABILITY = "natural ability"

SCHOOL_LISTS = {
    "learning": (
        "books",
        "natural talent",
        "a mentor",
        NATURAL_ABILITY,
        "a pact with spirits",
        "ancient artifacts",
    ),
    "source": (
        "the fabric of reality",
        "the bones of the earth",
        "the deep sea",
        "shadow",
        "death",
    ),
    "method": (
        "chants and gestures",
        "brewing potions",
        "drawing in nearby energy",
        "carving runes",
        "self-mutilation",
        "deep concentration",
        "commanding spirits",
        "crafting objects",
    ),
    "price": (
        "live sacrifice",
        "long preparation",
        "self-mutilation",
        "vengeful spirits",
        "slowly becoming a monster",
        "crippling headaches",
    ),
}


@dataclass(frozen=True)
class School:
    """Each part comes from `SCHOOL_LISTS`, or is the GM's own."""

    learning: str
    source: str
    method: str
    price: str

    @property
    def hints(self) -> list[str]:
        """The author's advice on keeping this school in balance."""
        bookish, natural = self.learning == "books", self.learning.startswith("natural")
        limited = bookish or self.learning in (NATURAL_ABILITY, "ancient artifacts")
        advice = {
            "Book magic grows slowly, so it can be strong in other ways.": bookish,
            "Inborn magic can do with a low price, or none.": natural,
            "A natural ability gives one spell, and no more can be learned.": self.learning
            == NATURAL_ABILITY,
            "Magic that is made ahead takes foresight and materials, so let it do great things.": (
                self.method in ("brewing potions", "crafting objects")
            ),
            "The fabric of reality suits only book mages and others as limited. "
            "A narrower source, such as an element or death, makes a livelier mage.": (
                self.source == "the fabric of reality" and not limited
            ),
        }
        return [hint for hint, applies in advice.items() if applies]
