"""The demo of Old School."""

from rushlight.campaign import character_files, encounter, foes
from rushlight.campaign.act import Act
from rushlight.campaign.lining_up import lined_up
from rushlight.campaign.oldschool import towns, trade
from rushlight.campaign.oldschool.state import OldSchoolCampaign
from rushlight.core.money import Coins
from rushlight.delve import expedition
from rushlight.dungeon.reading import load_dungeon
from rushlight.files.document import Document
from rushlight.files.examples import starter_dungeon, starter_party

NAME = "Ferrygate"


def furnish(act: Act) -> None:
    character_files.import_characters(act, Document.read(starter_party()))
    towns.found(act.of(OldSchoolCampaign), NAME)
    trade.loot(act.of(OldSchoolCampaign), None, Coins(gold=18))
    expedition.add(act, abbey := load_dungeon(starter_dungeon()))
    act.tell(abbey.hook.text)
    act.tell(
        "Fenn goes ahead to scout the causeway. Behind the scout's back, "
        "two goblins and an orc climb out of the reeds, and ask the others for their boots."
    )
    ambush = [*foes.muster(act.campaign, "2 goblins"), *foes.muster(act.campaign, "orc")]
    encounter.start(act, lined_up(act.campaign, ambush, who=("Aino", "Brannock", "Edda")))
