"""Font spaces: a font for each point of the unit cube."""

from fontwright.spaces.protocol import X_HEIGHT, FontSpace, Point

__all__ = ["X_HEIGHT", "FontSpace", "Point"]
