"""Writes a whole file or none of it, and replaces one only when forced."""

import os
import stat
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from rushlight.core.errors import Refusal

SQLITE_HEADER = b"SQLite format 3\0"


def check_free(path: Path, *, force: bool) -> None:
    if not force and os.path.lexists(path):
        raise Refusal(f"{path} exists already. Choose another name, or replace it with --force.")


@contextmanager
def writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise Refusal(f"{path} could not be written: {error.strerror}.") from None


def save(path: Path, text: str, *, force: bool = False) -> None:
    """Text never takes the place of a campaign, which is replaced only after a backup."""
    with writing(path):
        if path.is_file():
            with path.open("rb") as file:
                if file.read(len(SQLITE_HEADER)) == SQLITE_HEADER:
                    raise Refusal(f"{path} looks like a campaign file. Choose another name.")
        check_free(path, force=force)
        put(path.resolve(), text.encode(), force=force)


def put(path: Path, content: bytes, *, force: bool = False, like: Path | None = None) -> None:
    """The file is as private as the one that it replaces, or as `like`."""
    draft, mode = path.with_name(f".{uuid.uuid4().hex}.tmp"), _mode_of(like or path)
    try:
        with open(draft, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        if force:
            draft.replace(path)
        else:
            _claim(draft, path)
    finally:
        draft.unlink(missing_ok=True)
    with suppress(OSError):  # not every system can sync a folder
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


def _mode_of(path: Path) -> int:
    try:
        return stat.S_IMODE(path.stat().st_mode) & 0o666 | 0o600
    except OSError:
        return 0o666


def _claim(draft: Path, path: Path) -> None:
    """A link fails if someone took the name meanwhile. Not every disk has links."""
    try:
        os.link(draft, path)
    except OSError:
        check_free(path, force=False)
        draft.replace(path)
