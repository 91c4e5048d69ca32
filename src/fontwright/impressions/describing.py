"""A real font's impressions, and the style code that comes nearest to it."""

from fontwright.errors import FontwrightError
from fontwright.glyphs.charset import LETTERS
from fontwright.glyphs.extract import extract_glyphs
from fontwright.glyphs.glyphset import Floats, GlyphSet
from fontwright.glyphs.source import open_font
from fontwright.impressions import describer
from fontwright.impressions.features import features_of
from fontwright.impressions.model import Model


def describe_font(sfnt: bytes, model: Model) -> dict[str, float]:
    """The probability of each of the model's labels, the likeliest first."""
    return describe_glyphs(_letters(sfnt), model)


def style_of(sfnt: bytes, model: Model) -> Floats:
    """A style code for `Order.like`."""
    return style_of_glyphs(_letters(sfnt), model)


def describe_glyphs(glyphs: GlyphSet, model: Model) -> dict[str, float]:
    _check(model)
    probabilities = describer.probabilities(model.weights, features_of(glyphs)).tolist()
    return dict(sorted(zip(model.description.labels, probabilities, strict=True), key=lambda pair: -pair[1]))


def style_of_glyphs(glyphs: GlyphSet, model: Model) -> Floats:
    _check(model)
    return describer.code(model.weights, features_of(glyphs))


def _letters(sfnt: bytes) -> GlyphSet:
    return extract_glyphs(open_font(sfnt), LETTERS)


def _check(model: Model) -> None:
    if "describer.centres" not in model.weights:
        raise FontwrightError("This model cannot read fonts. Use the shipped one, or train it with this release.")
