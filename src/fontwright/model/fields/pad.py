"""One style code's glyphs, each decoded when it is first asked for."""

import numpy as np

from fontwright.glyphs.glyphset import Floats
from fontwright.model.fields import networks
from fontwright.model.fields.networks import Indices
from fontwright.model.networks import impressions
from fontwright.model.weights import Weights

RANKS = 16


class Pad:
    """A candidate is drafted to be judged, to be checked for copying and to be drawn. They share its glyphs."""

    def __init__(self, weights: Weights, code: Floats) -> None:
        self.weights, self.code, self.characters = weights, code, weights.description.characters
        self.layout, self.impressions = networks.layout(weights, code), impressions(weights, code)
        self.ranked = networks.ranked_variants(weights, self.layout.variant_scores, RANKS)
        self._fields: dict[int, Floats] = {}

    def glyphs(self, indices: Indices, variants: Indices) -> tuple[Floats, Floats]:
        """New arrays of the fields and the metrics of those characters in those variants."""
        if (new := np.array([variant not in self._fields for variant in variants.tolist()], bool)).any():
            fields = networks.decoder(self.weights, self.code, indices[new], variants[new])
            self._fields.update(zip(variants[new].tolist(), fields, strict=True))
        boxes = networks.variant_metrics(self.weights, self.layout, indices, variants)
        return np.array([self._fields[variant] for variant in variants.tolist()]), boxes
