"""Fonts that start from the outlines of a user's font, and so keep its design."""
