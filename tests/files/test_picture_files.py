"""What is taken as a picture, and what is left of it."""

import random
import struct
import zlib
from io import BytesIO

import pytest
from pictured_dungeon import RED, file_of, painted
from PIL import Image, PngImagePlugin

from rushlight.core import limits
from rushlight.core.errors import Refusal
from rushlight.files.pictures import cleaned, upright

KINDS = pytest.mark.parametrize("kind", ["PNG", "JPEG", "WEBP"])


def exif(turn):
    tags = Image.Exif()
    tags[0x0112], tags[0x010E] = turn, "PRIVATE"
    return tags


@KINDS
@pytest.mark.parametrize("turn", [1, 6])
def test_metadata_goes_and_every_pixel_stays(kind, turn):
    (notes := PngImagePlugin.PngInfo()).add_text("Author", "PRIVATE")
    more = {"pnginfo": notes, "comment": b"PRIVATE", "xmp": b"PRIVATE", "icc_profile": b"PRIVATE"}
    content = file_of(painted(), kind, exif=exif(turn), progressive=True, **more) + b"PRIVATE"
    bare, *size = cleaned(content)
    assert b"PRIVATE" not in bare
    assert not {"icc_profile", "xmp", "comment"} & {*Image.open(BytesIO(bare)).info}
    assert size == ([960, 640] if turn == 1 else [640, 960])
    assert upright(bare).tobytes() == upright(content).tobytes()
    assert cleaned(bare)[0] == bare


def test_a_turned_picture_is_turned_the_right_way():
    bare = cleaned(file_of(painted(), exif=exif(6)))[0]
    assert upright(bare).getpixel((640 - 100, 100)) == RED


@pytest.mark.parametrize(
    ("mode", "kind", "colour", "seen"),
    [
        ("RGBA", "PNG", (0, 0, 0, 0), 255),
        ("RGBA", "WEBP", (0, 0, 0, 0), 255),
        ("I;16", "PNG", 257 * 100, 100),
        ("1", "PNG", 0, 0),
        ("L", "JPEG", 100, 100),
        ("CMYK", "JPEG", (0, 0, 0, 255), 0),
    ],
)
def test_any_kind_of_colour_is_read(mode, kind, colour, seen):
    bare = cleaned(file_of(Image.new(mode, (9, 9), colour), kind))[0]
    assert upright(bare).getpixel((4, 4)) == (seen, seen, seen)


@pytest.mark.parametrize(
    "content", [b"", b"<svg/>", b"%PDF-1.7", file_of(painted(), "GIF")], ids=len
)
def test_other_files_are_refused(content):
    with pytest.raises(Refusal, match="not a PNG, JPEG or WebP"):
        cleaned(content)


@pytest.mark.parametrize("kind", ["PNG", "WEBP"])
def test_an_animation_is_refused(kind):
    with pytest.raises(Refusal, match="animated"):
        cleaned(file_of(painted(), kind, save_all=True, append_images=[painted(RED)]))


def test_the_limits_are_checked_before_anything_is_unpacked():
    small = file_of(Image.new("1", (1, 1)))
    with pytest.raises(Refusal, match="over 6 MB"):
        cleaned(small + bytes(limits.PICTURE_BYTES))
    header = b"IHDR" + struct.pack(">II", 90_000, 90_000) + small[24:29]
    with pytest.raises(Refusal, match=r"90,000 × 90,000\. The limit is 25 million"):
        cleaned(small[:12] + header + struct.pack(">I", zlib.crc32(header)) + small[33:])


@KINDS
@pytest.mark.filterwarnings("ignore:::PIL")
def test_a_damaged_file_is_refused_or_else_can_be_drawn(kind):
    content, rng = file_of(painted(square=2), kind, exif=exif(6)), random.Random(kind)
    with pytest.raises(Refusal, match="damaged or cut short"):
        cleaned(content[: len(content) // 2])
    for _ in range(300):
        damaged = bytearray(content)
        damaged[rng.randrange(len(content))] = rng.randrange(256)
        try:
            bare, *size = cleaned(bytes(damaged))
        except Refusal:
            continue
        assert list(upright(bare).size) == size
