"""The back end: `Outlines` become a font file, and `trace` makes outlines of fields."""

from fontwright.fontfile.font import Font, build_font
from fontwright.fontfile.info import FontInfo

__all__ = ["Font", "FontInfo", "build_font"]
