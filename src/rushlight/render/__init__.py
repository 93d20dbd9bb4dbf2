"""Puts the facts that rules return into words, for the terminal and the page alike."""
