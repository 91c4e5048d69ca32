"""A pointed nib drawn along strokes. It spreads on the way down, and leaves a hairline on the way up.

The strokes of a whole font are one array, so that numpy loops.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from fontwright.fontfile.trace.rings import Indices, counting
from fontwright.glyphs.glyphset import FIELD_RANGE, PADDING, Box, Floats
from fontwright.glyphs.outline import bernstein
from fontwright.model.fields.writing.ductus import BALL, CUT, Points, Stroke

STEP = 12.0  # units between the points of a stroke
CHORDS = 32  # by which a curve between two knots is measured
SWELL = 30.0  # units; the deviation of the blur that makes pressure change gradually
TAPER = 2.4  # widths of a shade over which a free end gains its pressure
LIGHT_PRESSURE = 0.25
BALL_SIZE = 0.95  # of a shade's width
DOT_SIZE, SMALLEST_DOT = 1.15, 60.0
BALL_NECK = 60.0  # units over which a hairline grows into its ball
CUT_REACH = 60.0  # units from a cut end within which the stroke is trimmed
REACH = 2.0  # cells outside the ink within which the field is exact


@dataclass(frozen=True)
class Nib:
    shade: float  # units; the width of a downstroke
    hairline: float
    slant: float  # degrees. The nib is round on the slanted page, though letters are held upright


class Paths(NamedTuple):
    """The points of some strokes, one stroke after another."""

    points: Points
    counts: Indices


class Trail(NamedTuple):
    """The discs that some strokes leave, and the heights between which each is trimmed."""

    centres: Points
    radii: Floats
    floors: Floats
    ceilings: Floats
    remaining: Indices  # the discs that follow it in its stroke

    def part(self, rows: slice) -> "Trail":
        return Trail(self.centres[rows], self.radii[rows], self.floors[rows], self.ceilings[rows], self.remaining[rows])


def paths(strokes: Sequence[Stroke]) -> Paths:
    """Evenly spaced points on Hobby's spline through the knots (The METAFONTbook, chapter 14). A dot has two."""
    knots, headings = np.concatenate([one.knots for one in strokes]), np.concatenate([one.headings for one in strokes])
    sizes = np.array([len(one.knots) for one in strokes])
    curves = np.maximum(sizes - 1, 1)
    start = np.repeat(sizes.cumsum() - sizes, curves) + counting(curves)
    end = start + np.repeat(sizes > 1, curves)
    chords = knots[end] - knots[start]
    leaving, arriving = np.angle([headings[start] * chords.conj(), chords * headings[end].conj()]) * (end > start)
    first = knots[start] + np.abs(chords) * _handle(leaving, arriving) * headings[start]
    second = knots[end] - np.abs(chords) * _handle(arriving, leaving) * headings[end]
    controls = np.column_stack([knots[start], first, second, knots[end]])
    fine = np.einsum("cp,tp->ct", controls, bernstein(np.linspace(0, 1, CHORDS + 1)))
    steps, firsts = np.abs(np.diff(fine, prepend=fine[:, :1])), curves.cumsum() - curves
    lengths = np.add.reduceat(steps.sum(1), firsts)
    steps[firsts, 0] = STEP  # so that no stroke ends where the next begins
    along, counts = steps.cumsum(), np.maximum(np.ceil(lengths / STEP).astype(np.intp), 1) + 1
    places = np.repeat(along[firsts * (CHORDS + 1)], counts)
    places += counting(counts) * np.repeat(lengths / (counts - 1), counts)
    # Without the error of the running total, which depends on the other strokes.
    return Paths(np.asarray(np.interp(places, along, fine.ravel()), complex).round(5), counts)


def _handle(near: Floats, far: Floats) -> Floats:
    twist = (np.sin(near) - np.sin(far) / 16) * (np.sin(far) - np.sin(near) / 16) * (np.cos(near) - np.cos(far))
    share: Floats = (2 + math.sqrt(2) * twist) / (3 + 1.854 * np.cos(near) + 1.146 * np.cos(far))
    return share


