"""Changes to a glyph's contours. All but `united` keep every node, so that compatible masters stay compatible."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress

import numpy as np
import pathops

from fontwright.fontfile.compose.ink import Ink, Run
from fontwright.glyphs.glyphset import Box
from fontwright.glyphs.outline import Contour, Points, straight_rows, unit
from fontwright.glyphs.paths import contours_of

Shape = tuple[Contour, ...]

PINHOLE = 100.0  # square units
LEAST_OPENING = 0.5  # one plus the cosine of a corner's turn, below which its mitre grows no longer


def warped(shape: Iterable[Contour], move: Callable[[Points], Points]) -> Shape:
    return tuple(contour.mapped(move) for contour in shape)


def moved(shape: Iterable[Contour], offset: complex) -> Shape:
    return tuple(Contour(contour.points + offset, contour.straight) for contour in shape)


def turned(shape: Iterable[Contour], pivot: complex) -> Shape:
    return warped(shape, lambda points: 2 * pivot - points)


def mirrored(shape: Iterable[Contour], axis: float) -> Shape:
    return tuple(contour.reversed() for contour in warped(shape, lambda points: 2 * axis - points.conj()))


def fitted(shape: Sequence[Contour], ink: Ink, box: Box, gain: complex = 0j) -> Shape:
    """Scaled to fill a box, with `gain` units added to its upright (real) and level (imaginary) strokes."""
    left, bottom, right, top = box
    across, up = (right - left - gain.real) / ink.width, (top - bottom - gain.imag) / ink.height
    origin, corner = complex(ink.left, ink.bottom), complex(left, bottom) + gain / 2
    scaled = warped(shape, lambda points: corner + _stretched(points - origin, across, up))
    return tuple(thickened(contour, gain / 2) for contour in scaled) if gain else scaled


def lopped(shape: Iterable[Contour], level: float, stem: Run, gone: Callable[[Points], np.ndarray]) -> Shape:
    """Cut across a stem at `level`: the points that are `gone` collapse on to the cut."""
    return warped(shape, lambda points: np.where(gone(points), points.real.clip(*stem) + 1j * level, points))


def united(shape: Sequence[Contour]) -> Shape:
    """The same ink without overlaps, or the pinholes that are left where two parts nearly meet."""
    for placed in (np.asarray, np.rint):  # Skia gives up on some near-coincident edges, but seldom on whole units too
        path = pathops.Path()
        for contour in shape:
            contour.mapped(placed).draw(path.getPen())
        with suppress(pathops.PathOpsError):
            path.simplify(fix_winding=True, keep_starting_points=False, clockwise=False)
            parts = (part for part in path.contours if not _is_pinhole(part))
            return tuple(contour for part in parts for contour in contours_of(part)) or tuple(shape)
    return tuple(shape)  # overlaps still fill rightly


def _is_pinhole(contour: pathops.Path) -> bool:
    return bool(contour.clockwise and contour.area < PINHOLE)


def polygon(*corners: complex) -> Contour:
    """Its corners are given anticlockwise."""
    starts, ends = np.array(corners, complex), np.array([*corners[1:], corners[0]], complex)
    return Contour(straight_rows(starts, ends), np.ones(len(corners), bool))


def _stretched(points: Points, across: float, up: float) -> Points:
    return points.real * across + 1j * up * points.imag


def thickened(contour: Contour, by: complex | Points) -> Contour:
    """Nodes move outwards along their mitres, alike or each by its own amount, and handles keep their directions."""
    starts, ends = contour.starts, contour.ends
    chords, leaving, arriving = ends - starts, contour.points[:, 1] - starts, ends - contour.points[:, 2]
    before = np.arange(-1, len(starts) - 1)
    outward, inward = unit(leaving + 1e-3 * chords), unit(arriving + 1e-3 * chords)[before]
    mitres = -1j * (outward + inward) / np.maximum(1 + (outward * inward.conj()).real, LEAST_OPENING)
    starts = starts + mitres.real * by.real + 1j * mitres.imag * by.imag
    ends = starts[before + 2 - len(starts)]
    growth = np.minimum(np.abs(ends - starts) / (np.abs(chords) + 1e-9), 2)
    rows = np.column_stack([starts, starts + growth * leaving, ends - growth * arriving])
    return Contour(np.where(contour.straight[:, None], straight_rows(starts, ends), rows), contour.straight)
