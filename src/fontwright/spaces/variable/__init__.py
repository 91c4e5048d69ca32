"""The space of a variable font."""
