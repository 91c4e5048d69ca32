"""Parting segments that clash, such as the inner serifs of a bold n, or the two sides of a light hairline."""

import numpy as np

from fontwright.glyphs.outline import Points, bernstein, nearest_axis, off_axis, unit
from fontwright.model.outlines.checking import CLEARANCE, THINNEST, clashes, unsound
from fontwright.model.outlines.fairing import faired
from fontwright.model.outlines.school import Flags, Segments

PUSH, ROUNDS = 4.0, 8  # units in a round
ALONG_AXIS = 0.6  # the sine within which a push follows an axis, so that level and upright lines stay so


def parted(segments: Segments, points: Points, usual: Points) -> tuple[Points, Flags]:
    """Each pair is pushed the way that it lies apart in the sound table `usual`. Also which glyphs still clash."""
    cubics = np.column_stack([usual, usual[segments.following, 0]])
    for _ in range(ROUNDS):
        if not (found := clashes(segments, points, usual, THINNEST, CLEARANCE)).rows.size:
            return points, found.glyphs(segments)
        places = (cubics[found.rows] * bernstein(found.places)).sum(-1)
        away = unit(places[0] - places[1])
        away = np.where(off_axis(away) < ALONG_AXIS, nearest_axis(away), away)
        pushes = np.zeros(len(points), complex)
        for rows in (found.rows, segments.following[found.rows]):
            np.add.at(pushes, rows, np.stack([away, -away]))
        pushes = PUSH * unit(pushes)
        moved = points + np.column_stack([pushes, pushes, pushes[segments.following]])
        clashing = found.glyphs(segments)[segments.glyph, None]
        points = np.where(clashing, faired(segments, moved, usual[:, 0]), points)
    return points, unsound(segments, points, usual, clear=CLEARANCE)
