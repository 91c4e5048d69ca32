"""Joining the arms of K to its stem. An average of Ks that touch and Ks that stand clear leaves a sliver of white."""

from dataclasses import replace

import numpy as np

from fontwright.glyphs.glyphset import Floats
from fontwright.glyphs.outline import Points
from fontwright.model.outlines.school import School, Segments
from fontwright.training.outlines.matching.rings import Indices

ARMED = "KkКкΚκ"  # Latin, Cyrillic and Greek
WIDEST_SLIVER = 45.0  # units
TIP_DEPTH, TIP_HEIGHT = 8.0, 40.0  # units from the arms' leftmost node, within which a node is part of their tip
THINNEST_JOIN = 22.0  # units
SERIF_BAND = 50.0  # units from the arms' top and bottom, within which nothing moves


def with_arms_joined(school: School) -> School:
    for glyph, key in enumerate(school.segments.keys):
        if key in ARMED and (meeting := _meeting(school.segments, school.points[school.home, :, 0], glyph)):
            school = _joined(school, glyph, *meeting)
    return school


def _meeting(segments: Segments, nodes: Points, glyph: int) -> tuple[int, Indices] | None:
    """The row of the stem's side, and the arms' rows: from their tip, down the leg, and round to the tip again."""
    pieces = [np.flatnonzero(segments.contour == one) for one in np.unique(segments.contour[segments.glyph == glyph])]
    if len(pieces) != 2 or not segments.outer(nodes)[[segments.contour[rows[0]] for rows in pieces]].all():
        return None
    stem, arms = sorted(pieces, key=lambda rows: nodes[rows].real.min())
    # The leg's foot may reach further left than the tip, so only the middle heights count.
    middle = np.abs(nodes[arms].imag - nodes[arms].imag.mean()) < np.ptp(nodes[arms].imag) / 4
    tip = nodes[arms][np.where(middle, nodes[arms].real, np.inf).argmin()]
    at_tip = (nodes[arms].real < tip.real + TIP_DEPTH) & (np.abs(nodes[arms].imag - tip.imag) < TIP_HEIGHT)
    last = int((at_tip & ~np.roll(at_tip, -1)).argmax())
    starts, ends = nodes[stem], nodes[segments.following[stem]]
    beside = (starts.imag < tip.imag - TIP_HEIGHT) & (ends.imag > tip.imag + TIP_HEIGHT)
    if not (sides := stem[beside & (tip.real - (starts + ends).real / 2 < WIDEST_SLIVER)]).size:
        return None
    return int(sides[0]), np.roll(arms, -last)[: len(arms) - at_tip.sum() + 1]


def _joined(school: School, glyph: int, side: int, arms: Indices) -> School:
    """The side is cut in two, and the arms go between its halves."""
    segments, points, masters = school.segments, school.points.copy(), school.masters
    start, end = points[:, side, 0], points[:, segments.following[side], 0]
    tips = points[:, [arms[0], segments.following[arms[-1]]], 0].T
    heights = tips.imag.copy()
    heights[:, :masters] += np.outer((-0.5, 0.5), np.maximum(THINNEST_JOIN - np.diff(heights[:, :masters], axis=0), 0))
    shares = (heights[:, school.home] - start[school.home].imag) / (end - start)[school.home].imag
    low, high = start.real + np.outer(shares, (end - start).real) + 1j * heights
    reach = (low + high - tips.sum(0)).real / 2
    points[:, arms] += reach[:, None, None] * _nearness(points[school.home, arms].imag, tips[:, school.home].imag)
    points[:, arms[0], :2] += (low - tips[0] - reach)[:, None]
    points[:, arms[-1], 2] += high - tips[1] - reach
    points[:, side] = _line(start, low)
    points = np.concatenate([points, _line(high, end)[:, None]], axis=1)

    own, stem = np.flatnonzero(segments.glyph == glyph), np.flatnonzero(segments.contour == segments.contour[side])
    whole = np.concatenate([stem[stem <= side], arms, [len(segments.glyph)], stem[stem > side]])
    rows = np.concatenate([np.arange(own[0]), whole, np.arange(own[-1] + 1, len(segments.glyph))])
    straight, smooth = np.append(segments.straight, True), np.append(segments.smooth, False)
    straight[side], smooth[arms[0]] = True, False
    sizes, counts = np.delete(segments.segment_counts, segments.contour[own[-1]]), segments.contour_counts.copy()
    sizes[segments.contour[own[0]]], counts[glyph] = len(whole), 1
    joined = Segments(segments.keys, counts, sizes, straight[rows], smooth[rows])
    return replace(school, segments=joined, points=points[:, rows])


def _nearness(heights: Floats, tips: Floats) -> Floats:
    """Each point's share of the tip's move. Both edges of an arm go along, or it would become a wedge."""
    return np.interp(heights, (heights.min() + SERIF_BAND, *np.sort(tips), heights.max() - SERIF_BAND), (0, 1, 1, 0))


def _line(starts: Points, ends: Points) -> Points:
    line: Points = starts[:, None] + np.outer(ends - starts, np.arange(3) / 3)
    return line
