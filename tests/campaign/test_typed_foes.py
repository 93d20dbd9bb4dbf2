"""Foes as they are typed on one line."""

import pytest
from campaign_play import Table

from rushlight.campaign.library import library_of
from rushlight.cli.campaign.mustering import arrivals
from rushlight.core.errors import Refusal
from rushlight.files.fights import entries_in

GOBLINS, ORC = {"count": 2, "kind": "goblins"}, {"kind": "orc", "hp": 7}


@pytest.mark.parametrize(
    ("text", "entries"),
    [
        ("2 goblins, orc hp=7", [GOBLINS, ORC]),
        ("orc hp=7, 2 goblins,", [ORC, GOBLINS]),
        ("orc, hp=7; 2 goblins", [ORC, GOBLINS]),
        ("orc hp=7, gobln", [ORC, {"kind": "gobln"}]),
        ("name=Grak, the Bold, hp=3", [{"name": "Grak, the Bold", "hp": 3}]),
        ('name="Grak, orc", 2 goblins', [{"name": "Grak, orc"}, GOBLINS]),
        ("perks=['tough', 'orc']", [{"perks": ["tough", "orc"]}]),
        ("orders=run if hp <= 1, fight", [{"orders": "run if hp <= 1, fight"}]),
    ],
)
def test_commas_part_foes_and_not_their_values(text, entries):
    assert entries_in(text, library_of(Table().campaign)) == entries


def test_the_browser_and_the_terminal_muster_the_same():
    table, typed = Table().add(), "2 goblins, orc hp=7"
    assert [foe.hp for foe in table.do(arrivals, [typed])] == [3, 3, 7]
    table.take("fight-start", foes=typed)
    assert [foe.hp for foe in table.fight.side("foes")] == [3, 3, 7]


def test_a_skill_is_a_key_and_the_kinds_other_skills_stay():
    table = Table("marpg")
    usual, better = (table.do(arrivals, [t])[0] for t in ("bandit", "bandit swords=9 knives=2"))
    ranks = [{skill.name: n for skill, n in foe.skills} for foe in (usual, better)]
    assert ranks[1] == ranks[0] | {"swords": 9, "knives": 2}
    with pytest.raises(Refusal, match="sords"):
        table.do(arrivals, ["bandit sords=9"])
