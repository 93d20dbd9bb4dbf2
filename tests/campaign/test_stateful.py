"""Random play in each game, beside a model that keeps every state whole."""

import random
import tempfile
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule

from rushlight.campaign import (
    encounter,
    foes,
    inventory,
    party,
    renaming,
    roster,
    rulebook,
    rulings,
)
from rushlight.campaign.book import Book, export_json, import_json
from rushlight.campaign.homebrew import define_weapon
from rushlight.campaign.lining_up import lined_up
from rushlight.campaign.marpg import characters, checks
from rushlight.campaign.marpg.state import MarpgCampaign
from rushlight.campaign.newcomers import create_at_random
from rushlight.campaign.oldschool import contests, creation, gear, health, magic, towns, trade
from rushlight.campaign.oldschool.state import OldSchoolCampaign
from rushlight.core.errors import Refusal
from rushlight.core.money import Coins
from rushlight.dice.cups import SeededCup


class Whims(random.Random):
    """Arguments for an action, most of which make sense."""

    def __init__(self, seed, campaign, rivals):
        super().__init__(seed)
        self.campaign, self.rivals = campaign, rivals
        sheet = self.choice(campaign.characters)
        self.who, self.other = sheet.name, self.choice(campaign.characters).name
        self.item = self.choice([item.name for item in sheet.items] or ["rope"])
        self.number = self.randint(1, 6)
        self.name = self.choice(["Aino", "Þóra", "太郎", "O'Hare", "Orc 1", "<b>"])

    def of(self, *options):
        return self.choice(options)

    def foes(self):
        return foes.muster(self.campaign, self.choice(self.rivals))

    def combatant(self):
        return self.choice(self.campaign.fight.combatants).name

    def coins(self):
        return Coins(self.randint(0, 9), self.randint(0, 9), self.randint(1, 30))


def start_fight(act, w):
    surprise = w.of(None, None, "party", "foes")
    encounter.start(act, lined_up(act.campaign, w.foes(), surprise=surprise))


IN_A_FIGHT = {
    "round": lambda act, w: encounter.proceed(act, w.of(1, 1, 3)),
    "step": lambda act, w: encounter.answer(act, encounter.usual_answer(act)),
    "join": lambda act, w: encounter.join(act, w.of(w.foes(), [w.who]), hidden=w.number > 4),
    "remove": lambda act, w: encounter.remove(act, [w.combatant()]),
    "conceal": lambda act, w: encounter.conceal(act, [w.combatant()], reveal=w.number > 3),
    "overrule": lambda act, w: rulings.overrule(act, w.combatant(), "hp", w.number - 1),
    "end": lambda act, w: encounter.end(act, w.of("party", "foes", "fled", "unfinished")),
    "surrender": lambda act, w: encounter.surrender(act, w.of("party", "foes")),
}
EITHER_GAME = {
    "hurt": lambda act, w: party.hurt(act, w.who, w.number),
    "heal": lambda act, w: party.heal(act, w.who),
    "wait": lambda act, w: party.wait(act, w.number * 45),
    "rest": lambda act, w: party.rest(act, w.number * 1440),
    "rename": lambda act, w: renaming.rename(act, w.who, w.name),
    "status": lambda act, w: roster.set_status(act, w.who, w.of("present", "absent", "dead")),
    "give": lambda act, w: inventory.give(act, w.who, w.other, w.item),
    "drop": lambda act, w: inventory.drop(act, w.who, w.item, 1),
    "equip": lambda act, w: inventory.equip(act, w.who, w.item),
    "unequip": lambda act, w: inventory.unequip(act, w.who, w.item),
    "note": lambda act, w: rulings.note(act, w.name),
    "show": lambda act, w: rulings.publish(act, **{w.of("show", "hide"): w.number}),
    "own foe": lambda act, w: foes.define_foe(act, w.foes()[0]),
    "keep": lambda act, w: encounter.keep(act, w.foes()[0].name),
}
OLD_SCHOOL = {
    "create": lambda act, w: create_at_random(act),
    "advance": lambda act, w: creation.advance(act, w.who, w.of("hp", "power", "misc")),
    "town": lambda act, w: towns.found(act, w.name),
    "leave": lambda act, w: towns.leave(act),
    "loot": lambda act, w: trade.loot(act, w.of(w.who, None), w.coins() * 9),
    "spend": lambda act, w: trade.spend(act, w.who, w.coins(), "carousing"),
    "buy": lambda act, w: trade.buy(act, w.who, gear.weapon_item("bow", "ranged"), 1, w.coins()),
    "sell": lambda act, w: trade.sell(act, w.who, w.item, price=w.coins()),
    "poison": lambda act, w: health.poison(act, w.who),
    "stabilise": lambda act, w: health.stabilise(act, w.who, hired=True),
    "burn": lambda act, w: health.set_condition(act, w.who, "burning", lift=w.number <= 3),
    "learn": lambda act, w: magic.learn(act, w.who, w.of("healing", "strength"), allow=True),
    "cast": lambda act, w: magic.cast(act, w.who, w.of("healing", "strength"), w.other),
    "drink": lambda act, w: magic.drink(act, w.who),
    "contest": lambda act, w: contests.contest(act, w.who, "orc"),
    "switch": lambda act, w: rulebook.set_switches(act, {"dying_hours": w.number}),
}
MARPG = {
    "create": lambda act, w: characters.create(
        act, characters.Recipe(w.name, body=w.number + 2, weapon="long sword", defence="parry")
    ),
    "train": lambda act, w: characters.train(act, w.who, "swords"),
    "repair": lambda act, w: characters.repair(act, w.who),
    "armour": lambda act, w: inventory.receive(
        act, w.who, characters.item_named(act.campaign, "chain mail")
    ),
    "own weapon": lambda act, w: define_weapon(act, w.name, "swords", w.number, 9),
    "check": lambda act, w: checks.check(act, checks.Trial(w.who, "body", against=w.other)),
    "switch": lambda act, w: rulebook.set_switches(act, {"fumble": w.number > 3}),
}
SEEDS = st.integers(0, 10**6)


