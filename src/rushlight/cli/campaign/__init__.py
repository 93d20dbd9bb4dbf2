"""The campaign commands. Each parses, takes one action on the file, and shows what came of it."""
