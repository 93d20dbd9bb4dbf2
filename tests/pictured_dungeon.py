"""A dungeon that is pinned on a picture, and the files of that picture."""

import re
from base64 import b64decode
from dataclasses import replace
from io import BytesIO

from PIL import Image, ImageDraw

from rushlight.dungeon.model import Dungeon, Passage, Picture, Procedures, Room

RED, GREEN, BLUE, YELLOW = (220, 30, 30), (30, 200, 30), (30, 30, 220), (230, 230, 20)
HALL = Room("hall", "Hall", x=2, y=2, w=8, h=6)
WELL = Room("well", "Well", x=14, y=2, w=6, h=6, shape="round")
VAULT = Room("vault", "Vault", x=2, y=8, w=5, h=4)  # wall to wall with the hall
CLOSET = Room("closet", "Closet", x=8, y=6, w=2, h=2)  # within the hall's bounds
CELLAR = Room("cellar", "Cellar", x=2, y=2, level=2)
CORRIDOR = tuple((x, 4) for x in range(10, 14))


def pinned_on(id):
    return Dungeon(
        "Pinned",
        procedures=Procedures(wander_chance=0),
        rooms=(HALL, WELL, VAULT, CLOSET, CELLAR),
        passages=(
            Passage("outside", "hall"),
            Passage("hall", "well", path=CORRIDOR),
            Passage("hall", "vault", locked=True, key="brass key"),
            Passage("hall", "closet", hidden=True),
            Passage("well", "cellar"),
        ),
        pictures=(Picture(id, 30, 20),),
    )


def painted(rest=BLUE, square=32):
    """The hall is red, the well green and the corridor yellow. All else is the `rest`."""
    image = Image.new("RGB", (round(30 * square), round(20 * square)), rest)
    pen = ImageDraw.Draw(image)
    corridor = replace(HALL, x=10, y=4, w=4, h=1)
    for room, colour in ((HALL, RED), (WELL, GREEN), (corridor, YELLOW), (CLOSET, rest)):
        left, top = room.x * square, room.y * square
        pen.rectangle((left, top, left + room.w * square - 1, top + room.h * square - 1), colour)
    return image


def file_of(image, kind="PNG", **options):
    image.save(file := BytesIO(), kind, **options)
    return file.getvalue()


def image_in(svg):
    return Image.open(BytesIO(b64decode(re.search(r'base64,([^"]+)', svg)[1])))


def colours_in(svg):
    """Which of the four it has more than a speck of."""
    found = image_in(svg).getcolors(1 << 24)

    def amount(wanted):
        near = (
            n
            for n, each in found
            if all(abs(a - b) < 20 for a, b in zip(each, wanted, strict=True))
        )
        return sum(near)

    return {colour for colour in (RED, GREEN, BLUE, YELLOW) if amount(colour) > 20}
