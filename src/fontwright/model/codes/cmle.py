"""The co-occurrence-based missing label estimator of Matsuda, Kimura and Uchida."""

import numpy as np
from numpy.typing import NDArray

from fontwright.glyphs.glyphset import Floats


def co_occurrence(labels: NDArray[np.bool_]) -> Floats:
    """Equation 1: T[i, j] is the share of the fonts with label i that also have j. `labels` is (fonts, labels)."""
    attached = labels.astype(np.float32)
    shares: Floats = attached.T @ attached / np.maximum(attached.sum(0), 1)[:, None]
    return shares


def complete(labels: Floats, shares: Floats) -> Floats:
    """Equation 2, along the last axis. It extends to labels of any strength: each keeps at least its own."""
    estimated = labels @ shares / np.maximum(labels.sum(-1, keepdims=True), 1)
    completed: Floats = np.maximum(labels, estimated)
    return completed


def condition_for(asked: Floats, shares: Floats) -> Floats:
    """A prompt's weights as a generator's condition. A negative weight takes away what completion would add."""
    condition: Floats = complete(np.maximum(asked, 0), shares) * np.maximum(1 - np.maximum(-asked, 0), 0)
    return condition
