"""Finding the corners that a field has blurred, and making them sharp again. Angles are in degrees."""

import cmath
import math
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from fontwright.fontfile.rings import Rings

MIN_PEAK = 8.0  # turn at one point
MIN_TURN = 30.0  # over a whole corner
# Blur spreads a sharp corner over about five points. A drawn curve spreads its turn over more.
MIN_PEAK_SHARE = 0.18
HAIRPIN_TURN = 130.0
MAX_REACH = 6  # points to either side of a peak
LEVEL_CUT = 25.0  # the end of a stroke within this of an axis is cut along the axis


def sharpen(rings: Rings, ruled: bool) -> tuple[Rings, NDArray[np.bool_]]:
    """The rings with their corners rebuilt, and which points are corners.

    In a ruled font the ends of hairlines are cut square; in a hand-drawn one they stay round.
    """
    before, after = rings.neighbour(-1), rings.neighbour(1)
    edges = rings.points[after] - rings.points
    turn = np.angle(edges * edges[before].conj(), deg=True)
    for _ in range(2):  # marching squares cuts a corner off, and the two turns of that cut must merge
        turn = (turn[before] + 2 * turn + turn[after]) / 4
    size = np.abs(turn)
    peaks = np.flatnonzero((size >= MIN_PEAK) & (size >= size[before]) & (size > size[after]))
    ring, place = rings.ring[peaks, None], rings.place[peaks, None]

    # A corner reaches out from its peak for as long as the turn is well above nothing and still falling.
    reaches, headings = [], []
    for side in (-1, 1):
        turns = turn[rings.index(ring, place + side * np.arange(MAX_REACH + 4))] * np.sign(turn[peaks, None])
        falling = turns[:, 2 : MAX_REACH + 2] < turns[:, 1 : MAX_REACH + 1]
        goes_on = falling & (turns[:, 1 : MAX_REACH + 1] > np.maximum(0.3 * turns[:, :1], 4.0))
        reach = 1 + np.cumprod(goes_on, axis=1).sum(1, keepdims=True)
        crowded = np.abs(np.take_along_axis(turns, reach + 1, axis=1)) > 6.0  # by the next corner
        near, far = np.where(crowded, reach - 1, reach), np.where(crowded, reach + 1, reach + 2)
        chord = rings.at(ring, place + side * far) - rings.at(ring, place + side * near)
        reaches.append(reach[:, 0].tolist())
        headings.append((side * chord / (np.abs(chord) + 1e-12))[:, 0].tolist())

    old, points = rings.points, rings.points.copy()
    corner = np.zeros(len(points), bool)
    firsts, counts = rings.first[ring[:, 0]].tolist(), rings.count[ring[:, 0]].tolist()
    for index, peak, first, count, back, on, arriving, leaving in zip(
        peaks.tolist(), turn[peaks].tolist(), firsts, counts, *reaches, *headings, strict=True
    ):
        total = math.degrees(cmath.phase(leaving * arriving.conjugate())) * math.copysign(1, peak)
        total += 360 if total < -90 else 0
        if total < MIN_TURN or abs(peak) < MIN_PEAK_SHARE * min(total, HAIRPIN_TURN) or back + on >= count:
            continue
        zone = [first + (index - first + offset) % count for offset in range(-back, on + 1)]
        start, tip, end = complex(old[zone[0]]), complex(old[index]), complex(old[zone[-1]])
        if total < HAIRPIN_TURN:
            vertex = crossing(start, arriving, end, leaving)
            vertices = {back: vertex if abs(vertex - tip) < 0.7 * abs(end - start) else tip}
        elif peak < 0:
            vertices = {back: tip}  # a crotch, where two strokes meet
        elif ruled and total < 200 and min(back, on) > 1:
            vertices = _square_end(start, arriving, tip, end, leaving, back)
        else:
            continue
        stops = [(0, start), *vertices.items(), (back + on, end)]
        for (from_place, from_point), (to_place, to_point) in zip(stops, stops[1:], strict=False):  # noqa: RUF007
            for at in range(from_place, to_place):
                points[zone[at]] = from_point + (to_point - from_point) * (at - from_place) / (to_place - from_place)
        for at in vertices:
            corner[zone[at]] = True
    return replace(rings, points=points), corner


def crossing(point: complex, heading: complex, other_point: complex, other_heading: complex) -> complex:
    """Where two lines meet; far away if they are parallel."""
    sine = (heading.conjugate() * other_heading).imag
    return point + heading * ((other_point - point).conjugate() * other_heading).imag / (sine or 1e-9)


def _square_end(
    start: complex, arriving: complex, tip: complex, end: complex, leaving: complex, tip_place: int
) -> dict[int, complex]:
    stroke = cmath.phase(arriving - leaving)
    axis = round(stroke / (math.pi / 2)) * math.pi / 2
    forward = cmath.rect(1, axis if abs(math.degrees(stroke - axis)) < LEVEL_CUT else stroke)
    cut = tip - forward * 0.06 * abs(end - start)
    left, right = crossing(start, arriving, cut, forward * 1j), crossing(end, leaving, cut, forward * 1j)
    if ((right - left) / forward).imag < 5 or max(abs(left - tip), abs(right - tip)) > 1.5 * abs(end - start):
        return {tip_place: tip}
    return {tip_place - 1: left, tip_place + 1: right}
