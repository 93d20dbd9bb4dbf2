"""Reading and writing users' files, with messages that name the mend."""
