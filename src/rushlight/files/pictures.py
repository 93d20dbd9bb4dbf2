"""Reads PNG, JPEG and WebP files, and rids them of all but the picture.

A picture is never compressed anew, which would lose detail and smear each room into the next.
"""

import re
import struct
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from io import BytesIO
from typing import NamedTuple

from PIL import Image, ImageOps
from PIL.ExifTags import Base
from PIL.JpegImagePlugin import JpegImageFile
from PIL.PngImagePlugin import PngImageFile
from PIL.WebPImagePlugin import WebPImageFile

from rushlight.core import limits
from rushlight.core.errors import Refusal, TooLarge

_TURNED = range(2, 9)  # EXIF's orientations, but for upright
_TOO_MANY = f"The limit is {limits.PICTURE_PIXELS // 10**6} million pixels, so scale it down."
_SCAN_ENDS = re.compile(rb"\xff[^\x00\xd0-\xd7\xff]")


def _bare_png(content: bytes) -> Iterator[bytes]:
    yield content[: (start := 8)]
    name = b""
    while name != b"IEND":
        length, name = struct.unpack_from(">I4s", content, start)
        if name in (b"IHDR", b"PLTE", b"tRNS", b"IDAT", b"IEND"):
            yield content[start : start + length + 12]
        start += length + 12


def _bare_jpeg(content: bytes) -> Iterator[bytes]:
    """Of the applications' segments only Adobe's stays, since it says what the colours are."""
    start = 2
    yield content[:start]
    while (found := _SCAN_ENDS.search(content, start)) and found[0] != b"\xff\xd9":
        yield content[start : found.start()]
        marker, length = struct.unpack_from(">xBH", content, found.start())
        start = found.end() + length
        if marker < 0xE0 or marker == 0xEE:
            yield content[found.start() : start]
    yield content[start : found.end() if found else None]


def _bare_webp(content: bytes) -> Iterator[bytes]:
    start, chunks = 12, []
    while start + 8 <= len(content):
        name, length = struct.unpack_from("<4sI", content, start)
        chunk = content[start : (start := start + 8 + length + length % 2)]
        if name == b"VP8X":  # of its flags, only transparency still holds
            chunks.append(chunk[:8] + bytes([chunk[8] & 0x10]) + chunk[9:])
        elif name in (b"ALPH", b"VP8 ", b"VP8L"):
            chunks.append(chunk)
    yield struct.pack("<4sI4s", b"RIFF", 4 + sum(map(len, chunks)), b"WEBP")
    yield from chunks


class _Format(NamedTuple):
    signature: bytes
    media_type: str
    reader: Callable[[BytesIO], Image.Image]
    bare: Callable[[bytes], Iterator[bytes]]


_JPEG = _Format(rb"\xff\xd8\xff", "image/jpeg", JpegImageFile, _bare_jpeg)
_FORMATS = (
    _Format(rb"\x89PNG\r\n\x1a\n", "image/png", PngImageFile, _bare_png),
    _Format(rb"(?s)RIFF....WEBP", "image/webp", WebPImageFile, _bare_webp),
    _JPEG,
)


def _format_of(content: bytes) -> _Format:
    for each in _FORMATS:
        if re.match(each.signature, content):
            return each
    raise Refusal("That is not a PNG, JPEG or WebP picture. Save it as one of those.")


def media_type_of(content: bytes) -> str:
    return _format_of(content).media_type


@contextmanager
def _reading(content: bytes) -> Iterator[Image.Image]:
    """Its size is checked before any of it is unpacked."""
    try:
        with _format_of(content).reader(BytesIO(content)) as image:
            if image.width * image.height > limits.PICTURE_PIXELS:
                raise TooLarge(f"That picture is {image.width:,} × {image.height:,}. {_TOO_MANY}")
            yield image
    except Refusal:
        raise
    except Image.DecompressionBombError:
        raise TooLarge(f"That picture is too large. {_TOO_MANY}") from None
    except (OSError, SyntaxError, ValueError, LookupError, EOFError, struct.error):
        raise Refusal("That picture is damaged or cut short. Save it again.") from None


def upright(content: bytes) -> Image.Image:
    """In RGB, turned as its EXIF says, and on white where it is transparent."""
    with _reading(content) as opened:
        image = ImageOps.exif_transpose(opened)
        if image.mode == "I;16":  # or all but the darkest would turn white
            image = image.point(lambda shade: shade / 257).convert("L")
        if not image.has_transparency_data:
            return image if image.mode == "RGB" else image.convert("RGB")
        image, paper = image.convert("RGBA"), Image.new("RGB", image.size, "white")
        paper.paste(image, mask=image)
        return paper


def cleaned(content: bytes) -> tuple[bytes, int, int]:
    """An upload without its metadata, and its width and height when it is upright."""
    _require_small(content)
    kind = _format_of(content)
    with _reading(content) as image:
        if kind is not _JPEG and getattr(image, "is_animated", False):
            raise Refusal("That picture is animated. Save one frame of it.")
        turn = image.getexif().get(Base.Orientation, 1)
        bare = b"".join(kind.bare(content))
    if turn in _TURNED:
        bare = _marked_as_turned(bare, int(turn)) if kind is _JPEG else _as_png(upright(content))
        _require_small(bare)
    return bare, *upright(bare).size


def _require_small(content: bytes) -> None:
    if len(content) > limits.PICTURE_BYTES:
        raise TooLarge(
            f"That picture comes to over {limits.PICTURE_BYTES // 10**6} MB, which is the limit. "
            "Scale it down, or save it as a JPEG."
        )


def _marked_as_turned(jpeg: bytes, turn: int) -> bytes:
    """Browsers heed this in a JPEG, though not all do in the other formats."""
    exif = Image.Exif()
    exif[Base.Orientation] = turn
    segment = exif.tobytes()
    return jpeg[:2] + struct.pack(">HH", 0xFFE1, len(segment) + 2) + segment + jpeg[2:]


def _as_png(image: Image.Image) -> bytes:
    image.save(file := BytesIO(), "PNG")
    return b"".join(_bare_png(file.getvalue()))
