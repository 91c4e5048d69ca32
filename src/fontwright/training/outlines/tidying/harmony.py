"""Making a school's glyphs agree exactly where their average nearly does: in lines, heights, stems and serifs.

What should agree is decided on the masters. The correction is linear, and is made to every table, so it holds for every
font of the school.
"""

from dataclasses import replace
from string import digits

import numpy as np

from fontwright.glyphs.glyphset import Floats
from fontwright.glyphs.outline import Points, off_axis, unit
from fontwright.model.outlines.cutting import SHORTEST_STEM
from fontwright.model.outlines.school import SHAPE, Flags, Indices, Segments
from fontwright.training.outlines.tidying.parts import MODELS, shared_parts

# In radians. An average of smooth nodes and corners is made one or the other.
SMOOTH_BELOW, CORNER_ABOVE = 0.16, 0.45
AXIS_SLACK = {True: 0.09, False: 0.03}  # the sine of a handle's angle, at a smooth node and at a corner
LINE_SLACK = (1.3, 0.03, 11.0)  # units off its axis that a line may run: at least, by its length, and at most
LEVEL_SLACK = 5.0  # units
# For a glyph's own top and bottom; and for a figure's top, or an edge that falls short of its line in some font.
EDGE_SLACK, WIDE_SLACK = 9.0, 70.0
ASCENDERS, DESCENDERS, EXTENDER_SLACK = "bdhklþ", "pqþ", 40.0
BAND = (140.0, 320.0)  # units from the top or bottom that move with it, and from which nothing does
SMALLEST_BOWL = 90.0  # units from a level node to both its neighbours; less is a cupped serif or a round end
BENT = 8.0  # units up or down; if shared parts would move a node further, they are not the same parts
NOTCH = 1.3  # a stem may be this much thicker than where it is notched, as above the arch of n
STEM_SLACK = 0.09  # of the stem
# The weights of the least-squares terms.
STAY, STROKE_STAYS, KEEP_SHAPE, SHARE, EXACT = 0.02, 0.8, 2.0, 10.0, 3000.0

Guide = tuple[float, Floats]  # a height in the masters' mean, and in each table
Rule = tuple[int, int | None, Floats, float]  # this node less that one, if any, is this in each table; and a weight


def harmonised(segments: Segments, points: Points, masters: int) -> tuple[Segments, Points]:
    """`points` is (tables, segments, 3)."""
    nodes, following = points[..., 0].copy(), segments.following
    handles = np.stack([points[..., 1] - nodes, nodes[:, following] - points[..., 2]], axis=-1)
    home = nodes[:masters].mean(0)
    chords, typical = home[following] - home, handles[:masters].mean(0)
    leaving, arriving = unit(typical[:, 0]), unit(typical[segments.preceding, 1])
    kinks = np.abs(np.angle(leaving * arriving.conj()))
    smooth = np.where(segments.smooth, kinks < CORNER_ABOVE, kinks < SMOOTH_BELOW)
    segments = replace(segments, smooth=smooth)

    slack = np.minimum(LINE_SLACK[0] + LINE_SLACK[1] * np.abs(chords), LINE_SLACK[2])
    upright = segments.straight & (np.abs(chords.real) < slack) & (np.abs(chords.imag) > 4 * slack)
    flat = segments.straight & (np.abs(chords.imag) < slack) & (np.abs(chords.real) > 4 * slack)
    # When a serif changes, its stroke stays where it is.
    strokes = (np.abs(chords) > SHORTEST_STEM) & ~flat
    stays = np.where(strokes | strokes[segments.preceding], STROKE_STAYS, STAY)
    parts, level = shared_parts(segments, nodes[:masters]), (np.abs(leaving.imag) < 0.1) & smooth
    for glyph in _in_order(segments):
        rows = np.flatnonzero(segments.glyph == glyph)
        if not len(rows):
            continue
        edges = _edges(segments, nodes, masters, home, flat, level, glyph)
        for row, _, heights, _ in edges:
            share = np.interp(np.abs(home[rows].imag - home[row].imag), BAND, (1, 0))
            nodes[:, rows] += 1j * (heights - nodes[:, row].imag)[:, None] * share
        home[rows] = nodes[:masters, rows].mean(0)
        own, loose = nodes[:, following[rows]] - nodes[:, rows], KEEP_SHAPE / np.sqrt(np.abs(chords[rows]) + 10)
        shapes, weights, shared = own.copy(), loose.copy(), {row: parts[row] for row in rows.tolist() if row in parts}
        for row, part in shared.items():
            shapes[:, row - rows[0]] = part.turned(nodes[:, following[part.row]] - nodes[:, part.row])
            weights[row - rows[0]] = SHARE
        across = _stems(segments, nodes, home, upright, glyph, rows)
        down = edges + _levels(segments, nodes, home, flat, level, glyph, rows)
        alone, tied = (
            _solved(nodes[:, rows].real, wanted.real, firm, stays[rows], upright[rows], across, rows, following)
            + 1j * _solved(nodes[:, rows].imag, wanted.imag, firm, stays[rows], flat[rows], down, rows, following)
            for wanted, firm in ((own, loose), (shapes, weights))
        )
        bent = np.abs((tied - alone)[:masters].imag.mean(0)).max() > BENT
        nodes[:, rows] = alone if bent else tied
        for row, part in () if bent else shared.items():
            handles[:, row] = part.turned(handles[:, part.row, :: -1 if part.mirrored else 1])

    _to_axes(segments, handles, masters, upright | flat)
    return segments, np.stack([nodes, nodes + handles[..., 0], nodes[:, following] - handles[..., 1]], axis=-1)


