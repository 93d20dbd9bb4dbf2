"""Other tools that can solve an Old School melee, each with the rules written its own way."""
