"""Puts the facts that rules return into plain sentences, for the screen and the journal."""
