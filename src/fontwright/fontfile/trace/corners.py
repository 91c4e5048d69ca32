"""Finding the corners that a field has blurred, and making them sharp again.

A bend is a run of points that all turn tightly one way. Angles are in degrees, and lengths in steps of the ring.
"""

from dataclasses import dataclass
from typing import TypeVar

import numpy as np

from fontwright.fontfile.trace.rings import Indices, Mask, Rings, counting
from fontwright.glyphs.charset import ALPHANUMERIC
from fontwright.glyphs.glyphset import Floats, Pen
from fontwright.glyphs.outline import Points, nearest_axis, off_axis, unit

Point = TypeVar("Point", complex, Points)

MAX_BEND = 22  # points
BEND = 6.5  # turn at each point of a bend
MIN_TURN = 32.0  # over a whole corner
FREE_MIN_TURN = 55.0  # a slighter kink in a hand's stroke is wobble
HAIRPIN = (140.0, 212.0)  # the turn of a stroke's end or a crotch; more is a ball or a dot
# How far blur may have pulled the outline in from a right-angled corner. A drawn curve lies further in.
MAX_CUT = {Pen.RULED: 2.0, Pen.ROUNDED: 1.2, Pen.FREE: 0.95}
MAX_JUNCTION_CUT = {Pen.RULED: 2.0, Pen.ROUNDED: 1.6, Pen.FREE: 1.6}  # where two strokes meet, even a hand's is sharp
JUNCTION = 70.0  # the least turn there
# Nor is the cut more than this in a field of roughness 1. A fifth of its corners are cut by less than ROUGH_CUT.
BLUR_CUT, ROUGH_CUT = 2.3, 0.85
ROUGHNESS = (0.55, 1.3)  # the least is that of a real font's field
MIN_TELLING_BENDS = 20
CURVED_SIDE = 2.5  # turn at each point: where both sides go on bending so, the bend is more likely part of a curve
CURVED_SHARE = 0.55  # of the cut that is allowed there, unless the letter is an angular one, with slack
# How far a sharp corner may stand out from the blurred one.
MAX_PULL = {Pen.RULED: 2.2, Pen.ROUNDED: 1.5, Pen.FREE: 0.7}
BLUNT_TURN, BLUNT_PULL = 125.0, 3.5  # a sharp tip that would have to be pulled out further is a narrow end
MAX_END_WIDTH = 9.5  # of a stroke's end that is cut square
OVAL_WITHIN = 0.13  # of the radius; a square with blurred corners stands out by 0.25
SIDE = 4  # points beside a bend that give the direction there
LEVEL_SIDE = 9.0  # in a ruled font, a side within this of an axis runs along it
LEVEL_CUT = 27.0  # and so does the cut at the end of a stroke


@dataclass(frozen=True)
class _Bends:
    """Each bend runs from `start` to `end`, which lie just outside it. Its two sides are lines."""

    ring: Indices
    start: Indices
    end: Indices
    sign: Floats  # 1 round ink, -1 round white
    curving: Floats  # how the straighter side turns at each point, the bend's way
    before: Points
    arriving: Points
    after: Points
    leaving: Points