def _in_order(segments: Segments) -> list[int]:
    """Those that the others are made to agree with come first."""
    first = [segments.keys.index(key) for key in dict.fromkeys("oO07" + "".join(MODELS)) if key in segments.keys]
    return first + [glyph for glyph in range(len(segments.keys)) if glyph not in first]


def _solved(
    places: Floats,
    shapes: Floats,
    weights: Floats,
    stays: Floats,
    on_axis: Flags,
    rules: list[Rule],
    rows: Indices,
    following: Indices,
) -> Floats:
    """One coordinate of a glyph's nodes, in each table."""
    single = np.eye(len(rows))
    weights = np.where(on_axis, EXACT, weights)[:, None]
    matrix = [stays[:, None] * single, weights * (single[following[rows] - rows[0]] - single)]
    wanted: list[Floats] = [stays[:, None] * places.T, weights * shapes.T * ~on_axis[:, None]]
    for node, other, values, weight in rules:
        matrix.append(weight * (single[node - rows[0]] - (0 if other is None else single[other - rows[0]]))[None])
        wanted.append(weight * values[None])
    terms = np.vstack(matrix)
    solved: Floats = np.linalg.solve(terms.T @ terms, terms.T @ np.vstack(wanted)).T
    return solved


def _rows(segments: Segments, key: str) -> Indices:
    return np.flatnonzero(segments.glyph == segments.keys.index(key))


def _stem_sides(segments: Segments, home: Points, upright: Flags, rows: Indices) -> list[tuple[int, int]]:
    """Each upright line that has ink on its right, with the one that faces it across that ink for longest."""
    lines = rows[upright[rows]]
    starts, ends = home[lines], home[segments.following[lines]]
    beside = np.minimum(starts.imag[:, None], ends.imag) - np.maximum(ends.imag[:, None], starts.imag)
    gaps = starts.real - starts.real[:, None]
    gaps = np.where((beside > SHORTEST_STEM / 2) & (gaps > 0), gaps, np.inf)
    facing = np.where(gaps < NOTCH * gaps.min(1, keepdims=True, initial=np.inf), beside, 0)
    return [(int(lines[left]), int(lines[facing[left].argmax()])) for left in np.flatnonzero(facing.any(1))]


def _stems(segments: Segments, nodes: Points, home: Points, upright: Flags, glyph: int, rows: Indices) -> list[Rule]:
    key = segments.keys[glyph][0]
    sides = _stem_sides(segments, home, upright, _rows(segments, "n" if key.islower() else "H"))
    if not sides or not key.isalpha():
        return []
    thinnest = min((home[right] - home[left]).real for left, right in sides)  # the ends of a slab face each other too
    stems = [(left, right) for left, right in sides if (home[right] - home[left]).real < NOTCH * thinnest]
    left, right = min(stems, key=lambda pair: home[pair[0]].real)
    stem, widths = (home[right] - home[left]).real, (nodes[:, right] - nodes[:, left]).real
    own = _stem_sides(segments, home, upright, rows)
    return [(b, a, widths, EXACT / 10) for a, b in own if abs((home[b] - home[a]).real / stem - 1) < STEM_SLACK]


def _extremes(segments: Segments, home: Points, key: str) -> tuple[int, int]:
    """The rows of its lowest node and its highest."""
    own = _rows(segments, key)
    return int(own[home[own].imag.argmin()]), int(own[home[own].imag.argmax()])


def _lining(segments: Segments, glyph: int) -> bool:
    return segments.keys[glyph].partition(SHAPE)[0] in digits and {*"07"} <= {*segments.keys}


