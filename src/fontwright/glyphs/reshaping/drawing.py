"""Glyphs are first stretched to their new proportions, and their strokes are then put right."""

from collections.abc import Mapping, Sequence

import numpy as np

from fontwright.glyphs.glyphset import CAP_HEIGHT, Floats
from fontwright.glyphs.outline import Glyph, Points, unit
from fontwright.glyphs.outlined import follows_x_height
from fontwright.glyphs.reshaping.change import Reshaping
from fontwright.glyphs.reshaping.crowding import spare_by_letter
from fontwright.glyphs.reshaping.mesh import Indices, Mesh, mesh_of, points_of
from fontwright.glyphs.reshaping.solving import Wishes, solved
from fontwright.glyphs.reshaping.spans import Spans, spans_of
from fontwright.glyphs.reshaping.surveying import Survey

ZONE = 24.0  # units on each side of a line such as the baseline; an edge within them lies on it
LEAST_ASCENT = 0.4  # of the room that ascenders had above the x-height
THINNEST = 9.0  # units; no stroke is thinned below it
THICKEST = 1.3  # of the stem; a blot that is thicker gains no more than such a stroke
MODULATED = (1.25, 1.8)  # stem over hairline; from there a hairline is known by its thickness, not its heading
BRIDGE = (
    0.6,
    70.0,
)  # of the stem, and in units; two pieces that are nearer than both are a stencil's, and stay so near
LEAST_WHITE = ((30.0, 90.0, 250.0), (0.85, 0.68, 0.5))  # the share that a gap or counter keeps, by its size in units
DOT = 1.4  # times its thickness; a contour that is no larger stays round
STACKED, SPARED = 2.6, 0.5  # level strokes in the height of an e, and the share of the white between them that may go
MOST_THINNING = 0.2  # of a level stroke, to keep the white of a letter that gets lower


def redrawn(
    glyphs: Mapping[str, Glyph],
    bent: Mapping[str, Glyph],
    own: Survey,
    change: Reshaping,
    pitch: float | None,
    by_letter: bool,
) -> dict[str, Glyph]:
    """`pitch` is that of a monospace face. Each glyph must have contours."""
    keys, mesh = list(glyphs), mesh_of(list(glyphs.values()))
    strokes, gaps = spans_of(mesh)
    shapes = points_of([bent[key] for key in keys])
    lefts, rights = _sides(mesh, shapes)
    across = np.full(len(keys), change.width)
    if pitch:  # a letter cannot grow outwards there, so its counters give way
        margin = np.maximum(pitch * change.width - (rights - lefts) * change.width, 0) / 4
        outgrown = np.maximum(own.stem * (change.stem - change.width) - margin, 0)
        across -= outgrown / np.maximum(rights - lefts - own.stem, 2 * own.stem)
    middles = (lefts + rights) / 2
    start = (change.width * middles)[mesh.glyph] + across[mesh.glyph] * (shapes.real - middles[mesh.glyph])
    start = start + 1j * (_heights(mesh, keys, own, change) + (shapes - mesh.points).imag)

    bridges = (gaps.length < min(BRIDGE[0] * own.stem, BRIDGE[1])) & (_levelness(mesh, gaps) < 0.5)
    bridges &= mesh.corner_contour[gaps.start] != mesh.corner_contour[gaps.end]
    room = np.where(bridges, 1, np.interp(gaps.length, *LEAST_WHITE) * min(change.width, 1))
    spare = spare_by_letter(mesh, start, own.x_height) if by_letter else np.full(len(keys), _spare_in_e(own, change))
    thicknesses = _thicknesses(mesh, strokes, own, change, spare)
    wishes = Wishes(strokes, thicknesses, gaps, room * gaps.length, bridges, _on_lines(mesh, keys, own))
    points = solved(mesh, start, wishes)

    advances = np.array([glyph.advance for glyph in glyphs.values()])
    if pitch:  # and in an m or a W, so do its strokes
        widest = change.width * np.maximum(rights - lefts, (rights - lefts + 2 * pitch) / 3)
        squeeze = np.minimum(widest / np.maximum(np.diff(_sides(mesh, points), axis=0)[0], 1), 1)
        points = squeeze[mesh.glyph] * points.real + 1j * points.imag
    new_lefts, new_rights = _sides(mesh, points)
    # A bearing is kept. Where ink overhangs, as in an f or a join, it is part of the letter, and stretches with it.
    left, right = (np.where(side < 0, side * change.width, side) for side in (lefts, advances - rights))
    centred = np.full(len(keys), bool(pitch)) | (advances == 0)
    shifts = np.where(centred, change.width * middles - (new_lefts + new_rights) / 2, left - new_lefts)
    advances = np.where(centred, advances * change.width, np.maximum(new_rights + shifts + right, 1))
    return dict(zip(keys, mesh.glyphs_at(points + shifts[mesh.glyph], advances.tolist()), strict=True))


