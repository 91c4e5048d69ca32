"""The back end: a `GlyphSet` becomes outlines, and then a font file."""

from fontwright.fontfile.font import Font, build_font
from fontwright.fontfile.info import FontInfo

__all__ = ["Font", "FontInfo", "build_font"]
