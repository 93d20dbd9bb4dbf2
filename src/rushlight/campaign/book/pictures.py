"""The pictures in a campaign file. They are outside its history, and known by their hashes.

Their table is made for the first of them, so a file that has none is as it ever was.
"""

import hashlib
from sqlite3 import Connection

_TABLE = "CREATE TABLE IF NOT EXISTS pictures (id TEXT PRIMARY KEY, content BLOB NOT NULL)"


def id_of(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:24]


def ids(db: Connection) -> list[str]:
    if not db.execute("SELECT 1 FROM sqlite_master WHERE name = 'pictures'").fetchone():
        return []
    return [id for (id,) in db.execute("SELECT id FROM pictures ORDER BY id")]


def read(db: Connection, id: str) -> bytes | None:
    """One that is damaged is as good as missing, and is mended by keeping it again."""
    if id not in ids(db):
        return None
    (content,) = db.execute("SELECT content FROM pictures WHERE id = ?", [id]).fetchone()
    return content if isinstance(content, bytes) and id_of(content) == id else None


def everything(db: Connection) -> dict[str, bytes]:
    return {id: content for id in ids(db) if (content := read(db, id))}


def keep(db: Connection, content: bytes) -> str:
    if read(db, id := id_of(content)) is None:
        db.execute(_TABLE)
        db.execute("INSERT OR REPLACE INTO pictures VALUES (?, ?)", [id, content])
    return id


def replace_all(db: Connection, source: Connection) -> None:
    db.execute("DROP TABLE IF EXISTS pictures")
    for content in everything(source).values():
        keep(db, content)
