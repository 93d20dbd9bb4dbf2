"""What can be done in an Old School campaign."""
