"""Finding the font that one person reads fastest, and testing whether it helps."""

from fontwright.reading.search import Search

__all__ = ["Search"]
