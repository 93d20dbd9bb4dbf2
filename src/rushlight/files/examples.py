"""The example files that come with Rushlight."""

from pathlib import Path

from rushlight.core.errors import pick

_FOLDER = Path(__file__).parent.parent / "examples"


def examples() -> dict[str, str]:
    """Each example fight's name, with its summary."""
    return {path.stem: summary(path) for path in sorted(_FOLDER.glob("*.toml"))}


def example(name: str) -> Path:
    return _FOLDER / f"{pick(name.removesuffix('.toml'), examples(), 'example')}.toml"


def starter_dungeon() -> Path:
    return _FOLDER / "starter" / "drowned-bell.toml"


def marpg_dungeon() -> Path:
    return _FOLDER / "starter" / "thieves-mill.toml"


def starter_party() -> Path:
    """Four ready-made characters, as a character file."""
    return _FOLDER / "starter" / "four-delvers.toml"


def bundled() -> dict[str, Path]:
    """Every file that comes with Rushlight: the fights, and the starter's two."""
    paths = (*map(example, examples()), starter_dungeon(), starter_party())
    return {path.stem: path for path in paths}


def summary(path: Path) -> str:
    """The comment that opens it."""
    return path.read_text(encoding="utf-8").splitlines()[0].lstrip("# ")
