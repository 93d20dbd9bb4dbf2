"""The party's chance to win, by the Storm model checker."""

from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

import stormpy

from bench.peers.melee import teams
from bench.peers.prism import model
from rushlight.oldschool import Fight


def job(fight: Fight, split: str) -> Callable[[], float]:
    """Building the states and checking them are timed; writing and parsing the model are not."""
    with TemporaryDirectory() as folder:
        path = Path(folder) / "fight.prism"
        path.write_text(model(*teams(fight), split))
        program = stormpy.parse_prism_program(str(path))
    question = f'{"Pmax" if split == "best" else "P"}=? [F "won"]'
    properties = stormpy.parse_properties(question, program)

    def solve() -> float:
        built = stormpy.build_model(program, properties)
        result = stormpy.model_checking(built, properties[0], only_initial_states=True)
        return float(result.get_value(built.initial_states[0]))

    return solve
