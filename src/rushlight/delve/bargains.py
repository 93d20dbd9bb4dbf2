"""Deals with clever residents: tolls, gifts, favours against a rival, news and help."""

import re
from functools import lru_cache

from rushlight.campaign import inventory
from rushlight.campaign.sites import Question
from rushlight.campaign.tasks import Deed
from rushlight.delve import residents
from rushlight.delve.scene import Scene, answers
from rushlight.narration.words import counted, the

FAVOUR = 2  # how many of the rival must fall
MOST_ESCORTS = 3
PAST_TALKING = -4  # a faction in this mood or worse takes no offer

_ANSWERS = ("accept", "refuse")


def _offer(scene: Scene, kind: str, text: str, *, on_trust: bool = False) -> None:
    scene.spend(scene.procedures.talk)
    scene.act.tell(text)
    regard = scene.regard(scene.faction.name)
    doubted = on_trust and regard.let_down
    why = f"Their mood is {regard.mood:+}{', and the party has let them down' if doubted else ''}."
    scene.ask(kind, f"{why} They…", _ANSWERS, _ANSWERS[doubted or regard.mood <= PAST_TALKING])


def _agreed(scene: Scene, answer: str, deal: str, **terms: object) -> bool:
    if answer == "refuse":
        scene.act.tell("They will not hear of it.")
        return False
    scene.set_regard(scene.faction.name, by=1, deal=deal, **terms)
    scene.set(stance="friendly")
    return True


def toll_payments(scene: Scene) -> list[Deed]:
    """The payments that would make up the toll, if there is one and the party has it."""
    return scene.game.toll_payments(scene.act.campaign, scene.faction.toll)


def offer_toll(scene: Scene) -> None:
    _offer(scene, "toll", f"The party offers the toll of {scene.faction.toll}.")


@answers("toll")
def _toll(scene: Scene, question: Question, answer: str) -> None:
    payments = toll_payments(scene)
    if _agreed(scene, answer if payments else "refuse", "toll"):
        for pay in payments:
            pay(scene.act)
        scene.act.tell("They promise safe passage until the party leaves.")


def gift(scene: Scene) -> tuple[str, str] | None:
    """Who carries something that they want, and its name. Finds come before the party's own."""
    wants = [_words(want) for want in scene.faction.wants]
    deal = scene.regard(scene.faction.name).deal
    wanted = [
        (item.origin != "loot", sheet.name, item.name)
        for sheet in scene.act.campaign.party
        for item in sheet.items
        if (item.origin == "loot" or not deal) and any(_words(item.name) <= want for want in wants)
    ]
    return min(wanted)[1:] if wanted else None


@lru_cache(maxsize=1024)
def _words(text: str) -> frozenset[str]:
    words = {word.removesuffix("s") for word in re.findall(r"\w+", text.casefold())}
    return frozenset(words - {"a", "an", "the"} or {text})


def offer_gift(scene: Scene) -> None:
    _offer(scene, "gift", f"The party holds out {the((gift(scene) or ('', 'a gift'))[1])}.")


@answers("gift")
def _gift(scene: Scene, question: Question, answer: str) -> None:
    """A find makes friends. Something that any town sells only buys passage."""
    if not (given := gift(scene)):
        return
    sheet = scene.act.campaign.sheet(given[0])
    prized = sheet.item(given[1]).origin == "loot"
    if _agreed(scene, answer, "friends" if prized else "toll"):
        scene.act.put(inventory.without_item(sheet, given[1], 1)[0])
        if prized:
            scene.act.announce(f"The party has friends now: {scene.faction.name}.")
        else:
            scene.act.tell("It buys safe passage.")


def offer_favour(scene: Scene) -> None:
    rival = residents.rivals_of(scene, scene.faction.name)[0]
    _offer(scene, "favour", f"The party offers to strike at their enemy: {rival}.", on_trust=True)


@answers("favour")
def _favour(scene: Scene, question: Question, answer: str) -> None:
    rival = next(iter(residents.rivals_of(scene, scene.faction.name)), None)
    owed = min(FAVOUR, sum(each.faction == rival for each in scene.site.denizens))
    if _agreed(scene, answer if rival else "refuse", "favour", rival=rival, owed=owed):
        price = counted(owed, "enemy", "enemies")
        scene.act.tell(f"Safe passage, they say, and friendship for the death of {price}.")


def ask_news(scene: Scene) -> None:
    faction = scene.faction
    scene.spend(scene.procedures.talk)
    scene.set_regard(faction.name, told=True)
    scene.act.tell(
        f"The party asks what they know. {faction.knowledge or 'They draw in the dust.'}"
    )
    for room in faction.knows:
        residents.reveal(scene, room)


def volunteers(scene: Scene) -> list[int]:
    """Those who would come along. Key figures and guards stay."""
    figures = scene.dungeon.notables
    ours = (
        each for each in scene.residents() if each.faction == scene.faction.name and not each.guard
    )
    return [each.id for each in ours if each.combatant.name not in figures][:MOST_ESCORTS]


def ask_help(scene: Scene) -> None:
    _offer(scene, "help", "The party asks some of them to come and fight.")


@answers("help")
def _help(scene: Scene, question: Question, answer: str) -> None:
    if answer == "refuse":
        scene.act.tell("None of them will come.")
    else:
        come_along(scene)


def come_along(scene: Scene) -> None:
    scene.set(escort=tuple(volunteers(scene)))
    scene.act.tell(f"Coming along: {residents.band_words(scene.denizens(scene.delve.escort))}.")
