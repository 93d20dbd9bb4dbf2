"""Delving: exploring a living dungeon from town and back, with a GM or alone."""
