"""The generator's fights and finds in Old School."""

from collections.abc import Sequence
from typing import ClassVar

from rushlight.campaign.oldschool.fight_file import FOES
from rushlight.campaign.oldschool.library import ARTICLES
from rushlight.core import limits
from rushlight.dungeon.matchmaking import PLAIN, Band, Matchmaker, Slot, Style
from rushlight.dungeon.model import Treasure
from rushlight.files.fields import Toml
from rushlight.files.library import Library
from rushlight.oldschool import Combatant, Fight

_STARTING_PARTY: Band = ({"count": 4, "hp": 5, "power": 4},)
_GUARD: Toml = {"kind": "soldier", "name": "Guard", "hp": 5, "power": 4}
_SCALES = (0.1, 0.25, 0.4, 0.6, 0.8)
_GROWTH = 1.15
_GEAR: dict[Slot, str] = {"weapon": "+2 sword", "armour": "fine mail", "potion": "healing potion"}
_BOWS: Toml = {"weapon": "bow", "spares": ["club"], "orders": ["draw club if not armed"]}


def _scaled(band: Band, scale: float) -> Band:
    return tuple(
        {
            **each,
            "hp": min(max(round(each["hp"] * scale), 1), limits.HP),
            "power": min(max(round(each["power"] * scale), 1), limits.DIE),
        }
        for each in band
    )


class OldSchoolMatchmaker(Matchmaker[Combatant]):
    ASLEEP: ClassVar[Toml] = {"asleep": True}

    def __init__(self, party: Fight | None, library: Library) -> None:
        super().__init__(party, library)
        members = party.side("party") if party else []
        band = tuple({"hp": each.hp, "power": each.power} for each in members) or _STARTING_PARTY
        self.heads = sum(each.get("count", 1) for each in band)
        self.party_strength = self.strength(band)

    def completed(self, body: Toml) -> Toml:
        foe = self.library.named(FOES, body["kind"])
        senses = {"senses": list(foe.senses)} if foe.senses else {}
        return {**body, "hp": foe.hp, "power": foe.power, **senses}

    def strength(self, band: Band) -> float:
        """The side that rolls more deals all the damage, so dice count for more than hit points."""
        rolls = sum(each.get("count", 1) * (each["power"] + 1) / 2 for each in band)
        return float(rolls * sum(each.get("count", 1) * each["hp"] for each in band) ** 0.25)

    def ladder(self, body: Toml, leader: str, most: int) -> list[Band]:
        greater = {**body, "hp": body["hp"] + 2, "power": body["power"] + 2, "name": leader}
        head = (greater,) if leader else ()
        bands = [(*head, {**body, "count": n} if n > 1 else body) for n in range(1, most + 1)]
        return [
            *(_scaled(bands[0], scale) for scale in _SCALES),
            *bands,
            *(_scaled(bands[-1], _GROWTH**n) for n in range(1, 45)),
        ]

    def styles(self) -> Sequence[Style]:
        front = max(self.heads // 2, 1)
        return (
            Style("archers", _BOWS, ground={"range": "short"}, edge=1.1),
            Style("doorway", ground={"hold": front}, edge=self.heads / front * 0.8),
            Style(each={"orders": ["run if hp <= 1 or friends == 0 and hp < max_hp"]}),
            PLAIN,
        )

    def leadership(self, spell: str) -> Style:
        caster = {
            "spells": [{"name": spell, "damage": "d4", "targets": 2}],
            "orders": [f"cast {spell} if friends > 1"],
        }
        return Style("caster", leader=caster)

    def gear(self, slot: Slot) -> str:
        return _GEAR[slot]

    def about(self, foe: Combatant) -> str:
        return foe.text

    def own_treasure(self) -> list[Treasure]:
        articles = (article for kind in ARTICLES for article in self.library.own(kind))
        return [Treasure(each.name, str(each.price or "")) for each in articles]

    def weakest(self, members: Sequence[tuple[Toml, Combatant]]) -> Toml:
        bodies = (
            {k: v for k, v in entry.items() if k.casefold() not in ("count", "hp", "power")}
            | {"hp": one.hp, "power": one.power}
            for entry, one in members
        )
        return min(bodies, key=lambda body: body["hp"] * body["power"], default=_GUARD)
