"""The example files that come with Rushlight."""

from pathlib import Path

from rushlight.errors import pick

_FOLDER = Path(__file__).parent.parent / "examples"


def examples() -> dict[str, str]:
    """Each example's name, with the comment that opens it."""
    return {
        path.stem: path.read_text(encoding="utf-8").splitlines()[0].lstrip("# ")
        for path in sorted(_FOLDER.glob("*.toml"))
    }


def example(name: str) -> Path:
    return _FOLDER / f"{pick(name.removesuffix('.toml'), examples(), 'example')}.toml"


def starter_dungeon() -> Path:
    return _FOLDER / "starter" / "drowned-bell.toml"


def starter_party() -> Path:
    """Four ready-made characters, as a character file."""
    return _FOLDER / "starter" / "four-delvers.toml"
