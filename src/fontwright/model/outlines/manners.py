"""The decisions that a designer makes once and carries through every letter, and that averaging takes away.

Each only moves points. Where it applies is decided on a school's own table, so a font's weights stay compatible.
"""

from collections import defaultdict
from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from fontwright.glyphs.glyphset import CAP_HEIGHT, Floats
from fontwright.glyphs.outline import Points, bernstein, off_axis, unit
from fontwright.model.decoder import SHARP, Corners
from fontwright.model.outlines.choosing import PRESENT
from fontwright.model.outlines.school import Indices, Segments

ROUND, NARROW = {*"OQCGDocebdpqgОСЭЄФосеэєрфбΟΘΩΦοσρθφ"}, {*"BEFLPRSJskrtfВЕГРБЬЯЗвгьязкΒΕΓΡΣ"}
WAISTED = {*"BEFHPRЕВНРЯБЬΒΕΗΡÞ"}
WAIST = (0.14, 0.33, 0.68, 0.86)  # shares of the cap height; the middle part moves whole
NOTCHED = {*"abdghmnpqruþрфηπμ"}
ON_AXIS, UPRIGHT = 0.03, 0.35  # sines
SHORTEST_SIDE, BLUNT = 110.0, 25.0  # units; the second is the widest floor of a notch
SHARPEST_JOIN = 1.4  # radians of white in a notch
CONE = 0.45  # radians on each side of a notch's way, within which it looks for the far side of the ink
# From a lot to each manner. A font has one plainly or not at all, and the last four, of its strokes' ends, share a lot.
NOTCHES = ((0.62, 0.72), (0.0, 0.55))
RHYTHM = ((0.0, 0.25, 0.6, 1.0), (-0.05, 0.0, 0.0, 0.11))
WAIST_RISE = ((0.0, 0.3, 0.85, 1.0), (-42.0, 0.0, 0.0, 24.0))
BEVEL = ((0.0, 0.26, 0.27), (0.46, 0.26, 0.0))
FLARE = ((0.27, 0.28, 0.45, 0.46), (0.0, 0.2, 0.36, 0.0))
LEAF = ((0.46, 0.47, 0.6, 0.61), (0.0, 1.1, 1.6, 0.0))
SOFTNESS = ((0.8, 0.81, 1.0), (0.0, 0.25, 0.5))
LOTS = 4
ROUNDED = ((0.4, 0.5, 0.9), (0.0, 0.4, 0.9))  # from the chance of that label to a softness
SERIFS_SHARE = 0.5  # of a manner, which would change the serifs too
HUMANIST_FROM = 0.25  # the chance of that label from which stems may flare


class Manners(NamedTuple):
    notches: float = 0.0  # the share of the ink that is cut out where strokes join
    bevel: float = 0.0  # the slope of the cut that ends a small letter's stem
    rhythm: float = 0.0  # the share by which round letters widen, and two-storeyed ones narrow
    waist: float = 0.0  # units by which the capitals' middle bars rise
    flare: float = 0.0  # see `flaring`
    corners: Corners = SHARP  # they are rounded last, when the anatomy has been applied

    @classmethod
    def of(cls, lots: Floats, impressions: Mapping[str, float]) -> "Manners":
        """For `LOTS` numbers from 0 to 1, and the chances of a design's labels."""
        chance = defaultdict(float, impressions)
        serifs, pitched = max(chance["serif"], chance["slab"]) > PRESENT, chance["monospace"] > PRESENT
        share, rounded = SERIFS_SHARE if serifs else 1.0, float(np.interp(chance["rounded"], *ROUNDED))
        notches, rhythm, waist, bevel, flare, leaf, softness = (
            float(np.interp(lots[min(place, LOTS - 1)], *scale))
            for place, scale in enumerate((NOTCHES, RHYTHM, WAIST_RISE, BEVEL, FLARE, LEAF, SOFTNESS))
        )
        if serifs or rounded or pitched:
            bevel = flare = leaf = 0.0
        corners = Corners(max(rounded, share * softness), leaf)
        flare *= chance["humanist"] > HUMANIST_FROM
        return cls(share * notches, bevel, share * rhythm * (not pitched), share * waist, flare, corners)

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
    if manners.bevel:
        points = _bevelled(segments, points, ends - nodes, manners.bevel)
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
    """From those nodes to the nearest outline in those directions; nothing where that is no stroke's far side."""
    samples = np.column_stack([points, points[segments.following, 0]]) @ bernstein(np.arange(8) / 8).T
    low, high = (np.searchsorted(segments.glyph, segments.glyph[rows], side) for side in ("left", "right"))
    own = np.minimum(low[:, None] + np.arange((high - low).max(initial=1)), high[:, None] - 1)
    offsets = ((samples[own] - points[rows, :1, None]) * ways.conj()[:, None, None]).reshape(
        len(rows), own.shape[1] * 8
    )
    ahead: Floats = np.where(
        (offsets.real > 8) & (np.abs(np.angle(offsets)) < CONE), np.abs(offsets), 2 * SHORTEST_SIDE
    ).min(1)
    return ahead


def _bevelled(segments: Segments, points: Points, chords: Points, slope: float) -> Points:
    """The top of each stem falls away to the left, as a broad pen would begin it, and so does a descender's foot."""
    before, after = segments.preceding, segments.following
    lower_case = np.array([key.islower() and key[0].isalpha() for key in segments.keys])[segments.glyph]
    upright = segments.straight & (np.abs(chords.real) < 0.2 * np.abs(chords.imag)) & (np.abs(chords) > 45)
    left_turns = (chords * chords[before].conj()).imag > 0
    ends = (
        lower_case
        & segments.straight
        & (off_axis(unit(chords)) < ON_AXIS)
        & (np.abs(chords.real) > np.abs(chords.imag))
    )
    ends &= upright[before] & upright[after] & left_turns & left_turns[after]
    ends &= np.maximum(np.abs(chords[before]), np.abs(chords[after])) > 1.5 * SHORTEST_SIDE
    top = chords.real < 0
    rows = np.flatnonzero(ends & (top | (points[:, 0].imag < -SHORTEST_SIDE)))
    drops = 1j * slope * (points[after[rows], 0] - points[rows, 0]).real
    points = points.copy()
    points[rows, 0] -= 0.35 * drops
    points[after[rows], 0] += 0.65 * drops
    return points
