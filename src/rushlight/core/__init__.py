"""What every layer shares: refusals, limits, sides, and the lookup of a game."""
