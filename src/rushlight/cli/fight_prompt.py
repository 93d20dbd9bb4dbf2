"""Plays a fight at the prompt, stopping for each choice and each throw of the dice."""

from collections.abc import Callable, Iterator
from typing import Protocol, TypeVar

from rushlight.cli.odds import show_odds
from rushlight.cli.terminal import Terminal
from rushlight.core.errors import Refusal, TooLarge, plain
from rushlight.core.games import GAMES
from rushlight.core.sides import Fight, Step
from rushlight.dice.cups import Cup, OutOfFaces, RealCup, throw_all
from rushlight.dice.throws import Faces, Throws
from rushlight.dice.typed import faces_for, faces_in
from rushlight.files.library import Library
from rushlight.narration.words import Grid, Line
from rushlight.solver.budget import unwatched
from rushlight.solver.solve import advice, self_play, settled, simplified

T = TypeVar("T")
FightT = TypeVar("FightT", contravariant=True)
AnswerT = TypeVar("AnswerT")


class Questions(Protocol[FightT, AnswerT]):
    HELP: str

    def question(
        self, fight: FightT, need: object, usual: AnswerT
    ) -> tuple[list[Line | Grid], str, str]: ...

    def read(self, fight: FightT, need: object, text: str, library: Library) -> AnswerT: ...


_ALWAYS = """\
At any prompt:
  show     everyone's state          auto     let the fight play itself from here
  odds     the odds from here        advice   what is best to do now
  ?        this help                 quit     stop, leaving the fight unfinished"""


class Leave(Exception):  # noqa: N818 (no error)
    def __init__(self, *, auto: bool) -> None:
        self.auto = auto


class Asker:
    """`real` faces, if any, are used up before anyone is asked for dice."""

    def __init__(
        self,
        terminal: Terminal,
        cup: Cup,
        library: Library,
        real: RealCup | None = None,
        *,
        advises: bool = False,
        more_help: str = "",
    ) -> None:
        self._terminal, self._cup, self._real, self._advises = terminal, cup, real, advises
        self._library = library
        self._help = f"{_ALWAYS}\n{more_help}".rstrip()

    def play(self, fight: Fight) -> Iterator[Step[Fight, object]]:
        self._terminal.say("\nType ? for help at any prompt.", "aside")
        try:
            while (need := GAMES[fight.game].rules.need(fight)) is not None:
                step = self.step(settled(fight), need)
                fight = step.fight
                yield step
        except Leave as leave:
            if leave.auto:
                yield from self_play(fight, self._cup)

    def step(self, fight: Fight, need: object) -> Step[Fight, object]:
        return self.ask(
            fight, need, lambda _, answer: GAMES[fight.game].rules.advance(fight, answer())
        )

    def ask(
        self,
        fight: Fight,
        need: object,
        apply: Callable[[str, Callable[[], object]], T],
        *,
        always: bool = False,
    ) -> T:
        """Asks until `apply` accepts what was typed, which it gets with a way to read it.

        With `always`, it stops even where there is nothing to choose.
        """
        if isinstance(need, Throws):
            if self._real and not always and (supplied := thrown(self._real, need)).by_roller:
                return apply("", lambda: supplied)
            usual, prompt, default = None, _dice_prompt(need), "roll for me"
        else:
            usual = self._usual(fight, need)
            shown, prompt, default = GAMES[fight.game].questions.question(fight, need, usual)
            self._terminal.show(*shown, *(_advice(self._terminal, fight) if self._advises else ()))
        if prompt or always:
            prompt = f"{prompt} (Enter: {default or 'go on'})".strip()

        def answer() -> object:
            if text:
                return answer_in(fight, text, self._library)
            return throw_all(self._cup, need) if isinstance(need, Throws) else usual

        while True:
            text = self._line(fight, prompt) if prompt else ""
            try:
                return apply(text, answer)
            except Refusal as refusal:
                if not prompt:
                    raise
                self._terminal.say(str(refusal), "hurt")

    def _usual(self, fight: Fight, need: object) -> object:
        with self._terminal.progress("Finding the best play") as progress:
            try:
                return GAMES[fight.game].solver.Autopilot(progress).choose(fight, need)
            except TooLarge:
                self._terminal.say(
                    "Best play is out of reach here, so the default is a simpler one."
                )
                return GAMES[fight.game].solver.Autopilot(progress).choose(simplified(fight), need)

    def _line(self, fight: Fight, prompt: str) -> str:
        while True:
            try:
                text = self._terminal.ask(prompt)
            except (EOFError, KeyboardInterrupt):
                self._terminal.say()
                raise Leave(auto=False) from None
            match plain(text):
                case "quit" | "q" | "auto" as word:
                    raise Leave(auto=word == "auto")
                case "?" | "help":
                    self._terminal.say(f"{GAMES[fight.game].questions.HELP}\n{self._help}")
                case "advice" | "advise":
                    self._terminal.show(
                        *_advice(self._terminal, fight)
                        or [Line("There is no advice to give here.")]
                    )
                case "odds":
                    try:
                        show_odds(Terminal(console=self._terminal.console), fight)
                    except TooLarge as cause:
                        self._terminal.say(str(cause), "hurt")
                case "show":
                    self._terminal.grid(GAMES[fight.game].narrator.standing(fight))
                case _:
                    return text


def answer_in(fight: Fight, text: str, library: Library) -> object:
    """What a line means to the fight as it stands: dice, or a choice."""
    need = GAMES[fight.game].rules.need(fight)
    if isinstance(need, Throws):
        return _typed(text, need)
    return GAMES[fight.game].questions.read(fight, need, text, library)


def waiting_for(fight: Fight) -> str | None:
    """The question that the prompt would put next, without its default."""
    if (need := GAMES[fight.game].rules.need(fight)) is None:
        return None
    if isinstance(need, Throws):
        prompt = _dice_prompt(need)
    else:
        simple = simplified(fight)
        usual = GAMES[fight.game].solver.Autopilot(unwatched).choose(simple, need)
        prompt = GAMES[fight.game].questions.question(simple, need, usual)[1]
    return prompt or "The next step"


def _advice(terminal: Terminal, fight: Fight) -> list[Line | Grid]:
    with terminal.progress("Weighing the choices"):
        return [shown for each in advice(fight) for shown in each.words()]


def _dice_prompt(need: Throws) -> str:
    wanted = (f"{throw.who} {' '.join(f'd{n}' for n in throw.dice)}" for throw in need.throws)
    return f"Dice for {need.throws[0].purpose}: {', '.join(wanted)}"


def thrown(cup: RealCup, need: Throws) -> Faces:
    """As many whole throws as the cup has faces for."""
    faces = {}
    for throw in need.throws:
        try:
            faces[throw.who] = cup.throw(throw)
        except OutOfFaces:
            break
    return Faces(faces)


def _typed(text: str, need: Throws) -> Faces:
    first, numbers = need.throws[0], faces_in(text)
    if len(need.throws) == len(numbers) == 1:
        return Faces({first.who: faces_for(first, numbers)})
    cup = RealCup(numbers)
    faces = thrown(cup, need)
    if cup.left:
        fault = "too many" if len(faces.by_roller) == len(need.throws) else "too few"
        raise Refusal(
            f"That is {fault} faces. Type one for each die, such as 3 4, or t7 for a total."
        )
    return faces
