"""Cuts the known parts out of a picture. No other pixel of it has any bearing on the result."""

from base64 import b64encode
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import lru_cache
from io import BytesIO
from math import ceil, floor
from typing import Literal, NamedTuple

from PIL import Image, ImageDraw

from rushlight.core.errors import Refusal
from rushlight.dungeon.model import Picture
from rushlight.files.pictures import upright
from rushlight.render.maps.ink import INK, PAPER, Box

ROCK = "#ddd5c8"
_ENOUGH = 36  # pixels to a square. Many more would only be slower.
_LONGEST = 2_000  # pixels along a side of what is sent
_WALL, _MARGIN = 0.12, 0.5  # in squares
_OVERHANG = 4  # squares past the picture's edge, for the ways that lead off it


@dataclass(frozen=True)
class Scan:
    """A level's picture. Its file is read only when its pixels are not at hand."""

    picture: Picture
    read: Callable[[str], bytes | None] = field(compare=False)


class Patch(NamedTuple):
    """A `bare` one is floor with no picture. A `covered` one takes back what is shown before it."""

    kind: Literal["shown", "bare", "covered"]
    shape: str
    box: Box  # in squares


class Cutting(NamedTuple):
    url: str
    box: Box


class _Pixels(NamedTuple):
    image: Image.Image
    across: float  # to a square
    down: float


@lru_cache(maxsize=3)
def pixels(scan: Scan) -> _Pixels:
    """Whole blocks are averaged, so that each pixel is of one place and tells of no other."""
    if (content := scan.read(scan.picture.id)) is None:
        raise Refusal("The picture of this level is not in the campaign.")
    image, picture = upright(content), scan.picture
    across = max(image.width // picture.w // _ENOUGH, 1)
    down = max(image.height // picture.h // _ENOUGH, 1)
    return _Pixels(
        image.reduce((across, down)),
        image.width / picture.w / across,
        image.height / picture.h / down,
    )


@lru_cache(maxsize=4)
def whole(scan: Scan) -> Cutting:
    return Cutting(_url(pixels(scan).image), (0, 0, scan.picture.w, scan.picture.h))


@lru_cache(maxsize=16)
def cut(scan: Scan, patches: tuple[Patch, ...]) -> Cutting:
    """At least one of the patches must lie on the picture."""
    (source, across, down), picture = pixels(scan), scan.picture
    known = [patch for patch in patches if patch.kind != "covered"]
    lefts, tops, rights, bottoms = zip(*(patch.box for patch in known), strict=True)
    west = floor(max(min(lefts) - _MARGIN, -_OVERHANG) * across)
    north = floor(max(min(tops) - _MARGIN, -_OVERHANG) * down)
    east = ceil(min(max(rights) + _MARGIN, picture.w + _OVERHANG) * across)
    south = ceil(min(max(bottoms) + _MARGIN, picture.h + _OVERHANG) * down)

    def paint(on: Image.Image, patch: Patch, colour: str, grown: float = 0) -> None:
        left, top, right, bottom = patch.box
        # A pixel that lies astride an edge is partly of the other side.
        first, last = (floor, ceil) if patch.kind == "covered" else (ceil, floor)
        box = (
            first((left - grown) * across) - west,
            first((top - grown) * down) - north,
            last((right + grown) * across) - west - 1,
            last((bottom + grown) * down) - north - 1,
        )
        _fill(on, patch.shape, box, colour)

    size = east - west, south - north
    sheet, mask = Image.new("RGB", size, ROCK), Image.new("1", size)
    for colour, grown in ((INK, _WALL), (PAPER, 0)):
        for patch in known:
            paint(sheet, patch, colour, grown)
    for patch in (patch for patch in patches if patch.kind != "bare"):
        paint(mask, patch, "white" if patch.kind == "shown" else "black")
    inside = max(west, 0), max(north, 0), min(east, source.width), min(south, source.height)
    there = inside[0] - west, inside[1] - north, inside[2] - west, inside[3] - north
    sheet.paste(source.crop(inside), there, mask.crop(there))
    return Cutting(_url(sheet), (west / across, north / down, east / across, south / down))


def _fill(image: Image.Image, shape: str, box: tuple[int, int, int, int], colour: str) -> None:
    left, top, right, bottom = box
    if left > right or top > bottom:
        return
    pen, least = ImageDraw.Draw(image), min(right - left, bottom - top)
    if shape == "round":
        pen.ellipse(box, colour)
    else:
        pen.rounded_rectangle(box, least // 4 if shape == "cave" else 0, colour)


def _url(image: Image.Image) -> str:
    small = image.reduce(ceil(max(image.size) / _LONGEST))
    small.save(file := BytesIO(), "JPEG", quality=85)
    return f"data:image/jpeg;base64,{b64encode(file.getvalue()).decode()}"
