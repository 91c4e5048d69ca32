"""Which glyphs of a drawing are unsound: an outline crosses itself or another, or a stroke has all but vanished."""

import numpy as np

from fontwright.glyphs.outline import Points, bernstein, unit
from fontwright.model.outlines.school import Flags, Indices, Segments

STEPS_PER_CURVE = 4
THINNEST = 5.0  # units of ink behind the middle of a segment
SOUNDED_FROM = 60.0  # units of length; a shorter segment may lie in the point of a serif
SMALLEST_AREA = 40.0  # square units


def unsound(segments: Segments, points: Points, outer: Flags) -> Flags:
    """For each glyph. `outer` says which contours should run anticlockwise."""
    cubics = np.column_stack([points, points[segments.following, 0]])
    steps = np.where(segments.straight, 1, STEPS_PER_CURVE)
    row = np.repeat(np.arange(len(points)), steps)
    place = np.arange(len(row)) - (steps.cumsum() - steps)[row]
    starts = (cubics[row] * bernstein(np.arange(STEPS_PER_CURVE) / STEPS_PER_CURVE)[place]).sum(1)
    ends = np.where(place + 1 == steps[row], cubics[row, 3], np.roll(starts, -1))

    # A probe goes a little way into the ink from the middle of each long segment, and must meet no edge.
    sounded = (np.abs(cubics[:, 3] - cubics[:, 0]) > SOUNDED_FROM)[row] & (place == steps[row] // 2)
    middles, inward = (starts + ends)[sounded] / 2, 1j * unit((ends - starts)[sounded])
    glyphs = segments.glyph[np.concatenate([row, row[sounded]])]
    crossed = _crossed(np.append(starts, middles + 0.1 * inward), np.append(ends, middles + THINNEST * inward), glyphs)

    areas = np.bincount(segments.contour[row], (starts.conj() * ends).imag / 2) * np.where(outer, 1, -1)
    faulty = np.zeros(len(segments.keys), bool)
    faulty[glyphs[crossed]] = True
    faulty[segments.glyph[segments.firsts[areas < SMALLEST_AREA]]] = True
    return faulty


def anticlockwise(segments: Segments, points: Points) -> Flags:
    """For each contour."""
    corners = np.column_stack([points, points[segments.following, 0]])
    return np.bincount(segments.contour, (corners[:, :-1].conj() * corners[:, 1:]).imag.sum(1)) > 0


def _crossed(starts: Points, ends: Points, glyphs: Indices) -> Indices:
    """One of each pair of edges that cross within a glyph. A sweep pairs only those that share some height."""
    apart = 1e5 * glyphs
    lows, highs = np.minimum(starts.imag, ends.imag) + apart, np.maximum(starts.imag, ends.imag) + apart
    order = np.argsort(lows)
    starts, ends = starts[order], ends[order]
    counts = np.searchsorted(lows[order], highs[order]) - np.arange(1, len(order) + 1)
    one = np.repeat(np.arange(len(order)), counts := np.maximum(counts, 0))
    other = one + 1 + np.arange(len(one)) - np.repeat(counts.cumsum() - counts, counts)
    lefts, rights = np.minimum(starts.real, ends.real), np.maximum(starts.real, ends.real)
    near = (lefts[one] < rights[other]) & (lefts[other] < rights[one])
    one, other = one[near], other[near]

    def straddles(edge: Indices, line: Indices) -> Flags:
        across = (ends[line] - starts[line]).conj()
        return ((starts[edge] - starts[line]) * across).imag * ((ends[edge] - starts[line]) * across).imag < -1e-3

    crossed: Indices = order[one[straddles(one, other) & straddles(other, one)]]
    return crossed
