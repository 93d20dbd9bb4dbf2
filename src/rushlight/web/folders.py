"""Where the user's own files go."""

from itertools import count
from pathlib import Path

import platformdirs

from rushlight.campaign.book.backup_files import folder as backups_folder
from rushlight.core.errors import Refusal
from rushlight.files.names import stem_for


def state_folder() -> Path:
    return platformdirs.user_state_path("rushlight")


def campaigns_folder() -> Path:
    return platformdirs.user_documents_path() / "Rushlight"


def free_path(folder: Path, name: str) -> Path:
    """A new file, named after a campaign. A lost one keeps its name, for its backups' sake."""
    stem = stem_for(name, "campaign")
    names = (f"{stem}-{n}" if n > 1 else stem for n in count(1))
    paths = (folder / f"{each}.rushlight" for each in names)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        return next(path for path in paths if not (path.exists() or backups_folder(path).exists()))
    except OSError as error:
        raise Refusal(f"{folder} cannot be used: {error.strerror}.") from None
