"""Rounding the outer corners."""

from dataclasses import replace

import numpy as np

from fontwright.fontfile.compose.ink import Ink
from fontwright.glyphs.glyphset import Floats, Pen
from fontwright.glyphs.outline import Contour, Glyph, Outlines, Points, straight_rows, unit
from fontwright.glyphs.repertoire import DIERESIS, DOT, is_mark
from fontwright.model.refining.gauging import Gauge, gauge_of
from fontwright.model.refining.trimming import FINE_STEPS, along, cubics_of, trimmed

LEAST_TURN = 0.5  # radians; at a slighter one the outline is smooth
TIGHT_BEND, TIGHTER = (0.9, 2.2), 0.9  # radians that a rounded corner turns, and its radius over the one wanted
LONGEST_CUT = 1.7  # radii, back from a sharp point
LEAST_CHORD, TAPER_ROUNDS = 1.0, 3  # an arc's chord over its cut
FULLEST_RADIUS = 0.56  # of the lower case's stem, so that a capital's ends in a half circle too
ACCENT_SHARE = 0.4  # of the radius; with more, a bold acute would be a dot
SPACING_ACCENTS = "¯ˇ΄`"
LEAST_STEM = 45.0  # units; a thinner face is rounded as if it had this
BODY_MARGIN, SHORTEST_EXTENDER = 25.0, 60.0  # units
SHOWS = 12.0  # units by which rounding shortens an outline
ROUND_PEN_FROM = 0.5  # from this amount, the strokes that the back end adds have round ends


def rounded(outlines: Outlines, gauge: Gauge, guide: Outlines | None, amount: float) -> Outlines:
    """At an `amount` of 1, stems end in half circles. A `guide` decides which nodes are corners."""
    if gauge.pixel:
        return outlines
    radius, glyphs = _radius(gauge, amount), {}
    guide_radius = _radius(gauge_of(guide), amount) if guide else radius
    for key, glyph in outlines.glyphs.items():
        pairs = zip(glyph.contours, _model(glyph, guide, key).contours, strict=True)
        share = ACCENT_SHARE if (is_mark(key) or key in SPACING_ACCENTS) and key not in DOT + DIERESIS else 1
        contours = (_softer(contour, share * radius, other, share * guide_radius) for contour, other in pairs)
        glyphs[key] = replace(glyph, contours=tuple(contours if guide else map(_pruned, contours)))
        if key.islower() and glyph.contours and glyphs[key].contours:
            glyphs[key] = _as_long(glyphs[key], glyph, gauge.x_height)
    soft = outlines.pen is Pen.RULED and amount >= ROUND_PEN_FROM
    return replace(outlines, glyphs=glyphs, pen=Pen.ROUNDED if soft else outlines.pen)


def _as_long(soft: Glyph, sharp: Glyph, x_height: float) -> Glyph:
    """An extender that ended in a point has lost it, and is drawn out again."""
    now, was = Ink.of(soft.contours), Ink.of(sharp.contours)
    low, high = -BODY_MARGIN, x_height + BODY_MARGIN
    drop = (was.bottom - now.bottom) * (now.bottom < low - SHORTEST_EXTENDER)
    rise = (was.top - now.top) * (now.top > high + SHORTEST_EXTENDER)
    heights = (min(now.bottom, low - 1), low, high, max(now.top, high + 1))
    return soft.mapped(lambda points: points + 1j * np.interp(points.imag, heights, (drop, 0, 0, rise)))


def _model(glyph: Glyph, guide: Outlines | None, key: str) -> Glyph:
    model = guide.glyphs.get(key, glyph) if guide else glyph
    return model if [len(c.points) for c in model.contours] == [len(c.points) for c in glyph.contours] else glyph


def with_round_corners(contour: Contour, radius: float) -> Contour:
    return _rounded(contour, turns(contour), radius)


def can_round(outlines: Outlines) -> bool:
    """Whether the full amount would show in letters that are all corners."""
    few = replace(outlines, glyphs={key: outlines.glyphs[key] for key in "EHTlz"})
    soft = rounded(few, gauge_of(outlines), None, 1.0).glyphs
    return bool(np.median([_length(few.glyphs[key]) - _length(soft[key]) for key in soft]) > SHOWS)


def _length(glyph: Glyph) -> float:
    return sum(float(np.abs(np.diff(along(cubics_of(contour)))).sum()) for contour in glyph.contours)


def has_corners(glyph: Glyph) -> bool:
    return any((turns(contour) > 2 * LEAST_TURN).any() for contour in glyph.contours)


def turns(contour: Contour) -> Floats:
    """At each node, in radians. An outer corner turns left, which is positive. One of no length does not turn."""
    real, angles = np.flatnonzero(np.abs(contour.ends - contour.starts) > 1e-3), np.zeros(len(contour.points))
    leaving, arriving = _headings(contour)
    angles[real] = np.angle(leaving[real] * np.roll(arriving[real], 1).conj())
    return angles


def _headings(contour: Contour) -> tuple[Points, Points]:
    """At the start and the end of each segment."""
    chords = contour.ends - contour.starts
    handles = contour.points[:, 1] - contour.starts, contour.ends - contour.points[:, 2]
    leaving, arriving = (unit(np.where(contour.straight, chords, handle + 1e-3 * chords)) for handle in handles)
    return leaving, arriving


def _radius(gauge: Gauge, amount: float) -> float:
    return amount * FULLEST_RADIUS * max(gauge.stem, LEAST_STEM)


