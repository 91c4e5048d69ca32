"""Outlines in font units. A point is a complex number, x + yj, and ink lies to the left of a contour."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fontwright.glyphs.glyphset import Box, Pen

Points = NDArray[np.complex128]


@dataclass(frozen=True)
class Contour:
    """A closed run of cubic segments. Row i holds the start of segment i and its two handles."""

    points: Points  # (segments, 3)
    straight: NDArray[np.bool_]  # (segments,)

    @property
    def starts(self) -> Points:
        return self.points[:, 0]

    @property
    def ends(self) -> Points:
        return np.concatenate([self.points[1:, 0], self.points[:1, 0]])

    def mapped(self, move: Callable[[Points], Points]) -> "Contour":
        return Contour(move(self.points), self.straight)

    def reversed(self) -> "Contour":
        return Contour(np.column_stack([self.ends, self.points[:, 2], self.points[:, 1]])[::-1], self.straight[::-1])

    def draw(self, pen: Any) -> None:
        rows = np.column_stack([self.points[:, 1:], self.ends]).view(np.float64).tolist()
        pen.moveTo((rows[-1][4], rows[-1][5]))
        for index, ((x1, y1, x2, y2, x, y), straight) in enumerate(zip(rows, self.straight.tolist(), strict=True)):
            if not straight:
                pen.curveTo((x1, y1), (x2, y2), (x, y))
            elif index < len(rows) - 1:
                pen.lineTo((x, y))
        pen.closePath()


@dataclass(frozen=True)
class Glyph:
    """Either contours, or components: the names of glyphs that have contours, each with an offset."""

    advance: float
    contours: tuple[Contour, ...] = ()
    components: tuple[tuple[str, complex], ...] = ()
    anchors: Mapping[str, complex] = field(default_factory=dict)  # a mark's “_top” is laid on its base's “top”

    def mapped(self, move: Callable[[Points], Points], advance: float | None = None) -> "Glyph":
        contours = tuple(contour.mapped(move) for contour in self.contours)
        return Glyph(self.advance if advance is None else advance, contours)

    def samples(self, per_segment: int) -> Points:
        """Points along the contours, nodes among them."""
        weights = _even_weights(per_segment)
        points: Points = np.concatenate(
            [c.points @ weights[:3] + c.ends[:, None] * weights[3] for c in self.contours]
        ).ravel()
        return points

    def box(self) -> Box:
        """The box of the nodes, which lie at the extremes while the glyph is upright."""
        nodes = [node for contour in self.contours for node in contour.starts.tolist()]
        xs, ys = [node.real for node in nodes], [node.imag for node in nodes]
        return min(xs), min(ys), max(xs), max(ys)


@dataclass(frozen=True)
class OwnKerning:
    """What a font's designer decided for every pair of some characters."""

    characters: frozenset[str]
    pairs: Mapping[str, float]  # by the two characters; any other pair of them is not kerned

    def without(self, characters: Iterable[str]) -> "OwnKerning":
        return OwnKerning(self.characters.difference(characters), self.pairs)

    def scaled(self, factor: float) -> "OwnKerning":
        return OwnKerning(self.characters, {pair: factor * units for pair, units in self.pairs.items()})


NOT_KERNED = OwnKerning(frozenset(), {})


@dataclass(frozen=True)
class Outlines:
    """A font's drawn glyphs, upright. Every generator yields these, and the back end makes a font of them."""

    glyphs: dict[str, Glyph]  # by character, or by a character and a suffix such as ".case"
    word_space: float
    slant: float  # degrees, positive to the right
    pen: Pen
    italic: bool = False  # its Cyrillic is to be cursive, whatever forms were drawn
    kerning: OwnKerning = NOT_KERNED  # the back end judges the other pairs


def decomposed(glyph: Glyph, glyphs: Mapping[str, Glyph]) -> Glyph:
    parts = (Contour(c.points + offset, c.straight) for name, offset in glyph.components for c in glyphs[name].contours)
    return Glyph(glyph.advance, (*glyph.contours, *parts))


def rectangle(left: float, bottom: float, right: float, top: float) -> Contour:
    corners = np.array([complex(left, bottom), complex(right, bottom), complex(right, top), complex(left, top)])
    return Contour(straight_rows(corners, np.roll(corners, -1)), np.ones(4, bool))


def straight_rows(starts: Points, ends: Points) -> Points:
    """Rows of `Contour.points` for straight segments."""
    return np.column_stack([starts, (2 * starts + ends) / 3, (starts + 2 * ends) / 3])


def next_in_contour(sizes: NDArray[np.intp]) -> NDArray[np.intp]:
    """For contours of those sizes laid end to end: the place of the point after each."""
    following, ends = np.arange(1, sizes.sum() + 1), sizes.cumsum()
    following[ends - 1] = ends - sizes
    return following


def bernstein(t: NDArray[np.floating]) -> NDArray[np.floating]:
    """The weights of a cubic's four control points at each t, along a new last axis."""
    s = 1 - t
    return np.stack([s * s * s, 3 * s * s * t, 3 * s * t * t, t * t * t], axis=-1)


@cache
def _even_weights(count: int) -> Points:
    return bernstein(np.arange(count) / count).T.astype(np.complex128)


def neighbours(counts: NDArray[np.intp]) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """The index before each point and after it, where closed contours with `counts` points follow one another."""
    after = next_in_contour(counts)
    before = np.empty_like(after)
    before[after] = np.arange(len(after))
    return before, after


def unit(vectors: Points) -> Points:
    return vectors * (1 / np.sqrt(vectors.real**2 + vectors.imag**2 + 1e-24))


def off_axis(headings: Points) -> NDArray[np.floating]:
    """The sine of the angle from each unit heading to the nearest axis."""
    return np.minimum(np.abs(headings.real), np.abs(headings.imag))


def nearest_axis(headings: Points) -> Points:
    return np.where(np.abs(headings.real) > np.abs(headings.imag), np.sign(headings.real), 1j * np.sign(headings.imag))
