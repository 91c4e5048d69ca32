"""A banded solver. SciPy's takes longer to import than a font takes to trace."""

from itertools import pairwise

import numpy as np

from fontwright.glyphs.glyphset import Floats

BLOCK = 3  # the bands on each side of the diagonal
ROWS_AT_ONCE = 20_000  # keeps the work in the cache


def solved(bands: Floats, right: Floats) -> Floats:
    """x, where A x = right. A is symmetric and positive definite, and `bands[k, i]` is its entry (i + k, i)."""
    free = BLOCK + np.flatnonzero(~(bands[1:, 2:-1].any(0) | bands[2:, 1:-2].any(0) | bands[3:, :-3].any(0)))
    cuts = free[np.flatnonzero(np.diff(free // ROWS_AT_ONCE, prepend=0))]  # where no row is tied to an earlier one
    return np.concatenate([_solved(bands[:, a:b], right[a:b]) for a, b in pairwise([0, *cuts, len(right)])])


def _solved(bands: Floats, right: Floats) -> Floats:
    """In blocks of three rows it is tridiagonal. Blocks are stored as (3, 3, count), for speed."""
    size = len(right)
    padded = np.zeros((BLOCK + 2, size + -size % BLOCK))
    padded[0], padded[:-1, :size], padded[-1, :size] = 1, bands, right
    rows = padded.reshape(BLOCK + 2, -1, BLOCK).swapaxes(1, 2)
    row, column = np.indices((BLOCK, BLOCK))
    diagonal = rows[np.abs(row - column), np.minimum(row, column)]
    below = rows[np.minimum(BLOCK + row - column, BLOCK), column] * (row <= column)[..., None]
    return _reduced(diagonal, below, rows[-1, :, None])[:, 0].T.ravel()[:size]


def _reduced(diagonal: Floats, below: Floats, right: Floats) -> Floats:
    """Cyclic reduction: the odd blocks are eliminated, which leaves half as many of the same form.

    `below[..., i]` joins block i + 1 to block i, and the last is zero.
    """
    count = diagonal.shape[-1]
    if count == 1:
        return _times(_inverse(diagonal), right)
    odd, inverse = count // 2, _inverse(diagonal[..., 1::2])
    before, after = below[..., : 2 * odd : 2], below[..., 1::2]
    # An odd block is the last column of these, less the first three times the block before, and the next after.
    parts = _times(inverse, np.concatenate([before, after.swapaxes(0, 1), right[..., 1::2]], axis=1))
    up, down = _times(before.swapaxes(0, 1), parts[:, [0, 1, 2, 6]]), _times(after, parts)[..., : (count - 1) // 2]
    kept, joined, pulled = diagonal[..., ::2].copy(), np.zeros_like(diagonal[..., ::2]), right[..., ::2].copy()
    kept[..., :odd] -= up[:, :3]
    kept[..., 1:] -= down[:, 3:6]
    pulled[..., :odd] -= up[:, 3:]
    pulled[..., 1:] -= down[:, 6:]
    joined[..., :-1] = -down[:, :3]
    answer = np.zeros((BLOCK, 1, count + 1))
    answer[..., :count:2] = _reduced(kept, joined, pulled)
    beside = np.concatenate([answer[..., : 2 * odd : 2], answer[..., 2::2]])
    answer[..., 1:count:2] = parts[:, 6:] - _times(parts[:, :6], beside)
    return answer[..., :count]


def _times(first: Floats, second: Floats) -> Floats:
    product: Floats = np.einsum("ijn,jkn->ikn", first, second)
    return product


def _inverse(blocks: Floats) -> Floats:
    """Of symmetric ones, by their cofactors."""
    ahead, behind = blocks[[1, 2, 0]], blocks[[2, 0, 1]]
    cofactors = ahead[:, [1, 2, 0]] * behind[:, [2, 0, 1]] - ahead[:, [2, 0, 1]] * behind[:, [1, 2, 0]]
    inverse: Floats = cofactors / (blocks[0] * cofactors[0]).sum(0)
    return inverse
