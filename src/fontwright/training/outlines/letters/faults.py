"""How well a glyph comes out in a school's masters."""

import numpy as np

from fontwright.glyphs.outline import Points, bernstein
from fontwright.model.outlines.checking import unsound
from fontwright.model.outlines.fairing import faired
from fontwright.model.outlines.school import Segments

UNSOUND_FAULT, DENT_FAULT = 2.5, 0.22  # if every master is unsound; and for each dent of the average master
DENT = (0.04, 0.45)  # radians that a stretch bends against the stretches on both sides of it
STEPS = 8  # along a curve


def faults_of(segments: Segments, masters: Points) -> float:
    """`segments` are those of one glyph, and `masters` its tables."""
    count, usual = len(masters), masters.mean(0)
    columns: tuple[np.ndarray, ...] = (
        segments.contour_counts[:1],
        segments.segment_counts,
        segments.straight,
        segments.smooth,
    )
    stacked = Segments(segments.keys[:1] * count, *(np.tile(column, count) for column in columns))
    points = faired(stacked, masters.reshape(-1, 3), np.tile(usual[:, 0], count))
    faulty = unsound(stacked, points, np.tile(usual, (count, 1)))
    return UNSOUND_FAULT * float(faulty.mean()) + DENT_FAULT * _dents(stacked, points) / count


def _dents(segments: Segments, points: Points) -> int:
    cubics = np.column_stack([points, points[segments.following, 0]])
    samples = cubics @ bernstein(np.append([0, 0.02], np.arange(1, STEPS) / STEPS)).T
    count = 0
    for ring in np.split(samples, segments.firsts[1:]):
        steps = np.diff(ring.ravel(), append=ring[0, 0])
        steps = steps[steps != 0]
        turns = np.angle(steps * np.roll(steps, 1).conj())
        turns = turns[np.abs(turns) > 1e-3]
        if len(starts := np.flatnonzero((turns > 0) != np.roll(turns > 0, 1))):
            bends = np.abs(np.add.reduceat(np.roll(turns, -starts[0]), starts - starts[0]))
            count += int(((bends > DENT[0]) & (bends < DENT[1])).sum())
    return count
