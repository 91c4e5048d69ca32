"""The bold and the italic of a reading font.

They are made from the tested file, so they keep its letter forms, kerning and features, whichever space drew it.
"""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import combinations

import numpy as np
import uharfbuzz as hb
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib.tables import otTables
from fontTools.ttLib.tables._g_l_y_f import flagOverlapSimple
from fontTools.ttLib.ttVisitor import TTVisitor
from numpy.typing import NDArray

from fontwright.fontfile.formats.editing import editable, saved
from fontwright.model.anatomy import ITALIC_SLANT
from fontwright.sources.source import family_name, open_font
from fontwright.spaces import FontSpace, Point, x_height
from fontwright.spaces.readable import proportions
from fontwright.spaces.variable.space import VariableSpace

BOLD_GAIN = 0.10  # x-heights that a stem gains
HORIZONTAL_SHARE = 0.3  # of that, for a level stroke
BOLD_WIDTH = 1.03  # on top of the stems' gain, so that counters stay open
BOLD_STEP = 300  # on a weight axis
SMALL_PIECE = 0.75  # x-heights tall
TWIN_TOLERANCE = 0.2  # of their size
MARK_RELIEF, TWIN_PARTING = 0.5, 0.5  # of the gain
ENOUGH = 0.6  # of the gain: a weight axis that gives less is helped out

Move = Callable[[NDArray[np.float64]], NDArray[np.float64]]  # rows of x and y


@dataclass(frozen=True)
class Style:
    bold: bool
    italic: bool


STYLES = REGULAR, ITALIC, BOLD, BOLD_ITALIC = [
    Style(bold, italic) for bold in (False, True) for italic in (False, True)
]


def four_styles(regular: bytes, space: FontSpace, point: Point) -> dict[Style, bytes]:
    """A variable font gives what its own axes can. The rest is drawn by rule."""
    point, styles = tuple(point), {REGULAR: regular}
    for style in STYLES[1:]:
        location = _location(space, point, style) if isinstance(space, VariableSpace) else {}
        sfnt = _cut(space, point, location, regular) if isinstance(space, VariableSpace) and location else regular
        gained = _stem(sfnt) - _stem(regular) if "wght" in location else 0.0
        gain = BOLD_GAIN - max(gained, 0.0) if style.bold and gained < ENOUGH * BOLD_GAIN else 0.0
        slant = ITALIC_SLANT if style.italic and "ital" not in location else 0.0
        styles[style] = _redrawn(sfnt, gain, slant) if gain or slant else sfnt
    return styles


def _location(space: VariableSpace, point: tuple[float, ...], style: Style) -> dict[str, float]:
    """The axes that the style moves, with their values."""
    own = {**space.usual, **{axis.key: axis.value(at) for axis, at in zip(space.searched, point, strict=True)}}
    most = {axis.tag: float(axis.max_value) for axis in hb.Face(space.sfnt).axis_infos}
    location = {}
    if style.bold and "wght" in most:
        location["wght"] = min(own["wght"] + BOLD_STEP, most["wght"])
    if style.italic and "ital" in most and own["ital"] < most["ital"] / 2:
        location["ital"] = most["ital"]
    return location


def _cut(space: VariableSpace, point: tuple[float, ...], location: Mapping[str, float], regular: bytes) -> bytes:
    free = {axis: at for axis, at in zip(space.searched, point, strict=True) if axis.key not in location}
    moved = replace(space, searched=tuple(free), usual={**space.usual, **location})
    return moved.font(free.values(), family_name(hb.Face(regular)) or "")


def _stem(sfnt: bytes) -> float:
    return float(proportions(hb.Face(sfnt), {})[0])


def _redrawn(sfnt: bytes, gain: float, slant: float) -> bytes:
    """Stems gain `gain` x-heights, while heights stay. `slant` is in degrees."""
    font, source = editable(sfnt), open_font(sfnt)
    height = x_height(sfnt) * source.face.upem
    across, up = gain * height, gain * height * HORIZONTAL_SHARE
    source.synthetic_bold = (across / source.face.upem, up / source.face.upem, True)
    width, shear = BOLD_WIDTH if gain else 1.0, math.tan(math.radians(slant))

    def move(points: NDArray[np.float64]) -> NDArray[np.float64]:
        x, y = points.T
        y = y + np.interp(y, (0, height + up), (0, -up))  # HarfBuzz adds the ink on top
        return np.column_stack([(x + across / 2) * width + (y - height / 2) * shear, y]).round()

    glyphs, metrics = font["glyf"], font["hmtx"]
    for index, name in enumerate(font.getGlyphOrder()):
        source.draw_glyph_with_pen(index, pen := TTGlyphPen(None))
        glyph = glyphs[name] = pen.glyph(dropImpliedOnCurves=True)
        if glyph.numberOfContours:
            points = np.frombuffer(glyph.coordinates.array).reshape(-1, 2)
            if gain:
                _ease_marks(np.split(points, np.add(glyph.endPtsOfContours[:-1], 1).astype(int)), height, across)
            points[:] = move(points)
            glyph.flags[0] |= flagOverlapSimple
        glyph.recalcBounds(glyphs)
        advance = metrics[name][0]
        gained = across if glyph.numberOfContours else across / 4
        metrics[name] = round((advance + gained) * width) if advance else 0, glyph.xMin
    if "GPOS" in font:
        _AnchorMover(move).visit(font["GPOS"])
    if slant:
        font["post"].italicAngle = -slant
        font["hhea"].caretSlopeRise, font["hhea"].caretSlopeRun = 1000, round(1000 * shear)
    font["maxp"].recalc(font)
    font["hhea"].recalc(font)
    return saved(font)


def _ease_marks(contours: Sequence[NDArray[np.float64]], x_height: float, gained: float) -> None:
    """Small pieces that stand free gain less than a stem, so that dots stay round. Twins, as in ä and “, move apart."""
    lows, highs = (np.array([extreme(contour, axis=0) for contour in contours]) for extreme in (np.min, np.max))
    sizes = highs - lows
    small = np.flatnonzero(sizes[:, 1] < SMALL_PIECE * x_height).tolist()

    def free(group: list[int]) -> bool:
        return bool(((lows < highs[group].max(0)) & (highs > lows[group].min(0))).all(1).sum() == len(group))

    shifts = {index: 0.0 for index in small if free([index])}
    for left, right in combinations(sorted(small, key=lambda index: lows[index, 0]), 2):
        unlike = np.abs([*(sizes[left] - sizes[right]), lows[left, 1] - lows[right, 1]]).max()
        if unlike < TWIN_TOLERANCE * sizes[left].max() and free([left, right]):
            for index, way in ((left, -1), (right, 1)):
                shifts[index] = shifts.get(index, 0.0) + way * TWIN_PARTING * gained / 2
    for index, shift in shifts.items():
        middle, narrowed = lows[index, 0] + sizes[index, 0] / 2, MARK_RELIEF * gained / max(sizes[index, 0], gained)
        contours[index][:, 0] += shift - narrowed * (contours[index][:, 0] - middle)


class _AnchorMover(TTVisitor):
    def __init__(self, move: Move) -> None:
        self.move = move

    def visitObject(self, found: object) -> None:  # noqa: N802
        if isinstance(found, otTables.Anchor):
            [moved] = self.move(np.array([[found.XCoordinate, found.YCoordinate]], float))
            found.XCoordinate, found.YCoordinate = map(int, moved)
        else:
            super().visitObject(found)
