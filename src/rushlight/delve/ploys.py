"""Tricks on residents: those that a dungeon has ready, and a lone player's own ideas."""

from typing import Literal

from rushlight.campaign import oracle, roster
from rushlight.campaign.act import Act
from rushlight.campaign.actions import action
from rushlight.core.errors import Refusal
from rushlight.delve import bargains, battles, locks, meetings, residents, turn_loop
from rushlight.delve.scene import Scene, also
from rushlight.dungeon.model import Effect

Aim = Literal["story", "pass", "friends", "scatter", "harm", "reveal", "unlock"]

_HARM = "2d6"


def play(scene: Scene, mark: str) -> None:
    ploy = dict(scene.ploys)[mark]
    scene.set_site(played=also(scene.site.played, mark))
    scene.spend(scene.procedures.talk)
    scene.act.tell(ploy.text or f"The party tries it: {ploy.name}.")
    _bring_about(scene, ploy.effect)


def _bring_about(scene: Scene, effect: Effect) -> None:
    if effect == "scatter":
        battles.scatter(scene, scene.residents())
        scene.act.tell("The room is left empty.")
        return
    name = scene.faction.name
    deal = "friends" if effect == "friends" else scene.regard(name).deal or "toll"
    scene.set_regard(name, by=1, deal=deal)
    scene.set(stance="friendly", undetected=0)
    scene.rouse(scene.residents())
    words = "They call the party friends." if effect == "friends" else "They let the party be."
    scene.act.tell(words, topic="stance")
    if effect == "guide":
        bargains.ask_news(scene)
    elif effect == "join" and bargains.volunteers(scene):
        bargains.come_along(scene)


@action("delve-try")
def try_out(act: Act, text: str, aim: Aim = "story", odds: oracle.Likelihood | None = None) -> None:
    """An idea that no move covers. The oracle judges it, or with no `odds` it simply works."""
    roster.out_of_fight(act, "try an idea")
    scene = Scene(act)
    if not text:
        raise Refusal("Say what the party tries.")
    if scene.delve.room is None or not scene.able or scene.delve.question:
        raise Refusal("The party is not exploring just now.")
    if aim not in aims(scene):
        raise Refusal("There is nothing here for that to work on.")
    scene.spend(scene.procedures.talk)
    answer = oracle.consult(act, odds) if odds else oracle.Answer(yes=True, twist=0)
    idea = text if text.endswith((".", "!", "?")) else f"{text}."
    act.tell(f"{idea} Does it work? {answer}" if odds else idea, "ruling")
    if aim != "story" and scene.able:
        _follow_from(scene, aim, answer)
    turn_loop.carry_on(scene)


def _follow_from(scene: Scene, aim: Aim, answer: oracle.Answer) -> None:
    if answer.yes:
        _succeed(scene, aim)
    if answer.twist == 1 or (not answer.yes and answer.twist != 6):
        scene.make_a_noise()
    if not answer.yes and answer.twist != 6 and scene.residents() and scene.able:
        scene.act.tell("They have seen it all.")
        meetings.react(scene, goodwill=-4 if answer.twist == 1 else -2)


def aims(scene: Scene) -> list[Aim]:
    """Those that could come about here, as far as the party can tell."""
    company = scene.inside and bool(scene.residents())
    possible: dict[Aim, object] = {
        "pass": company,
        "friends": company and not scene.faction.mindless,
        "scatter": company,
        "harm": company,
        "reveal": scene.inside,
        "unlock": any(scene.is_locked(way) for way, _ in scene.exits()),
        "story": True,
    }
    return [aim for aim, holds in possible.items() if holds]


def _succeed(scene: Scene, aim: Aim) -> None:
    if aim == "harm":
        meetings.turn_on_them(scene, "its idea", _HARM)
    elif aim == "reveal":
        residents.reveal(scene, scene.room.id)
    elif aim == "unlock":
        locks.open_up(scene, *(way for way, _ in scene.exits() if scene.is_locked(way)))
    elif aim != "story":
        _bring_about(scene, aim)
