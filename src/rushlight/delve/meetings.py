"""Coming upon residents: whether they notice, how they react, and tricks to play on them."""

from rushlight.campaign import inventory, pages
from rushlight.campaign.act import Act
from rushlight.campaign.sites import Question
from rushlight.campaign.state import Campaign, Sheet
from rushlight.campaign.tasks import EXPERTS, Approach
from rushlight.core.frozen import replace
from rushlight.core.sides import Fight
from rushlight.delve import battles, exploring, residents
from rushlight.delve.residents import band_words
from rushlight.delve.scene import Scene, also, answers
from rushlight.dice.cups import SeededCup
from rushlight.dungeon.model import OUTSIDE
from rushlight.narration.dice import working
from rushlight.narration.words import the

# Residents who are this much the weaker give way, and the faithless pounce when this much stronger.
OUTMATCHED = 1.8
TEMPTED = 0.8

REACTIONS = ("attack", "parley", "welcome", "flee")


def meet(scene: Scene) -> None:
    residents = scene.residents()
    scene.note(scene.room.id, band_words(residents))
    asleep = all(scene.game.asleep(each.combatant) for each in residents)
    how = ", asleep" if asleep else ", on guard" if any(each.guard for each in residents) else ""
    scene.act.tell(f"Here: {band_words(residents)}{how}.")
    names = {each.combatant.name for each in residents}
    for figure in (each for each in scene.dungeon.figures if each.name in names):
        pages.make_known(scene.act, figure.name, "person", f"Met in {scene.dungeon.name}.")
    if not asleep and (not scene.delve.sneaking or any(each.alert for each in residents)):
        react(scene)
        return
    laden = bool(scene.fallen or scene.delve.escort)
    way = Approach(scene.room, residents, laden, _is_watched(scene))
    number, why = scene.game.undetected(scene.act, scene.able, way, scene.procedures)
    scene.set(undetected=number)
    scene.ask(
        "noticed",
        f"As things stand, {why}. The residents are…",
        ("unaware", "aware"),
        "unaware" if number else "aware",
    )


def _is_watched(scene: Scene) -> bool:
    """Rule 19: guards know every open way, and the hidden ones within their own territory."""
    if scene.delve.back is None or not (way := scene.dungeon.ways[scene.delve.back]).hidden:
        return True
    behind = way.beyond(scene.room.id)
    return behind != OUTSIDE and scene.holder(behind) == scene.faction.name


@answers("noticed")
def _noticed(scene: Scene, question: Question, answer: str) -> None:
    if answer == "unaware":
        scene.set(stance="unaware", undetected=scene.delve.undetected or len(scene.able))
        scene.act.tell("They have not noticed the party.", topic="stance")
        if scene.faction.mindless and not scene.game.bait(scene.act.campaign.party):
            scene.act.tell("Food might lure them off, but the party has none.")
    else:
        scene.act.tell("The party is noticed.")
        react(scene)


def react(scene: Scene, *, goodwill: int = 0) -> None:
    """The mindless attack. The clever keep their deals, or add their mood to one 2d6 a raid."""
    faction, ratio = scene.faction, scene.odds_ratio
    regard, why, reaction = scene.regard(faction.name), "They are mindless.", "attack"
    scene.set(undetected=0)
    if regard.deal and not faction.mindless:
        betrays = not faction.keeps_word and ratio < TEMPTED and scene.d(2, "treachery") == 1
        why, reaction = (
            ("They are faithless, and the stronger.", "attack")
            if betrays
            else ("There is a deal.", "welcome")
        )
    elif not faction.mindless:
        roll = regard.reaction or scene.act.roll("2d6", "the reaction").total
        scene.set_regard(faction.name, reaction=roll)
        hostile = roll + regard.mood + goodwill <= scene.procedures.hostile_at
        why = f"Reaction {roll}, mood {regard.mood + goodwill:+}."
        reaction = "parley" if not hostile else "flee" if ratio > OUTMATCHED else "attack"
    scene.ask("reaction", f"{why} They…", REACTIONS, reaction)


@answers("reaction")
def _reaction(scene: Scene, question: Question, answer: str) -> None:
    faction = scene.faction
    if answer != "attack":
        scene.rouse(scene.residents())
    if answer in ("parley", "welcome") and not faction.mindless:
        pages.make_known(scene.act, faction.name, "faction", f"Met in {scene.dungeon.name}.")
    if answer == "attack":
        broken = bool(scene.regard(faction.name).deal)
        scene.set_regard(faction.name, deal=None)
        scene.act.tell("They break their word, and attack." if broken else "They attack.")
        battles.begin(scene)
    elif answer == "flee":
        scene.act.tell("They make off, shouting.")
        battles.scatter(scene, scene.residents())
        battles.count_favours(scene, ())
        scene.make_a_noise()
    elif answer == "welcome":
        scene.set(stance="friendly")
        scene.act.tell("They let the party be.", topic="stance")
    else:
        scene.set(stance="wary")
        wants = f" They want {' or '.join(faction.wants)}." if faction.wants else ""
        toll = f" Their toll is {faction.toll}." if scene.game.toll_of(faction) else ""
        talk = f", but will talk.{wants}{toll}" if not faction.mindless else "."
        scene.act.tell(f"They bar the way{talk}", topic="stance")


