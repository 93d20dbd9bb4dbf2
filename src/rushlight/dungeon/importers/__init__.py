"""Reads the JSON that Watabou's One Page Dungeon and donjon's generator export."""

from rushlight.dungeon.importers.recognising import IMPORT_BYTES, import_map

__all__ = ["IMPORT_BYTES", "import_map"]
