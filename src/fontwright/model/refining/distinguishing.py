"""Telling look-alikes apart: I, l and 1, and the zero from O."""

from dataclasses import replace

import numpy as np

from fontwright.fontfile.compose.edits import Shape, moved, polygon
from fontwright.fontfile.compose.ink import Ink, Run, length, middle
from fontwright.glyphs.glyphset import Pen
from fontwright.glyphs.outline import Contour, Glyph, Outlines, rectangle, straight_rows
from fontwright.model.refining.corners import has_corners, with_round_corners
from fontwright.model.refining.gauging import Gauge, gauge_of
from fontwright.model.refining.grafting import above, foot_of, seam_of
from fontwright.model.refining.trimming import joined

# How far each addition reaches beyond its stem: units, and a share of the stem more.
BAR_REACH, TAIL_REACH, FLAG_REACH = (72.0, 0.15), (85.0, 0.15), (130.0, 0.1)
TELLING_REACH = 45.0  # units; a bar, tail or flag that the design has is left alone if it reaches that far
BAR_BEARING = 0.45  # of a bare stem's side bearing
TAIL_BEARING = 18.0  # units
GRAFT_LEVEL = 0.52  # of the x-height
SLASH_ENDS = (0.2, 0.8)  # of the zero's height
QUARTER = 0.58  # a handle, as a share of the way to the corner
ZEROS = ("0", "0.osf")


def with_distinct_il1(outlines: Outlines, gauge: Gauge | None = None, guide: Outlines | None = None) -> Outlines:
    """I gets bars, l a tail and 1 a flag, unless they have them. The letters that are built on them follow.

    A `guide` is a compatible master, which then makes those decisions.
    """
    gauge, model, glyphs = gauge or gauge_of(outlines), guide or outlines, dict(outlines.glyphs)
    sharp = outlines.pen is not Pen.FREE and has_corners(model.glyphs["l"])
    if max(_reaches(model.glyphs["I"], 0.0, 0.15) + _reaches(model.glyphs["I"], 0.85, 1.0)) < TELLING_REACH:
        glyphs["I"] = _barred(glyphs["I"], gauge, sharp, guide)
    if not _has_tail(model.glyphs["l"]) and not gauge.small_caps:
        borrows = "t" in glyphs and _has_tail(model.glyphs["t"]) and not gauge.pixel
        glyphs["l"] = _tailed(glyphs["l"], glyphs["t"] if borrows else None, gauge, sharp, guide)
        glyphs.pop("ﬂ", None)  # the back end builds another
    if "1" in glyphs and sum(_reaches(model.glyphs["1"], 0.55, 1.0)) < TELLING_REACH:
        glyphs["1"] = _flagged(glyphs["1"], gauge, sharp, guide)
    return replace(outlines, glyphs=glyphs)


def with_slashed_zero(outlines: Outlines, gauge: Gauge, guide: Outlines | None) -> Outlines:
    zeros = {key: _slashed(outlines.glyphs[key], gauge, guide) for key in ZEROS if key in outlines.glyphs}
    return replace(outlines, glyphs=outlines.glyphs | zeros)


def _stem(ink: Ink) -> Run:
    return ink.widest(ink.bottom + 0.42 * ink.height)


def _reaches(glyph: Glyph, low: float, high: float) -> tuple[float, float]:
    """How far the ink between those shares of its height passes the stem, on the left and on the right."""
    ink = Ink.of(glyph.contours)
    (left, right), stem = ink.band(ink.bottom + low * ink.height, ink.bottom + high * ink.height), _stem(ink)
    return stem[0] - left, right - stem[1]


def _has_tail(glyph: Glyph) -> bool:
    left, right = _reaches(glyph, 0.0, 0.25)
    return right >= TELLING_REACH and left < right / 3


def _reach(reach: tuple[float, float], gauge: Gauge) -> float:
    return gauge.pixel or reach[0] + reach[1] * gauge.stem


def _level_stroke(gauge: Gauge) -> float:
    return gauge.pixel or min(gauge.hairline, gauge.stem, 0.2 * gauge.cap_height)


def _finished(shape: Shape, gauge: Gauge, sharp: bool) -> Shape:
    return shape if sharp else tuple(with_round_corners(contour, gauge.stem / 2) for contour in shape)


def _roomy(glyph: Glyph, shape: Shape, least: tuple[float, float], gauge: Gauge, guide: Outlines | None) -> Glyph:
    """The glyph's new shape, with at least those side bearings. A monospace one stays in its cell."""
    ink = Ink.of(shape)
    if gauge.pitch:
        return joined(glyph.advance, shape, guide)
    left, right = max(least[0] - ink.left, 0), max(least[1] - (glyph.advance - ink.right), 0)
    return joined(glyph.advance + left + right, moved(shape, left), guide)


def _bearings(glyph: Glyph, gauge: Gauge, share: float = 1.0) -> tuple[float, float]:
    ink, share = Ink.of(glyph.contours), 1 if gauge.pixel else share
    return share * ink.left, share * (glyph.advance - ink.right)