def sharpen(rings: Rings, pen: Pen, slack: Floats) -> tuple[Rings, Mask, float]:
    """The rings with their corners rebuilt, which points are corners, and the roughness of the fields.

    Roughness is about 1 for a network's drawing, and half that for a real font. `slack` scales each ring's limits.
    """
    bends = _find_bends(rings, pen)
    sharp, places, vertices, roughness = _vertices(rings, bends, pen, slack[bends.ring])
    if pen is not Pen.FREE:
        sharp &= ~_is_oval(rings)[bends.ring]
    ring, start, end = bends.ring[sharp], bends.start[sharp], bends.end[sharp]
    # Each bend's points move onto the straight path through its start, its one or two vertices, and its end.
    stops = np.column_stack([start, places[sharp], end])
    through = np.column_stack([rings.at(ring, start), vertices[sharp], rings.at(ring, end)])
    lengths = np.diff(stops).ravel()
    leg, along = np.repeat(np.arange(len(lengths)), lengths), counting(lengths)
    points, corner = rings.points.copy(), np.zeros(len(rings.points), bool)
    moved = rings.index(ring[leg // 3], stops[:, :3].ravel()[leg] + along)
    points[moved] = through[:, :3].ravel()[leg] + np.diff(through).ravel()[leg] * along / lengths[leg]
    corner[rings.index(ring[:, None], places[sharp])] = True
    return rings.moved(points), corner, roughness


def crossing(point: Point, heading: Point, other_point: Point, other_heading: Point) -> Point:
    """Where two lines meet; far away if they are parallel."""
    sine = (heading.conjugate() * other_heading).imag
    meeting: Point = point + heading * ((other_point - point).conjugate() * other_heading).imag / (
        sine + 1e-9 * (sine == 0)
    )
    return meeting


def _is_oval(rings: Rings) -> Mask:
    """Which rings are nearly ellipses. A dot turns tightly all round, so its least wobble would pass for a corner."""
    scaled = []
    for values in (rings.points.real, rings.points.imag):
        low, high = (extreme.reduceat(values, rings.first)[rings.ring] for extreme in (np.minimum, np.maximum))
        scaled.append((2 * values - low - high) / (high - low + 1e-9))
    oval: Mask = np.maximum.reduceat(np.abs(np.hypot(*scaled) - 1), rings.first) < OVAL_WITHIN
    return oval


def _find_bends(rings: Rings, pen: Pen) -> _Bends:
    before, after = rings.before, rings.after
    turn = np.degrees(rings.turns)
    for _ in range(2):
        turn = (turn[before] + 2 * turn + turn[after]) / 4
    size = np.abs(turn)
    # A slack between two tight turns parts them.
    lowest = size <= np.minimum(size[before], size[after])
    slack = lowest & (size < 0.7 * np.minimum(size[before[before]], size[after[after]]))
    way = np.sign(turn) * ((size > BEND) & ~slack)
    ring, first, end = rings.runs((way != 0) & (way != way[before]), way != way[before])

    sides, curving, sign = [], [], way[rings.index(ring, first)]
    for place, side in ((first - 1, -1), (end, 1)):
        beyond = rings.index(ring[:, None], place[:, None] + side * np.arange(1, SIDE + 1))
        curving.append(sign * turn[beyond].mean(1))
        room = np.cumprod(way[beyond] == 0, axis=1).sum(1)
        near = rings.at(ring, place - side * np.where(room < 2, 0.6, 0))
        far = rings.at(ring, place + side * np.maximum(room, 0.6))
        sides += [(near + far) / 2, _levelled(side * unit(far - near), 0 if pen is Pen.FREE else LEVEL_SIDE)]
    return _Bends(ring, first - 1, end, sign, np.minimum(*curving), *sides)


def _vertices(rings: Rings, bends: _Bends, pen: Pen, slack: Floats) -> tuple[Mask, Indices, Points, float]:
    """Which bends are corners, and each one's two places and two vertices. Only a square end has two that differ."""
    step, convex, length = rings.step[bends.ring], bends.sign > 0, bends.end - bends.start
    total = bends.sign * np.angle(bends.leaving * bends.arriving.conj(), deg=True)
    total += 360 * (total < -20)
    outward = unit(bends.arriving - bends.leaving) + (bends.arriving == bends.leaving)
    inner = bends.start[:, None] + np.minimum(np.arange(1, MAX_BEND), length[:, None] - 1)
    points, rows = rings.points[rings.index(bends.ring[:, None], inner)], np.arange(len(step))
    furthest = (points * outward[:, None].conj()).real.argmax(1)
    at, tip = inner[rows, furthest], points[rows, furthest]

    def cut_across(point: Points, forward: Points) -> tuple[Points, Points]:
        left = crossing(bends.before, bends.arriving, point, forward * 1j)
        return left, crossing(bends.after, bends.leaving, point, forward * 1j)

    # For one radius of blur, the cut grows with the turn as the secant of half of it, less one.
    pull = crossing(bends.before, bends.arriving, bends.after, bends.leaving) - tip
    cut = np.abs(pull) / step * (np.sqrt(2) - 1) / (1 / np.cos(np.radians(np.clip(total, 65, 170) / 2)) - 1)
    roughness = _roughness(rings, bends.ring, total, cut)
    allowed = np.minimum(
        np.where(~convex & (total > JUNCTION), MAX_JUNCTION_CUT[pen], MAX_CUT[pen]), BLUR_CUT * roughness
    )
    allowed *= np.where(convex, slack, 1)  # a concave curve may be a serif's bracket
    allowed *= np.where((bends.curving > CURVED_SIDE) & (slack == 1), CURVED_SHARE, 1)
    angle = (
        (total >= (FREE_MIN_TURN if pen is Pen.FREE else MIN_TURN))
        & (total < HAIRPIN[0])
        & (cut <= allowed)
        & ~(convex & (pen is Pen.ROUNDED))
    )
    # The sides of a V with a flat foot meet far below it.
    blunt = convex & (pen is Pen.RULED) & (total > BLUNT_TURN) & (np.abs(pull) > BLUNT_PULL * step)
    angle &= ~blunt
    vertex = tip + pull * np.minimum(1, MAX_PULL[pen] * step / (np.abs(pull) + 1e-9)) * angle

    hairpin = ((total >= HAIRPIN[0]) | blunt) & (total <= HAIRPIN[1])
    left, right = cut_across(tip - outward * step, outward)
    width = bends.sign * ((right - left) * outward.conj()).imag / step
    crotch = hairpin & ~convex & (width < np.where(total < 170, 4.5, 2.5))
    vertex += crotch * outward * step * np.clip(width / 2, 0, 1.5)
    # Past a corner that cuts into ink, the ink must go on deepening. In a thin joint, the cut would sever it.
    beyond = vertex + outward * step
    vertex = np.where(~convex & (rings.depth(bends.ring, beyond) < 0.45 * np.abs(beyond - tip)), tip, vertex)

    stroke_end = hairpin & convex & (width <= MAX_END_WIDTH * slack) & (pen is Pen.RULED)
    forward = _levelled(outward, LEVEL_CUT)
    left, right = cut_across(forward * ((points * forward[:, None].conj()).real.max(1) - 0.05 * width * step), forward)
    near = np.maximum(np.abs(left - tip), np.abs(right - tip)) <= (width + 2) * step
    square = stroke_end & (((right - left) * forward.conj()).imag >= 1.5 * step) & (length >= 4) & near
    spread = square * np.clip(np.rint(width / 2.5), 1, np.maximum((length - 2) // 2, 1)).astype(np.intp)
    middle = np.clip(at, bends.start + spread + 1, bends.end - spread - 1)
    sharp = (angle | crotch | stroke_end) & (length <= MAX_BEND) & (length < rings.count[bends.ring] - 1)
    places = np.column_stack([middle - spread, middle + spread])
    return sharp, places, np.where(square[:, None], np.column_stack([left, right]), vertex[:, None]), roughness


def _roughness(rings: Rings, ring: Indices, turn: Floats, cut: Floats) -> float:
    """From how blurred the sharpest bends are. Only letters and digits tell, since they are always drawn."""
    telling = np.array([character in ALPHANUMERIC for character in rings.source.characters])[rings.glyph[ring]]
    cuts = cut[telling & (turn > 55) & (turn < 135)]
    return float(np.clip(np.percentile(cuts, 20) / ROUGH_CUT, *ROUGHNESS)) if len(cuts) >= MIN_TELLING_BENDS else 1.0


def _levelled(headings: Points, within: float) -> Points:
    return np.where(off_axis(headings) < np.sin(np.radians(within)), nearest_axis(headings), headings)
