"""The space of the fonts that answer to some words."""
