"""The commands that make, describe and extend fonts."""
