"""Edits through forms keep the text as the GM typed it, and never leave a name dangling."""

import pytest

from rushlight.core.errors import Refusal
from rushlight.dungeon.edits import Edit, path_to
from rushlight.dungeon.generator import generate
from rushlight.dungeon.model import Room
from rushlight.dungeon.placing import overlap, placed
from rushlight.dungeon.reading import dungeon_document, dungeon_in
from rushlight.dungeon.writing import rewritten
from rushlight.files.library import Library
from rushlight.files.rulebooks import Rulebook

CELLAR = """\
# My cellar.
name = "Cellar"   # for now

[[factions]]
name = "Rats"  # many
knows = ["vault"]

# The way in.
[[rooms]]
id = "hall"
faction = "Rats"
description = '''
[[rooms]]
is only graffiti.'''
treasure = [
  "3g",   # on the shelf
  "a ring",
]

[[passages]]
from = "outside"
to = "hall"

# The prize.
[[rooms]]
id = "vault"
residents = ["2 goblins"]
[[rooms.traps]]
name = "Pit"  # deep

[[passages]]
from = "hall"
to = "vault"
"""


def edited(how, text=CELLAR):
    document = dungeon_document(text, "cellar.toml")
    edit = Edit(dungeon_in(document), Rulebook(Library("oldschool")))
    how(edit)
    new = rewritten(document, edit.result())
    assert dungeon_in(dungeon_document(new, "cellar.toml")) == edit.result()
    return new


@pytest.mark.parametrize(
    ("how", "old", "new"),
    [
        (lambda e: e.set("rooms/vault/traps/0/name", "Well"), '"Pit"', '"Well"'),
        (lambda e: e.set("factions/0/name", "Mice"), '"Rats"', '"Mice"'),
        (
            lambda e: e.set("rooms/hall/light", "lit"),
            '  "a ring",\n]\n',
            '  "a ring",\n]\nlight = "lit"\n',
        ),
        (lambda e: e.set("rooms/hall/faction", ""), 'faction = "Rats"\n', ""),
        (lambda e: e.remove("rooms/hall/treasure/1"), '  "a ring",\n', ""),
        (lambda e: e.set("problem", "Rats."), "# for now\n", '# for now\nproblem = "Rats."\n'),
    ],
)
@pytest.mark.parametrize("ending", ["\n", "\r\n"])
def test_an_edit_changes_only_its_own_words(how, old, new, ending):
    typed = CELLAR.replace("\n", ending)
    assert edited(how, typed) == CELLAR.replace(old, new).replace("\n", ending)


def test_a_new_room_follows_the_last_and_takes_the_next_number():
    text = edited(lambda edit: edit.add_room(Room("", "Well")))
    assert text == CELLAR.replace("# deep\n", '# deep\n\n[[rooms]]\nid = "3"\nname = "Well"\n')


def test_a_room_goes_with_all_that_names_it_but_not_its_comments():
    text = edited(lambda edit: edit.remove("rooms/vault"))
    assert ("vault" in text, "# The prize." in text) == (False, True)
    assert CELLAR[CELLAR.index("# The way in.") : CELLAR.index("# The prize.")] in text


def test_passages_that_are_written_inline_are_edited_there():
    inline = 'passages = [{from = "outside", to = "a"}] # ways\n\n[[rooms]]\nid = "a"\n'
    (way,) = dungeon_in(dungeon_document(inline, "a.toml")).ways
    text = edited(lambda edit: edit.set(path_to("passages", way, "door"), "arch"), inline)
    assert text.replace(" ", "") == inline.replace('"a"}', '"a", door = "arch"}').replace(" ", "")


@pytest.mark.parametrize(
    ("how", "words"),
    [
        (lambda e: e.set("rooms/gone/name", "X"), "no longer"),
        (lambda e: e.set("rooms/hall/traps/4/name", "X"), "no longer"),
        (lambda e: e.set("rooms/hall/id", "X"), "only in the text"),
        (lambda e: e.set("rooms/hall/treasure/0/value", "lots"), "lots"),
        (lambda e: e.put_room("vault", 1, 1, 3, 3), "run into hall"),
    ],
)
def test_a_bad_edit_is_refused(how, words):
    with pytest.raises(Refusal, match=words):
        edited(how)


def test_rooms_without_places_are_given_free_ones():
    dungeon = generate(30, seed=1)
    bare = tuple(Room(room.id, w=room.w, h=room.h) for room in dungeon.rooms)
    rooms = placed(type(dungeon)("A", rooms=bare, passages=dungeon.passages)).rooms
    assert all(room.centre for room in rooms)
    assert not any(overlap(one, other) for one in rooms for other in rooms if one is not other)


def test_a_new_room_is_headed_as_the_others_are():
    typed = CELLAR.replace("[[rooms", "[[Rooms")
    text = edited(lambda edit: edit.add_room(Room("")), typed)
    assert text == typed.replace("# deep\n", '# deep\n\n[[Rooms]]\nid = "3"\n')


def test_a_lock_follows_its_keys_new_name():
    text = edited(
        lambda edit: edit.set("rooms/hall/treasure/1/name", "torc"), f'{CELLAR}key = "ring"\n'
    )
    assert 'key = "torc"' in text


def test_pins_are_scaled_with_their_picture_and_show_no_more_of_it():
    text = edited(lambda edit: (edit.put_room("hall", 21, 3, 5, 4), edit.picture(1, "p", 40, 30)))
    text = edited(lambda edit: edit.set("pictures/0/w", "60"), text)
    dungeon = dungeon_in(dungeon_document(text, "a.toml"))
    hall = dungeon.by_id["hall"]
    assert (dungeon.pictures[0].h, hall.x, hall.y, hall.w, hall.h) == (45, 32, 5, 7, 5)
