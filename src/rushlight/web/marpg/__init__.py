"""The hand-made screens of MARPG."""
