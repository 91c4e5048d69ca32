"""A drawn design made lighter or bolder, narrower or wider, or slanted. Each change is continuous in its amount.

Every glyph is stretched in its field, and its ink then grows or shrinks: upright strokes by one amount and level
strokes by another, so that the design keeps its contrast, its heights and, when only the width changes, its stems.
"""

import math
from dataclasses import dataclass, replace

import cv2
import numpy as np

from fontwright.glyphs.charset import MARK_CARRIERS
from fontwright.glyphs.glyphset import (
    BOTTOM,
    LEFT_BEARING,
    PADDING,
    RIGHT_BEARING,
    TOP,
    WIDTH,
    Floats,
    GlyphSet,
    Pen,
    cell_size,
)
from fontwright.glyphs.measure import Measures, measure
from fontwright.model.anatomy import Anatomy
from fontwright.model.fields.mending import DOTTED_LETTERS, HAIRLINE, PIECES, mend, surplus_pieces

WIDEST = 1.35  # times the drawn width; the narrowest is its inverse
# The stem, and the units that the boldest adds on each side of it. A heavy design has less white to give up.
MOST_GROWTH = ((30.0, 90.0, 150.0, 240.0), (20.0, 28.0, 20.0, 10.0))
LEVEL_GROWTH = 0.65  # of a stem's, in a design with no contrast
MOST_THINNING = 0.45  # of what a stroke has beyond a hairline
DEEPEST_CUT = 20.0  # units off each side of a stroke; further in, a drawn field no longer follows the outline
HAIRLINE_CUT = 0.33  # the same, as a share of the thin strokes' width
FREE_CUT = 0.16  # and of a free hand's stems, whose width wavers
BOLD_ROOM = 0.002  # share by which a letter widens for each unit of growth, which keeps its counters open
STEM_KEPT = (0.8, 0.5)  # share of a narrowing, and of a widening, that the stems are spared
THINNEST_GAP = 14.0  # units; half the width to which white may close
# In half widths. A ridge of the field that climbs by one within this reach is a corner, and no stroke or gap.
# A shorter one spares more, but leaves whiskers. It is for hairlines that run into stems, and gaps beside dots.
LONG_REACH, SHORT_REACH = 4.5, 1.5
HAIRLINES_FROM = (1.2, 1.8)  # contrast
HAIRLINES_UP_TO = 60.0  # units of width
RULED_ROUNDNESS = 0.6  # share of the growth that rounds a ruled design's corners; the tracer rebuilds that much
WEAK_JOINT = 7.0  # units; half the width below which a counter's wall counts as broken
DOT_RISE = 2.5  # times the growth, so that a dot keeps clear of its stem
SWEEP_STEP = 1.5  # cells; less than the width of a hairline
TALL = 300.0  # units; a smaller glyph, such as a full stop, grows in height too
NEAR_LINE = 60.0  # units


@dataclass(frozen=True)
class _Change:
    stretch: float
    across: float  # units added on each side of an upright stroke
    down: float  # and of a level one
    roundness: float
    stroke_reach: float


def adjusted(glyphs: GlyphSet, anatomy: Anatomy) -> GlyphSet:
    glyphs = replace(glyphs, slant=glyphs.slant + anatomy.slant)
    if not anatomy.weight and not anatomy.width:
        return glyphs
    change, x_height = _change(glyphs, anatomy), glyphs.metric("x", TOP)
    fields, metrics = glyphs.fields.copy(), glyphs.metrics.copy()
    for row, character in enumerate(glyphs.characters):
        box = metrics[row] = _new_box(character, glyphs.metrics[row], change, x_height)
        across, down = cell_size(box).tolist()
        lines = (0.0, x_height) if character.islower() else ()
        stretched = _stretched(glyphs.fields[row], glyphs.metrics[row], box, change, lines)
        field = _grown(stretched, (across, down), change, SHORT_REACH if character in PIECES else LONG_REACH)
        if field.max() < HAIRLINE / 2 or surplus_pieces(character, field) > surplus_pieces(character, stretched):
            field = mend(character, field, (across, down))
        fields[row] = field
    word_space = change.stretch * glyphs.word_space + 2 * change.across
    return replace(glyphs, fields=fields, metrics=metrics, word_space=word_space)


def stem_factor(glyphs: GlyphSet, weight: float) -> float:
    """By which that weight multiplies the design's stems. It is linear on each side of 0."""
    measures = measure(glyphs)
    return 1 + 2 * _growth(measures, glyphs.pen, weight)[0] / measures.stem


def _growth(measures: Measures, pen: Pen | None, weight: float) -> tuple[float, float, float]:
    """The units added on each side of an upright stroke and of a level one, and the most that may be taken off."""
    stem, contrast = measures.stem, max(measures.contrast, 1.0)
    deepest = min(DEEPEST_CUT, HAIRLINE_CUT * stem / contrast, FREE_CUT * stem if pen is Pen.FREE else stem)
    if weight > 0:
        across = weight * float(np.interp(stem, *MOST_GROWTH))
        return across, across * LEVEL_GROWTH / contrast, deepest
    spare = np.maximum(np.array([stem, stem / contrast]) / 2 - HAIRLINE, 0)
    across, down = (weight * spare * min(MOST_THINNING, deepest / max(spare[0], 1))).tolist()
    return across, down, deepest


