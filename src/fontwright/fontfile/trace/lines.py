"""Finding the stretches of a ring that were meant to be straight."""

from operator import itemgetter
from typing import NamedTuple

import numpy as np

from fontwright.fontfile.trace.rings import Indices, Mask, Rings, counting
from fontwright.glyphs.glyphset import Floats
from fontwright.glyphs.outline import Points, nearest_axis, off_axis, unit

PROBES = np.linspace(-1, 1, 13)
NEAR_AXIS = np.radians(6.0)
STEADY = np.radians(6.0)  # change of heading over eight points
MAX_BOW = 0.012  # sagitta over length; the flattest part of a round letter bows twice as much
MIN_AXIS_LENGTH = 75.0  # units
MIN_DIAGONAL_LENGTH = 90.0
ON_LINE = 1.6  # units; a line grows at its ends over points this near
MAX_FLARE = 13.0  # units
FREE_SLACK = 0.35  # a hand's wobble is kept
MAX_GROWTH = 7  # points


class Line(NamedTuple):
    start: int  # places on the ring; `end` is the greater, and may wrap
    end: int
    centre: complex
    heading: complex

    def foot(self, point: complex) -> complex:
        """The nearest point of the line."""
        return self.centre + self.heading * ((point - self.centre) / self.heading).real


def find_lines(rings: Rings, corner: Mask, ruled: bool, slack: Floats) -> list[list[Line]]:
    """The lines of each ring, in order. None passes a corner. `slack` scales each ring's limits."""
    lines: list[list[Line]] = [[] for _ in rings.first]
    slack = slack if ruled else FREE_SLACK * slack

    def keep(ring: Indices, start: Indices, end: Indices, centre: Points, heading: Points) -> None:
        if ruled:
            # A short edge shows its direction poorly, so the limit is on how far its ends would move.
            length = np.abs(rings.at(ring, end) - rings.at(ring, start))
            level = off_axis(heading) < np.minimum(0.3, slack[ring] * (9.0 + 0.008 * length) / (length + 1e-9))
            heading = np.where(level, nearest_axis(heading), heading)
        wrapped = start % rings.count[ring]
        columns = (ring, wrapped, wrapped + end - start, centre, heading)
        for number, *line in zip(*(column.tolist() for column in columns), strict=True):
            lines[number].append(Line(*line))

    # From corner to corner.
    ring, start, end = rings.runs(corner, corner)
    centre, heading, length, bow, stray = _fit(rings, ring, start, end)
    whole = (bow < slack[ring] * (3.5 + MAX_BOW * length)) & (stray < slack[ring] * (4.0 + 0.008 * length))
    # The fit leaves out the ends, where a stem's small serif would pass unseen.
    flare = np.abs(((rings.at(ring[:, None], np.column_stack([start, end])) - centre[:, None]) / heading[:, None]).imag)
    whole &= (flare.max(1) < MAX_FLARE) | (off_axis(heading) > NEAR_AXIS)
    whole = (whole | (end - start <= 3)) & (2 * (end - start) < rings.count[ring])
    keep(ring[whole], start[whole], end[whole], centre[whole], heading[whole])
    taken = corner.copy()
    spans = (end - start)[whole]
    taken[rings.index(np.repeat(ring[whole], spans), np.repeat(start[whole], spans) + counting(spans))] = True

    # Lines that run smoothly into curves.
    before, after, broad = rings.neighbour(-1), rings.neighbour(1), rings.heading(3)
    steady = (broad[rings.neighbour(4)] * broad[rings.neighbour(-4)].conj()).real > np.cos(STEADY)
    flat = steady | (off_axis(rings.heading(2)) < NEAR_AXIS)
    for _ in range(2):
        flat = flat | flat[before] | flat[after]
    for _ in range(2):
        flat = flat & flat[before] & flat[after]
    flat &= ~taken
    ring, start, end = rings.runs(flat & ~flat[before], ~flat)
    end = end - 1
    centre, heading, length, bow, stray = _fit(rings, ring, start, end)
    grown_start, start_is_corner = _grow(rings, corner, ring, start, -1, centre, heading)
    grown_end, end_is_corner = _grow(rings, corner, ring, end, 1, centre, heading)
    cornered = start_is_corner | end_is_corner
    long_enough = length >= np.where(
        off_axis(heading) < NEAR_AXIS, MIN_AXIS_LENGTH / (1 + 2 * cornered), MIN_DIAGONAL_LENGTH
    )
    good = (
        long_enough
        & (bow < slack[ring] * (1.2 * cornered + MAX_BOW * length))
        & (stray < slack[ring] * (2.6 + 0.008 * length))
    )
    keep(ring[good], grown_start[good], grown_end[good], centre[good], heading[good])
    return [sorted(own, key=itemgetter(0)) for own in lines]


def _fit(rings: Rings, ring: Indices, start: Indices, end: Indices) -> tuple[Points, Points, Floats, Floats, Floats]:
    """A least-squares line through each stretch: centre, heading, length, sagitta and largest distance."""
    points = rings.at(ring[:, None], (start + end)[:, None] / 2 + (end - start)[:, None] / 2 * 0.88 * PROBES)
    centre, heading = points.mean(1), unit(points @ PROBES)
    heading = np.where(heading == 0, 1, heading)
    across = ((points - centre[:, None]) * heading[:, None].conj()).imag
    parabola = PROBES**2 - np.mean(PROBES**2)
    bow = np.abs(across @ parabola) / (parabola @ parabola)
    return centre, heading, np.abs(points[:, -1] - points[:, 0]) / 0.88, bow, np.abs(across).max(1, initial=0)


def _grow(
    rings: Rings, corner: Mask, ring: Indices, place: Indices, side: int, centre: Points, heading: Points
) -> tuple[Indices, Mask]:
    """Move one end of each line outwards: to a corner nearly on the line, or else while the ring keeps to it."""
    ahead = rings.index(ring[:, None], place[:, None] + side * np.arange(1, MAX_GROWTH + 1))
    distance = np.abs(((rings.points[ahead] - centre[:, None]) * heading[:, None].conj()).imag)
    reachable = np.cumprod(distance < 3.5 * ON_LINE, axis=1).astype(bool) & corner[ahead]
    reaches_corner = reachable.any(1)
    # A curve keeps within ON_LINE of its tangent for a few points, and these belong to the curve.
    along = np.maximum(np.cumprod(distance < ON_LINE, axis=1).sum(1) - 3, -2)
    return place + side * np.where(reaches_corner, reachable.argmax(1) + 1, along), reaches_corner
