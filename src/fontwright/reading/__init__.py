"""Finding the setting that one person prefers or reads fastest, and testing whether it helps."""

from fontwright.reading.searching.preference import Preference
from fontwright.reading.searching.search import Search

__all__ = ["Preference", "Search"]
