"""Fields to outlines as a designer draws them: lines, sharp corners, and curves with nodes at their extremes."""

from bisect import bisect
from dataclasses import dataclass

import numpy as np

from fontwright.fontfile.trace.align import MODELS
from fontwright.fontfile.trace.corners import crossing, sharpen
from fontwright.fontfile.trace.curves import Spans, fit_curves
from fontwright.fontfile.trace.fairing import faired
from fontwright.fontfile.trace.lines import Line, find_lines
from fontwright.fontfile.trace.rings import Rings, find_rings
from fontwright.glyphs.glyphset import GlyphSet, Pen
from fontwright.glyphs.outline import Contour, Glyph, Points, off_axis, straight_rows, unit

RULED_LETTERS = "EFHILT"
RULED_SHARE = 0.5  # of those letters' outlines, within three degrees of an axis
# These are built of straight strokes, so more of their wobble is taken for error.
ANGULAR_CAPITALS = "AEFHIKLMNTVWXYZ14#+-/<=>[\\]^_|×–—‹"
ANGULAR_ROMANS = "kvwxz"
ANGULAR_SLACK = 1.8
FREE_SLACK = 0.5  # a hand's sway is kept
ROUNDED_CUT = 12.0  # units from the nearest corner of those letters' boxes to their ink
MIN_BULGE = 4.5  # units by which an extreme stands out from the nodes beside it
MAX_MOVE = 22.0  # units from a corner to the crossing of its lines; less where that cuts into ink
MIN_LINE = 9.0  # units
MIN_NODE_GAP = 2  # points


@dataclass(slots=True)
class _Node:
    point: complex
    heading: complex = 0  # of a smooth node; 0 at a corner
    line_in: Line | None = None
    line_out: Line | None = None


def trace(glyphs: GlyphSet, only: str | None = None) -> tuple[dict[str, Glyph], Pen]:
    """The upright outline of each character, and the pen that they were tidied for.

    With `only`, the others tell the pen and the roughness, and are then left out, unless aligning needs them.
    """
    rings = find_rings(glyphs)
    pen = glyphs.pen or _judge_pen(glyphs, rings)
    angular = ANGULAR_CAPITALS + ANGULAR_ROMANS * (glyphs.slant == 0)
    slack = np.array([ANGULAR_SLACK if c in angular and pen is not Pen.FREE else 1.0 for c in glyphs.characters])
    rings, corner, roughness = sharpen(rings, pen, slack[rings.glyph])
    ruled = pen is not Pen.FREE
    wanted = glyphs.characters if only is None else only + MODELS * ruled
    kept = np.array([character in wanted for character in glyphs.characters])[rings.glyph]
    rings, corner = rings.only(kept), corner[kept[rings.ring]]
    rings = faired(rings, corner, roughness)
    lines = find_lines(rings, corner, ruled, slack[rings.glyph] * (min(roughness, 1) if ruled else FREE_SLACK))
    extremes = _extremes(rings)

    corners: list[list[int]] = [[] for _ in rings.first]
    for ring, place in zip(*rings.located(np.flatnonzero(corner)), strict=True):
        corners[ring].append(place)

    straights, curves = [], []
    for ring, (first, count) in enumerate(zip(rings.first.tolist(), rings.count.tolist(), strict=True)):
        nodes = _nodes(rings.points[first : first + count], corners[ring], lines[ring], extremes[ring])
        for (place, node), (next_place, following) in zip(nodes, nodes[1:] + nodes[:1], strict=True):
            if node.line_out:
                straights.append((ring, place, node.point, following.point))
            else:
                places = (place, next_place if next_place > place else next_place + count)
                curves.append((ring, places, (node.point, following.point), (node.heading, following.heading)))

    parts = []
    if straights:
        owners, starts, from_points, to_points = (np.array(column) for column in zip(*straights, strict=True))
        parts.append((owners, starts, straight_rows(from_points, to_points), np.ones(len(owners), bool)))
    if curves:
        fitted = fit_curves(rings, Spans(*(np.array(column) for column in zip(*curves, strict=True))), roughness)
        parts.append((*fitted, np.zeros(len(fitted[0]), bool)))
    owners, starts, rows, straight = (np.concatenate(column) for column in zip(*parts, strict=True))
    order = np.lexsort((starts, owners))
    contours: list[list[Contour]] = [[] for _ in glyphs.characters]
    rows, straight, ends = rows[order], straight[order], np.cumsum(np.bincount(owners)).tolist()
    for glyph, first, end in zip(rings.glyph.tolist(), [0, *ends[:-1]], ends, strict=True):
        contours[glyph].append(Contour(rows[first:end], straight[first:end]))
    traced = zip(glyphs.characters, contours, strict=True)
    return {c: Glyph(glyphs.advance(c), tuple(own)) for c, own in traced if c in wanted}, pen


