"""The hand-made commands and prompts of Old School."""
