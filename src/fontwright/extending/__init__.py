"""Adding the letters that a user's own font lacks, in its style."""

from fontwright.extending.extension import Extension, extend, extend_font

__all__ = ["Extension", "extend", "extend_font"]
