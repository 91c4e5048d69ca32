"""Weighted non-negative matrix factorisation, and its rank by Wold holdouts (Kadner et al., section 3.2).

`data` is (fonts, features) and `known` a 0/1 matrix of that shape. `weights` is (fonts, rank), `components` is
(rank, features), and their product approximates `data` where it is known.
"""

from dataclasses import dataclass

import numpy as np

from fontwright.glyphs.glyphset import Floats

MAX_RANK = 5
HOLDOUTS = 10
BLOCKS = 4  # along each side of the matrix
MAX_SWEEPS = 200
TOLERANCE = 1e-4  # relative fall of the squared error in one sweep
DESCENT_STEPS = 3
RIDGE = 1e-6


@dataclass(frozen=True)
class RankErrors:
    """Root mean square errors, (ranks from 1, holdouts)."""

    fitted: Floats
    held_out: Floats

    @property
    def rank(self) -> int:
        """The richest rank that does not overfit: within one standard error of the lowest held-out error."""
        excess = self.held_out - self.held_out[self.held_out.mean(axis=1).argmin()]
        standard_error = excess.std(axis=1, ddof=1) / np.sqrt(excess.shape[1])
        overfits = np.append(excess.mean(axis=1) > standard_error, True)
        best = int(self.held_out.mean(axis=1).argmin())
        return best + int(overfits[best:].argmax())


def weighted_nmf(data: Floats, known: Floats, rank: int) -> tuple[Floats, Floats]:
    """`weights` and `components`, by alternating coordinate descent from the fonts that differ most."""
    observed = data * known
    filled = np.where(known > 0, data, observed.sum(axis=0) / np.maximum(known.sum(axis=0), 1))
    components = filled[_farthest_rows(filled, rank)].T.copy()
    weights = np.full((len(data), rank), 1 / rank, data.dtype)
    previous = np.inf
    for _ in range(MAX_SWEEPS):
        # The weights are few and strongly coupled, so they need, and can afford, many more steps.
        _descend(weights, components, observed, known, 10 * DESCENT_STEPS)
        _descend(components, weights, observed.T, known.T, DESCENT_STEPS)
        error = _mean_square(weights @ components.T - data, known)
        if error >= previous * (1 - TOLERANCE):
            break
        previous = error
    return weights, components.T


def wold_holdout(shape: tuple[int, int], rng: np.random.Generator) -> Floats:
    """A `known` matrix that hides 4 of 16 blocks, one in each row and each column of blocks."""
    row_block = rng.permutation(shape[0]) * BLOCKS // shape[0]
    column_block = np.arange(shape[1]) * BLOCKS // shape[1]
    known: Floats = (rng.permutation(BLOCKS)[row_block, None] != column_block).astype(np.float32)
    return known


def cross_validate(data: Floats, seed: int = 0) -> RankErrors:
    """The errors of ranks 1 to 5, or to as many as the fonts left beside a hidden block can determine."""
    rng = np.random.default_rng(seed)
    errors = np.zeros((2, min(MAX_RANK, len(data) * (BLOCKS - 1) // BLOCKS), HOLDOUTS))
    for holdout in range(HOLDOUTS):
        known = wold_holdout((len(data), data.shape[1]), rng)
        for index in range(errors.shape[1]):
            weights, components = weighted_nmf(data, known, index + 1)
            residual = weights @ components - data
            errors[:, index, holdout] = _mean_square(residual, known), _mean_square(residual, 1 - known)
    return RankErrors(*np.sqrt(errors))


def _descend(factor: Floats, other: Floats, observed: Floats, known: Floats, steps: int) -> None:
    """Move each row of `factor`, in place, towards its non-negative least-squares fit to its known entries."""
    rank = factor.shape[1]
    products = (other[:, :, None] * other[:, None, :]).reshape(len(other), -1)
    gram = (products.T @ known.T).reshape(rank, rank, -1)
    target, rows = other.T @ observed.T, factor.T.copy()
    for _ in range(steps):
        for k in range(rank):
            gradient = (gram[k] * rows).sum(axis=0) - target[k]
            rows[k] = np.maximum(rows[k] - gradient / (gram[k, k] + RIDGE), 0)
    factor[:] = rows.T


def _farthest_rows(data: Floats, count: int) -> list[int]:
    chosen: list[int] = []
    distance = np.linalg.norm(data - data.mean(axis=0), axis=1)
    for _ in range(count):
        chosen.append(int(distance.argmax()))
        to_chosen = np.linalg.norm(data - data[chosen[-1]], axis=1)
        distance = np.minimum(distance, to_chosen) if len(chosen) > 1 else to_chosen
    return chosen


def _mean_square(residual: Floats, known: Floats) -> float:
    return float(np.vdot(residual * known, residual) / known.sum())
