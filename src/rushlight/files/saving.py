"""Writes files without ever losing one."""

import os
from pathlib import Path

from rushlight.errors import Refusal


def check_free(path: Path, *, force: bool) -> None:
    if not force and os.path.lexists(path):
        raise Refusal(f"{path} exists already. Choose another name, or replace it with --force.")


def save(path: Path, text: str, *, force: bool = False) -> None:
    """Writes the whole file or none of it, and replaces one only when forced."""
    check_free(path, force=force)
    target = path.resolve()
    draft = target.parent / f".{target.name}.{os.getpid()}.tmp"
    try:
        try:
            draft.write_text(text, encoding="utf-8", newline="")
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise Refusal(f"{path} could not be written: {error.strerror}.") from None
