"""The back end: a `GlyphSet` becomes outlines, and then a font file."""

from fontwright.fontfile.design import FontInfo
from fontwright.fontfile.font import Font, build_font

__all__ = ["Font", "FontInfo", "build_font"]
