"""What the players' handout may show."""

from rushlight.dungeon.model import Dungeon, Passage, Room
from rushlight.dungeon.sight import as_players_see


def test_a_bare_corridor_to_a_hidden_door_is_left_off():
    rooms = (
        Room("1"),
        *(Room(id, shape="junction") for id in ("a", "b", "c")),
        Room("2"),
        Room("3"),
    )
    ends = (("outside", "1"), ("1", "a"), ("a", "2"), ("a", "b"), ("b", "c"))
    passages = (*(Passage(*pair) for pair in ends), Passage("c", "3", hidden=True))
    assert list(as_players_see(Dungeon("A", rooms=rooms, passages=passages)).by_id) == [
        "1",
        "a",
        "2",
    ]
