"""Longer or shorter serifs. The stems stay where they are, and so do the advances."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from fontwright.fontfile.compose.ink import Ink
from fontwright.glyphs.outline import Contour, Glyph, Outlines, Points
from fontwright.model.refining.gauging import GAUGED, Gauge, gauge_of
from fontwright.model.refining.trimming import FINE_STEPS, along, cubics_of

LEAST_GAP = 14.0  # units between two serifs
NEAR_END = 1.25  # stems, and
NEAR_END_UNITS = 45.0  # units more: how far from a line of the font the tip of a serif may lie
ROOT_HEIGHTS = (125.0, 90.0, 60.0)  # units from the tip at which the stem may be clear of the bracket; tried in turn
STEM_LENGTH = 45.0  # units over which its edge must then be straight
MOST_LEAN = 1.0  # of a stem's edge, as a tangent
MOST_BOW = 2.5  # units
REACH = (8.0, 1.75)  # a serif reaches at least those units, and at most that many times the font's own
WITHOUT_SERIFS = {*"CGOQSZacegosz02356789&@ßØøÇç", *"ЗСЭЄОзсэєоб", *"αβγδεζθξορςσφωΘΣΞΩ"}
BARRED = {"f": (-1, 1), "t": (-1, 1), "r": (1,), "1": (-1,), "4": (-1,), "ﬁ": (-1,), "ﬂ": (-1,)}  # sides, at the top


@dataclass(frozen=True)
class _Serif:
    tip: complex
    side: int  # 1 if it points to the right
    root: complex  # this and the next: a point on the edge of its stem, and that edge's run for each unit of rise
    lean: float
    rows: list[int]  # the segments that it may have a part in

    def overhang(self, points: Points) -> np.ndarray:
        return np.maximum(self.side * (points.real - self.root.real - self.lean * (points.imag - self.root.imag)), 0)


def with_serifs(outlines: Outlines, factor: float) -> Outlines:
    """Inside a letter they grow only until they nearly meet."""
    gauge = gauge_of(outlines)
    serifed = {
        key: glyph for key, glyph in outlines.glyphs.items() if key[0].isalnum() and key[0] not in WITHOUT_SERIFS
    }
    glyphs = {key: _with_serifs(key, glyph, factor, gauge) for key, glyph in serifed.items() if glyph.contours}
    return replace(outlines, glyphs=outlines.glyphs | glyphs)


def has_serifs(outlines: Outlines) -> bool:
    """Whether it has any that can be shortened. The flourishes of a blackletter are none."""
    few = replace(outlines, glyphs={key: outlines.glyphs[key] for key in GAUGED})
    length = gauge_of(few).serif
    return bool(length) and gauge_of(with_serifs(few, 0.5)).serif < 0.8 * length


def _with_serifs(key: str, glyph: Glyph, factor: float, gauge: Gauge) -> Glyph:
    ink, contours = Ink.of(glyph.contours), []
    for contour in glyph.contours:
        points = contour.points.copy()
        for serif in _serifs(contour, ink, gauge):
            if serif.tip.imag > gauge.x_height / 2 and serif.side in BARRED.get(key, ()):
                continue
            reach = float(serif.overhang(np.array(serif.tip)))
            growth = min((factor - 1) * min(reach, 1.2 * gauge.serif), _room(serif, ink))
            points[serif.rows] += serif.side * growth / reach * serif.overhang(contour.points[serif.rows])
        contours.append(Contour(points, contour.straight))
    return replace(glyph, contours=tuple(contours))


def _room(serif: _Serif, ink: Ink) -> float:
    """Half of the way to the next ink, which may be a serif that grows too."""
    gaps = (serif.side * (edge - serif.tip.real) for run in ink.runs(serif.tip.imag) for edge in run)
    return max(min((gap for gap in gaps if gap > 3), default=np.inf) - LEAST_GAP, 0) / 2


def _serifs(contour: Contour, ink: Ink, gauge: Gauge) -> Iterator[_Serif]:
    """Each place where the outline reaches out sideways near a line of the font, and comes back to a stem."""
    ring = along(cubics_of(contour))[:, :-1].ravel()
    steps = np.roll(ring, -1) - ring
    moving = np.flatnonzero(np.abs(steps.real) > 0.2 * np.abs(steps.imag) + 1e-6)
    ways, near = np.sign(steps.real[moving]), NEAR_END * gauge.stem / 2 + NEAR_END_UNITS
    for turn in np.flatnonzero(ways != np.roll(ways, 1)):
        before, after, side = moving[turn - 1], moving[turn], int(ways[turn - 1])
        if side * (ring[after].imag - ring[before].imag) <= 0:  # a notch, and no tip
            continue
        ends = ring[[(before + 1) % len(ring), after]]
        tip = complex(side * (side * ends.real).max(), ends.imag.mean())
        if abs(np.diff(ends.imag)[0]) > max(1.15 * gauge.stem, 40):
            continue
        feet, heads = (0.0, ink.bottom), (gauge.x_height, ink.top)
        for rise, lines in ((1, feet), (-1, heads)):
            if any(-25 < rise * (tip.imag - line) < near for line in lines):
                start = after if rise == side else before + 1
                if serif := _rooted(ring, start, tip, side, rise, gauge):
                    yield serif
                    break


def _rooted(ring: Points, start: int, tip: complex, side: int, rise: int, gauge: Gauge) -> _Serif | None:
    """The serif with that tip, if the outline leads from there to a straight stem. `rise` is 1 at a foot."""
    per_segment, onward = len(FINE_STEPS) - 1, side * rise
    places = (start + onward * np.arange(len(ring))) % len(ring)
    way = ring[places]
    climbed = np.maximum.accumulate(rise * (way.imag - way[0].imag))
    for height in ROOT_HEIGHTS:
        if (count := int(np.searchsorted(climbed, height + STEM_LENGTH))) == len(way):
            continue
        low, mid, high = np.interp(height + STEM_LENGTH * np.array([0, 0.5, 1]), climbed[: count + 1], way[: count + 1])
        direct = (climbed - rise * (way.imag - way[0].imag))[:count].max() < 70 and (
            side * (way[:count].real - tip.real)
        ).max() < 8
        lean = (high - low).real / ((high - low).imag or 1e-9)
        if not direct or abs(lean) > MOST_LEAN or abs((low + high) / 2 - mid) > MOST_BOW:
            continue
        serif = _Serif(tip, side, low, lean, [])
        if not REACH[0] < serif.overhang(np.array(tip)) < REACH[1] * gauge.serif:
            return None
        # The serif's other edge runs back until it passes the stem.
        back = (start - onward * np.arange(len(ring))) % len(ring)
        passed = int(np.argmax(serif.overhang(ring[back]) == 0))
        if np.abs(ring[back[: passed + 1]].imag - tip.imag).max() > gauge.stem + 70:
            return None
        touched = np.append(places[:count], back[: passed + 1])
        return replace(serif, rows=np.unique(touched // per_segment).tolist())
    return None
