"""The demo of MARPG."""

from pathlib import Path

from rushlight.campaign import character_files, encounter, foes
from rushlight.campaign.act import Act
from rushlight.campaign.lining_up import lined_up
from rushlight.delve import expedition
from rushlight.dungeon.reading import load_dungeon
from rushlight.files.document import Document
from rushlight.files.examples import example, marpg_dungeon
from rushlight.files.fights import fight_in

NAME = "The Chase"


def furnish(act: Act) -> None:
    duel = Document.read(example("duel"))
    for party in (duel, Document.read(Path(__file__).with_name("demo-companions.toml"))):
        character_files.import_characters(act, party)
    (thief,) = fight_in(duel).side("foes")
    foes.define_foe(act, thief)
    expedition.add(act, load_dungeon(marpg_dungeon()))
    act.tell("The Tracker has outrun the Warden and the Poacher, and corners the Thief alone.")
    encounter.start(act, lined_up(act.campaign, [thief], who=("Tracker",)))