def trail(strokes: Sequence[Stroke], laid: Paths, shades: Floats, hairline: float) -> Trail:
    """`laid` has each stroke's path, or the start of it, and `shades` the width of each one's downstrokes."""
    points, counts = laid
    own, done, stroke = np.arange(len(points)), counting(counts), np.repeat(np.arange(len(counts)), counts)
    remaining, shade = counts[stroke] - 1 - done, shades[stroke]
    first, last = own - done, own + remaining
    steps = points[np.minimum(own + 1, last)] - points[np.maximum(own - 1, first)]
    pressure = _blurred(np.clip(-steps.imag / (np.abs(steps) + 1e-12), 0, 1) ** 2.5, first, last)
    pressure *= np.array([LIGHT_PRESSURE if one.light else 1 for one in strokes])[stroke]
    dot = np.array([len(one.knots) == 1 for one in strokes])[stroke]
    step, balls, limits = np.abs(points[first + 1] - points[first]), np.zeros(len(points)), []
    for kinds, distance, end, unbounded in (
        (np.array([one.end for one in strokes]), remaining * step, last, -np.inf),
        (np.array([one.start for one in strokes]), done * step, first, np.inf),
    ):
        cut = (kinds == CUT)[stroke] & ~dot
        balls = np.maximum(balls, (kinds == BALL)[stroke] * BALL_SIZE * (1 - _eased(distance / BALL_NECK)))
        pressure *= np.where(cut, 1, np.sin(np.minimum(distance / (TAPER * shade), 1) * np.pi / 2))
        limits.append(np.where(cut & (distance < CUT_REACH), points[end].imag, unbounded))
    widths = hairline + (shade - hairline) * np.maximum(pressure, balls)
    widths = np.where(dot, np.maximum(DOT_SIZE * shade, SMALLEST_DOT), widths)
    return Trail(points, widths / 2, limits[0], limits[1], remaining)


def _eased(share: Floats) -> Floats:
    eased: Floats = np.sin(np.minimum(share, 1) * np.pi / 2) ** 2
    return eased


def _blurred(values: Floats, first: Indices, last: Indices) -> Floats:
    """Each between those two ends."""
    shifts = np.arange(-(half := math.ceil(3 * SWELL / STEP)), half + 1)[:, None]
    kernel = np.exp(-0.5 * (shifts * STEP / SWELL) ** 2)
    blurred: Floats = (values[np.clip(np.arange(len(values)) + shifts, first, last)] * (kernel / kernel.sum())).sum(0)
    return blurred


def box_of(ink: Trail, slant: float) -> Box:
    centres, radii, floors, ceilings, _ = ink
    across = radii / math.cos(math.radians(slant))
    bottom, top = np.maximum(centres.imag - radii, floors).min(), np.minimum(centres.imag + radii, ceilings).max()
    return (centres.real - across).min(), bottom, (centres.real + across).max(), top


def field_of(ink: Trail, slant: float, box: Box, size: int) -> Floats:
    """Each step of a trail is a tapered capsule, which marks the cells around it: by row, column and step."""
    left, bottom, right, top = box
    across, down = (right - left + 2 * PADDING) / size, (top - bottom + 2 * PADDING) / size
    centres, radii, floors, ceilings, remaining = ink
    firsts = np.flatnonzero(remaining)
    starts, shear = centres[firsts], math.tan(math.radians(slant))
    places = starts - complex(left - PADDING + across / 2, top + PADDING - down / 2)
    steps = centres[firsts + 1] - starts
    reach = radii.max() + REACH * max(across, down)

    def cells(middles: Floats, cell: float) -> Indices:
        around = np.arange(-(half := math.ceil(reach / cell)), half + 1)[:, None]
        near: Indices = np.minimum(np.maximum(np.rint(middles / cell).astype(np.intp) + around, 0), size - 1)
        return near

    columns, rows = cells(places.real, across), cells(-places.imag, down)[:, None]
    ys = -rows * down - places.imag
    run, rise, ys, xs, leaning, radius, growth = (
        array.astype(np.float32)
        for array in (
            *(steps.real + shear * steps.imag, steps.imag, ys, columns * across - places.real, shear * ys),
            *(radii[firsts], radii[firsts + 1] - radii[firsts]),
        )
    )
    # In place, since a font has millions of these cells.
    xs = xs + leaning
    share = xs * run
    share += ys * rise
    share /= run * run + rise * rise + 1e-6
    spare = share.clip(0, 1, out=share) * run
    xs -= spare
    xs *= xs
    xs += np.square(np.subtract(ys, np.multiply(share, rise, out=spare), out=spare), out=spare)
    depth = np.add(np.multiply(share, growth, out=share), radius, out=share)
    depth -= np.sqrt(xs, out=xs)
    if len(cut := np.flatnonzero(np.isfinite(floors[firsts]) | np.isfinite(ceilings[firsts]))):
        above, below = ((limits[firsts] - starts.imag).astype(np.float32) for limits in (ceilings, floors))
        depth[..., cut] = np.minimum(depth[..., cut], np.minimum(above - ys, ys - below)[..., cut])
    field = np.full(size * size, -FIELD_RANGE, np.float32)
    np.maximum.at(field, (size * rows + columns).ravel(), depth.ravel())
    return field.reshape(size, size)
