"""Changes of character that keep every node: squarer curves, a moved waist, flare and bounce. 1 is a plain amount."""

import cmath
import math
import zlib
from collections.abc import Callable
from dataclasses import replace

import numpy as np

from fontwright.fontfile.compose.workshop import fixed_pitch, pixel_size
from fontwright.glyphs.glyphset import CAP_HEIGHT, Pen
from fontwright.glyphs.outline import Contour, Glyph, Outlines, Points, off_axis, straight_rows, unit

Move = Callable[[Points], Points]

SQUARING = 0.55  # by which the handles of a quarter circle grow
ON_AXIS = 0.05  # sine
SMALLEST_ARC = 45.0  # units
WAIST_RISE = 0.085  # of a letter's height
WAISTED = {*"ABEFHKPRYÆk", *"БВЖКНЫЬЯЮвжкныьяΞ"}  # the strokes of an X would bend
FLARE = 0.075  # by which the top of a capital gets wider than its middle
TILT, HOP, SWELL = math.radians(5.0), 30.0, 0.06  # the hop is in units, and the swell a share of the size
JOINED_SWELL, JOIN_HEIGHT = 0.14, 0.3  # joined letters only grow and shrink, about that share of the x-height
PIXEL_HOP = 0.6  # the amount from which a pixel font's letter hops, by one pixel
LEVEL = "Hx"  # a font's heights are read from these


def squared(outlines: Outlines, amount: float) -> Outlines:
    """Each quarter of a bowl goes towards its corner. A joined script has no such quarters."""

    def square(_: str, glyph: Glyph) -> Glyph:
        return replace(glyph, contours=tuple(_squared(contour, SQUARING * amount) for contour in glyph.contours))

    return _each_letter(outlines, square) if amount and outlines.pen is not Pen.FREE else outlines


def with_waist(outlines: Outlines, amount: float) -> Outlines:
    """The bars and joins in the middle of letters rise. A round letter has none, and would become an egg."""

    def lift(key: str, glyph: Glyph) -> Glyph:
        if key not in WAISTED:
            return glyph
        height, rise = _height(outlines, key), WAIST_RISE * amount
        return _carried(glyph, lambda p: p + 1j * rise * height * np.sin(np.pi * (p.imag / height).clip(0, 1)) ** 2)

    return _each_letter(outlines, lift) if amount and outlines.pen is not Pen.FREE else outlines


def flared(outlines: Outlines, amount: float) -> Outlines:
    """Letters get wider at the top, and narrower at the foot."""

    def flare(key: str, glyph: Glyph) -> Glyph:
        height, middle = _height(outlines, key), glyph.advance / 2
        return _carried(glyph, lambda p: p + FLARE * amount * (2 * p.imag / height - 1) * (p.real - middle))

    return _each_letter(outlines, flare) if amount and outlines.pen not in (Pen.FREE, Pen.PIXEL) else outlines


def bounced(outlines: Outlines, amount: float, beat: float) -> Outlines:
    """Each letter and figure has its own tilt, size and height above the line."""
    if not amount:
        return outlines
    join, fixed = JOIN_HEIGHT * outlines.glyphs["x"].box()[3], fixed_pitch(outlines.glyphs) is not None
    pixel = pixel_size(outlines.glyphs) if outlines.pen is Pen.PIXEL else 0

    def bounce(key: str, glyph: Glyph) -> Glyph:
        phases = np.random.default_rng(zlib.crc32(key[0].replace("ı", "i").encode())).uniform(0, 2 * np.pi, 3)
        tilt, hop, swell = (amount * np.sin(phases + beat) * [1, key not in LEVEL, key not in LEVEL]).tolist()
        if pixel:
            return glyph.mapped(lambda points: points + 1j * pixel * np.sign(hop) * (abs(hop) > PIXEL_HOP))
        if outlines.pen is Pen.FREE:
            return glyph.mapped(lambda points: points + 1j * JOINED_SWELL * swell * (points.imag - join))
        _, bottom, _, top = glyph.box()
        size = 1 + SWELL * swell
        centre, advance = complex(glyph.advance, bottom + top) / 2, glyph.advance * (1 if fixed else size)
        place = complex(advance / 2, centre.imag + HOP * hop)
        return glyph.mapped(lambda points: place + (points - centre) * cmath.rect(size, TILT * tilt), advance)

    return _each_letter(outlines, bounce)


def _each_letter(outlines: Outlines, change: Callable[[str, Glyph], Glyph]) -> Outlines:
    glyphs = {key: change(key, glyph) if key[0].isalnum() else glyph for key, glyph in outlines.glyphs.items()}
    return replace(outlines, glyphs=glyphs)


def _height(outlines: Outlines, key: str) -> float:
    return max(outlines.glyphs["x"].box()[3], CAP_HEIGHT / 4) if key[0].islower() else CAP_HEIGHT


def _carried(glyph: Glyph, move: Move) -> Glyph:
    """Handles follow the move's slope at their nodes, so that a smooth node stays smooth."""

    def carry(contour: Contour) -> Contour:
        rows = _moved_rows(contour.points, contour.ends, move)
        lines = straight_rows(rows[:, 0], move(contour.ends))
        return Contour(np.where(contour.straight[:, None], lines, rows), contour.straight)

    return replace(glyph, contours=tuple(map(carry, glyph.contours)))


def _moved_rows(rows: Points, ends: Points, move: Move, nudge: float = 1e-3) -> Points:
    nodes = np.column_stack([rows[:, 0], rows[:, 0], ends])
    moved: Points = move(nodes) + (move(nodes + nudge * (rows - nodes)) - move(nodes)) / nudge
    return moved


def _squared(contour: Contour, growth: float) -> Contour:
    rows, ends = contour.points.copy(), contour.ends
    leaving, arriving = unit(rows[:, 1] - rows[:, 0]), unit(ends - rows[:, 2])
    for first in np.flatnonzero((off_axis(leaving) < ON_AXIS) & ~contour.straight).tolist():
        arc = [first]
        while off_axis(arriving[arc[-1:]])[0] >= ON_AXIS and len(arc) < len(rows):
            arc.append((arc[-1] + 1) % len(rows))
        start, chord = contour.points[first, 0], ends[arc[-1]] - contour.points[first, 0]
        smooth = (np.abs(arriving[arc[:-1]] - leaving[arc[1:]]) < 0.2).all() and not contour.straight[arc].any()
        quarter = abs((leaving[first] * arriving[arc[-1]].conjugate()).real) < 2 * ON_AXIS
        if smooth and quarter and min(abs(chord.real), abs(chord.imag)) > SMALLEST_ARC:
            level = abs(leaving[first].real) > 0.5
            corner = start + (chord.real if level else 1j * chord.imag)
            centre = 2 * start + chord - corner
            rows[arc] = _moved_rows(contour.points[arc], ends[arc], _towards(centre, corner, growth))
    return Contour(rows, contour.straight)


def _towards(centre: complex, corner: complex, growth: float) -> Move:
    size = corner - centre

    def move(points: Points) -> Points:
        across, up = (points - centre).real / size.real, (points - centre).imag / size.imag
        moved: Points = points + growth * (size.real * across * (1 - across) + 1j * size.imag * up * (1 - up))
        return moved

    return move
