"""Drawing a real glyph with a template's segments, so that it can be averaged with others point by point.

A dynamic programme cuts each contour where its places, headings and stretches are most like those of a reference, which
is the same template as another font drew it. After Campbell and Kautz, *Learning a Manifold of Fonts* (2014).
"""

import numpy as np
from numba import njit
from numpy.typing import NDArray

from fontwright.glyphs.glyphset import Floats
from fontwright.glyphs.outline import Points
from fontwright.training.outlines.matching.cubics import fit_stretches
from fontwright.training.outlines.matching.rings import CORNER, PLAIN, Indices, Rings, turn, unit
from fontwright.training.outlines.matching.templates import Template, turning_so_far

REACH = 0.3  # of the glyph's box: how far a node may lie from the reference's
SMALLEST_BOX = 250.0  # units; in a narrow glyph, places count as in one this wide
CANDIDATES = 14  # for each node
# The weights of the costs. A heading's is 1, for the square of its error in radians.
PLACE, STRETCH, TURNING = 9.0, 5.0, 0.35
UNMARKED, OTHER_KIND = 0.12, 0.03
TOLERANCE = 11.0  # units between the glyph and its drawing
# A segment may differ from the reference's by this many units and this share of its length. More is another shape.
SLACK, SLACK_BETWEEN_SMOOTH, SLACK_SHARE = 24.0, 70.0, 0.55
ODD_HEADING = 0.5  # radians
NEVER = 1e6


def matched(template: Template, reference: Points, rings: Rings) -> tuple[Points, float] | None:
    """The glyph as rows like the reference's, and the cost of the match for each node. None if its shape is another."""
    if len(rings.areas) != len(template.areas):
        return None
    rows, cost = _matched(template, reference, rings)
    return (rows, cost / len(rows)) if cost < NEVER else None


@njit(cache=True)
def _matched(template: Template, reference: Points, rings: Rings) -> tuple[Points, float]:
    nodes = reference[:, 0].copy()
    xs, ys = nodes.real, nodes.imag
    across, up = rings.size.real / (xs.max() - xs.min() + 1), rings.size.imag / (ys.max() - ys.min() + 1)
    expected = rings.low + (xs - xs.min()) * across + 1j * (ys - ys.min()) * up
    box = complex(max(rings.size.real, SMALLEST_BOX), max(rings.size.imag, SMALLEST_BOX))
    rows, total, taken = np.empty_like(reference), 0.0, np.zeros(len(rings.areas))
    for contour in range(len(template.areas)):
        gaps = np.abs(rings.centres - template.centres[contour]) + taken
        gaps += NEVER * (rings.areas * template.areas[contour] < 0)
        partner = gaps.argmin()
        if gaps[partner] >= NEVER:
            return rows, NEVER
        taken[partner] = NEVER
        first, last = template.bounds[contour], template.bounds[contour + 1]
        low, high = rings.bounds[partner], rings.bounds[partner + 1]
        points, arriving, leaving = rings.points[low:high], rings.arriving[low:high], rings.leaving[low:high]
        into, out, kinds = template.arriving[first:last], template.leaving[first:last], template.kinds[first:last]
        own, smooth = expected[first:last], kinds != CORNER
        places, costs = _candidates(own, into, out, kinds, points, arriving, leaving, rings.kinds[low:high], box)
        cuts, cost = _cheapest(places, costs, own, template.turning[first:last], points, arriving, leaving)
        if cost >= NEVER or not _alike(points[cuts], own, nodes[first:last], smooth):
            return rows, NEVER
        starts, ends = _headings(leaving, cuts, out, smooth, 1), _headings(arriving, cuts, into, smooth, -1)
        fitted, errors = fit_stretches(points, cuts, starts, ends, template.straight[first:last])
        if errors.max() > TOLERANCE:
            return rows, NEVER
        for row in range(last - first):
            for column in range(3):  # numba takes seconds to compile the assignment of a slice
                rows[first + row, column] = fitted[row, column]
        total += cost
    return rows, total


@njit(cache=True)
def _squared(vector: complex) -> float:
    return vector.real**2 + vector.imag**2


