"""Taking out the tiny loops that rounding and interpolation tie in a sharp tip.

They are too small to see, but an overlap remover or a cutting machine makes a contour of each. The points of a loop are
drawn together on one place. Between that master and one whose tip is round, the tip then only shrinks.
"""

import numpy as np
from numpy.typing import NDArray

from fontwright.glyphs.glyphset import Floats
from fontwright.glyphs.outline import Points, next_in_contour

Indices = NDArray[np.intp]

LONGEST_LOOP = 40.0  # units
MOST_POINTS = 9  # in a loop
ROUNDS = 12
ONE_MASTER = np.ones((1, 1))


def untangled(masters: Points, counts: Indices, blends: Floats = ONE_MASTER) -> Points:
    """Each row of `masters` holds the nodes and handles of closed contours, `counts` in each, on whole units.

    Each row of `blends` holds the masters' shares at a place in the font's space, where there must be no loop.
    """
    masters, contour = masters.copy(), np.repeat(np.arange(len(counts)), counts)
    following = next_in_contour(counts)
    perimeters = np.bincount(contour, np.abs(masters[:, following] - masters).max(0))
    starts = np.flatnonzero(perimeters[contour] > 2 * LONGEST_LOOP)  # a speck could vanish
    for _ in range(ROUNDS):
        changed: set[int] = set()
        for run, blend in _loops(masters, following, starts, counts[contour], blends):
            if (own := int(contour[run[0]])) not in changed:  # its other loops may have gone with this one
                changed.add(own)
                _draw_together(masters, run, blend)
        if not changed:
            break
        starts = np.flatnonzero(np.isin(contour, list(changed)))
    return masters


def _loops(
    masters: Points, following: Indices, starts: Indices, sizes: Indices, blends: Floats
) -> list[tuple[Indices, Floats]]:
    """Each run of points whose first and last edges meet, with the blend nearest a master in which they do."""
    found = []
    runs = np.column_stack([starts, following[starts]])
    lengths = np.zeros((len(masters), len(runs)))
    for inside in range(2, MOST_POINTS + 1):
        runs = np.column_stack([runs, following[runs[:, -1]]])
        lengths += np.abs(masters[:, runs[:, -1]] - masters[:, runs[:, -2]])
        short = (lengths.min(0) < LONGEST_LOOP) & (sizes[runs[:, 0]] > inside + 1)
        runs, lengths = runs[short], lengths[:, short]
        whole = np.column_stack([runs, following[runs[:, -1]]])
        first, second = _shares(*(np.einsum("bm,mr->br", blends, masters[:, whole[:, at]]) for at in (0, 1, -2, -1)))
        length = blends @ lengths
        meet = (np.abs(first - 0.5) <= 0.5) & (np.abs(second - 0.5) <= 0.5) & (length > 0) & (length < LONGEST_LOOP)
        for row in np.flatnonzero(meet.any(0)):
            found.append((whole[row], blends[(blends.max(1) * meet[:, row]).argmax()]))
    return found


def _shares(start: Points, end: Points, other_start: Points, other_end: Points) -> tuple[Floats, Floats]:
    """How far along each of two edges their lines cross; infinitely far if they are parallel."""
    edge, other, between = end - start, other_end - other_start, other_start - start
    opening = (edge.conj() * other).imag
    first, second = (
        np.divide((between.conj() * one).imag, opening, out=np.full(opening.shape, np.inf), where=abs(opening) > 1e-9)
        for one in (other, edge)
    )
    return first, second


def _draw_together(masters: Points, run: Indices, blend: Floats) -> None:
    """In the master where the loop is smallest: on the crossing if it has one, or else on the middle."""
    lengths = np.abs(np.diff(masters[:, run[1:-1]])).sum(1)
    master = np.where((blend > 0) & (lengths > 0), lengths, np.inf).argmin()
    points = masters[master, run]
    share = _shares(*points[[0, 1, -2, -1], None])[0][0]
    place = points[0] + share * (points[1] - points[0]) if blend[master] == 1 else points[1:-1].mean()
    masters[master, run[1:-1]] = np.round(place)
