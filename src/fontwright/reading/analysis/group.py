"""Several readers in one font space: whether their effects differ, and the best font for them all.

    reader's effect = sqrt(1 - own) * shared effect + sqrt(own) * effect of their own

Both effects are Gaussian processes, written in m basis functions so that the cost is linear in readers. The
comparison of `own = 0` with `own > 0` rests on the likelihood alone, which an adaptive choice of fonts cannot bias.
"""

import itertools
import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.special import logsumexp
from scipy.stats import f as f_distribution

from fontwright.reading.records import Point
from fontwright.reading.searching.model import Posterior, correlation
from fontwright.reading.searching.region import Array, Region, squared_distances
from fontwright.reading.searching.search import ANSWER_CANDIDATES, ANSWER_RADII

OWN_SHARES = (0.25, 0.5, 0.75, 1.0)  # equally likely if readers differ
AMPLITUDES = (0.03, 0.06, 0.12, 0.24)  # SD of the effect on log speed; equally likely
LENGTHS = {0.2: 0.15, 0.33: 0.65, 0.55: 0.2}  # in three dimensions, with their prior probabilities
ANCHORS = 300
BASIS_SIZE = 100


@dataclass(frozen=True)
class Group:
    log_bayes_factor: float  # readers differ, against one effect for all
    best: Point  # maximises the readers' mean log speed


@dataclass(frozen=True)
class Manova:
    pillai: float
    f: float
    degrees: tuple[int, int]
    p_value: float


def analyse_group(readers: Sequence[Posterior], region: Region) -> Group:
    rng = np.random.default_rng(0)
    anchors = region.sample(ANCHORS, rng)
    same: list[float] = []
    differ: list[float] = []
    surfaces: list[tuple[float, float, Array]] = []  # log weight, length, coefficients on the anchors
    for base_length, length_prior in LENGTHS.items():
        length = base_length * math.sqrt(region.dimensions / 3)
        basis = _basis(anchors, length)
        summaries = [_summary(reader, _kernel(reader.points, anchors, length) @ basis) for reader in readers]
        for amplitude, own in itertools.product(AMPLITUDES, (0.0, *OWN_SHARES)):
            evidence, mean_effect = _evidence(summaries, amplitude**2 * (1 - own), amplitude**2 * own)
            weight = evidence + math.log(length_prior / (len(OWN_SHARES) if own else 1))
            (differ if own else same).append(weight)
            surfaces.append((weight, length, basis @ mean_effect))

    total = logsumexp(same + differ)
    averaged: dict[float, Array] = {}
    for weight, length, coefficients in surfaces:
        averaged[length] = averaged.get(length, 0) + math.exp(weight - total) * coefficients

    def effect(points: Array) -> Array:
        expected: Array = np.mean([reader.prior_mean(points) for reader in readers], axis=0)
        return expected + sum(_kernel(points, anchors, length) @ c for length, c in averaged.items())

    best = region.maximise(effect, region.sample(ANSWER_CANDIDATES, rng), ANSWER_RADII, rng)
    return Group(float(logsumexp(differ) - logsumexp(same)), tuple(best.tolist()))


def manova(groups: Sequence[Array]) -> Manova | None:
    """Pillai's trace between groups of points, as the paper uses it on readers' fastest clusters."""
    if len(groups) < 2:
        return None
    points = np.vstack(groups)
    count, dimensions = points.shape
    centred = points - points.mean(axis=0)
    if count - len(groups) < dimensions or np.linalg.matrix_rank(centred) < dimensions:
        return None
    offsets = np.array([math.sqrt(len(group)) * (group.mean(axis=0) - points.mean(axis=0)) for group in groups])
    pillai = float(np.trace(np.linalg.solve(centred.T @ centred, offsets.T @ offsets)))
    rank = min(dimensions, len(groups) - 1)
    degrees = dimensions * (len(groups) - 1), rank * (count - len(groups) - dimensions + rank)
    f = pillai / max(rank - pillai, 1e-12) * degrees[1] / degrees[0]
    return Manova(pillai, f, degrees, float(f_distribution.sf(f, *degrees)))


def _kernel(a: Array, b: Array, length: float) -> Array:
    return correlation(squared_distances(a, b), length)


def _basis(anchors: Array, length: float) -> Array:
    """(anchors, m) map from correlations with the anchors to Nyström features with independent unit weights."""
    values, vectors = np.linalg.eigh(_kernel(anchors, anchors, length))
    kept = np.flatnonzero(values > 1e-5 * values[-1])[-BASIS_SIZE:]
    basis: Array = vectors[:, kept] / np.sqrt(values[kept])
    return basis


def _summary(reader: Posterior, features: Array) -> tuple[Array, Array, Array]:
    """A reader's information about the weights, as eigenvalues and eigenvectors, and their score in that frame."""
    scaled = np.linalg.solve(reader.noise**2 * (reader.baseline + np.diag(reader.scatter)), features)
    values, vectors = np.linalg.eigh(features.T @ scaled)
    return values, vectors, reader.targets @ scaled @ vectors


def _evidence(summaries: Sequence[tuple[Array, Array, Array]], shared: float, own: float) -> tuple[float, Array]:
    """Log likelihood against no effect at these two variances, and the weights of the readers' mean effect."""
    size = len(summaries[0][0])
    evidence, information, score = 0.0, np.zeros((size, size)), np.zeros(size)
    for values, vectors, own_score in summaries:
        left = 1 / (1 + own * values)  # what the reader's own effect leaves to the shared one
        evidence += float(np.log(left).sum() + own * left @ own_score**2) / 2
        information += vectors * (values * left) @ vectors.T
        score += vectors @ (own_score * left)
    precision = np.eye(size) + shared * information
    solved = np.linalg.solve(precision, score)
    evidence += float(shared * score @ solved - np.linalg.slogdet(precision)[1]) / 2
    # The own effects' posterior means sum to own * (score - information @ shared mean), which is own * solved.
    return evidence, (shared + own / len(summaries)) * solved