@njit(cache=True)
def _candidates(
    expected: Points,
    into: Points,
    out: Points,
    wanted: NDArray[np.int8],
    points: Points,
    arriving: Points,
    leaving: Points,
    kinds: NDArray[np.int8],
    box: complex,
) -> tuple[Indices, Floats]:
    """For each node, the samples that suit it best and their costs, cheapest first."""
    places, costs = np.zeros((len(expected), CANDIDATES), np.intp), np.full((len(expected), CANDIDATES), NEVER)
    for sample in range(len(points)):
        if kinds[sample] == PLAIN and sample % 2 and len(points) > 60:
            continue
        for node in range(len(expected)):
            offset = points[sample] - expected[node]
            distance = (offset.real / box.real) ** 2 + (offset.imag / box.imag) ** 2
            if distance > REACH**2:
                continue
            before, after = _squared(arriving[sample] - into[node]), _squared(leaving[sample] - out[node])
            cost = PLACE * distance + before + after
            if kinds[sample] == CORNER and wanted[node] != CORNER:  # a rounding of the template's may shrink to it
                cost -= 0.75 * abs(before - after)
            if wanted[node] != PLAIN and kinds[sample] != wanted[node]:
                cost += UNMARKED if kinds[sample] == PLAIN else OTHER_KIND
            rank = CANDIDATES
            while rank and cost < costs[node, rank - 1]:
                rank -= 1
                if rank + 1 < CANDIDATES:
                    places[node, rank + 1], costs[node, rank + 1] = places[node, rank], costs[node, rank]
                places[node, rank], costs[node, rank] = sample, cost
    return places, costs


@njit(cache=True)
def _cheapest(
    places: Indices, costs: Floats, expected: Points, turning: Floats, points: Points, arriving: Points, leaving: Points
) -> tuple[Indices, float]:
    """One candidate for each node, in order once round the ring, which is opened at the node that is least in doubt."""
    count, size = len(expected), len(points)
    reached, left = turning_so_far(arriving, leaving)
    anchor = (np.minimum(costs[:, 1], 1.5) - 2 * costs[:, 0]).argmax()
    origin = places[anchor, 0]
    along = (places - origin) % size
    totals, came_from = np.full((count + 1, CANDIDATES), NEVER), np.zeros((count + 1, CANDIDATES), np.intp)
    totals[0, 0] = 0
    for step in range(1, count + 1):
        node, previous = (anchor + step) % count, (anchor + step - 1) % count
        chord = expected[node] - expected[previous]
        scale = STRETCH / (abs(chord) + 70) ** 2 / 2
        for new in range(CANDIDATES if step < count else 1):
            end, position = places[node, new], along[node, new]
            position = size if position == 0 and 2 * step > count else position
            for old in range(CANDIDATES):
                start, before = places[previous, old], along[previous, old]
                before = size if before == 0 and 2 * (step - 1) > count else before
                if totals[step - 1, old] >= NEVER or before > position:
                    continue
                turned = reached[end] - left[start] + reached[size] * (end < start) if end != start else 0.0
                cost = totals[step - 1, old] + costs[node, new] + scale * _squared(points[end] - points[start] - chord)
                cost += TURNING * (turned - turning[previous]) ** 2
                if cost < totals[step, new]:
                    totals[step, new], came_from[step, new] = cost, old
    cuts, rank = np.empty(count, np.intp), 0
    for step in range(count, 0, -1):
        cuts[(anchor + step) % count] = places[(anchor + step) % count, rank]
        rank = came_from[step, rank]
    return cuts, totals[count, 0]


@njit(cache=True)
def _alike(nodes: Points, expected: Points, reference: Points, smooth: NDArray[np.bool_]) -> bool:
    """Whether each segment runs as the reference's does, either at its own size or stretched to this glyph's box."""
    for node in range(len(nodes)):
        chord = nodes[node] - nodes[node - 1]
        stretched, own = expected[node] - expected[node - 1], reference[node] - reference[node - 1]
        slack = SLACK_BETWEEN_SMOOTH if smooth[node] and smooth[node - 1] else SLACK
        if min(abs(chord - stretched), abs(chord - own)) > slack + SLACK_SHARE * max(abs(chord), abs(own)):
            return False
    return True


@njit(cache=True)
def _headings(headings: Points, cuts: Indices, wanted: Points, smooth: NDArray[np.bool_], way: int) -> Points:
    """At the cuts. Where the glyph rounds or chamfers a corner of the template's, they are taken from beyond that."""
    found = headings[cuts]
    for node in range(len(cuts)):
        room = (way * (cuts[(node + way) % len(cuts)] - cuts[node])) % len(headings)
        for step in range(1, 0 if smooth[node] else min(room, 3)):
            if abs(turn(found[node], wanted[node])) > ODD_HEADING:
                beyond = headings[(cuts[node] + way * step) % len(headings)]
                found[node] = (
                    unit(beyond) if abs(beyond - wanted[node]) < abs(found[node] - wanted[node]) else found[node]
                )
    return found
