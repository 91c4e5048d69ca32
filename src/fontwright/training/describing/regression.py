"""The regressions behind the describer. N fonts, B basis functions, K targets."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.linalg import solve
from scipy.special import expit

from fontwright.glyphs.glyphset import Floats
from fontwright.model.describing.describer import NEUTRAL_SCORE

Targets = Floats | NDArray[np.bool_]  # (N, K)

# The prior of a calibration: scores of 0 and 1 mean about 2 % and 98 %, and a measure means nothing.
USUAL_SLOPE = 8.0
MIN_SLOPE = 1.0
PRIOR_SPREAD = 2.0
MEASURE_SPREAD = 0.2  # of a Cauchy prior, whose heavy tail lets a measure decide a label outright
NEWTON_STEPS = 60
LONGEST_STEP = 3.0
CONVERGED = 0.01


@dataclass(frozen=True)
class Ridge:
    """Weighted least squares about the targets' mean."""

    basis: Floats  # (N, B)
    weights: Floats  # (N,)
    penalty: Floats  # (B, B)

    def fit(self, targets: Targets) -> tuple[Floats, Floats]:
        """A linear layer's weight (K, B) and bias (K,)."""
        mean = np.average(targets, 0, self.weights)
        gram, moments = self._sums(targets, mean, slice(None))
        return solve(gram + self.penalty, moments, assume_a="pos").T, mean

    def out_of_fold(self, targets: Targets, folds: NDArray[np.intp], *views: Floats) -> list[Floats]:
        """For each view, a basis (N, B) of the same fonts, what fits that leave out a font's fold predict for it."""
        mean = np.average(targets, 0, self.weights)
        gram, moments = self._sums(targets, mean, slice(None))
        predictions = [np.empty(targets.shape, np.float32) for _ in views]
        for rows in (folds == fold for fold in np.unique(folds)):
            own_gram, own_moments = self._sums(targets, mean, rows)
            weight = solve(gram - own_gram + self.penalty, moments - own_moments, assume_a="pos")
            for predicted, view in zip(predictions, views, strict=True):
                predicted[rows] = view[rows] @ weight + mean
        return list(predictions)

    def _sums(self, targets: Targets, mean: Floats, rows: NDArray[np.bool_] | slice) -> tuple[Floats, Floats]:
        roots = np.sqrt(self.weights[rows], dtype=np.float64)
        scaled = self.basis[rows] * roots[:, None]
        weighted = scaled.T * roots
        return scaled.T @ scaled, weighted @ targets[rows] - np.outer(weighted.sum(1), mean)


def calibrate(scores: Floats, measures: Floats, labels: NDArray[np.bool_], weights: Floats) -> Floats:
    """The rows that `describer.calibrated` takes, from scores (N, K) of fonts that were not fitted on."""
    inputs = np.column_stack([np.ones((len(scores), 2)), measures])
    rows = []
    for score, label in zip(scores.T, labels.T, strict=True):
        inputs[:, 1] = score - NEUTRAL_SCORE
        rows.append(_logistic(inputs, label, weights))
    return np.array(rows, np.float32).reshape(-1, inputs.shape[1])


def _logistic(inputs: Floats, label: NDArray[np.bool_], weights: Floats) -> Floats:
    """The posterior's mode, by Newton's method. The priors keep it finite for a handful of fonts."""
    prior = np.zeros(inputs.shape[1])
    prior[1] = USUAL_SLOPE
    row = prior.copy()
    for _ in range(NEWTON_STEPS):
        precision = np.concatenate([np.full(2, PRIOR_SPREAD**-2), 2 / (MEASURE_SPREAD**2 + row[2:] ** 2)])
        chances = expit(inputs @ row)
        curvature = (inputs.T * (weights * chances * (1 - chances))) @ inputs + np.diag(precision)
        step = np.linalg.solve(curvature, (weights * (label - chances)) @ inputs - precision * (row - prior))
        length = float(np.abs(step).max())
        row += step / max(1, length / LONGEST_STEP)
        if length < CONVERGED:
            break
    row[1] = max(row[1], MIN_SLOPE)
    return row
