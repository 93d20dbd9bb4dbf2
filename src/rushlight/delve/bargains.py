"""Deals with clever residents: tolls, gifts, favours against a rival, news and help."""

from typing import Any

from rushlight.campaign import inventory
from rushlight.campaign.oldschool import trade
from rushlight.campaign.sites import Question
from rushlight.delve import living
from rushlight.delve.scene import Scene, answers
from rushlight.dungeon.appraisal import USUAL_RATES
from rushlight.errors import plain
from rushlight.narration.words import counted
from rushlight.oldschool.money import Coins

FAVOUR = 2  # how many of the rival must fall
MOST_ESCORTS = 3
PAST_TALKING = -4  # a faction in this mood or worse takes no offer

_ANSWERS = ("accept", "refuse")


def _offer(scene: Scene, kind: str, text: str) -> None:
    scene.spend(scene.procedures.talk)
    scene.act.tell(text)
    mood = scene.regard(scene.faction.name).mood
    scene.ask(kind, f"Their mood is {mood:+}. They…", _ANSWERS, _ANSWERS[mood <= PAST_TALKING])


def _agreed(scene: Scene, answer: str, deal: str, **terms: Any) -> bool:
    if answer == "refuse":
        scene.act.tell("They will not hear of it.")
        return False
    scene.set_regard(scene.faction.name, by=1, deal=deal, **terms)
    scene.set(stance="friendly")
    return True


def toll_payers(scene: Scene) -> dict[str, Coins]:
    """Who pays what of the toll, if the party has it.

    Residents take any coin, at the usual rates.
    """
    if not scene.game.HAS_MONEY or not scene.faction.toll:
        return {}
    due, payers = USUAL_RATES.value(Coins.parse(scene.faction.toll)), {}
    for sheet in scene.act.campaign.party:
        counts = []
        for held, worth in zip(sheet.purse.coins, USUAL_RATES.worths, strict=True):
            counts.append(
                min(held, max(-(-due // worth), 0) if worth <= due or held * worth >= due else 0)
            )
            due -= counts[-1] * worth
        payers[sheet.name] = Coins(*counts)
    return {name: coins for name, coins in payers.items() if coins} if due <= 0 else {}


def offer_toll(scene: Scene) -> None:
    _offer(scene, "toll", f"The party offers the toll of {scene.faction.toll}.")


@answers("toll")
def _toll(scene: Scene, question: Question, answer: str) -> None:
    payers = toll_payers(scene)
    if _agreed(scene, answer if payers else "refuse", "toll"):
        for name, coins in payers.items():
            trade.spend(scene.act, name, coins, "the toll")
        scene.act.tell("They promise safe passage until the party leaves.")


def gift(scene: Scene) -> tuple[str, str] | None:
    """Who carries something that they want, and its name."""
    wants = [plain(want) for want in scene.faction.wants]
    carried = (
        (s.name, item.name)
        for s in scene.act.campaign.party
        for item in s.items
        if item.origin == "loot"
    )
    return next(
        ((who, name) for who, name in carried if any(plain(name) in want for want in wants)), None
    )


def offer_gift(scene: Scene) -> None:
    _offer(scene, "gift", f"The party holds out {(gift(scene) or ('', 'nothing'))[1]}.")


@answers("gift")
def _gift(scene: Scene, question: Question, answer: str) -> None:
    if (given := gift(scene)) and _agreed(scene, answer, "friends"):
        inventory.drop(scene.act, *given)
        scene.act.tell("They call the party friends.")


def offer_favour(scene: Scene) -> None:
    rival = living.rivals_of(scene, scene.faction.name)[0]
    _offer(scene, "favour", f"The party offers to strike at their enemy: {rival}.")


@answers("favour")
def _favour(scene: Scene, question: Question, answer: str) -> None:
    rival = next(iter(living.rivals_of(scene, scene.faction.name)), None)
    owed = min(FAVOUR, sum(each.faction == rival for each in scene.site.denizens))
    if _agreed(scene, answer if rival else "refuse", "favour", rival=rival, owed=owed):
        scene.act.tell(
            f"Safe passage, they say, and friendship once {counted(owed, 'enemy', 'enemies')} fall."
        )


def ask_news(scene: Scene) -> None:
    faction = scene.faction
    scene.spend(scene.procedures.talk)
    scene.set_regard(faction.name, told=True)
    scene.act.tell(
        f"The party asks what they know. {faction.knowledge or 'They draw in the dust.'}"
    )
    for room in faction.knows:
        living.reveal(scene, room)


def volunteers(scene: Scene) -> list[int]:
    """Those who would come along. Key figures and guards stay."""
    figures = {figure.name for figure in scene.dungeon.figures}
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
        return
    scene.set(escort=tuple(volunteers(scene)))
    scene.act.tell(f"Coming along: {living.band_words(scene.denizens(scene.delve.escort))}.")
