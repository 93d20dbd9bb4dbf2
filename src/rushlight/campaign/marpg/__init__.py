"""What can be done in a MARPG campaign."""
