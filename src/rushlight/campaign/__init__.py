"""A campaign: its state, the actions that change it, and the file that keeps their history."""
