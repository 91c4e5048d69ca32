"""Which glyphs of a drawing are unsound: an outline crosses itself or another, or a stroke has all but vanished."""

from typing import NamedTuple

import numpy as np

from fontwright.glyphs.outline import Points, bernstein, unit
from fontwright.model.outlines.school import Flags, Indices, Segments

STEPS_PER_CURVE = 4
THINNEST = 6.0  # units of ink behind the middle of a segment
SOUNDED_FROM = 60.0  # units of length; a shorter segment may lie in the point of a serif
SMALLEST_AREA = 40.0  # square units


class Clashes(NamedTuple):
    """Pairs of segments that cross, or that face each other across too little ink."""

    rows: Indices  # (2, pairs)
    steps: Indices  # the same shape: where along each, of `STEPS_PER_CURVE`
    emptied: Indices  # the first row of each contour that has shrunk to nothing, or turned inside out

    def glyphs(self, segments: Segments) -> Flags:
        return np.bincount(segments.glyph[np.append(self.rows[0], self.emptied)], minlength=len(segments.keys)) > 0


def unsound(segments: Segments, points: Points, usual: Points, thinnest: float = THINNEST) -> Flags:
    """For each glyph. `usual` is a sound table."""
    return clashes(segments, points, usual, thinnest).glyphs(segments)


def clashes(segments: Segments, points: Points, usual: Points, thinnest: float = THINNEST) -> Clashes:
    cubics = np.column_stack([points, points[segments.following, 0]])
    steps = np.where(segments.straight, 1, STEPS_PER_CURVE)
    row = np.repeat(np.arange(len(points)), steps)
    step = np.arange(len(row)) - (steps.cumsum() - steps)[row]
    starts = (cubics[row] * bernstein(np.arange(STEPS_PER_CURVE) / STEPS_PER_CURVE)[step]).sum(1)
    ends = np.where(step + 1 == steps[row], cubics[row, 3], np.roll(starts, -1))
    outer = np.sign(np.bincount(segments.contour, _swept(np.column_stack([usual, usual[segments.following, 0]]))))
    emptied = segments.firsts[outer * np.bincount(segments.contour, _swept(cubics)) < SMALLEST_AREA]

    # A probe goes a little way into the ink from the middle of each long segment, and must meet no edge.
    sounded = np.flatnonzero((np.abs(cubics[:, 3] - cubics[:, 0]) > SOUNDED_FROM)[row] & (step == steps[row] // 2))
    middles, inward = (starts + ends)[sounded] / 2, 1j * unit((ends - starts)[sounded])
    edges = np.append(np.arange(len(row)), sounded)
    starts, ends = np.append(starts, middles + 0.1 * inward), np.append(ends, middles + thinnest * inward)
    pairs = edges[_crossing(starts, ends, segments.glyph[row[edges]])]
    return Clashes(row[pairs], np.where(segments.straight[row], STEPS_PER_CURVE // 2, step)[pairs], emptied)


def _swept(cubics: Points) -> np.ndarray:
    """Each control polygon's part of its contour's area."""
    areas: np.ndarray = (cubics[:, :-1].conj() * cubics[:, 1:]).imag.sum(1) / 2
    return areas


def _crossing(starts: Points, ends: Points, glyphs: Indices) -> Indices:
    """The pairs of edges that cross within a glyph. A sweep tries only those that share some height."""
    apart = 1e5 * glyphs
    lows, highs = np.minimum(starts.imag, ends.imag) + apart, np.maximum(starts.imag, ends.imag) + apart
    order = np.argsort(lows)
    starts, ends = starts[order], ends[order]
    counts = np.maximum(np.searchsorted(lows[order], highs[order]) - np.arange(1, len(order) + 1), 0)
    one = np.repeat(np.arange(len(order)), counts)
    other = one + 1 + np.arange(len(one)) - np.repeat(counts.cumsum() - counts, counts)
    lefts, rights = np.minimum(starts.real, ends.real), np.maximum(starts.real, ends.real)
    near = (lefts[one] < rights[other]) & (lefts[other] < rights[one])
    one, other = one[near], other[near]

    def straddles(edge: Indices, line: Indices) -> Flags:
        across = (ends[line] - starts[line]).conj()
        return ((starts[edge] - starts[line]) * across).imag * ((ends[edge] - starts[line]) * across).imag < -1e-3

    pairs: Indices = order[np.stack([one, other])[:, straddles(one, other) & straddles(other, one)]]
    return pairs