def _softer(contour: Contour, radius: float, model: Contour, model_radius: float) -> Contour:
    """A corner that is rounded already, but more tightly, is first made sharp again."""
    bends, reaches = _bends(model)
    tight = ~model.straight & (bends > TIGHT_BEND[0]) & (bends < TIGHT_BEND[1])
    tight &= (reaches.min(0) > 0) & (reaches.max(0) < TIGHTER * model_radius * np.tan(bends / 2))
    smooth = np.abs(turns(model)) < LEAST_TURN
    tight &= smooth & np.roll(smooth, -1)
    return _rounded(_sharpened(contour, tight), turns(_sharpened(model, tight)), radius)


def _bends(contour: Contour) -> tuple[Floats, Floats]:
    """How far each segment turns, and how far from each of its ends the tangents there meet."""
    leaving, arriving = _headings(contour)
    turn, chords = arriving * leaving.conj(), contour.ends - contour.starts
    reaches = np.stack([(arriving * chords.conj()).imag, (chords * leaving.conj()).imag])
    return np.angle(turn), reaches / np.where(np.abs(turn.imag) > 0.1, turn.imag, np.inf)


def _sharpened(contour: Contour, curves: np.ndarray) -> Contour:
    """Each of those curves bent into two lines, at a new node."""
    rows, reach = contour.points.copy(), _bends(contour)[1][0].clip(0, np.abs(contour.ends - contour.starts))
    points = (contour.starts + reach * _headings(contour)[0])[curves]
    rows[curves] = straight_rows(contour.starts[curves], points)
    after = np.flatnonzero(curves) + 1
    rows = np.insert(rows, after, straight_rows(points, contour.ends[curves]), axis=0)
    return Contour(rows, np.insert(contour.straight | curves, after, True))


def _pruned(contour: Contour) -> Contour:
    used = np.abs(contour.ends - contour.starts) > 1e-3
    return Contour(contour.points[used], contour.straight[used]) if used.sum() > 1 else contour


def _rounded(contour: Contour, angles: Floats, radius: float) -> Contour:
    corners = np.flatnonzero(np.abs(angles) > LEAST_TURN)
    if not (angles[corners] > 0).any():
        return contour
    order = np.roll(np.arange(len(angles)), -corners[0])  # so that the contour starts at a corner
    cubics, straight, angles, corners = (
        cubics_of(contour)[order],
        contour.straight[order],
        angles[order],
        corners - corners[0],
    )
    cubics[straight] = cubics[straight, :1] + (cubics[straight, 3:] - cubics[straight, :1]) * np.linspace(0, 1, 4)
    walked = np.append(0, np.abs(np.diff(along(cubics))).cumsum())
    places = np.append(
        0, (np.arange(len(cubics))[:, None] + FINE_STEPS[1:]).ravel()
    )  # a segment's number and parameter
    bounds = walked[np.append(corners, len(cubics)) * (len(FINE_STEPS) - 1)]
    cuts = _cuts(angles[corners], np.diff(bounds), radius)
    ring = np.append(cubics[0, 0], along(cubics)[:, 1:])
    for _ in range(TAPER_ROUNDS):  # a tapering tip would be cut short, and not rounded
        before, after = (
            np.interp(bounds[:-1] + way * cuts, walked[:-1], ring[:-1], period=walked[-1]) for way in (-1, 1)
        )
        cuts *= np.minimum(np.abs(after - before) / (LEAST_CHORD * cuts + 1e-9), 1)
    side = np.searchsorted(corners, np.arange(len(cubics)), "right") - 1  # a side runs from one corner to the next
    starts, ends = (
        np.interp(bounds[:-1] + cuts, walked, places),
        np.interp(bounds[1:] - np.roll(cuts, -1), walked, places),
    )
    own = np.arange(len(cubics))
    # A segment that is cut away whole shrinks to the nearer end of what is left of its side.
    first, last = np.clip(own, starts[side], ends[side]), np.clip(own + 1, starts[side], ends[side])
    source = np.where(last > first, own, np.minimum(first, len(cubics) - 1).astype(np.intp))
    kept = trimmed(cubics[source], np.subtract(first, source, dtype=float), np.subtract(last, source, dtype=float))
    arcs = _arcs(
        kept[corners - 1, 3],
        _heading(cubics, np.roll(ends, 1), True),
        kept[corners, 0],
        _heading(cubics, starts, False),
    )
    outer = angles[corners] > 0
    rows = np.insert(kept[:, :3], corners[outer], arcs[outer], axis=0)
    return Contour(rows, np.insert(straight, corners[outer], False))


def _cuts(angles: Floats, sides: Floats, radius: float) -> Floats:
    """How far back from each corner its arc starts. Two corners share a side that is too short for both."""
    wanted = radius * np.minimum(np.tan(np.maximum(angles, 0) / 2), LONGEST_CUT)
    shares = np.minimum(1, sides / (wanted + np.roll(wanted, -1) + 1e-9))
    return np.asarray(wanted * np.minimum(shares, np.roll(shares, 1)))


def _heading(cubics: Points, places: Floats, arriving: bool) -> Points:
    places = places + (-1e-6 if arriving else 1e-6)
    rows = np.floor(places).astype(np.intp)
    near = trimmed(cubics[rows % len(cubics)], places - rows - 1e-3, places - rows + 1e-3)
    return unit(near[:, 3] - near[:, 0])


def _arcs(starts: Points, leaving: Points, ends: Points, arriving: Points) -> Points:
    handles = np.abs(ends - starts) / (3 * np.cos(np.angle(arriving * leaving.conj()) / 4) ** 2)
    return np.column_stack([starts, starts + handles * leaving, ends - handles * arriving])
