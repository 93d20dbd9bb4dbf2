"""The hand-made commands and prompts of MARPG."""
