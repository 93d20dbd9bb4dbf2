"""A yes-or-no oracle, for those who have no GM to ask."""

from typing import Annotated, Literal, NamedTuple

from rushlight.campaign.act import Act
from rushlight.campaign.actions import action
from rushlight.campaign.parameters import Arg, Opt
from rushlight.core.errors import Refusal

Likelihood = Literal["remote", "unlikely", "even", "likely", "sure"]
# The chance of yes, in 10.
CHANCES: dict[Likelihood, int] = {"remote": 1, "unlikely": 3, "even": 5, "likely": 7, "sure": 9}

# By the answer, and a d6 of 1 or 6.
_TWISTS = {
    (True, 1): ", but at a cost",
    (True, 6): ", and more than that",
    (False, 1): ", and worse",
    (False, 6): ", but all is not lost",
}


class Answer(NamedTuple):
    yes: bool
    twist: int

    def __str__(self) -> str:
        return f"{'Yes' if self.yes else 'No'}{_TWISTS.get((self.yes, self.twist), '')}."


def consult(act: Act, likelihood: Likelihood) -> Answer:
    roll, twist = act.throw("The oracle", [10, 6], "an answer")
    return Answer(roll <= CHANCES[likelihood], twist)


@action("oracle", "oracle", rolls=True, secret=True, facts=lambda act, yes: {"yes": yes})
def ask(
    act: Act,
    text: Annotated[str, Arg("QUESTION", "One that yes or no can answer.", words=True)],
    odds: Annotated[Likelihood, Opt("WORD", "remote, unlikely, even, likely or sure.")] = "even",
) -> bool:
    """Ask the dice a question."""
    if not text:
        raise Refusal("Ask a question first.")
    answer = consult(act, odds)
    act.tell(f"{text.rstrip('?')}? The oracle says: {answer}")
    return answer.yes
