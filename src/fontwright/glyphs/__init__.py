"""Glyphs as outlines and as signed distance fields, their repertoire, and their measures."""

from fontwright.glyphs.glyphset import GlyphSet
from fontwright.glyphs.outline import Outlines

__all__ = ["GlyphSet", "Outlines"]