def _barred(glyph: Glyph, gauge: Gauge, sharp: bool, guide: Outlines | None) -> Glyph:
    ink, reach, bar = Ink.of(glyph.contours), _reach(BAR_REACH, gauge), _level_stroke(gauge)
    stem, foot, head = _stem(ink), ink.span(ink.bottom + bar), ink.span(ink.top - bar)
    low, high = (middle(end) + np.array([-1, 1]) * (length(stem) / 2 + reach) for end in (foot, head))
    bars = rectangle(low[0], ink.bottom, low[1], ink.bottom + bar), rectangle(high[0], ink.top - bar, high[1], ink.top)
    shape = glyph.contours + _finished(bars, gauge, sharp)
    return _roomy(glyph, shape, _bearings(glyph, gauge, BAR_BEARING), gauge, guide)


def _tailed(glyph: Glyph, t: Glyph | None, gauge: Gauge, sharp: bool, guide: Outlines | None) -> Glyph:
    """With the foot of t, which is the design's own way to end a stem so, or else with a plain hook."""
    level, ink = GRAFT_LEVEL * gauge.x_height, Ink.of(glyph.contours)
    stem, left = ink.widest(level), _bearings(glyph, gauge)[0]
    if gauge.pixel:
        shape = (*glyph.contours, rectangle(stem[0], 0, stem[1] + gauge.pixel, gauge.pixel))
        return _roomy(glyph, shape, _bearings(glyph, gauge), gauge, guide)
    seam = seam_of(gauge, guide)
    foot = foot_of(t, level + seam, stem) if t else _hook(stem, level + seam, gauge, sharp)
    shape = above(glyph.contours, level - seam) + foot
    return _roomy(glyph, shape, (min(left, 0), TAIL_BEARING), gauge, guide)


def _hook(stem: Run, top: float, gauge: Gauge, sharp: bool) -> Shape:
    (left, right), bar, reach = stem, _level_stroke(gauge), _reach(TAIL_REACH, gauge)
    inner = 0.45 * reach
    turn, end = min(bar + inner, top - 1), right + reach
    nodes = np.array([left + 1j * top, left + 1j * turn, right + inner, end, end + 1j * bar])
    nodes = np.append(nodes, [right + inner + 1j * bar, right + 1j * turn, right + 1j * top])
    rows, straight = straight_rows(nodes, np.roll(nodes, -1)), np.ones(len(nodes), bool)
    for row, corner in ((1, complex(left)), (5, complex(right, bar))):
        rows[row, 1:], straight[row] = nodes[row : row + 2] + QUARTER * (corner - nodes[row : row + 2]), False
    tip = _finished((rectangle(end - bar, 0, end + bar / 2, bar),), gauge, False)
    return (Contour(rows, straight), *(() if sharp else tip))


def _flagged(glyph: Glyph, gauge: Gauge, sharp: bool, guide: Outlines | None) -> Glyph:
    ink, reach, bar = Ink.of(glyph.contours), _reach(FLAG_REACH, gauge), _level_stroke(gauge)
    stem = ink.span(ink.top - bar)
    if gauge.pixel:
        flag = rectangle(stem[0] - reach, ink.top - 2 * bar, stem[1], ink.top - bar)
    else:
        top, run = complex(stem[0] + 0.15 * length(stem), ink.top), complex(reach, 0.65 * reach)
        flag = polygon(
            top, top - run, top - run - 1.15j * bar, top - 1.15j * bar, complex(middle(stem), ink.top - bar / 2)
        )
    shape = glyph.contours + _finished((flag,), gauge, sharp)
    return _roomy(glyph, shape, (_bearings(glyph, gauge, BAR_BEARING)[0], 0), gauge, guide)


def _slashed(glyph: Glyph, gauge: Gauge, guide: Outlines | None) -> Glyph:
    """A dot or slash that it has gives way to the new one."""
    whole = Ink.of(glyph.contours)
    inks = [Ink.of([contour]) for contour in glyph.contours]
    ring = tuple(c for c, ink in zip(glyph.contours, inks, strict=True) if ink.height > 0.4 * whole.height)
    ring = ring or glyph.contours
    ink = Ink.of(ring)
    if len(across := ink.runs(ink.centre.imag)) != 2 and not guide:  # it is slashed already, or solid
        return glyph
    if gauge.pixel:
        return joined(glyph.advance, ring + _steps(across[0][1], across[1][0], ink, gauge.pixel), guide)
    counter = across[-1][0] - across[0][1]
    thickness = max(min(0.8 * gauge.hairline, 0.75 * gauge.stem, 0.36 * counter), 0.3 * min(gauge.stem, counter))
    low, high = (ink.bottom + share * ink.height for share in SLASH_ENDS)
    # The ends lie in the middle of the ring's stroke, so that they cannot stick out of it.
    half = thickness / 2 * np.hypot(1, (high - low) / max(ink.width - gauge.stem, 1) * 1.15)

    def inside(height: float, side: int) -> complex:
        runs = ink.runs(height) or [(ink.left, ink.right)]
        inset = min(length(runs[side]), length(across[side])) / 2
        return complex(runs[0][0] + inset if side == 0 else runs[-1][1] - inset, height)

    slash = polygon(inside(low + half, 0), inside(low - half, 0), inside(high - half, -1), inside(high + half, -1))
    return joined(glyph.advance, (*ring, slash), guide)


def _steps(left: float, right: float, ink: Ink, pixel: float) -> Shape:
    """A stair of pixels up through the counter."""
    columns = max(round((right - left) / pixel), 1)
    first = ink.bottom + pixel * ((round(ink.height / pixel) - columns) // 2)
    corners = (complex(left, first) + column * pixel * (1 + 1j) for column in range(columns))
    return tuple(rectangle(at.real, at.imag, at.real + pixel, at.imag + pixel) for at in corners)
