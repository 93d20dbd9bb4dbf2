"""Puts a whole file on the disk, or none of it."""

import os
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from rushlight.errors import Refusal
from rushlight.files.saving import check_free


@contextmanager
def writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise Refusal(f"{path} could not be written: {error.strerror}.") from None


def put(path: Path, content: bytes, *, force: bool = False) -> None:
    draft = path.with_name(f".{uuid.uuid4().hex}.tmp")
    try:
        with draft.open("xb") as file:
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


def _claim(draft: Path, path: Path) -> None:
    """A link fails if someone took the name meanwhile. Not every disk has links."""
    try:
        os.link(draft, path)
    except OSError:
        check_free(path, force=False)
        draft.replace(path)
