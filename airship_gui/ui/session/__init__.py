"""The open campaign, its undo history, and the commands that act on it."""
