"""Moving a style code until the classifier has no doubt about some labels."""

from collections.abc import Mapping

import numpy as np

from fontwright.glyphs.glyphset import Floats
from fontwright.model import networks
from fontwright.model.weights import Weights

# A decoder sets the pitch and the slant by these labels, so a code must leave no doubt about them.
PINNED = ("monospace", "italic")
BEYOND_DOUBT = 3.0  # logit
PIN_STEPS = 12
LONGEST_PIN_STEP = 0.3


def pinned(weights: Weights, code: Floats, labels: Mapping[str, bool]) -> Floats:
    """The code, moved down the classifier's gradient until it plainly has, or lacks, each of the labels."""
    names = weights.description.labels
    columns = [names.index(label) for label in labels if label in names]
    signs = np.array([1 if labels[names[column]] else -1 for column in columns], np.float32)
    nudge = 0.05
    probes = nudge * np.eye(len(code) + 1, len(code), dtype=np.float32)  # the last is the code itself
    for _ in range(PIN_STEPS):
        margins = signs * networks.label_logits(weights, code + probes)[:, columns]
        doubt = np.maximum(BEYOND_DOUBT - margins, 0).sum(1)
        if doubt[-1] < 0.5:
            break
        slope = (doubt[:-1] - doubt[-1]) / nudge
        steepness = np.linalg.norm(slope) + 1e-6
        code = code - min(doubt[-1] / steepness, LONGEST_PIN_STEP) * slope / steepness
    return code
