"""A template: the fewest lines and cubics that draw one real glyph. Other fonts' glyphs are then cut at like places."""

from typing import NamedTuple

import numpy as np
from numba import njit
from numpy.typing import NDArray

from fontwright.glyphs.glyphset import Floats
from fontwright.glyphs.outline import Points
from fontwright.training.outlines.matching.cubics import fit_stretches
from fontwright.training.outlines.matching.rings import CORNER, EXTREME, PLAIN, Indices, Rings, turn

TOLERANCE = 2.5  # units
TINY = 5.0  # units; nodes nearer than this become one
NEAR_NODE = 16.0  # units; an extreme this near to another node is not needed
SLIGHT_TURN = 0.17  # radians; nor is one that the outline reaches with less
WIDEST_TURN = 2.0  # radians in one cubic
MAX_SPLITS = 3


class Template(NamedTuple):
    """A row for each segment, of all contours end to end. A segment's node is its start."""

    kinds: NDArray[np.int8]
    straight: NDArray[np.bool_]
    arriving: Points  # unit headings at the node
    leaving: Points
    turning: Floats  # radians along the segment, left and right added up
    bounds: Indices
    areas: Floats
    centres: Points


def template_of(rings: Rings) -> tuple[Template, Points] | None:
    """The template, and the glyph in it as rows of `Contour.points`. None if a contour has too few nodes."""
    parts = []
    for low, high in zip(rings.bounds[:-1], rings.bounds[1:], strict=True):
        own = slice(low, high)
        headings = rings.arriving[own].copy(), rings.leaving[own]
        parts.append(_contour(rings.points[own], *headings, rings.kinds[own].copy(), rings.on_line[own]))
    if not parts or min(len(part[0]) for part in parts) < 2:
        return None
    rows, *columns = (np.concatenate(column) for column in zip(*parts, strict=True))
    bounds = np.cumsum([0, *(len(part[0]) for part in parts)])
    return Template(*columns, bounds, rings.areas, rings.centres), rows  # type: ignore[call-arg]


@njit(cache=True)
def turning_so_far(arriving: Points, leaving: Points) -> tuple[Floats, Floats]:
    """Radians turned either way, on arriving at each sample and on leaving it. The last entries close the ring."""
    reached, left = np.zeros(len(arriving) + 1), np.zeros(len(arriving) + 1)
    for index in range(len(arriving) + 1):
        here = index % len(arriving)
        if index:
            reached[index] = left[index - 1] + abs(turn(leaving[index - 1], arriving[here]))
        left[index] = reached[index] + (
            abs(turn(arriving[here], leaving[here])) if arriving[here] != leaving[here] else 0
        )
    return reached, left


@njit(cache=True)
def _contour(
    points: Points, arriving: Points, leaving: Points, kinds: NDArray[np.int8], on_line: NDArray[np.bool_]
) -> tuple:  # type: ignore[type-arg]
    reached, left = turning_so_far(arriving, leaving)
    chosen = _needed(points, arriving, leaving, kinds)
    for splits_left in range(MAX_SPLITS, -1, -1):
        cuts = np.flatnonzero(chosen)
        following = np.roll(cuts, -1)
        turning = reached[following] - left[cuts] + reached[-1] * (following <= cuts)
        straight = np.zeros(len(cuts), np.bool_)
        for row in range(len(cuts)):
            stretch = (cuts[row] + np.arange((following[row] - cuts[row]) % len(points))) % len(points)
            straight[row] = len(stretch) == 1 and kinds[cuts[row]] == kinds[following[row]] == CORNER
            straight[row] |= len(stretch) > 0 and on_line[stretch].mean() > 0.66 and turning[row] < SLIGHT_TURN
        rows, errors = fit_stretches(points, cuts, leaving[cuts], arriving[cuts], straight)
        bad = np.flatnonzero(((errors > TOLERANCE) | (turning > WIDEST_TURN)) & (splits_left > 0))
        if not len(bad):
            break
        for start, end in zip(cuts[bad], following[bad]):  # noqa: B905 (numba has no `strict`)
            chosen[_split(leaving, start, (end - start - 1) % len(points) + 1)] = True
    return rows, kinds[cuts], straight, arriving[cuts], leaving[cuts], np.where(straight, 0.0, turning)


@njit(cache=True)
def _needed(points: Points, arriving: Points, leaving: Points, kinds: NDArray[np.int8]) -> NDArray[np.bool_]:
    """Which samples are nodes. Where two become one, it takes over the heading and kind of the other."""
    chosen: NDArray[np.bool_] = kinds != PLAIN
    for node in np.flatnonzero(chosen):
        others = np.flatnonzero(chosen)
        if len(others) <= 3:
            break
        place = np.searchsorted(others, node)
        before, after = others[place - 1], others[(place + 1) % len(others)]
        back, on = abs(points[node] - points[before]), abs(points[after] - points[node])
        if kinds[node] == EXTREME:
            turns = abs(turn(leaving[before], arriving[node])), abs(turn(leaving[node], arriving[after]))
            slight = (turns[0] < SLIGHT_TURN and back < 60) or (turns[1] < SLIGHT_TURN and on < 60)
            chosen[node] = not (
                slight or max(turns) < SLIGHT_TURN or (min(back, on) < NEAR_NODE and sum(turns) < WIDEST_TURN)
            )
        elif on < TINY:
            chosen[node], arriving[after] = False, arriving[node]
            kinds[after] = CORNER if abs(turn(arriving[after], leaving[after])) > 0.3 else kinds[node]
    return chosen


@njit(cache=True)
def _split(leaving: Points, start: int, steps: int) -> int:
    """The sample at a stretch's inflection, or else the one half-way through its turn."""
    turned = np.zeros(steps)
    for step in range(1, steps):
        turned[step] = turned[step - 1] + turn(
            leaving[(start + step - 1) % len(leaving)], leaving[(start + step) % len(leaving)]
        )
    if turned.max() - max(0.0, turned[-1]) > SLIGHT_TURN:
        middle = turned.argmax()
    elif min(0.0, turned[-1]) - turned.min() > SLIGHT_TURN:
        middle = turned.argmin()
    else:
        middle = (
            np.abs(turned - turned[-1] / 2) / (abs(turned[-1]) + 1e-6) + np.abs(np.arange(steps) / steps - 0.5)
        ).argmin()
    return int(start + middle) % len(leaving)
