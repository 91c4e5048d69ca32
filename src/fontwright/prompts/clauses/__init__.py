"""Runs of words that ask for no label: a change of anatomy, a mention of a language or feature, or a name."""
