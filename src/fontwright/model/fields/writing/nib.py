"""A pointed nib drawn along strokes. It spreads on the way down, and leaves a hairline on the way up."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from fontwright.glyphs.glyphset import FIELD_RANGE, PADDING, Box, Floats
from fontwright.model.fields.writing.ductus import BALL, CUT, Points, Stroke

STEP = 12.0  # units between the points of a stroke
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


@dataclass(frozen=True)
class Trail:
    """The discs that one stroke leaves, and the heights between which each is trimmed."""

    centres: Points
    radii: Floats
    floors: Floats
    ceilings: Floats


def path(stroke: Stroke) -> Points:
    """Evenly spaced points on Hobby's spline through the knots (The METAFONTbook, chapter 14)."""
    if len(stroke.knots) == 1:
        return np.repeat(stroke.knots, 2)
    starts, ends = stroke.knots[:-1], stroke.knots[1:]
    chords = ends - starts
    leaving, arriving = np.angle(stroke.headings[:-1] / chords), np.angle(chords / stroke.headings[1:])
    first = starts + np.abs(chords) * _handle(leaving, arriving) * stroke.headings[:-1]
    second = ends - np.abs(chords) * _handle(arriving, leaving) * stroke.headings[1:]
    t = np.linspace(0, 1, 32, endpoint=False)[:, None]
    curves = (1 - t) ** 3 * starts + 3 * t * (1 - t) ** 2 * first + 3 * t * t * (1 - t) * second + t**3 * ends
    fine = np.append(curves.T, ends[-1])
    along = np.append(0, np.abs(np.diff(fine)).cumsum())
    return np.asarray(np.interp(np.linspace(0, along[-1], math.ceil(along[-1] / STEP) + 1), along, fine), complex)


def _handle(near: Floats, far: Floats) -> Floats:
    twist = (np.sin(near) - np.sin(far) / 16) * (np.sin(far) - np.sin(near) / 16) * (np.cos(near) - np.cos(far))
    share: Floats = (2 + math.sqrt(2) * twist) / (3 + 1.854 * np.cos(near) + 1.146 * np.cos(far))
    return share


def trail(stroke: Stroke, points: Points, nib: Nib) -> Trail:
    """`points` are the stroke's path, or the start of it."""
    unbounded = np.full(len(points), np.inf)
    if len(stroke.knots) == 1:
        return Trail(points, np.full(2, max(DOT_SIZE * nib.shade, SMALLEST_DOT) / 2), -unbounded, unbounded)
    steps = np.gradient(points)
    pressure = _blurred(np.clip(-steps.imag / np.abs(steps), 0, 1) ** 2.5) * (LIGHT_PRESSURE if stroke.light else 1)
    from_start = np.arange(len(points)) * abs(points[1] - points[0])
    balls, floors, ceilings = np.zeros(len(points)), -unbounded, unbounded
    for kind, distance, end in ((stroke.start, from_start, 0), (stroke.end, from_start[::-1], -1)):
        if kind == BALL:
            balls = np.maximum(balls, BALL_SIZE * (1 - _eased(distance / BALL_NECK)))
        if kind != CUT:
            pressure = pressure * np.sin(np.minimum(distance / (TAPER * nib.shade), 1) * np.pi / 2)
        elif end == 0:
            ceilings = np.where(distance < CUT_REACH, points[end].imag, ceilings)
        else:
            floors = np.where(distance < CUT_REACH, points[end].imag, floors)
    radii = (nib.hairline + (nib.shade - nib.hairline) * np.maximum(pressure, balls)) / 2
    return Trail(points, radii, floors, ceilings)


def _eased(share: Floats) -> Floats:
    eased: Floats = np.sin(np.minimum(share, 1) * np.pi / 2) ** 2
    return eased


def _blurred(values: Floats) -> Floats:
    half = math.ceil(3 * SWELL / STEP)
    kernel = np.exp(-0.5 * (np.arange(-half, half + 1) * STEP / SWELL) ** 2)
    return np.convolve(np.pad(values, half, mode="edge"), kernel / kernel.sum(), "valid")


def box_of(trails: Sequence[Trail], nib: Nib) -> Box:
    centres, radii, floors, ceilings = _joined(trails)
    across = radii / math.cos(math.radians(nib.slant))
    bottom, top = np.maximum(centres.imag - radii, floors).min(), np.minimum(centres.imag + radii, ceilings).max()
    return (centres.real - across).min(), bottom, (centres.real + across).max(), top


def field_of(trails: Sequence[Trail], nib: Nib, box: Box, size: int) -> Floats:
    """Each step of a trail is a tapered capsule, which marks the cells around it."""
    left, bottom, right, top = box
    across, down = (right - left + 2 * PADDING) / size, (top - bottom + 2 * PADDING) / size
    centres, radii, floors, ceilings = _joined(trails)
    firsts = np.delete(np.arange(len(centres)), np.cumsum([len(one.centres) for one in trails]) - 1)[:, None, None]
    places = centres[firsts] - complex(left - PADDING + across / 2, top + PADDING - down / 2)
    reach = radii.max() + REACH * max(across, down)
    columns = np.rint(places.real / across) + np.arange(-(half := math.ceil(reach / across)), half + 1)
    rows = np.rint(-places.imag / down) + np.arange(-(half := math.ceil(reach / down)), half + 1)[:, None]
    columns, rows = columns.clip(0, size - 1), rows.clip(0, size - 1)

    shear, steps = math.tan(math.radians(nib.slant)), centres[firsts + 1] - centres[firsts]
    ys = -rows * down - places.imag
    run, rise, ys, xs, leaning, radius, growth, above, below = (
        np.asarray(array, np.float32)
        for array in (
            *(steps.real + shear * steps.imag, steps.imag, ys, columns * across - places.real, shear * ys),
            *(radii[firsts], radii[firsts + 1] - radii[firsts]),
            *(ceilings[firsts] - centres[firsts].imag, floors[firsts] - centres[firsts].imag),
        )
    )
    xs = xs + leaning
    share = ((xs * run + ys * rise) / (run * run + rise * rise + 1e-6)).clip(0, 1)
    depth = radius + share * growth - np.sqrt((xs - share * run) ** 2 + (ys - share * rise) ** 2)
    depth = np.minimum(depth, np.minimum(above - ys, ys - below))
    field = np.full(size * size, -FIELD_RANGE, np.float32)
    np.maximum.at(field, (size * rows.astype(np.intp) + columns.astype(np.intp)).ravel(), depth.ravel())
    return field.reshape(size, size)


def _joined(trails: Sequence[Trail]) -> tuple[Points, Floats, Floats, Floats]:
    centres, radii, floors, ceilings = map(np.concatenate, zip(*(vars(one).values() for one in trails), strict=True))
    return centres, radii, floors, ceilings
