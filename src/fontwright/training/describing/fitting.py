"""Fitting the describer that `model/describing/describer.py` runs: kernel ridge regression, on centres from k-means.

The constants were chosen by cross-validation over the superfamilies of the shipped model's training fonts.
"""

import warnings
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.cluster.vq import kmeans2
from scipy.linalg import block_diag, eigh

from fontwright.errors import FontwrightError
from fontwright.glyphs.glyphset import Floats
from fontwright.model.describing import describer
from fontwright.model.describing.describer import CENTRES, Arrays
from fontwright.model.describing.features import CASES, KINDS, Features, features_of
from fontwright.model.weights import Weights
from fontwright.training.corpus.packed import Corpus
from fontwright.training.describing.regression import Ridge, calibrate
from fontwright.training.provenance import family_digests

COMPONENTS = {"shapes": 96, "outlines": 48, "metrics": 32}
VARIANCES = {"shapes": 0.08, "outlines": 0.08, "metrics": 0.04}  # of a block's part of a point: the kernel's width
WHITENING = 0.3  # 0 keeps the components' own sizes, and 1 makes them equal
MAX_CENTRES = 512
FOLDS = 5
LABEL_RIDGE = 1.5
CODE_RIDGE = 0.5
GUESS_RIDGE = 0.5
LINEAR_PENALTY = 30.0  # against the kernel's part
CODE_LINEAR_PENALTY = 0.1
JITTER = 1e-3  # keeps the weights of near centres small enough for 16 bits
BACKGROUND_SHARE = 0.2  # of the new fonts' weight, for the centres that stand in for fonts without a new label
VIEWS = ("capitals", "letters")


@dataclass(frozen=True)
class Sample:
    """Fonts of a corpus, as the describer sees them."""

    fonts: NDArray[np.intp]
    features: list[Features]
    weights: Floats  # a family's styles share its tags, so each counts for less; the mean is 1
    folds: NDArray[np.intp]  # a superfamily stays in one


def fit_describer(corpus: Corpus, fonts: NDArray[np.intp], weights: Floats, codes: Floats) -> dict[str, Floats]:
    """The `describer.*` arrays of a model whose decoder drew `fonts` with the chances `weights`, and has `codes`."""
    sample = sample_of(corpus, fonts)
    arrays = fit_basis(sample)
    basis, labels = basis_of(arrays, sample.features), corpus.labels[sample.fonts]
    usable = np.isin(fonts, sample.fonts)
    coder = Ridge(basis, weights[usable] / weights[usable].mean(), CODE_RIDGE * _penalty(arrays, CODE_LINEAR_PENALTY))
    arrays["describer.code.weight"], arrays["describer.code.bias"] = coder.fit(codes[usable])
    ridge = label_ridge(arrays, basis, sample)
    arrays["describer.labels.weight"], arrays["describer.labels.bias"] = ridge.fit(labels)
    views = (basis_of(arrays, sample.features, "capitals"), basis)
    for view, scores in zip(VIEWS, ridge.out_of_fold(labels, sample.folds, *views), strict=True):
        arrays[f"describer.calibration.{view}"] = calibrate(scores, measures_of(sample, view), labels, sample.weights)
    return arrays


def extend_describer(
    base: Weights, corpus: Corpus, fonts: NDArray[np.intp], labels: Sequence[str]
) -> dict[str, Floats]:
    """The `describer.*` arrays of a model fine-tuned from `base`, whose `labels` are the base's and then new ones.

    The old labels and the style codes stay as they are. A base with no describer gives none.
    """
    arrays = {name: base[name] for name in base if name.startswith("describer.")}
    new = [corpus.label_names.index(label) for label in labels[len(base.description.labels) :]]
    if not (arrays and new):
        return arrays

    # A few fonts may all have a label. The centres, which stand for the base's fonts, then show what lacks it.
    sample, centres = sample_of(corpus, fonts), arrays[CENTRES]
    background = np.full(len(centres), BACKGROUND_SHARE * len(sample.fonts) / len(centres))
    ridge = Ridge(
        np.vstack([basis_of(arrays, sample.features), describer.basis(arrays, centres)]),
        np.concatenate([sample.weights, background]),
        LABEL_RIDGE * _penalty(arrays, LINEAR_PENALTY),
    )
    targets = np.pad(corpus.labels[sample.fonts][:, new], ((0, len(centres)), (0, 0)))
    folds = np.concatenate([sample.folds, np.arange(len(centres)) % FOLDS])
    (scores,) = ridge.out_of_fold(targets, folds, ridge.basis)
    calibration = calibrate(scores, np.empty((len(scores), 0)), targets, ridge.weights)  # centres have no measures
    learned = dict(zip(("describer.labels.weight", "describer.labels.bias"), ridge.fit(targets), strict=True))
    for name in (f"describer.calibration.{view}" for view in VIEWS):
        learned[name] = np.pad(calibration, ((0, 0), (0, arrays[name].shape[1] - calibration.shape[1])))
    return arrays | {name: np.concatenate([arrays[name], rows]) for name, rows in learned.items()}


