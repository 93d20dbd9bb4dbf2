"""What a MARPG character can buy with one more point."""

from collections.abc import Iterator

from rushlight.core.frozen import replace
from rushlight.marpg import Fight
from rushlight.solver.result import Purchase


def purchases(fight: Fight, name: str) -> Iterator[Purchase]:
    pc = fight.named(name)
    skill = pc.wielded.skill
    raised = {
        "body": (pc.body, replace(pc, body=pc.body + 1)),
        "mind": (pc.mind, replace(pc, mind=pc.mind + 1)),
        "soul": (pc.soul, replace(pc, soul=pc.soul + 1)),
    }
    for characteristic in dict.fromkeys(("body", skill.characteristic)):
        score, better = raised[characteristic]
        yield Purchase(characteristic, fight.having(better), f"from {score} to {score + 1}")
    ranks = pc.ranks(skill)
    trained = replace(pc, skills=tuple((dict(pc.skills) | {skill: ranks + 1}).items()))
    yield Purchase(f"rank in {skill.name}", fight.having(trained), f"from {ranks} to {ranks + 1}")
