"""Dungeons: their file, the advice that they are checked against, and making and mending them."""
