"""Finding the stretches of a ring that were meant to be straight."""

from operator import itemgetter
from typing import NamedTuple

import numpy as np

from fontwright.fontfile.trace.rings import Indices, Mask, Rings, counting
from fontwright.glyphs.glyphset import Floats
from fontwright.glyphs.outline import Points, nearest_axis, off_axis, unit

PROBES = np.linspace(-1, 1, 13)
NEAR_AXIS = np.radians(6.0)
MIN_RADIUS = 700.0  # units; a stretch that bends less may be a line
MAX_BOW = 0.012  # sagitta over length; the flattest part of a round letter bows twice as much
MIN_AXIS_LENGTH = 75.0  # units
MIN_DIAGONAL_LENGTH = 90.0
FREE_DIAGONAL_LENGTH = 225.0
FLANK = 10  # points beyond the end of a line
TIGHT_FLANK = np.radians(55)  # over those points
MAX_CUT_LENGTH = 150.0  # units across the end of a stroke
ON_LINE = 1.6  # units; a line grows at its ends over points this near
MAX_FLARE = 13.0  # units
MAX_GROWTH = 7  # points


class Line(NamedTuple):
    start: int  # places on the ring; `end` is the greater, and may wrap
    end: int
    centre: complex
    heading: complex

    def foot(self, point: complex) -> complex:
        """The nearest point of the line."""
        return self.centre + self.heading * ((point - self.centre) / self.heading).real


class _Stretches(NamedTuple):
    """Many lines, as arrays."""

    ring: Indices
    start: Indices
    end: Indices
    centre: Points
    heading: Points


def find_lines(rings: Rings, corner: Mask, ruled: bool, slack: Floats) -> list[list[Line]]:
    """The lines of each ring, in order. None passes a corner. `slack` scales each ring's limits."""
    found, taken = [_between_corners(rings, corner, slack)], corner.copy()
    steady = np.abs(rings.turns) * MIN_RADIUS < rings.step[rings.ring]
    # First with whatever keeps near an axis, so that a stem which waves is still one line.
    for flat in (steady | (off_axis(unit(rings.edges)) < NEAR_AXIS), steady):
        ring, start, end, *_ = found[-1]
        counts = np.maximum(end - start, 0)
        taken[rings.index(np.repeat(ring, counts), np.repeat(start, counts) + counting(counts))] = True
        found.append(_into_curves(rings, corner, _closed(rings, flat) & ~taken, ruled, slack))

    ring, start, end, centre, heading = map(np.concatenate, zip(*found, strict=True))
    # A short edge shows its direction poorly, so the limit is on how far its ends would move.
    length = np.abs(rings.at(ring, end) - rings.at(ring, start))
    level = off_axis(heading) < np.minimum(0.3, slack[ring] * (9.0 + 0.008 * length) / (length + 1e-9))
    heading = np.where(level, nearest_axis(heading), heading)
    wrapped = start % rings.count[ring]
    columns = (ring, wrapped, wrapped + end - start, centre, heading)
    lines: list[list[Line]] = [[] for _ in rings.first]
    for number, *line in zip(*(column.tolist() for column in columns), strict=True):
        lines[number].append(Line(*line))
    return [sorted(own, key=itemgetter(0)) for own in lines]


def _between_corners(rings: Rings, corner: Mask, slack: Floats) -> _Stretches:
    ring, start, end = rings.runs(corner, corner)
    centre, heading, length, bow, stray = _fit(rings, ring, start, end)
    ends = rings.index(ring[:, None], np.column_stack([start, end]))
    level = off_axis(heading) < NEAR_AXIS
    cut = (rings.turns[ends] > 0).all(1) & (length < MAX_CUT_LENGTH)
    whole = bow < slack[ring] * (np.where(level | cut, 3.5, 1.5) + MAX_BOW * length)
    whole &= stray < slack[ring] * (4.0 + 0.008 * length)
    # The fit leaves out the ends, where a stem's small serif would pass unseen.
    flare = np.abs(((rings.points[ends] - centre[:, None]) / heading[:, None]).imag)
    whole &= (flare.max(1) < MAX_FLARE) | ~level
    whole = (whole | (end - start <= 3)) & (2 * (end - start) < rings.count[ring])
    return _Stretches(*(part[whole] for part in (ring, start, end, centre, heading)))


def _into_curves(rings: Rings, corner: Mask, flat: Mask, ruled: bool, slack: Floats) -> _Stretches:
    """Those runs of flat points that are lines, with a curve at one end or both."""
    ring, start, end = rings.runs(flat & ~flat[rings.before], ~flat)
    ring, start, end = (part[end - start > 3] for part in (ring, start, end - 1))
    centre, heading, length, bow, stray = _fit(rings, ring, start, end)
    grown_start, start_is_corner = _grow(rings, corner, ring, start, -1, centre, heading)
    grown_end, end_is_corner = _grow(rings, corner, ring, end, 1, centre, heading)
    cornered, level = start_is_corner | end_is_corner, off_axis(heading) < NEAR_AXIS
    shortest = np.where(
        level, MIN_AXIS_LENGTH / (1 + 2 * (cornered & ruled)), MIN_DIAGONAL_LENGTH if ruled else FREE_DIAGONAL_LENGTH
    )
    # Between gentle curves, a short flat is more likely the side of a bowl or the spine of an s.
    beyond = np.arange(1, FLANK + 1)
    flanks = rings.turns[rings.index(ring[:, None], np.array([start[:, None] - beyond, end[:, None] + beyond]))].sum(2)
    doubtful = (np.abs(flanks).min(0) < TIGHT_FLANK) & ~cornered & ((flanks.prod(0) > 0) | ~level)
    good = (
        (length >= shortest * (1 + doubtful))
        & (bow < slack[ring] * (1.2 * (cornered & level) + MAX_BOW * length))
        & (stray < slack[ring] * (2.6 + 0.008 * length))
    )
    return _Stretches(*(part[good] for part in (ring, grown_start, grown_end, centre, heading)))


def _closed(rings: Rings, mask: Mask) -> Mask:
    """With gaps of a point or two filled."""
    before, after = rings.before, rings.after
    wide = mask | mask[before] | mask[after]
    return wide & wide[before] & wide[after]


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