def sample_of(corpus: Corpus, fonts: NDArray[np.intp]) -> Sample:
    """Those of the fonts that have A–Z."""
    capitals = [corpus.characters.index(letter) for letter in CASES["capitals"]]
    fonts = fonts[corpus.present[fonts][:, capitals].all(1)]
    if not len(fonts):
        raise FontwrightError("No font of the corpus has all of A–Z.")
    families = [corpus.families[font] for font in fonts]
    sizes = Counter(families)
    weights = np.array([sizes[family] ** -0.5 for family in families])
    _, relatives = np.unique(family_digests(families), return_inverse=True)
    folds = np.random.default_rng(0).permutation(relatives.max() + 1)[relatives] % FOLDS
    return Sample(fonts, [features_of(corpus.glyphs(font)) for font in fonts], weights / weights.mean(), folds)


def fit_basis(sample: Sample) -> dict[str, Floats]:
    """The arrays that need no labels: principal components, the guess at a lower case, and the centres."""
    both = np.array(["letters" in one.measures for one in sample.features])
    arrays: dict[str, Floats] = {}
    for case, has in (("capitals", np.ones_like(both)), ("small", both)):
        for kind in KINDS if has.any() else ():
            rows = np.array([sample.features[row].blocks[f"{case}.{kind}"] for row in np.flatnonzero(has)])
            layer = f"describer.{case}.{kind}"
            arrays[f"{layer}.weight"], arrays[f"{layer}.bias"] = _principal(rows, sample.weights[has], kind)
    if both.any():
        whole = [sample.features[row] for row in np.flatnonzero(both)]
        capitals, small = (np.array([describer.components(arrays, one, case) for one in whole]) for case in CASES)
        guess = Ridge(capitals, sample.weights[both], GUESS_RIDGE * np.eye(capitals.shape[1]))
        arrays["describer.guess.weight"], arrays["describer.guess.bias"] = guess.fit(small)
    points = _points(arrays, sample.features)
    first = np.random.default_rng(0).choice(
        len(points), min(MAX_CENTRES, len(points)), replace=False, p=sample.weights / sample.weights.sum()
    )
    with warnings.catch_warnings(action="ignore"):  # a centre that no font is nearest to just stays where it is
        arrays[CENTRES] = kmeans2(points, points[first], minit="matrix")[0]
    return arrays


def basis_of(arrays: Arrays, features: Sequence[Features], view: str | None = None) -> Floats:
    """A row for each font, in the given view or else the fullest that it allows."""
    return describer.basis(arrays, _points(arrays, features, view))


def measures_of(sample: Sample, view: str) -> Floats:
    return np.array([one.measures.get(view, one.measures["capitals"]) for one in sample.features])


def label_ridge(arrays: Arrays, basis: Floats, sample: Sample) -> Ridge:
    return Ridge(basis, sample.weights, LABEL_RIDGE * _penalty(arrays, LINEAR_PENALTY))


def _points(arrays: Arrays, features: Sequence[Features], view: str | None = None) -> Floats:
    points = [describer.point(arrays, one, view or describer.view_of(arrays, one)) for one in features]
    return np.array(points, np.float32)


def _principal(rows: Floats, weights: Floats, kind: str) -> tuple[Floats, Floats]:
    """A linear layer that gives the first principal components, partly whitened."""
    mean = np.average(rows, 0, weights).astype(np.float32)
    spread = rows.std(0)
    # The shares of rare turns, as at a serif, would otherwise be lost beside those of straight runs.
    scale = 1 / (spread + 0.3 * spread.mean() + 1e-3) if kind == "outlines" else np.ones_like(spread)
    centred = (rows - mean) * scale * np.sqrt(weights / weights.sum(), dtype=np.float32)[:, None]
    count = max(1, min(COMPONENTS[kind], len(rows) - 1))
    if len(rows) < len(mean):
        _, sizes, directions = np.linalg.svd(centred, full_matrices=False)
        variances, directions = sizes[:count] ** 2, directions[:count]
    else:
        variances, columns = eigh(centred.T @ centred, subset_by_index=(len(mean) - count, len(mean) - 1))
        directions = columns.T
    variances = variances + 1e-3 * variances.max() + 1e-4
    gains = variances ** (-WHITENING / 2) * np.sqrt(VARIANCES[kind] / (variances ** (1 - WHITENING)).sum())
    weight = (gains[:, None] * directions * scale).astype(np.float32)
    return weight, -weight @ mean


def _penalty(arrays: Arrays, linear: float) -> Floats:
    centres = arrays[CENTRES]
    kernel = describer.basis(arrays, centres)[:, centres.shape[1] :].astype(np.float64)
    penalty: Floats = block_diag(linear * np.eye(centres.shape[1]), kernel + JITTER * np.eye(len(centres)))
    return penalty
