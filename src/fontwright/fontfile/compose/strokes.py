"""A pen, for the parts that no drawn glyph supplies."""

import cmath
import math
from itertools import pairwise

import numpy as np

from fontwright.glyphs.outline import Contour

Knot = tuple[complex, float, float]  # a point of the stroke's spine, its heading in degrees, and the width there
Node = tuple[complex, complex]  # a point of the outline, and its unit heading
Row = tuple[complex, complex, complex]

FREE_HANDLE = 0.36  # of the chord, where a segment bends both ways


def stroke(*knots: Knot, round_ends: bool, level_start: bool = False) -> Contour:
    """The outline of a stroke, whose structure does not depend on its size. `level_start` cuts its start level."""
    spine = [(point, cmath.rect(1, math.radians(heading)), width / 2) for point, heading, width in knots]
    rounded = [round_ends and not level_start, round_ends]
    for index, inwards in ((0, 0.5), (-1, -0.5)):  # a round end reaches about as far as a flat one
        point, heading, half = spine[index]
        spine[index] = (point + rounded[index] * inwards * half * heading, heading, half)
    ruled = [a[1] == b[1] and abs(_cross(b[0] - a[0], a[1])) < 1e-6 for a, b in pairwise(spine)]
    asides = [-1j * heading * half for _, heading, half in spine]
    if level_start:
        asides[0] = complex(spine[0][2] / spine[0][1].imag)
    there = [(point + aside, heading) for (point, heading, _), aside in zip(spine, asides, strict=True)]
    back = [(point - aside, -heading) for (point, heading, _), aside in zip(spine, asides, strict=True)][::-1]
    rows: list[Row] = []
    straight: list[bool] = []
    for nodes, flags, beyond, cap in ((there, ruled, back[0], rounded[1]), (back, ruled[::-1], there[0], rounded[0])):
        rows += [
            _line(a[0], b[0]) if flag else _bend(a, b) for (a, b), flag in zip(pairwise(nodes), flags, strict=True)
        ]
        end, heading = nodes[-1]
        tip = ((end + beyond[0] + heading * abs(beyond[0] - end)) / 2, 1j * heading)
        rows += [_bend(nodes[-1], tip), _bend(tip, beyond)] if cap else [_line(end, beyond[0])]
        straight += [*flags, *([False, False] if cap else [True])]
    return Contour(np.array(rows), np.array(straight))


def loop(*nodes: tuple[complex, float, float]) -> Contour:
    """A contour through points, each with the headings in degrees at which it is reached and left."""
    rows, straight = [], []
    for (start, _, leaving), (end, arriving, _) in zip(nodes, (*nodes[1:], nodes[0]), strict=True):
        headings = cmath.rect(1, math.radians(leaving)), cmath.rect(1, math.radians(arriving))
        straight.append(leaving == arriving)
        rows.append(_line(start, end) if straight[-1] else _bend((start, headings[0]), (end, headings[1])))
    return Contour(np.array(rows), np.array(straight))


def circle(centre: complex, radius: float) -> Contour:
    nodes = [(centre + radius * 1j**quarter, 1j ** (quarter + 1)) for quarter in range(5)]
    return Contour(np.array([_bend(a, b) for a, b in pairwise(nodes)]), np.zeros(4, bool))


def _cross(first: complex, second: complex) -> float:
    return (first.conjugate() * second).imag


def _line(start: complex, end: complex) -> Row:
    return start, (2 * start + end) / 3, (start + 2 * end) / 3


def _bend(first: Node, second: Node) -> Row:
    """An elliptical arc, where the two tangents meet between the nodes."""
    (start, leaving), (end, arriving) = first, second
    turn = cmath.phase(arriving / leaving)
    ahead = behind = FREE_HANDLE * abs(end - start)
    if abs(turn) > 0.2:
        reaches = _cross(end - start, arriving) / math.sin(turn), _cross(leaving, end - start) / math.sin(turn)
        if min(reaches) > 0:
            ahead, behind = (reach * 4 / 3 * math.tan(turn / 4) / math.tan(turn / 2) for reach in reaches)
    return start, start + ahead * leaving, end - behind * arriving
