"""Fields to outlines as a designer draws them: lines, sharp corners, and curves with nodes at their extremes."""

from dataclasses import dataclass, replace

import numpy as np

from fontwright.fontfile.corners import crossing, sharpen
from fontwright.fontfile.curves import Spans, fit_curves
from fontwright.fontfile.lines import Line, find_lines, off_axis
from fontwright.fontfile.outline import Contour, Glyph, straight_rows
from fontwright.fontfile.rings import Rings, find_rings
from fontwright.glyphs import GlyphSet

RULED_LETTERS = "EFHILT"
RULED_SHARE = 0.5  # of those letters' outlines, within two degrees of an axis
MIN_BULGE = 2.0  # units by which an extreme stands out from the nodes beside it
MIN_NODE_GAP = 2  # points


@dataclass
class _Node:
    point: complex
    heading: complex = 0  # of a smooth node; 0 at a corner
    line_in: Line | None = None
    line_out: Line | None = None


def trace(glyphs: GlyphSet) -> tuple[dict[str, Glyph], bool]:
    """The upright outline of each character, and whether the font is ruled rather than drawn by hand."""
    rings = find_rings(glyphs)
    telling = np.array([character in RULED_LETTERS for character in glyphs.characters])[rings.glyph[rings.ring]]
    level = off_axis(rings.heading(2)) < np.radians(2)
    ruled = bool(np.mean(level[telling] if telling.any() else level) > RULED_SHARE)
    rings, corner = sharpen(rings, ruled)
    lines = find_lines(rings, corner, ruled)
    extremes = _extremes(rings)

    straights, curves = [], []
    for ring, (first, count) in enumerate(zip(rings.first.tolist(), rings.count.tolist(), strict=True)):
        points = rings.points[first : first + count].tolist()
        nodes = _nodes(points, np.flatnonzero(corner[first : first + count]).tolist(), lines[ring], extremes[ring])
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
        fitted = fit_curves(rings, Spans(*(np.array(column) for column in zip(*curves, strict=True))))
        parts.append((*fitted, np.zeros(len(fitted[0]), bool)))
    owners, starts, rows, straight = (np.concatenate(column) for column in zip(*parts, strict=True))
    order = np.lexsort((starts, owners))
    contours: list[list[Contour]] = [[] for _ in glyphs.characters]
    for glyph, own in zip(rings.glyph, np.split(order, np.cumsum(np.bincount(owners))[:-1]), strict=True):
        contours[glyph].append(Contour(rows[own], straight[own]))
    return {c: Glyph(glyphs.advance(c), tuple(own)) for c, own in zip(glyphs.characters, contours, strict=True)}, ruled


def _extremes(rings: Rings) -> list[dict[int, complex]]:
    """For each ring, the places where it runs along an axis, with that heading."""
    heading, after = rings.heading(2), rings.neighbour(1)
    heading = heading + 0.5 * (heading[after] + heading[rings.neighbour(-1)])
    extremes: list[dict[int, complex]] = [{} for _ in rings.first]
    for axis in (1, 1j):
        along, across = (heading / axis).real, (heading / axis).imag
        turning = np.flatnonzero((across > 0) != (across[after] > 0))
        nearest = np.where(np.abs(across[turning]) < np.abs(across[after[turning]]), turning, after[turning])
        for ring, place, forward in zip(
            rings.ring[nearest].tolist(), rings.place[nearest].tolist(), (along[nearest] > 0).tolist(), strict=True
        ):
            extremes[ring][place] = axis if forward else -axis
    return extremes


def _nodes(
    points: list[complex], corners: list[int], lines: list[Line], extremes: dict[int, complex]
) -> list[tuple[int, _Node]]:
    """The nodes of one ring, with their places, in order."""
    count = len(points)
    nodes = {place: _Node(points[place]) for place in corners}
    for line in _parted(lines, count, set(corners)):
        nodes.setdefault(line.start % count, _Node(points[line.start % count], line.heading)).line_out = line
        nodes.setdefault(line.end % count, _Node(points[line.end % count], line.heading)).line_in = line
    for node in nodes.values():
        node.point = _on_lines(node)

    def beside(place: int, places: list[int]) -> tuple[int, int]:
        return min(places, key=lambda p: (place - p - 1) % count), min(places, key=lambda p: (p - place - 1) % count)

    fixed = list(nodes)
    for place, heading in extremes.items():
        if fixed:
            before, after = beside(place, fixed)
            if place in nodes or nodes[before].line_out or min((place - before) % count, (after - place) % count) < 2:
                continue
        nodes[place] = _Node(points[place], heading)
    order = sorted(nodes)
    for place in [place for place in order if place not in fixed]:
        at = order.index(place)
        node, neighbours = nodes[place], (order[at - 1], order[(at + 1) % len(order)])
        bulge = min(abs(((nodes[other].point - node.point) / node.heading).imag) for other in neighbours)
        if bulge < MIN_BULGE and len(order) > 4:
            order.remove(place)
    for place in (0, count // 3, 2 * count // 3):
        if len(order) < 3 and place not in order and not any(node.line_out for node in nodes.values()):
            nodes[place] = _Node(points[place])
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
        lines[index - 1] = replace(line, end=line.end - shares[0] * -(-lacking // max(1, sum(shares))))
        lines[index] = replace(lines[index], start=following.start + shares[1] * -(-lacking // max(1, sum(shares))))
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
        if abs(meeting - node.point) < 14:
            return meeting
        return (arriving.foot(node.point) + leaving.foot(node.point)) / 2
    line = arriving or leaving
    return line.foot(node.point) if line else node.point
