"""Superior figures and ordinals, made as fields before they are traced."""

from dataclasses import replace

import numpy as np

from fontwright.glyphs.glyphset import BOTTOM, LEFT_BEARING, RIGHT_BEARING, TOP, WIDTH, GlyphSet

# Each is traced from a smaller and relatively bolder copy of its source's field.
SUPERIORS = {"¹": "1", "²": "2", "³": "3", "⁴": "4", "ª": "a", "º": "o"}
SUPERIOR_SCALE = 0.6


def with_superiors(glyphs: GlyphSet) -> GlyphSet:
    sources = {small: c for small, c in SUPERIORS.items() if c in glyphs.characters and small not in glyphs.characters}
    if not sources or "H" not in glyphs.characters:
        return glyphs
    rows = [glyphs.characters.index(source) for source in sources.values()]
    fields, metrics = glyphs.fields[rows], glyphs.metrics[rows] * SUPERIOR_SCALE
    # The field's padding does not shrink with its box, which gives back the size that the margins took.
    metrics[:, [LEFT_BEARING, RIGHT_BEARING]] += 12
    metrics[:, [BOTTOM, TOP]] += glyphs.metric("H", TOP) + 12 - metrics[:, [TOP]]
    metrics[:, WIDTH] -= 20
    metrics[:, [BOTTOM, TOP]] += [20, 0]
    depth = fields.max(axis=(1, 2), keepdims=True)
    return replace(
        glyphs,
        characters=glyphs.characters + "".join(sources),
        fields=np.concatenate([glyphs.fields, fields + np.where(depth < 60, np.minimum(0.3 * depth, 7), 2)]),
        metrics=np.concatenate([glyphs.metrics, metrics]),
    )
