"""The arithmetic of the metrics. N fonts, K labels."""

import numpy as np
from numpy.typing import NDArray
from scipy.stats import rankdata
from sklearn.cluster import SpectralCoclustering
from sklearn.metrics import pairwise_distances_argmin_min

from fontwright.glyphs.glyphset import Floats

BLOCKS = 5


def frechet_distance(first: Floats, second: Floats) -> float:
    """Between the Gaussians fitted to two sets of rows.

    With covariances AᵀA and BᵀB, the trace of the root of their product is the sum of the singular values of ABᵀ.
    That holds with fewer rows than columns too, where a matrix square root is unstable.
    """
    a, b = (_covariance_factor(rows) for rows in (first, second))
    shared = np.linalg.svd(a @ b.T, compute_uv=False).sum()
    return float(np.square(first.mean(0) - second.mean(0)).sum() + np.square(a).sum() + np.square(b).sum() - 2 * shared)


def average_precisions(scores: Floats, labels: NDArray[np.bool_]) -> Floats:
    """Equation 3 for each column of two (N, K) arrays, or NaN where no font has the label. Ties rank last."""
    precisions = np.full(labels.shape[1], np.nan)
    for column in np.flatnonzero(labels.any(0)):
        own, held = -scores[:, column], labels[:, column]
        precisions[column] = np.mean(rankdata(own[held], "max") / rankdata(own, "max")[held])
    return precisions


def nearest_distances(rows: Floats, others: Floats) -> Floats:
    """Each row's root mean square difference from the nearest of the others."""
    distances: Floats = pairwise_distances_argmin_min(rows, others)[1] / np.sqrt(rows.shape[1])
    return distances


def block_order(correlations: Floats) -> NDArray[np.intp]:
    """An order of the labels that brings correlated ones into blocks along the diagonal."""
    if len(correlations) <= BLOCKS:
        return np.arange(len(correlations))
    # Co-clustering cuts a graph, so it takes no negative weights.
    blocks = SpectralCoclustering(BLOCKS, random_state=0).fit(np.maximum(correlations, 1e-3))
    return np.argsort(blocks.row_labels_, kind="stable")


def _covariance_factor(rows: Floats) -> Floats:
    centred = (rows - rows.mean(0, dtype=np.float64)) / np.sqrt(len(rows) - 1)
    return np.asarray(np.linalg.qr(centred, mode="r") if len(rows) > rows.shape[1] else centred)