class Play(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.folder = tempfile.TemporaryDirectory()
        self.book = Book.create(Path(self.folder.name, "play.rushlight"), self.START)
        self.moments = [(None, self.START, [])]  # the label, the campaign and the journal
        self.now = self.revision = 0
        self.do(self.gather, seed=1)

    def teardown(self):
        try:
            while self.now:
                self.undo()
                self.agrees_with_the_model()
        finally:
            self.book.close()
            self.folder.cleanup()

    def do(self, action, seed):
        _, before, journal = self.moments[self.now]
        with self.book.act(SeededCup(seed), secret=seed % 7 == 3) as act:
            try:
                action(act)
            except Refusal as refusal:
                # Only an action may refuse. Whatever it lets through, the file must take.
                raise DeclinedError from refusal
        if act.campaign != before or act.entries:
            told = [*journal, *(entry.text for entry in act.entries)]
            self.now, self.revision = self.now + 1, self.revision + 1
            self.moments[self.now :] = [(act.label or act.entries[0].text, act.campaign, told)]

    def attempt(self, action, seed):
        whims = Whims(seed, self.book.campaign, self.RIVALS)
        with suppress(DeclinedError):
            self.do(lambda act: action(act, whims), seed)

    @rule(seeds=st.lists(SEEDS, min_size=1, max_size=4))
    def act(self, seeds):
        for seed in seeds:
            self.attempt(random.Random(f"action {seed}").choice(self.ACTIONS), seed)

    @rule(seeds=st.lists(SEEDS, min_size=1, max_size=4))
    def fight(self, seeds):
        moves = [*IN_A_FIGHT.values(), *[IN_A_FIGHT["round"], IN_A_FIGHT["step"]] * 5]
        for seed in seeds:
            move = random.Random(f"move {seed}").choice(moves)
            self.attempt(move if self.book.campaign.fighting else start_fight, seed)

    @precondition(lambda self: self.now > 1)
    @rule()
    def undo(self):
        assert self.book.undo() == self.moments[self.now][0]
        self.now, self.revision = self.now - 1, self.revision + 1

    @rule()
    def redo(self):
        if self.now + 1 == len(self.moments):
            with pytest.raises(Refusal, match="nothing to redo"):
                self.book.redo()
        else:
            self.now, self.revision = self.now + 1, self.revision + 1
            assert self.book.redo() == self.moments[self.now][0]

    @rule()
    def reopen(self):
        self.book.close()
        self.book = Book.open(self.book.path)

    @rule()
    def export_and_import(self):
        text = export_json(self.book)
        self.book.close()
        self.book = import_json(text, "play.json", self.book.path, force=True)
        self.revision += 1
        assert export_json(self.book) == text

    @invariant()
    def agrees_with_the_model(self):
        label, campaign, journal = self.moments[self.now]
        assert self.book.campaign == campaign
        assert [line.text for line in self.book.journal()] == journal
        assert (self.book.undoable, self.book.revision) == (label, self.revision)


class DeclinedError(Exception):
    pass


class OldSchoolPlay(Play):
    START = OldSchoolCampaign(name="Keep")
    ACTIONS = (*EITHER_GAME.values(), *OLD_SCHOOL.values())
    RIVALS = ("goblin", "2 goblins", "orc poison=true", "orc weapon=ranged")

    def gather(self, act):
        for _ in range(3):
            create_at_random(act)
        towns.found(act, "Ferrygate")
        trade.loot(act, None, Coins(gold=90))


class MarpgPlay(Play):
    START = MarpgCampaign(name="Marches")
    ACTIONS = (*EITHER_GAME.values(), *MARPG.values())
    RIVALS = (
        {"name": "Thug", "body": 5, "count": 2, "weapon": "knife", "defence": "dodge"},
        {"name": "Guard", "body": 7, "weapon": "long sword", "armour": "leather"},
    )

    def gather(self, act):
        for name, defence in (("Ilse", "parry"), ("Bram", "never")):
            kit = {"weapon": "short sword", "armour": "leather", "skills": {"swords": 4}}
            characters.create(act, characters.Recipe(name, body=6, defence=defence, **kit))


TestOldSchool, TestMarpg = OldSchoolPlay.TestCase, MarpgPlay.TestCase
TestOldSchool.settings = TestMarpg.settings = settings(max_examples=20, stateful_step_count=30)
