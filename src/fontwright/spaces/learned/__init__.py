"""Spaces that are learned from a folder of fonts, by non-negative matrix factorisation."""
