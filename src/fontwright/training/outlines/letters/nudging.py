"""Measuring across a glyph at probes along its outline, and nudging its nodes until those measures are as wanted.

Each works on many fonts' drawings of one template at once, as tables of shape (fonts, segments, 3).
"""

import numpy as np
from numba import njit

from fontwright.glyphs.glyphset import Floats
from fontwright.glyphs.outline import Points, bernstein, next_in_contour, off_axis, unit
from fontwright.training.outlines.matching.rings import Indices
from fontwright.training.outlines.matching.templates import Template

STEPS, PROBED = 12, (2, 6, 10)  # along a segment, and which of those are probes
SLIDE = 20  # steps by which what a probe meets may lie elsewhere in another font
PARALLEL = 0.85  # the least cosine between the outline at a probe and where it is met
SHORTEST = 25.0  # units; a shorter segment has no probes
RULED = 0.02  # the sine within which a line is level or upright, and stays so
# The weights of the least-squares terms, against 1 for a probe.
STAY, HANDLES_STAY, KEEP_SHAPE, EDGES_STAY, EXACT = 0.1, 0.3, 2.0, 1.0, 30.0

_WEIGHTS = bernstein(np.arange(STEPS) / STEPS)


class Probes:
    """`usual` is a sound drawing. It decides what each probe faces, and how a nudge moves it."""

    def __init__(self, template: Template, usual: Points) -> None:
        sizes = np.diff(template.bounds)
        self._straight, self._following, self._usual = template.straight, next_in_contour(sizes), usual
        self._next = next_in_contour(STEPS * sizes)
        self._previous = np.argsort(self._next)
        self._chords = usual[self._following, 0] - usual[:, 0]
        self.places = (STEPS * np.flatnonzero(np.abs(self._chords) > SHORTEST)[:, None] + PROBED).ravel()
        self._handles = unit(np.stack([usual[:, 1] - usual[:, 0], usual[:, 2] - usual[self._following, 0]]))
        self._handles[:, template.straight] = 0
        (self.points,), (self.inward,) = self._at_probes(usual[None])

    def ring(self, tables: Points) -> Points:
        cubics = np.concatenate([tables, tables[:, self._following, :1]], axis=2)
        ring: Points = (cubics @ _WEIGHTS.T).reshape(len(tables), -1)
        return ring

    def facing(self, other: "Probes", reach: tuple[float, float], way: int) -> Indices:
        """For each probe, the nearest step of the other's outline that runs the same way (1) or against it (-1).

        It lies within `reach` inwards. Where there is none, -1.
        """
        ring = other.ring(other._usual[None])[0]
        return _faced(self.points, self.inward, ring, ring[other._next], *reach, way)

    def gaps(self, tables: Points, other: "Probes", others: Points, faced: Indices, way: int) -> Floats:
        """(fonts, probes): how far inwards each meets what it faces, or NaN."""
        return _gaps(*self._at_probes(tables), other.ring(others), other._next, other._previous, faced, way)

    def moves(self, places: Indices) -> Floats:
        """(probes, unknowns): how far a unit of each unknown moves those steps along the probes.

        The unknowns are each node's x, each node's y, and the lengths of first handles and of second ones.
        """
        rows, steps = np.divmod(places, STEPS)
        weights, count, each = _WEIGHTS[steps], len(self._usual), np.arange(len(places))
        end = np.where(self._straight[rows], steps / STEPS, weights[:, 2:].sum(1))
        effects = np.zeros((len(places), 4, count), complex)
        for part, way in enumerate((1, 1j)):
            effects[each, part, rows], effects[each, part, self._following[rows]] = way * (1 - end), way * end
            effects[each, 2 + part, rows] = weights[:, 1 + part] * self._handles[part, rows]
        moves: Floats = (effects.reshape(len(places), -1) * self.inward.conj()[:, None]).real
        return moves

    def nudged(self, tables: Points, moves: Floats, wanted: Floats) -> Points:
        """So that each row of `moves` changes by its column of `wanted`, as nearly as keeping the shape allows."""
        count = len(self._usual)
        shifts = np.linalg.solve(moves.T @ moves + self._stiffness(), moves.T @ wanted.T).T.reshape(-1, 4, count)
        nodes = shifts[:, 0] + 1j * shifts[:, 1]
        ends = nodes[:, self._following]
        third = (ends - nodes) / 3 * self._straight
        handles = nodes + third + shifts[:, 2] * self._handles[0], ends - third + shifts[:, 3] * self._handles[1]
        moved: Points = tables + np.stack([nodes, *handles], axis=-1)
        return moved

    def _at_probes(self, tables: Points) -> tuple[Points, Points]:
        ring = self.ring(tables)
        return ring[:, self.places], 1j * unit(ring[:, self.places + 1] - ring[:, self.places - 1])

    def _stiffness(self) -> Floats:
        count, heights, headings = len(self._usual), self._usual[:, 0].imag, unit(self._chords)
        differences = np.eye(count)[self._following] - np.eye(count)
        ruled = self._straight & (off_axis(headings) < RULED)
        outermost = np.minimum(heights - heights.min(), heights.max() - heights) < 1
        stiffness = np.diag(
            np.concatenate([np.full(count, STAY), STAY + EDGES_STAY * outermost, [HANDLES_STAY] * 2 * count]) ** 2
        )
        for part, along in enumerate((headings.real, headings.imag)):
            weights = np.where(ruled & (np.abs(along) < 0.5), EXACT, KEEP_SHAPE / np.sqrt(np.abs(self._chords) + 10))
            own = slice(part * count, (part + 1) * count)
            stiffness[own, own] += differences.T * weights**2 @ differences
        return stiffness


@njit(cache=True)
def _met(point: complex, inward: complex, start: complex, end: complex, way: int) -> float:
    """How far along the probe it crosses the step, or NaN."""
    first, second = (start - point) * inward.conjugate(), (end - point) * inward.conjugate()
    if first.imag * second.imag > 0 or way * (first.imag - second.imag) <= PARALLEL * abs(second - first):
        return np.nan
    return first.real + (second.real - first.real) * first.imag / (first.imag - second.imag)


@njit(cache=True)
def _faced(
    points: Points, inward: Points, starts: Points, ends: Points, least: float, most: float, way: int
) -> Indices:
    faced = np.full(len(points), -1)
    for probe in range(len(points)):
        nearest = np.inf
        for step in range(len(starts)):
            gap = _met(points[probe], inward[probe], starts[step], ends[step], way)
            if least < gap < most and abs(gap) < nearest:
                faced[probe], nearest = step, abs(gap)
    return faced


@njit(cache=True)
def _gaps(
    points: Points, inward: Points, rings: Points, after: Indices, before: Indices, faced: Indices, way: int
) -> Floats:
    gaps = np.full(points.shape, np.nan)
    for font in range(len(points)):
        for probe in range(len(faced)):
            ahead = behind = faced[probe]
            for tried in range(2 * SLIDE if ahead >= 0 else 0):
                step = behind if tried % 2 else ahead
                gap = _met(points[font, probe], inward[font, probe], rings[font, step], rings[font, after[step]], way)
                if not np.isnan(gap):
                    gaps[font, probe] = gap
                    break
                ahead, behind = (after[ahead], behind) if tried % 2 else (ahead, before[behind])
    return gaps
