"""The bold and the italic of a design."""

from collections.abc import Callable
from dataclasses import replace

from fontwright.glyphs.glyphset import Floats, GlyphSet
from fontwright.model import networks
from fontwright.model.anatomy import ITALIC_SLANT, MORE_SLANT, Anatomy
from fontwright.model.fields.adjusting import adjusted
from fontwright.model.weights import Weights

TEXT_CLASSES = ("serif", "sans", "slab", "monospace")
ITALIC_FROM = 6.0  # degrees
BOLD = Anatomy(weight=0.7)


def styled(weights: Weights, code: Floats, draw: Callable[[Floats], GlyphSet], bold: bool, italic: bool) -> GlyphSet:
    """A text face follows the steps that real families take. Others, which have no such relatives, are thickened
    and sheared."""
    regular, impressions = draw(code), networks.impressions(weights, code)
    text = max(impressions.get(label, 0) for label in TEXT_CLASSES) > 0.5
    leans = regular.slant >= ITALIC_FROM
    learned_bold = bold and text and "bold.weight" in weights and impressions.get("bold", 0) < 0.5
    learned_italic = italic and text and "italic.weight" in weights and not leans
    for step, taken in (("italic", learned_italic), ("bold", learned_bold)):
        if taken:
            code = code + weights.linear(step, code)
    glyphs = draw(code) if learned_bold or learned_italic else regular
    if bold and not learned_bold:
        glyphs = adjusted(glyphs, BOLD)
    slant = regular.slant if not italic else regular.slant + MORE_SLANT if leans else ITALIC_SLANT
    return replace(glyphs, slant=slant)
