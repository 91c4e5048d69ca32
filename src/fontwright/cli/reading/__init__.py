"""The commands that find a reader's font, and report on it."""
