"""Which glyphs of a drawing are unsound: an outline crosses or touches one, or a stroke has all but vanished."""

from typing import NamedTuple

import numpy as np

from fontwright.glyphs.glyphset import Floats
from fontwright.glyphs.outline import Points, bernstein, unit
from fontwright.model.outlines.school import Flags, Indices, Segments

FLATNESS = 1.2  # units by which a curve may leave the edges that stand for it
THINNEST = 6.0  # units of ink behind the middle of a segment
SOUNDED_FROM = 60.0  # units of length; a shorter segment may lie in the point of a serif
SMALLEST_AREA = 40.0  # square units
CLEARANCE = 4.0  # units of white between two edges, which is more than flattening and rounding can use up
ACROSS_INK = 2.0  # times as much must lie between the two sides of a stroke
# Two edges near one another along their contour may be as close as the sides of a sharp tip: this share of the way
# between them. Those nearer than `NEIGHBOURS` units are left to the back end, which unties tiny loops.
TAPER, NEIGHBOURS = 0.04, 24.0


class Clashes(NamedTuple):
    """Pairs of segments that cross or touch, or that face each other across too little ink."""

    rows: Indices  # (2, pairs)
    places: Floats  # the same shape: where along each, from 0 to 1
    emptied: Indices  # the first row of each contour that has shrunk to nothing, or turned inside out

    def glyphs(self, segments: Segments) -> Flags:
        return np.bincount(segments.glyph[np.append(self.rows[0], self.emptied)], minlength=len(segments.keys)) > 0


def unsound(segments: Segments, points: Points, usual: Points, thinnest: float = THINNEST, clear: float = 0) -> Flags:
    """For each glyph. `usual` is a sound table, and `clear` the units by which edges must stay apart."""
    return clashes(segments, points, usual, thinnest, clear).glyphs(segments)


def clashes(segments: Segments, points: Points, usual: Points, thinnest: float, clear: float) -> Clashes:
    cubics = np.column_stack([points, points[segments.following, 0]])
    bends = np.abs(np.diff(cubics, 2)).max(1)
    steps = np.where(segments.straight, 1, np.sqrt(0.75 * bends / FLATNESS).astype(np.intp) + 1)
    row = np.repeat(np.arange(len(points)), steps)
    step = np.arange(len(row)) - (steps.cumsum() - steps)[row]
    starts = (cubics[row] * bernstein(step / steps[row])).sum(1)
    ends = np.where(step + 1 == steps[row], cubics[row, 3], np.roll(starts, -1))
    outer = np.sign(np.bincount(segments.contour, _swept(np.column_stack([usual, usual[segments.following, 0]]))))
    emptied = segments.firsts[outer * np.bincount(segments.contour, _swept(cubics)) < SMALLEST_AREA]

    # A probe goes a little way into the ink from the middle of each long segment, and must meet no edge.
    sounded = np.flatnonzero((np.abs(cubics[:, 3] - cubics[:, 0]) > SOUNDED_FROM)[row] & (step == steps[row] // 2))
    middles, inward = (starts + ends)[sounded] / 2, 1j * unit((ends - starts)[sounded])
    edges = np.append(np.arange(len(row)), sounded)
    froms, tos = np.append(starts, middles + 0.1 * inward), np.append(ends, middles + thinnest * inward)
    near = _near(froms, tos, segments.glyph[row[edges]], ACROSS_INK * clear)
    met = near[:, _cross(froms[near], tos[near])]
    if clear:
        near = near[:, near.max(0) < len(row)]
        near = np.hstack([near, near[::-1]])
        met = np.hstack([met, near[:, _touch(starts, ends, segments.contour[row], near, clear)]])
    return Clashes(row[edges[met]], ((step + 0.5) / steps[row])[edges[met]], emptied)


def _swept(cubics: Points) -> np.ndarray:
    """Each control polygon's part of its contour's area."""
    areas: np.ndarray = (cubics[:, :-1].conj() * cubics[:, 1:]).imag.sum(1) / 2
    return areas


def _near(starts: Points, ends: Points, glyphs: Indices, margin: float) -> Indices:
    """The pairs of one glyph's edges whose boxes are within the margin. A sweep tries those that share some height."""
    apart = 1e5 * glyphs
    lows, highs = np.minimum(starts.imag, ends.imag) + apart, np.maximum(starts.imag, ends.imag) + apart + margin
    order = np.argsort(lows)
    starts, ends = starts[order], ends[order]
    counts = np.maximum(np.searchsorted(lows[order], highs[order]) - np.arange(1, len(order) + 1), 0)
    one = np.repeat(np.arange(len(order)), counts)
    other = one + 1 + np.arange(len(one)) - np.repeat(counts.cumsum() - counts, counts)
    lefts, rights = np.minimum(starts.real, ends.real), np.maximum(starts.real, ends.real) + margin
    near = (lefts[one] < rights[other]) & (lefts[other] < rights[one])
    pairs: Indices = order[np.stack([one[near], other[near]])]
    return pairs


def _cross(starts: Points, ends: Points) -> Flags:
    """Both are (2, pairs)."""
    across, origins = (ends - starts).conj()[::-1], starts[::-1]
    straddles = ((starts - origins) * across).imag * ((ends - origins) * across).imag < -1e-3
    both: Flags = straddles[0] & straddles[1]
    return both


def _touch(starts: Points, ends: Points, contours: Indices, pairs: Indices, clear: float) -> Flags:
    """Whether the first edge of each pair starts too near to the second."""
    (one, other), lengths = pairs, np.abs(ends - starts)
    offsets = (starts[one] - starts[other]) * unit(ends - starts)[other].conj()
    along, reached = offsets.real.clip(0, lengths[other]), lengths.cumsum() - lengths
    way = np.abs(reached[one] - reached[other] - along)
    way = np.minimum(way, np.bincount(contours, lengths)[contours[one]] - way)
    way = np.where(contours[one] == contours[other], way, np.inf)
    least = np.minimum(np.where(offsets.imag > 0, ACROSS_INK, 1) * CLEARANCE, TAPER * way) * clear / CLEARANCE
    touching: Flags = (way > NEIGHBOURS) & (np.abs(offsets - along) < least)
    return touching
