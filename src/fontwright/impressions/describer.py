"""The describer, run in numpy: a font's features give label probabilities and a style code."""

import numpy as np

from fontwright.glyphs.glyphset import Floats
from fontwright.impressions.features import Features
from fontwright.impressions.weights import Weights


def _point(weights: Weights, features: Features) -> Floats:
    blocks = [features.blocks.get(f"small.{k}", features.blocks[f"capitals.{k}"]) for k in ("outlines", "metrics")]
    return np.concatenate([*blocks, features.blocks["capitals.metrics"]]) - weights["describer.centres"]


def probabilities(weights: Weights, features: Features) -> Floats:
    return np.clip(weights.linear("describer.labels", _point(weights, features)), 0, 1)


def code(weights: Weights, features: Features) -> Floats:
    return weights.linear("describer.code", _point(weights, features))
