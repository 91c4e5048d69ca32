"""Making a ruled font's letters agree: shared heights with their overshoot, and shared stem widths.

Edges that are nearly right are moved to where they should be, and the points between them follow in proportion.
"""

import string
from statistics import median
from typing import NamedTuple

import numpy as np

from fontwright.glyphs.outline import Glyph, Points

ZONE_REACH = 12.0  # units
OUTER_REACH = 20.0  # for a glyph's top and bottom
SAME_EDGE = 6.0
STEM_REACH = 0.13  # of the stem's width
MIN_STEM_LENGTH = 60.0
ALIGNED = string.ascii_letters + string.digits + "ßÆæŒœÐðÞþıµ€£¥&!?¶"
UP, DOWN = 1, -1
# Which way the edge faces, the letters that are flat there, and those that are round.
ZONES = (
    (DOWN, "", "CGOSceos"),
    (UP, "EFHIKLT", "CGOQS"),
    (UP, "vwxyz", "aceos"),
    (UP, "bdhkl", ""),
    (DOWN, "pq", "gj"),
    (UP, "7", "0389"),
)
BARS, CAPITAL_STEMS, SMALL_STEMS = "EFHLT", "BDEFHILPRT", "bdhilmnpqru"
MODELS = "".join(flat + curved for _, flat, curved in ZONES) + BARS + CAPITAL_STEMS + SMALL_STEMS  # for the others


class _Edge(NamedTuple):
    """A level line or extreme of an outline. For upright edges, the outline is turned on its side first."""

    height: float
    facing: int  # which side of it is white
    left: float
    right: float  # equal to `left` at the extreme of a curve


def align(glyphs: dict[str, Glyph], only: str | None = None) -> dict[str, Glyph]:
    """All of them, or those of `only`."""
    flats, rounds = _zones(glyphs)
    letters = {character: glyph for character, glyph in glyphs.items() if character in ALIGNED}
    level = {character: _edges(glyph, 1) for character, glyph in letters.items()}
    upright = {character: _edges(glyph, 1j) for character, glyph in letters.items()}
    bar = _usual_stem(level, BARS)
    capital_stem, small_stem = _usual_stem(upright, CAPITAL_STEMS), _usual_stem(upright, SMALL_STEMS)

    aligned = {character: glyph for character, glyph in glyphs.items() if only is None or character in only}
    for character in aligned.keys() & letters.keys():
        glyph = letters[character]
        heights, outermost = {}, glyph.box()[1::2]
        for edge in level[character]:
            zones = (flats if edge.right > edge.left else rounds)[edge.facing]
            zone = min(zones, key=lambda zone: abs(zone - edge.height), default=np.inf)
            if abs(zone - edge.height) <= (OUTER_REACH if edge.height in outermost else ZONE_REACH):
                heights[edge.height] = zone
        ys = _moves(level[character], bar if character.isupper() else 0, heights)
        xs = _moves(upright[character], capital_stem if character.isupper() else small_stem, {})

        def move(points: Points, xs: np.ndarray = xs, ys: np.ndarray = ys) -> Points:
            moved: Points = points + np.interp(points.real, *xs) + 1j * np.interp(points.imag, *ys)
            return moved

        aligned[character] = glyph.mapped(move)
    return aligned


def _zones(glyphs: dict[str, Glyph]) -> tuple[dict[int, list[float]], dict[int, list[float]]]:
    """The heights of flat edges and of round ones, by the way that they face."""
    flats: dict[int, list[float]] = {UP: [], DOWN: []}
    rounds: dict[int, list[float]] = {UP: [], DOWN: []}
    for facing, flat_letters, round_letters in ZONES:
        flat, curved = (
            [glyphs[c].box()[2 + facing] for c in group if c in glyphs] for group in (flat_letters, round_letters)
        )
        if flat_letters and not flat:
            continue
        height = round(median(flat)) if flat else 0
        if any(abs(height - known) <= ZONE_REACH for known in flats[facing]):
            continue
        flats[facing].append(height)
        if curved:
            overshoot = (median(curved) - height) * facing
            rounds[facing].append(
                round(height + facing * (max(overshoot, 0) if overshoot > -ZONE_REACH else overshoot))
            )
    return flats, rounds


def _edges(glyph: Glyph, turn: complex) -> list[_Edge]:
    edges = []
    for contour in glyph.contours:
        rows, straight = (contour.points * turn).tolist(), contour.straight.tolist()
        for index, (start, handle, _) in enumerate(rows):
            if abs(handle.imag - start.imag) > 1e-3:
                continue
            facing = DOWN if handle.real > start.real else UP
            if straight[index]:
                end = rows[(index + 1) % len(rows)][0]
                edges.append(_Edge(start.imag, facing, min(start.real, end.real), max(start.real, end.real)))
            elif not straight[index - 1]:
                edges.append(_Edge(start.imag, facing, start.real, start.real))
    return edges


def _stems(edges: list[_Edge]) -> list[tuple[_Edge, _Edge]]:
    """Each long edge that has ink above it, with the nearest edge that closes that ink."""
    stems = []
    for low in edges:
        if low.facing == DOWN and low.right - low.left >= MIN_STEM_LENGTH:
            above = [
                high
                for high in edges
                if high.facing == UP
                and high.height > low.height
                and min(high.right, low.right) - max(high.left, low.left) >= MIN_STEM_LENGTH / 2
            ]
            if above:
                stems.append((low, min(above, key=lambda high: high.height)))
    return stems


def _usual_stem(edges: dict[str, list[_Edge]], letters: str) -> float:
    widths = [high.height - low.height for c in letters for low, high in _stems(edges.get(c, []))]
    return round(median(widths)) if widths else 0


def _moves(edges: list[_Edge], stem: float, fixed: dict[float, float]) -> np.ndarray:
    """Heights, in order, and how far each moves. `fixed` maps heights to the zones that they must reach."""
    lines = [edge for edge in edges if edge.right > edge.left]
    groups = {
        edge: [other for other in lines if other.facing == edge.facing and abs(other.height - edge.height) <= SAME_EDGE]
        for edge in lines
    }
    targets = {edge.height: max(groups[edge], key=lambda other: other.right - other.left).height for edge in lines}
    # An edge beside one that goes to a zone goes along with it, so that a serif or bar keeps its thickness.
    for edge in lines:
        near = [height for height in fixed if abs(height - edge.height) < MIN_STEM_LENGTH]
        targets[edge.height] += fixed[near[0]] - near[0] if near and len(groups[edge]) == 1 else 0
    targets |= fixed
    for low, high in _stems(lines):
        excess = targets[high.height] - targets[low.height] - stem
        if abs(excess) <= STEM_REACH * stem and not (low.height in fixed and high.height in fixed):
            share = 0.0 if low.height in fixed else 1.0 if high.height in fixed else 0.5
            bottom = round(targets[low.height] + share * excess)
            for edge, height in ((low, bottom), (high, bottom + stem)):
                targets.update(dict.fromkeys((other.height for other in groups[edge]), height))
    sources, wanted = np.array(sorted(targets.items()) or [(0.0, 0.0)]).T
    return np.array([sources, np.maximum.accumulate(wanted) - sources])
