"""A campaign in memory, played one action at a time."""

from rushlight.campaign import encounter, foes
from rushlight.campaign.actions import ACTIONS, declare_all
from rushlight.campaign.form import Form
from rushlight.campaign.lining_up import lined_up
from rushlight.campaign.oldschool.creation import Recipe, create
from rushlight.campaign.transaction import acting
from rushlight.core.games import GAMES
from rushlight.dice.cups import RealCup, SeededCup
from rushlight.files.records import adapter

declare_all()


class Table:
    def __init__(self, game="oldschool", seed=1):
        self.campaign, self.cup, self.entries = (
            GAMES[game].campaign_rules.Campaign(name="Keep"),
            SeededCup(seed),
            [],
        )

    def do(self, action, *arguments, faces=None, **options):
        """Real `faces` must all be used, and the outcome must survive being stored."""
        with acting(self.campaign, self.cup if faces is None else RealCup(faces)) as act:
            result = action(act, *arguments, **options)
        assert faces is None or not act.cup.left
        stored = adapter(type(act.campaign))
        assert stored.validate_json(stored.dump_json(act.campaign)) == act.campaign
        self.campaign, self.notices = act.campaign, " ".join(each.text for each in act.notices)
        self.entries += act.entries
        return result

    def take(self, name, /, faces=None, **typed):
        """A declared action, read from text as a front end would have it."""
        return self.do(ACTIONS[name].perform, Form.of(**typed), faces=faces)

    def __getitem__(self, name):
        return self.campaign.sheet(name)

    def add(self, name="Aino", hp=4, power=4, *perks, allow=False, **more):
        self.do(create, Recipe(name, hp, power, perks, **more), allow=allow)
        return self

    def meet(self, *entries, hidden=(), **options):
        others = [foe for entry in entries for foe in foes.muster(self.campaign, entry)]
        self.do(encounter.start, lined_up(self.campaign, others, **options), hidden=hidden)
        return self

    def hp(self, name="Aino"):
        return self[name].health.hp

    def items(self, name="Aino"):
        return [item.name for item in self[name].items]

    @property
    def fight(self):
        return self.campaign.encounter.fight

    @property
    def public(self):
        return "\n".join(entry.public for entry in self.entries if entry.public)


def in_hand(sheet):
    return (item := sheet.equipped("hand")) and item.name
