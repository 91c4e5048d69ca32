"""Style codes drawn in one set of variants, so that the glyphs of nearby codes can be blended cell by cell."""

from collections.abc import Sequence

import numpy as np

from fontwright.glyphs.glyphset import Floats, GlyphSet, cell_size
from fontwright.model import networks
from fontwright.model.fields.drawing import MIN_SLANT, variant_boxes
from fontwright.model.fields.mending import strengthen
from fontwright.model.model import Model


def decode(model: Model, codes: Sequence[Floats], characters: str, rank: int = 0) -> list[GlyphSet]:
    """Each character comes in the variant that is likeliest over all the codes, or in the one `rank` places behind."""
    weights = model.weights
    layouts = [networks.layout(weights, code) for code in codes]
    indices = np.array([model.description.characters.index(character) for character in characters])
    scores = np.mean([layout.variant_scores for layout in layouts], axis=0)
    choices = (np.flatnonzero(weights["owners"] == index) for index in indices)
    variants = np.array([own[np.argsort(-scores[own], kind="stable")[: rank + 1][-1]] for own in choices])
    drawn = []
    for code, layout in zip(codes, layouts, strict=True):
        boxes = variant_boxes(weights, layout, indices, variants)
        faint = networks.decoder(weights, code, indices, variants)
        fields = [strengthen(field, (x, y)) for field, (x, y) in zip(faint, cell_size(boxes).tolist(), strict=True)]
        slant = layout.slant if abs(layout.slant) >= MIN_SLANT else 0.0
        drawn.append(GlyphSet(characters, np.array(fields), boxes, layout.word_space, slant))
    return drawn
