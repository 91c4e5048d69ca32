"""The bold and the italic of a design."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from fontwright.glyphs.glyphset import BOTTOM, LEFT_BEARING, PADDING, RIGHT_BEARING, TOP, WIDTH, Floats, GlyphSet
from fontwright.glyphs.measure import measure
from fontwright.model import networks
from fontwright.model.weights import Weights

TEXT_CLASSES = ("serif", "sans", "slab", "monospace")
ITALIC_SLANT = 10.0  # degrees
MORE_SLANT = 8.0  # for the italic of a design that leans already
ITALIC_FROM = 6.0
GROWTH_RANGE = (7.0, 14.0)  # units on each side of a stroke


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
        glyphs = _thickened(glyphs, float(np.clip(0.15 * measure(regular).stem, *GROWTH_RANGE)))
    slant = regular.slant if not italic else regular.slant + MORE_SLANT if leans else ITALIC_SLANT
    return replace(glyphs, slant=slant)


def _thickened(glyphs: GlyphSet, growth: float) -> GlyphSet:
    """Strokes grow on every side; each glyph is then squeezed back to its own height, and given the extra width."""
    metrics = glyphs.metrics.copy()
    heights = metrics[:, TOP] - metrics[:, BOTTOM]
    # The field spans the box and its padding, so this much off each end puts the grown ink on the old box.
    squeeze = np.where(heights > 300, growth * (heights + 2 * PADDING) / (heights + 2 * growth), 0)
    metrics[:, BOTTOM] += squeeze
    metrics[:, TOP] -= squeeze
    spacing = metrics[:, [LEFT_BEARING, WIDTH, RIGHT_BEARING]].sum(1) > 50  # not a combining mark
    metrics[np.ix_(spacing, [LEFT_BEARING, RIGHT_BEARING])] += growth
    return replace(glyphs, fields=glyphs.fields + np.float32(growth), metrics=metrics)
