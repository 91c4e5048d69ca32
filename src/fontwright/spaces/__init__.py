"""Font spaces: a font for each point of the unit cube."""

from fontwright.sources.licensing import free_name
from fontwright.spaces.opening import default_space, open_space, paper_space, space_from_bytes, stored_words
from fontwright.spaces.protocol import BASIC_CHARACTERS, X_HEIGHT, FontSpace, Point
from fontwright.spaces.sizing import x_height

__all__ = [
    "BASIC_CHARACTERS",
    "X_HEIGHT",
    "FontSpace",
    "Point",
    "default_space",
    "free_name",
    "open_space",
    "paper_space",
    "space_from_bytes",
    "stored_words",
    "x_height",
]
