"""What a player is shown, asked and allowed."""
