"""Strokes that swell towards their ends, as cut or brushed letters do."""

from dataclasses import replace

import numpy as np

from fontwright.glyphs.outline import straight_rows, unit
from fontwright.model.outlines.school import School

WIDEST_END = 1.6  # stems
BOLD_FROM = 90.0  # units of stem
SIDES = (40.0, 220.0)  # units: the shortest side of a stroke, and one that takes the whole flare
PARALLEL = {True: 0.95, False: 0.7}  # the least cosine between the sides: if both are lines, and if not


def flared(school: School, share: float) -> School:
    """Each end is wider by that share, or less in a bold, and the lines that run up to it become curves."""
    if not share:
        return school
    segments, home = school.segments, school.points[school.home]
    before, after, straight = segments.preceding, segments.following, segments.straight
    chords = home[after, 0] - home[:, 0]
    leaving = unit(np.where(straight, chords, home[:, 1] - home[:, 0]))
    arriving = unit(np.where(straight, chords, home[after, 0] - home[:, 2]))
    outer = (leaving * arriving[before].conj()).imag > 0.5
    lines = straight[before] & straight[after]
    parallel = -(leaving[after] * arriving[before].conj()).real > np.where(lines, PARALLEL[True], PARALLEL[False])
    lettered = np.array([key[0].isalnum() or key == "&" for key in segments.keys])[segments.glyph]
    sides = np.abs(chords[before]), np.abs(chords[after])
    ends = lettered & straight & outer & outer[after] & parallel & (np.abs(chords) < WIDEST_END * school.home_stem)
    ends &= (np.minimum(*sides) > SIDES[0] / 2) & (np.maximum(*sides) > np.maximum(np.abs(chords), 3 * SIDES[0]))

    points, rows = school.points.copy(), np.flatnonzero(ends)
    bent = straight & (ends[before] | ends[after]) & (np.abs(chords) > SIDES[1])
    for table in points:
        table[bent] = straight_rows(table[bent, 0], table[after[bent], 0])
    stems = np.append(school.proportions[:, 0], [school.home_stem] * school.directions)[:, None]
    spread = share / 2 * np.minimum(BOLD_FROM / stems, 1) * (points[:, after[rows], 0] - points[:, rows, 0])
    for way, node, side, handle in ((-1, rows, before[rows], 2), (1, after[rows], after[rows], 1)):
        moves = way * spread * np.interp(np.abs(chords[side]), SIDES, (0.3, 1))
        points[:, node, 0] += moves
        points[:, side, handle] += moves * 0.5 * ~bent[side]
    return replace(school, segments=replace(segments, straight=straight & ~bent), points=points)
