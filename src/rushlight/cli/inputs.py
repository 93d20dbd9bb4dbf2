"""The files that a command is given, read as documents and fights."""

import os.path

from rushlight.core.errors import Refusal, suggest
from rushlight.core.sides import Fight
from rushlight.files.document import Document
from rushlight.files.examples import bundled
from rushlight.files.fights import fight_in
from rushlight.files.settings import setting, with_settings


def path_for(file: str) -> str:
    """The file, or where there is none, the bundled example that has this bare name."""
    if os.path.lexists(file) or not file.replace("-", "").isalnum():
        return file
    if file not in (known := bundled()):
        raise Refusal(f"{file}: There is no such file or example. {suggest(file, known)}")
    return str(known[file])


def written_in(file: str) -> Document:
    return Document.read(path_for(file), file)


def document_for(file: str) -> Document:
    """A fight or a party. A character file is read as the party that is in it."""
    if (document := written_in(file)).get("characters") is None:
        return document
    from rushlight.campaign.character_files import as_party

    return as_party(document)


def fight_for(file: str, split: str | None, settings: list[str] | None) -> Fight:
    from rushlight.solver.solve import with_split

    return with_split(fight_in(document_for(file), dict(map(setting, settings or ()))), split)


def set_up(file: str, settings: list[str] | None) -> Document:
    return with_settings(document_for(file), dict(map(setting, settings or ())))
