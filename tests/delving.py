"""A party in a small dungeon, one move at a time."""

from dataclasses import replace

from campaign_play import Table
from small_dungeons import chart

from rushlight.campaign.actions import ACTIONS, declare_all
from rushlight.campaign.form import Form
from rushlight.campaign.marpg import characters
from rushlight.delve import expedition, moves, party_view, turn_loop
from rushlight.dungeon.model import Faction, Procedures, Resident

declare_all("rushlight.delve")

GOBLINS = Faction("Goblins", wants=("the old idol", "food"), toll="1c", knows=("a",))
ORCS = Faction("Orcs", relations={"Goblins": "feud"})
BEASTS = Faction("Beasts", mindless=True)


def band(faction="Goblins", count=2, game="oldschool", **more):
    numbers = {"hp": 3, "power": 3} if game == "oldschool" else {"body": 5}
    return (Resident({"name": faction[:-1], "count": count, **numbers, **more}, faction),)


def dungeon(passages, game="oldschool", factions=(GOBLINS, ORCS, BEASTS), rules=None, **rooms):
    """As `chart`, with each room's fields. Nobody wanders unless `rules` say so."""
    procedures = Procedures(**{"wander_chance": 0, **(rules or {})})
    bare = chart(passages, game=game, factions=factions, procedures=procedures)
    return replace(bare, rooms=tuple(replace(r, **rooms.get(r.id, {})) for r in bare.rooms))


class Delvers(Table):
    """Aino and Bo, outside the dungeon."""

    def __init__(self, place, *, solo=True, seed=1, profession="baker", hp=5, power=5):
        super().__init__(place.game, seed)
        for name in ("Aino", "Bo"):
            if place.game == "marpg":
                self.do(characters.create, characters.Recipe(name, body=5, mind=6))
            else:
                self.add(name, hp, power, "brawler", "tough", allow=True, profession=profession)
        self.do(expedition.add, place)
        self.do(expedition.begin, place.name, solo=solo)
        self.make("set out")

    def make(self, kind, to=None, **options):
        move = next(m for m in self.outlook.moves if m.kind == kind and to in (None, m.leads_to))
        self.do(moves.make, move.key, **options)
        return self

    def walk(self, *rooms):
        for room in rooms:
            self.make("go", room)
        return self

    def decide(self, answer=None):
        self.do(turn_loop.decide, answer)
        return self

    def rule(self, **effects):
        typed = {key: str(int(v) if isinstance(v, bool) else v) for key, v in effects.items()}
        self.do(ACTIONS["delve-rule"].perform, Form([("text", "So it is."), *typed.items()]))
        return self

    def living(self, faction):
        return [each for each in self.site.denizens if each.faction == faction]

    @property
    def outlook(self):
        return party_view.outlook(self.campaign)

    @property
    def kinds(self):
        return {move.kind for move in self.outlook.moves}

    @property
    def site(self):
        return self.campaign.sites[0]