def _judge_pen(glyphs: GlyphSet, rings: Rings) -> Pen:
    telling = np.array([character in RULED_LETTERS for character in glyphs.characters])[rings.glyph[rings.ring]]
    chords = rings.points[rings.after[rings.after]] - rings.points[rings.before[rings.before]]
    level = off_axis(unit(chords)) < np.radians(3)
    if np.mean(level[telling] if telling.any() else level) <= RULED_SHARE:
        return Pen.FREE
    cuts = []
    for letter in set(glyphs.characters).intersection(RULED_LETTERS):
        points = rings.points[rings.glyph[rings.ring] == glyphs.characters.index(letter)]
        box = (points.real.min(), points.real.max()) + 1j * np.array([[points.imag.min()], [points.imag.max()]])
        cuts.append(np.abs(points - box.reshape(-1, 1)).min())
    return Pen.ROUNDED if cuts and np.median(cuts) > ROUNDED_CUT else Pen.RULED


def _extremes(rings: Rings) -> list[dict[int, complex]]:
    """For each ring, the places where it runs along an axis, with that heading."""
    edges, before = rings.edges, rings.before
    extremes: list[dict[int, complex]] = [{} for _ in rings.first]
    for axis, along, across in ((1, edges.real, edges.imag), (1j, edges.imag, edges.real)):
        turning = np.flatnonzero((across > 0) != (across > 0)[before])
        forward = along[turning] + along[before[turning]] > 0
        for ring, place, ahead in zip(*rings.located(turning), forward.tolist(), strict=True):
            extremes[ring][place] = axis if ahead else -axis
    return extremes


def _nodes(
    points: Points, corners: list[int], lines: list[Line], extremes: dict[int, complex]
) -> list[tuple[int, _Node]]:
    """The nodes of one ring, with their places, in order."""
    count = len(points)
    nodes = {place: _Node(points.item(place)) for place in corners}
    for line in _parted(lines, count, set(corners)):
        nodes.setdefault(line.start % count, _Node(points.item(line.start % count), line.heading)).line_out = line
        nodes.setdefault(line.end % count, _Node(points.item(line.end % count), line.heading)).line_in = line
    for node in nodes.values():
        node.point = _on_lines(node)
    # Where the sides of a narrow end cross before they reach it, the end is a point.
    for place, node in list(nodes.items()):
        cut = node.line_out
        end = nodes.get(cut.end % count) if cut and len(nodes) > 3 else None
        if cut and end and ((end.point - node.point) / cut.heading).real < MIN_LINE:
            end.line_in, end.heading, end.point = node.line_in, 0, points.item((cut.start + cut.end) // 2 % count)
            end.point = _on_lines(end)
            del nodes[place]

    fixed, free = sorted(nodes), []
    for place, heading in extremes.items():
        if fixed:
            at = bisect(fixed, place)
            before, after = fixed[at - 1], fixed[at % len(fixed)]
            if nodes[before].line_out or min((place - before) % count, (after - place) % count) < MIN_NODE_GAP:
                continue
        nodes[place] = _Node(points.item(place), heading)
        free.append(place)
    order = sorted(nodes)
    for place in sorted(free):
        at = order.index(place)
        node, neighbours = nodes[place], (order[at - 1], order[(at + 1) % len(order)])
        bulge = min([abs(((nodes[other].point - node.point) / node.heading).imag) for other in neighbours])
        if bulge < MIN_BULGE and len(order) > 4:
            order.remove(place)
    for place in (0, count // 3, 2 * count // 3):
        if len(order) < 3 and place not in order and not any(node.line_out for node in nodes.values()):
            nodes[place] = _Node(points.item(place))
            order = sorted([*order, place])
    return [(place, nodes[place]) for place in order]


def _parted(lines: list[Line], count: int, corners: set[int]) -> list[Line]:
    """The lines, shortened so that two of them touch only at a corner, and otherwise leave room for a curve."""
    lines = list(lines)
    for index in range(len(lines)):
        line, following = lines[index - 1], lines[index]
        room = following.start + (count if index == 0 else 0) - line.end
        if room >= 2 * MIN_NODE_GAP or (room >= 0 and line.end % count in corners and following.start in corners):
            continue
        lacking = 2 * MIN_NODE_GAP - room
        shares = (line.end % count not in corners, following.start % count not in corners)
        if room < 0 and not any(shares):
            shares = (line.end - line.start < following.end - following.start,) * 2
        lines[index - 1] = line._replace(end=line.end - shares[0] * -(-lacking // max(1, sum(shares))))
        lines[index] = lines[index]._replace(start=following.start + shares[1] * -(-lacking // max(1, sum(shares))))
    kept: list[Line] = []
    for line in lines:
        clear = not kept or (line.start >= kept[-1].end and line.end <= kept[0].start + count)
        if line.end > line.start and clear:
            kept.append(line)
    return kept


def _on_lines(node: _Node) -> complex:
    arriving, leaving = node.line_in, node.line_out
    if arriving and leaving:
        meeting = crossing(arriving.centre, arriving.heading, leaving.centre, leaving.heading)
        convex = (leaving.heading / arriving.heading).imag > 0
        if abs(meeting - node.point) < (MAX_MOVE if convex else MAX_MOVE / 3):
            return meeting
        return (arriving.foot(node.point) + leaving.foot(node.point)) / 2
    line = arriving or leaving
    return line.foot(node.point) if line else node.point
