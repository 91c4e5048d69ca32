"""A recipe to outlines, a font, a family or a blend."""

from fontwright.generation.fonts import anatomy_of, draw, make_blend, make_family, make_font, make_fonts, redrawings
from fontwright.generation.recipe import Recipe, Style, recipe_for
from fontwright.generation.styling import style_of

__all__ = [
    "Recipe",
    "Style",
    "anatomy_of",
    "draw",
    "make_blend",
    "make_family",
    "make_font",
    "make_fonts",
    "recipe_for",
    "redrawings",
    "style_of",
]
