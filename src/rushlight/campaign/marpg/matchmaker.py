"""The generator's fights and finds in MARPG."""

from collections.abc import Sequence

from rushlight.campaign.marpg.fight_file import FOES, read_fight
from rushlight.campaign.marpg.house_rules import SAMPLES, strength_of
from rushlight.campaign.marpg.library import ARMOURS, ITEMS, WEAPONS
from rushlight.core import limits
from rushlight.dungeon.matchmaking import PLAIN, Band, Matchmaker, Slot, Style
from rushlight.dungeon.model import Treasure
from rushlight.files.fields import Toml
from rushlight.files.library import Library
from rushlight.marpg import Character, Fight
from rushlight.marpg.switches import AS_POSTED

# Whose numbers the tables' creatures go by. The rest are bandits.
_LIKE = {
    **dict.fromkeys(("goblin", "ratling", "kobold", "scholar", "cultist"), "cutpurse"),
    **dict.fromkeys(("soldier", "deserter", "dwarf", "orc"), "guard"),
    **dict.fromkeys(("blind hound", "hellhound", "boar", "lantern beetle"), "wolf"),
    **dict.fromkeys(("cellar bear", "clay porter", "creeping curd"), "bear"),
    "harp spider": "giant rat",
}
_GEAR: dict[Slot, str] = {"weapon": "long sword", "armour": "chain mail", "potion": ""}
_GROWTH = 1.2


class MarpgMatchmaker(Matchmaker[Character]):
    def __init__(self, party: Fight | None, library: Library) -> None:
        super().__init__(party, library)
        self._switches = party.switches if party else AS_POSTED
        members = party.side("party") if party else SAMPLES * 2
        self.heads, self.party_strength = len(members), strength_of(members, self._switches)

    def completed(self, body: Toml) -> Toml:
        if (kind := body["kind"]) not in self.own_foes():
            body = {"kind": _LIKE.get(kind, "bandit"), "name": body.get("name", kind.capitalize())}
        return {**body, "body": self.library.named(FOES, body["kind"]).body}

    def strength(self, band: Band) -> float:
        foes = read_fight({"foes": list(band)}, self.library, self._switches).combatants
        return strength_of(foes, self._switches)

    def ladder(self, body: Toml, leader: str, most: int) -> list[Band]:
        def band(count: int, score: int) -> Band:
            head = ({**body, "name": leader, "body": score + 1},) if leader else ()
            return (*head, {**body, "body": score, **({"count": count} if count > 1 else {})})

        own = min(body["body"], limits.SCORE - 1)
        greater = (min(round(own * _GROWTH**n), limits.SCORE - 1) for n in range(1, 12))
        return [
            *(band(1, score) for score in range(1, own)),
            *(band(count, own) for count in range(1, most + 1)),
            *(band(most, score) for score in greater),
        ]

    def styles(self) -> Sequence[Style]:
        return (
            Style(each={"orders": ["attack weakest"]}),
            Style(each={"orders": ["attack spread"]}),
            Style(each={"orders": ["flee if 3 * hp <= max_hp"]}, edge=0.9),
            PLAIN,
        )

    def leadership(self, spell: str) -> Style:
        """MARPG has no magic."""
        return Style(leader={"weapon": "long sword", "swords": 5, "orders": ["attack weakest"]})

    def gear(self, slot: Slot) -> str:
        return _GEAR[slot]

    def about(self, foe: Character) -> str:
        return foe.text

    def own_treasure(self) -> list[Treasure]:
        gear = (WEAPONS.word, ARMOURS.word, ITEMS.word)
        return [Treasure(each.name) for kind, each in self.library.entries() if kind.word in gear]

    def weakest(self, members: Sequence[tuple[Toml, Character]]) -> Toml:
        bodies = (
            {k: v for k, v in entry.items() if k.casefold() not in ("count", "body")}
            | {"body": one.body}
            for entry, one in members
        )
        return min(bodies, key=lambda body: body["body"], default=self.completed({"kind": "guard"}))
