"""The describer, run in numpy: a font's features give the probabilities of labels, and a style code.

Each block of features is reduced to its principal components, which together place the font at a point. The point
and its nearness to some centres are the basis of two linear maps: one to label scores, one to the style code.
`training.describing` fits the arrays.
"""

from collections.abc import Mapping

import numpy as np

from fontwright.glyphs.glyphset import Floats
from fontwright.model.describing.features import CASES, KINDS, MEASURE_COUNT, Features
from fontwright.model.networks import code_size
from fontwright.model.weights import Weights, linear

Arrays = Weights | Mapping[str, Floats]

CENTRES = "describer.centres"
NEUTRAL_SCORE = 0.5


def check(weights: Weights) -> None:
    sizes = dict.fromkeys(CASES, 0)
    for case in CASES if "describer.guess.weight" in weights else ["capitals"]:
        sizes[case] = sum(weights.expect_layer(f"describer.{case}.{kind}", None, size) for kind, size in KINDS.items())
    if sizes["small"]:
        weights.expect_layer("describer.guess", sizes["small"], sizes["capitals"])
    size, labels = sum(weights.expect(CENTRES, None, sum(sizes.values()))), len(weights.description.labels)
    weights.expect_layer("describer.labels", labels, size)
    weights.expect_layer("describer.code", code_size(weights), size)
    for view in ("capitals", "letters"):
        weights.expect(f"describer.calibration.{view}", labels, 2 + MEASURE_COUNT)


def probabilities(arrays: Arrays, features: Features) -> Floats:
    """One for each label."""
    view = view_of(arrays, features)
    scores = linear(arrays, "describer.labels", basis(arrays, point(arrays, features, view)))
    return calibrated(arrays[f"describer.calibration.{view}"], scores, features.measures[view])


def code(arrays: Arrays, features: Features) -> Floats:
    return linear(arrays, "describer.code", basis(arrays, point(arrays, features, view_of(arrays, features))))


def view_of(arrays: Arrays, features: Features) -> str:
    """All "letters", unless the font or the describer's own corpus has only "capitals"."""
    return "letters" if "letters" in features.measures and "describer.guess.weight" in arrays else "capitals"


def point(arrays: Arrays, features: Features, view: str) -> Floats:
    """Seen by its capitals, a font is given the lower case that such capitals usually have."""
    capitals = components(arrays, features, "capitals")
    if "describer.guess.weight" not in arrays:
        return capitals
    small = components(arrays, features, "small") if view == "letters" else linear(arrays, "describer.guess", capitals)
    return np.concatenate([capitals, small])


def components(arrays: Arrays, features: Features, case: str) -> Floats:
    return np.concatenate(
        [linear(arrays, f"describer.{case}.{kind}", features.blocks[f"{case}.{kind}"]) for kind in KINDS]
    )


def basis(arrays: Arrays, points: Floats) -> Floats:
    """Along the last axis: the point, then its Gaussian kernel with each centre."""
    centres = arrays[CENTRES]
    squares = (points**2).sum(-1, keepdims=True) + (centres**2).sum(1) - 2 * points @ centres.T
    return np.concatenate([points, np.exp(-squares)], axis=-1)


def calibrated(calibration: Floats, scores: Floats, measures: Floats) -> Floats:
    """Logistic regression. A label's row of `calibration` is its bias, then the slopes of its score and of the
    measures, which decide the labels that a rule gives, such as bold."""
    logits = calibration[:, 0] + calibration[:, 1] * (scores - NEUTRAL_SCORE) + measures @ calibration[:, 2:].T
    chances: Floats = np.exp(-np.logaddexp(0, -logits))
    return chances