def _guides(segments: Segments, nodes: Points, home: Points, glyph: int) -> tuple[list[Guide], list[Guide]]:
    """For lines, the baseline and the top of z, H or 7; for curves, the edges of o, O or 0."""
    key = segments.keys[glyph][0]
    round_model, flat_model = "oz" if key.islower() else "07" if _lining(segments, glyph) else "OH"
    top = _extremes(segments, home, flat_model)[1]
    lines: list[Guide] = [(0.0, np.zeros(len(nodes))), (home[top].imag, nodes[:, top].imag)]
    return lines, [(home[row].imag, nodes[:, row].imag) for row in _extremes(segments, home, round_model)]


def _guides_for(
    segments: Segments, home: Points, flat: Flags, level: Flags, row: int, lines: list[Guide], curves: list[Guide]
) -> list[Guide]:
    """A bowl overshoots, and a point may. A flat, a cupped serif or a round end does not."""
    before, after = segments.preceding[row], segments.following[row]
    if flat[row] or flat[before]:
        return lines
    if not level[row]:
        return lines + curves
    return curves if np.abs(home[[before, after]] - home[row]).min() > SMALLEST_BOWL else lines


def _edges(
    segments: Segments, nodes: Points, masters: int, home: Points, flat: Flags, level: Flags, glyph: int
) -> list[Rule]:
    """The glyph's bottom and top go to their guides, or to those of h and p."""
    key, rules = segments.keys[glyph], list[Rule]()
    if not key[0].isalnum():
        return []
    lines, curves = _guides(segments, nodes, home, glyph)
    for end, (row, extenders, model) in enumerate(
        zip(_extremes(segments, home, key), (DESCENDERS, ASCENDERS), "ph", strict=True)
    ):
        guides = _guides_for(segments, home, flat, level, row, lines, curves)
        beyond = (nodes[:, row].imag - lines[end][1]) * (1 if end else -1)
        short = _least(beyond, masters) < -LEVEL_SLACK and (key[0].isalpha() or not end)
        slack = WIDE_SLACK if short or (end and _lining(segments, glyph)) else EDGE_SLACK
        if key[0] in extenders:
            other = _extremes(segments, home, model)[end]
            guides, slack = [(home[other].imag, nodes[:, other].imag)], EXTENDER_SLACK
        height, values = min(guides, key=lambda guide: abs(guide[0] - home[row].imag))
        if abs(height - home[row].imag) < slack:
            rules.append((row, None, values.copy(), EXACT / 10))
        elif short and beyond[:masters].mean() > 0:  # a J that descends in most fonts does so in all
            rules.append((row, None, home[row].imag * (np.arange(len(nodes)) < masters), EXACT / 10))
    return rules


def _least(values: Floats, masters: int) -> float:
    """In any font, of a measure that has those values in the tables."""
    return float(values[:masters].min() - np.linalg.norm(values[masters:]))


def _levels(
    segments: Segments, nodes: Points, home: Points, flat: Flags, level: Flags, glyph: int, rows: Indices
) -> list[Rule]:
    """Flat lines, points and the extremes of curves go to a guide that they are very near."""
    if not segments.keys[glyph][0].isalnum():
        return []
    (lines, curves), on_line, rules = (
        _guides(segments, nodes, home, glyph),
        flat | flat[segments.preceding],
        list[Rule](),
    )
    for row in rows[(on_line | level | ~segments.smooth)[rows]].tolist():
        guides = _guides_for(segments, home, flat, level, row, lines, curves)
        height, values = min(guides, key=lambda guide: abs(guide[0] - home[row].imag))
        if abs(height - home[row].imag) < LEVEL_SLACK:
            rules.append((row, None, values, EXACT / 10))
    return rules


def _to_axes(segments: Segments, handles: Points, masters: int, on_axis: Flags) -> None:
    """Handles that are nearly level or upright are made so, in place, unless they go on from a sloping line."""
    typical, smooth = handles[:masters].mean(0), segments.smooth
    sloping = segments.straight & ~on_axis
    for side, node, neighbour in (
        (0, np.arange(len(smooth)), segments.preceding),
        (1, segments.following, segments.following),
    ):
        heading = unit(typical[:, side] + smooth[node] * typical[neighbour, 1 - side])
        near = off_axis(heading) < np.where(smooth[node], AXIS_SLACK[True], AXIS_SLACK[False])
        near &= ~(smooth[node] & sloping[neighbour])
        own = handles[..., side]
        handles[..., side] = np.where(near, np.where(np.abs(heading.real) > 0.5, own.real, 1j * own.imag), own)