def _change(glyphs: GlyphSet, anatomy: Anatomy) -> _Change:
    measures, weight = measure(glyphs), anatomy.weight
    stem, contrast = measures.stem, max(measures.contrast, 1.0)
    across, down, deepest = _growth(measures, glyphs.pen, weight)
    stretch = WIDEST**anatomy.width * (1 + BOLD_ROOM * max(across, 0))
    # Stretching changes the stems and their growth alike, and most of that is then taken back.
    taken_back = STEM_KEPT[anatomy.width > 0] * (1 - stretch) * (stem / 2 + across)
    across = max(across * stretch + taken_back, -deepest * stretch)
    roundness = RULED_ROUNDNESS if glyphs.pen is Pen.RULED and weight > 0 else 1.0
    reach = float(np.interp(contrast * (stem / contrast < HAIRLINES_UP_TO), HAIRLINES_FROM, (LONG_REACH, SHORT_REACH)))
    return _Change(stretch, across, down, roundness, reach)


def _new_box(character: str, old: Floats, change: _Change, x_height: float) -> Floats:
    """Every advance changes by one rule, so that a monospace design stays one."""
    box = old.copy()
    box[[LEFT_BEARING, WIDTH, RIGHT_BEARING]] *= change.stretch
    widening = max(2 * change.across, -box[WIDTH] / 2)
    box[WIDTH] += widening
    box[[LEFT_BEARING, RIGHT_BEARING]] += (0 if character in MARK_CARRIERS else change.across) - widening / 2
    height = box[TOP] - box[BOTTOM]
    if character in DOTTED_LETTERS and box[TOP] > x_height + NEAR_LINE:  # a small capital has no dot
        box[TOP] += DOT_RISE * max(change.down, 0)
    if height < TALL:
        rise = max(2 * change.down, -height / 2)
        stands = abs(box[BOTTOM]) < NEAR_LINE or character in MARK_CARRIERS
        box[[BOTTOM, TOP]] += [0, rise] if stands else [-rise / 2, rise / 2]
    return box


def _stretched(field: Floats, old: Floats, new: Floats, change: _Change, lines: tuple[float, ...]) -> Floats:
    """The field over the new box, placed so that the grown ink will fill the box and meet the baseline and x-height."""
    size, (old_across, old_down), (across, down) = len(field), cell_size(old), cell_size(new)
    centres = np.arange(size) + 0.5
    columns = size / 2 + (centres - size / 2) * across / (change.stretch * old_across)

    inset = change.down if old[TOP] - old[BOTTOM] >= TALL else (new[TOP] - new[BOTTOM] - old[TOP] + old[BOTTOM]) / 2
    crossed = [line for line in lines if old[BOTTOM] + NEAR_LINE < line < old[TOP] - NEAR_LINE]
    before = np.array([old[BOTTOM], *crossed, old[TOP]])
    after = np.array([new[BOTTOM] + inset, *(line + (-inset if line else inset) for line in crossed), new[TOP] - inset])
    heights = new[TOP] + PADDING - centres * down
    rows = (old[TOP] + PADDING - heights - np.interp(heights, after, before - after)) / old_down

    xs, ys = np.meshgrid(columns.astype(np.float32) - 0.5, rows.astype(np.float32) - 0.5)
    return np.asarray(cv2.remap(field, xs, ys, cv2.INTER_CUBIC, borderMode=cv2.BORDER_REPLICATE), field.dtype)


def _grown(field: Floats, cell: tuple[float, float], change: _Change, gap_reach: float) -> Floats:
    """The ink grown or shrunk, except that no stroke falls below a hairline, and no gap closes."""
    across, down = change.across, change.down
    even = change.roundness * math.copysign(min(abs(across), abs(down)), down) if across * down > 0 else 0.0
    grown = _swept(_swept(field + np.float32(even), (across - even) / cell[0], 0), 0, (down - even) / cell[1])
    floor = np.minimum(field, _ridges(field, cell, HAIRLINE, change.stroke_reach))
    ceiling = np.maximum(field, -_ridges(-field, cell, THINNEST_GAP, gap_reach))
    return _with_counters_closed(np.clip(grown, floor, ceiling), field)


def _with_counters_closed(field: Floats, before: Floats) -> Floats:
    """Where thinning has opened a counter, as at the joint of a bowl, the ink is put back."""
    whites_now, whites_before = (cv2.connectedComponents((one <= 0).view(np.uint8))[0] for one in (field, before))
    if whites_now >= whites_before:
        return field
    nearest_white = cv2.distanceTransformWithLabels((before > 0).view(np.uint8), cv2.DIST_L2, 3)[1]
    around = np.ones((3, 3), np.uint8)
    walls = cv2.morphologyEx(nearest_white.astype(np.float32), cv2.MORPH_GRADIENT, around) > 0
    weak = walls & (cv2.dilate(field, around) < WEAK_JOINT)
    share = cv2.GaussianBlur(cv2.dilate(weak.astype(np.float32), around), (5, 5), 1.2)
    closed: Floats = field + share * np.maximum(before - field, 0)
    return closed


def _swept(field: Floats, columns: float, rows: float) -> Floats:
    """The ink dragged that far both ways along one axis; for a negative distance, the white."""
    keep, steps = np.maximum if columns + rows > 0 else np.minimum, math.ceil(abs(columns + rows) / SWEEP_STEP)
    swept = field
    for step in (*range(-steps, 0), *range(1, steps + 1)):
        shift = np.array([[1, 0, columns * step / steps], [0, 1, rows * step / steps]])
        swept = keep(swept, cv2.warpAffine(field, shift, field.shape[::-1], borderMode=cv2.BORDER_REPLICATE))
    return swept


def _ridges(field: Floats, cell: tuple[float, float], half_width: float, reach: float) -> Floats:
    """A field that is positive only along the middles of the strokes, for `half_width` on each side."""
    window = [2 * math.ceil(reach * half_width / size) + 1 for size in cell]
    ridges: Floats = field - cv2.dilate(field, np.ones(window[::-1], np.uint8)) + np.float32(half_width)
    return ridges
