"""The hand-made screens of Old School."""