def _sides(mesh: Mesh, points: Points) -> tuple[Floats, Floats]:
    xs, firsts = mesh.corners @ points.real, mesh.corner_bounds[:-1]
    return np.minimum.reduceat(xs, firsts), np.maximum.reduceat(xs, firsts)


def _heights(mesh: Mesh, keys: Sequence[str], own: Survey, change: Reshaping) -> Floats:
    """The lower case is stretched between its lines. A dot or an accent moves whole."""
    ys, ascent = mesh.points.imag, own.ascender - own.x_height
    ascender = own.ascender * change.ascender
    x_height = min(own.x_height * change.x_height, CAP_HEIGHT if own.small_caps else np.inf)
    if own.small_caps:
        ascender = x_height + ascent if own.x_height < CAP_HEIGHT - ZONE else own.ascender
        x_height = ascender - ascent
    rise, lift = x_height - own.x_height, max(ascender, x_height + LEAST_ASCENT * ascent) - own.ascender
    drop = own.descender * (change.descender - 1)
    lines = [min(own.descender, -3 * ZONE), -ZONE, 0, own.x_height, own.x_height + ZONE]
    moves = np.interp(ys, [*lines, max(own.ascender, own.x_height + 3 * ZONE)], [drop, 0, 0, rise, rise, lift])
    firsts = np.flatnonzero(np.diff(mesh.contour, prepend=-1))
    floating = (np.minimum.reduceat(ys, firsts) > own.x_height) & np.array([k not in "bdfhklþß" for k in keys])[
        mesh.glyph[firsts]
    ]
    small = np.array([follows_x_height(key) for key in keys])[mesh.glyph]
    heights: Floats = ys + small * np.where(floating[mesh.contour], rise, moves)
    return heights


def _on_lines(mesh: Mesh, keys: Sequence[str], own: Survey) -> Indices:
    """The points at the top or foot of some ink that lie on one of the font's lines, or end a letter."""
    ys, before, after = mesh.points.imag, mesh.points[mesh.before], mesh.points[mesh.after]
    tops = (ys >= np.maximum(before.imag, after.imag) - 0.5) & (after.real < before.real)
    feet = (ys <= np.minimum(before.imag, after.imag) + 0.5) & (after.real > before.real)
    firsts = np.flatnonzero(np.diff(mesh.glyph, prepend=-1))
    highest, lowest = (extreme.reduceat(ys, firsts)[mesh.glyph] for extreme in (np.maximum, np.minimum))
    letter = np.array([key[0].isalnum() and key not in "ij" for key in keys])[mesh.glyph]
    small = np.array([follows_x_height(key) for key in keys])[mesh.glyph]
    accent = small & (lowest > own.x_height)
    tops &= (np.abs(ys - np.where(small, own.x_height, CAP_HEIGHT)) < ZONE) | (letter & (ys > highest - ZONE / 2))
    feet &= (np.abs(ys) < ZONE) | ((letter | small) & (ys < lowest + ZONE / 2))
    return np.flatnonzero((tops & ~accent) | feet)


def _levelness(mesh: Mesh, spans: Spans) -> Floats:
    """From 0 between upright edges to 1 between level ones."""
    corners = mesh.corners @ mesh.points
    return unit(corners[mesh.next_corner] - corners).real[spans.start] ** 2


def _spare_in_e(own: Survey, change: Reshaping) -> float:
    white = max(own.x_height - STACKED * own.hairline, own.hairline / 2)
    return max(SPARED * white + (change.x_height - 1) * own.x_height, 0) / STACKED


def _thicknesses(mesh: Mesh, strokes: Spans, own: Survey, change: Reshaping, spare: Floats) -> Floats:
    """A letter can grow wider but not taller, so `spare` has the most that each glyph's level strokes may gain."""
    corners = mesh.corners @ mesh.points
    level = _levelness(mesh, strokes)
    thin = np.interp(np.log(strokes.length), np.log([min(own.hairline, 0.99 * own.stem), own.stem]), (1, 0))
    hairline = level + np.interp(own.stem / own.hairline, MODULATED, (0, 1)) * (thin - level)
    owner = mesh.corner_contour[strokes.start]
    firsts = np.flatnonzero(np.diff(mesh.corner_contour, prepend=-1))
    sizes = np.maximum(
        *(np.maximum.reduceat(a, firsts) - np.minimum.reduceat(a, firsts) for a in (corners.real, corners.imag))
    )
    stroke = sizes[owner] > DOT * strokes.length
    factors = change.stem * (1 + stroke * hairline * (1 / change.contrast - 1))
    gains = (factors - 1) * np.minimum(strokes.length, THICKEST * max(own.stem, own.hairline))
    most = spare[np.searchsorted(mesh.corner_bounds, strokes.start, "right") - 1]
    gains -= stroke * level * np.maximum(gains - np.maximum(most, -MOST_THINNING * strokes.length), 0)
    thicknesses: Floats = np.maximum(strokes.length + gains, np.minimum(strokes.length, THINNEST))
    return thicknesses
