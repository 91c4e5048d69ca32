"""Kerning from the shapes of the glyphs, in any script."""

from fontwright.fontfile.kerning.pairs import Kerning, kern

__all__ = ["Kerning", "kern"]
