"""The decisions that a designer makes once and carries through every letter, and that averaging takes away.

Each only moves points. Where it applies is decided on a school's own table, so a font's weights stay compatible.
"""

from typing import NamedTuple

import numpy as np

from fontwright.glyphs.glyphset import CAP_HEIGHT, Floats
from fontwright.glyphs.outline import Points, bernstein, unit
from fontwright.model.outlines.school import Indices, Segments

ROUND, NARROW = {*"OQCGDocebdpqgОСЭЄФосеэєрфбΟΘΩΦοσρθφ"}, {*"BEFLPRSJskrtfВЕГРБЬЯЗвгьязкΒΕΓΡΣ"}
WAISTED = {*"BEFHPRЕВНРЯБЬΒΕΗΡÞ"}
WAIST = (0.14, 0.33, 0.68, 0.86)  # shares of the cap height; the middle part moves whole
NOTCHED = {*"abdghmnpqruþрфηπμ"}
UPRIGHT = 0.35  # a sine
THICKEST, BLUNT = 220.0, 25.0  # units: of a join, and of the floor of a notch
SHARPEST_JOIN = 1.4  # radians of white in a notch
CONE = 0.45  # radians on each side of a notch's way, within which it looks for the far side of the ink
# From a lot to each of `Manners`. Many fonts have none.
SCALES = (
    ((0.66, 0.76), (0.0, 0.5)),
    ((0.0, 0.2, 0.7, 1.0), (-0.03, 0.0, 0.0, 0.06)),
    ((0.0, 0.25, 0.85, 1.0), (-34.0, 0.0, 0.0, 18.0)),
)


class Manners(NamedTuple):
    notches: float = 0.0  # the share of the ink that is cut out where strokes join
    rhythm: float = 0.0  # the share by which round letters widen, and two-storeyed ones narrow
    waist: float = 0.0  # units by which the capitals' middle bars rise

    @classmethod
    def of(cls, lots: Floats, serifs: bool, pitched: bool) -> "Manners":
        """For a number from 0 to 1 for each. In a serif face they would change the serifs too."""
        notches, rhythm, waist = (float(np.interp(lot, *scale)) for lot, scale in zip(lots, SCALES, strict=True))
        return cls() if serifs else cls(notches, rhythm * (not pitched), waist)

    def stretches(self, keys: tuple[str, ...]) -> Floats:
        """For each glyph."""
        return np.array([1 + self.rhythm * (0.6 * (key in ROUND) - (key in NARROW)) for key in keys])


PLAIN = Manners()


def mannered(segments: Segments, points: Points, usual: Points, manners: Manners) -> Points:
    """`usual` is the school's table at its own weight."""
    nodes, ends = usual[:, 0], usual[segments.following, 0]
    leaving = unit(np.where(segments.straight, ends, usual[:, 1]) - nodes)
    arriving = unit(ends - np.where(segments.straight, nodes, usual[:, 2]))
    if manners.waist:
        points = _with_waist(segments, points, manners.waist)
    if manners.notches:
        points = _notched(segments, points, ends - nodes, leaving, arriving, manners.notches)
    return points


def _with_waist(segments: Segments, points: Points, rise: float) -> Points:
    waisted = np.array([key in WAISTED for key in segments.keys])[segments.glyph, None]
    moved: Points = points + 1j * waisted * np.interp(points.imag / CAP_HEIGHT, WAIST, (0, rise, rise, 0))
    return moved


def _notched(
    segments: Segments, points: Points, chords: Points, leaving: Points, arriving: Points, share: float
) -> Points:
    """Where a curve runs into a stem, the point of the white slides along that stem and into the ink."""
    into, blunt = np.arange(len(points)), np.abs(chords) < BLUNT
    out = np.where(blunt[segments.following], segments.following[segments.following], segments.following)
    white = np.pi + np.angle(leaving[out] * arriving.conj())
    stems = segments.straight & (np.abs(leaving.real) < UPRIGHT)
    joins = (stems & ~segments.straight[out]) | (stems[out] & ~segments.straight)
    chosen = np.isin(segments.keys, [*NOTCHED])[segments.glyph] & joins & ~blunt & (white < SHARPEST_JOIN)
    into, out = into[chosen], out[chosen]
    ways = np.where(stems[into], arriving[into], -leaving[out])
    moves = share * _ink_ahead(segments, points, out, ways) * ways
    points = points.copy()
    points[segments.following[into], 0] += moves * (segments.following[into] != out)
    points[out, 0] += moves
    points[out, 1] += 0.55 * moves
    points[into, 2] += 0.55 * moves
    return points


def _ink_ahead(segments: Segments, points: Points, rows: Indices, ways: Points) -> Floats:
    """From those nodes to the nearest outline in those directions."""
    samples = np.column_stack([points, points[segments.following, 0]]) @ bernstein(np.arange(8) / 8).T
    low, high = (np.searchsorted(segments.glyph, segments.glyph[rows], side) for side in ("left", "right"))
    own = np.minimum(low[:, None] + np.arange((high - low).max(initial=1)), high[:, None] - 1)
    offsets = ((samples[own] - points[rows, :1, None]) * ways.conj()[:, None, None]).reshape(
        len(rows), own.shape[1] * 8
    )
    ahead: Floats = np.where((offsets.real > 8) & (np.abs(np.angle(offsets)) < CONE), np.abs(offsets), THICKEST).min(1)
    return ahead
