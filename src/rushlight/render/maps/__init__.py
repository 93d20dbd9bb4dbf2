"""Maps of a dungeon, for the GM or for the players."""

from rushlight.render.maps.graphs import dungeon_dot, dungeon_mermaid
from rushlight.render.maps.key import dungeon_page
from rushlight.render.maps.picture import dungeon_svg

__all__ = ["dungeon_dot", "dungeon_mermaid", "dungeon_page", "dungeon_svg"]
