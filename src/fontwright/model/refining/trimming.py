"""Shortening segments, and cutting strokes off. No segment is dropped, so compatible masters stay compatible."""

from collections.abc import Callable, Iterable

import numpy as np

from fontwright.fontfile.compose.edits import Shape, united
from fontwright.glyphs.glyphset import Floats
from fontwright.glyphs.outline import Contour, Glyph, Outlines, Points, bernstein

FINE_STEPS = np.linspace(0, 1, 17)


def cubics_of(contour: Contour) -> Points:
    """(segments, 4)"""
    return np.column_stack([contour.points, contour.ends])


def along(cubics: Points) -> Points:
    """(segments, `FINE_STEPS`)"""
    return np.asarray(cubics @ bernstein(FINE_STEPS).T)


def trimmed(cubics: Points, starts: Floats, ends: Floats) -> Points:
    """The part of each cubic between two values of its parameter."""

    def blossom(*parameters: Floats) -> Points:
        points = cubics
        for t in parameters:
            points = points[:, :-1] + t[:, None] * np.diff(points)
        return points[:, 0]

    return np.column_stack([blossom(*[starts] * (3 - count), *[ends] * count) for count in range(4)])


def cut_off(shape: Iterable[Contour], level: float, gone: Callable[[Points], np.ndarray]) -> Shape:
    """Cut across at `level`. The nodes that are `gone` collapse on to the cut, and a whole such contour goes."""

    def cut(contour: Contour) -> Contour:
        cubics = cubics_of(contour)
        first, last = gone(cubics[:, 0]), gone(cubics[:, 3])
        crossing = np.zeros(len(cubics))
        for row in np.flatnonzero(first != last):
            heights = along(cubics[row]).imag
            order = np.argsort(heights)
            crossing[row] = np.interp(level, heights[order], FINE_STEPS[order])
        kept = trimmed(cubics, np.where(first & ~last, crossing, 0), np.where(last & ~first, crossing, 1))
        leaving, lost = np.flatnonzero(last & ~first), np.flatnonzero(first & last)
        kept[lost] = kept[leaving[np.searchsorted(leaving, lost) - 1], 3:]
        return Contour(kept[:, :3], contour.straight)

    return tuple(cut(contour) for contour in shape if not gone(contour.starts).all())


def joined(advance: float, contours: Iterable[Contour], guide: Outlines | None) -> Glyph:
    """Without overlaps, unless it must stay compatible with a guide."""
    return Glyph(advance, tuple(contours) if guide else united(tuple(contours)))