def hail(scene: Scene) -> None:
    """Those who show themselves when they need not have are the better received."""
    scene.act.tell("The party steps out, hands open.")
    react(scene, goodwill=2)


def _break_word(scene: Scene) -> None:
    if scene.delve.stance == "friendly":
        regard = scene.regard(scene.faction.name)
        scene.act.tell(f"The party breaks {'its word' if regard.deal else 'the peace'}.")
        let_down = regard.let_down or bool(regard.deal)
        scene.set_regard(scene.faction.name, by=-3, deal=None, let_down=let_down)


def attack(scene: Scene) -> None:
    _break_word(scene)
    _fall_on(scene)


def fight_at_hand(campaign: Campaign) -> Fight | None:
    """The fight under way, or else the one that an attack would start, with any surprise."""
    trial = Scene(Act(campaign, SeededCup(0)))
    if not campaign.fighting and trial.residents() and trial.delve.battle is None:
        attack(trial)
    return trial.act.campaign.fight if trial.act.campaign.fighting else None


def _fall_on(scene: Scene) -> None:
    stance = scene.delve.stance
    battles.begin(
        scene, {"unaware": scene.delve.undetected, "friendly": len(scene.able)}.get(stance or "", 0)
    )


def spring(scene: Scene, mark: str) -> None:
    feature = dict(scene.features)[mark]
    scene.set_site(used=also(scene.site.used, mark))
    turn_on_them(scene, the(feature.name), feature.damage, feature.text)


def turn_on_them(scene: Scene, what: str, dice: str, text: str = "") -> None:
    """The damage falls on the residents in order, and the party on whoever is left."""
    victims = scene.residents()
    _break_word(scene)
    roll = scene.act.roll(dice, what)
    scene.act.tell(f"The party turns {what} on them: {working(roll)} damage. {text}".strip())
    damage = max(roll.total, 0)
    for victim in victims:
        scene.put(replace(victim, combatant=scene.game.harmed(victim.combatant, damage)))
        if damage >= victim.combatant.hp:
            scene.act.tell(f"{victim.combatant.name} falls.")
        damage = max(damage - victim.combatant.hp, 0)
    battles.reckon(scene, [v for v in victims if not scene.denizens([v.id])])
    scene.note(scene.room.id, band_words(scene.residents()))
    if scene.residents():
        _fall_on(scene)
    else:
        scene.make_a_noise()


def _thief(scene: Scene) -> tuple[Sheet, bool]:
    """Who tries, and whether it is hard. Not even an expert is sure of it."""
    expert = exploring.someone_with(scene, EXPERTS["steal"])
    return expert or scene.able[0], scene.delve.stance == "friendly" and not expert


def could_steal(scene: Scene) -> bool:
    thief, hard = _thief(scene)
    return scene.game.could_pass(scene.act.campaign, thief, scene.procedures, hard=hard)


def steal(scene: Scene) -> None:
    if gets_across(scene):
        exploring.take(scene)


def gets_across(scene: Scene) -> bool:
    """Someone tries to work under their noses. A slip starts a fight."""
    scene.spend(scene.procedures.listen)
    if not scene.able:
        return False
    thief, hard = _thief(scene)
    if scene.game.passes(scene.act, thief, "steal", scene.procedures, hard=hard):
        scene.act.tell(f"{thief.name} slips across the room, and back.")
        scene.set_regard(scene.faction.name, losses=scene.regard(scene.faction.name).losses + 1)
        return True
    scene.act.tell(f"{thief.name} is caught in the act.")
    _break_word(scene)
    scene.set_regard(scene.faction.name, by=-2, deal=None)
    battles.begin(scene)
    return False


def lure(scene: Scene, room: str) -> None:
    """Draws the mindless into another room, where they fight whoever they find."""
    act, beasts, faction = scene.act, scene.residents(), scene.faction
    if (bait := scene.game.bait(act.campaign.party)) and bait[1]:
        act.put(inventory.without_item(act.campaign.sheet(bait[0]), bait[1], 1)[0])
    scene.spend(scene.procedures.sneak)
    if not (lurer := exploring.succeeds(scene, "lure")):
        act.tell("They prefer the party to the bait.")
        battles.begin(scene)
        return
    drawn = f"{lurer.name} draws them off."
    act.confide(f"{drawn} {faction.use}".strip(), drawn)
    scene.note(scene.room.id, None)
    scene.note(
        room, "whatever is left after the noise" if scene.residents(room) else band_words(beasts)
    )
    battles.count_favours(scene, residents.send(scene, beasts, room))


def lie_in_wait(scene: Scene) -> None:
    """Hides, and makes a small noise. Half the time someone comes to see."""
    scene.act.tell("The party hides, makes a small noise, and waits.")
    scene.spend(scene.procedures.ambush)
    scene.set(sneaking=True, unrolled=0)
    if scene.d(2, "the ambush") == 1:
        residents.wander(scene)
    if not scene.residents() and not scene.delve.question:
        scene.act.tell("Nobody comes.")
