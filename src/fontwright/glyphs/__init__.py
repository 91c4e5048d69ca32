"""Glyphs as signed distance fields: what every generator yields and the back end takes."""

from fontwright.glyphs.glyphset import GlyphSet

__all__ = ["GlyphSet"]
