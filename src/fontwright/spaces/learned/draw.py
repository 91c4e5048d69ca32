"""The glyphs of a blend of components, at a weight, a width and a spacing.

A space stores its weights as amounts for this pen, and readers' trials store points of it. So the rule must not change,
as that of `model.fields.adjusting` may. It also knows no letter and mends none, which keeps the space continuous.
"""

import string
from dataclasses import dataclass

import cv2
import numpy as np

from fontwright.glyphs.glyphset import (
    BOTTOM,
    FIELD_RANGE,
    FIELD_SIZE,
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
from fontwright.spaces.learned.basis import Basis
from fontwright.spaces.learned.frame import GRID, MARGIN, displacement, sample

# What a horizontal stroke gains, as a share of what a stem gains. Light faces must keep their hairlines.
BOLD_HORIZONTALS, LIGHT_HORIZONTALS = 0.45, 0.2
# Points on the rim of the pen, which is nearly a rectangle so that corners stay corners.
PEN = np.array(
    [(x * side, y * end) for x, y in ((1, 0.3), (0.88, 0.88), (0.3, 1)) for side in (-1, 1) for end in (-1, 1)]
)
MAX_THINNING = 0.5  # of a glyph's thickest stroke
MIN_DEPTH = 8.0  # font units: where thin strokes of two components miss each other, the blend keeps this much ink
INVERSION_STEPS, INVERSION_DAMPING = 6, 0.75


@dataclass(frozen=True)
class Mixture:
    shares: tuple[float, ...]  # of each component; they sum to 1
    stem: float | None = None  # in x-heights, before `width` scales it; None leaves the blend's own
    width: float = 1.0  # factor
    spacing: float = 0.0  # added to every advance, in x-heights
    added_stem: float = 0.0  # in x-heights, on top of `stem`
    # The lightest tidying: learned outlines are even already, and firmer tidying is uneven on half-grown serifs.
    pen: Pen = Pen.FREE


def stem_thickness(glyphs: GlyphSet) -> float:
    """The stem of l at half its height, in x-heights."""
    cell = glyphs.cell_size("l")[0]
    field = glyphs.field("l")
    return float(np.clip(field[len(field) // 2] + cell / 2, 0, cell).sum()) / glyphs.metric("x", TOP)


def mean_advance(glyphs: GlyphSet) -> float:
    """Of a to z, in x-heights."""
    return float(np.mean([glyphs.advance(letter) for letter in string.ascii_lowercase])) / glyphs.metric("x", TOP)


def draw(basis: Basis, design: Mixture, characters: str | None = None) -> GlyphSet:
    characters = characters or basis.characters
    shares = np.array(design.shares, np.float32)
    fields, warps, metrics = (np.tensordot(shares, part, 1) for part in (basis.fields, basis.warps, basis.metrics))

    def glyph_set(text: str, width: float, gain: float, spacing: float) -> GlyphSet:
        rows = map(basis.characters.index, text)
        drawn = [_draw_glyph(fields[row], warps[row], metrics[row], width, gain, spacing) for row in rows]
        word_space = (float(shares @ basis.word_spaces) + gain / 2) * width + 2 * spacing
        new_fields, new_metrics = map(np.array, zip(*drawn, strict=True))
        return GlyphSet(text, new_fields, new_metrics, word_space, float(shares @ basis.slants), design.pen)

    plain = glyph_set("lx", 1.0, 0.0, 0.0)
    x_height, own = plain.metric("x", TOP), stem_thickness(plain)
    gain = ((design.stem or own) - own + design.added_stem) * x_height
    return glyph_set(characters, design.width, gain, design.spacing * x_height)


def _draw_glyph(
    field: Floats, warp: Floats, metrics: Floats, width: float, gain: float, spacing: float
) -> tuple[Floats, Floats]:
    """Carry a blended field out of the common frame into its own ink box. Stems grow by `gain` font units.

    Positions are (right, down) in font units, from the top left of the blended box.
    """
    cell = cell_size(metrics)[:, None, None]
    field = field + max(0.0, MIN_DEPTH - float(field.max()))
    position = (GRID - (MARGIN - 0.5)) * cell - PADDING + displacement(warp)
    near, far = _ink_bounds(field, position)
    size = far - near
    pen = np.array([gain, gain * (BOLD_HORIZONTALS if gain > 0 else LIGHT_HORIZONTALS)]) / 2
    pen = np.maximum(pen, np.maximum(-size / 6, -MAX_THINNING * _depth(field)))
    inked = size + 2 * pen
    # A bolder letter is no taller, but a bolder dash or dot is.
    thin = size[1] < 4 * PADDING
    extent = np.array([inked[0] * width, inked[1] if thin else size[1]])

    centres = (np.arange(FIELD_SIZE) + 0.5) / FIELD_SIZE
    wanted = (centres * (extent[:, None] + 2 * PADDING) - PADDING) * (inked / extent)[:, None] + (near - pen)[:, None]
    at = _invert(position, np.array(np.meshgrid(*wanted), np.float32), cell)
    drawn = sample(field, at, cv2.INTER_CUBIC)
    if gain:
        drawn = _offset(drawn, pen / (wanted[:, 1] - wanted[:, 0]))

    bottom = metrics[TOP] - far[1]
    left, right = metrics[LEFT_BEARING] + near[0], metrics[RIGHT_BEARING] + metrics[WIDTH] - far[0]
    if abs(metrics[[LEFT_BEARING, WIDTH, RIGHT_BEARING]].sum()) < 1:  # a combining mark stays centred, with no advance
        left, right = (left - pen[0]) * width, (right - pen[0]) * width
    else:
        # The white beside a letter follows the white inside it, which shrinks as the stems grow.
        left, right = ((side - gain / 10) * width + spacing / 2 for side in (left, right))
    new_metrics = np.empty_like(metrics)
    new_metrics[[LEFT_BEARING, BOTTOM, WIDTH, TOP, RIGHT_BEARING]] = left, bottom, extent[0], bottom + extent[1], right
    return np.clip(drawn, -FIELD_RANGE, FIELD_RANGE), new_metrics


def _depth(field: Floats) -> float:
    """Half the thickest stroke, which a field cannot show beyond its range."""
    return float(field.max()) if field.max() < 0.95 * FIELD_RANGE else np.inf


def _offset(field: Floats, pen: Floats) -> Floats:
    """Run a pen of these half-widths, in cells, round the outline: a positive one adds ink, a negative one erases."""
    touched = [cv2.getRectSubPix(field, field.shape, centre) for centre in (PEN * pen + (FIELD_SIZE - 1) / 2).tolist()]
    extreme = np.max if pen[0] > 0 else np.min
    return np.asarray(extreme([field, *touched], axis=0))


def _ink_bounds(field: Floats, position: Floats) -> tuple[Floats, Floats]:
    """The least and the greatest position at which the outline crosses a row or a column."""
    crossings = []
    for values, places in ((field, position), (field.T, position.transpose(0, 2, 1))):
        rows, columns = np.divmod(np.flatnonzero(np.diff(values > 0)), len(values) - 1)
        before, after = values[rows, columns], values[rows, columns + 1]
        start = places[:, rows, columns]
        crossings.append(start + (places[:, rows, columns + 1] - start) * (before / (before - after)))
    outline = np.concatenate(crossings, axis=1)
    return outline.min(axis=1), outline.max(axis=1)


def _invert(position: Floats, wanted: Floats, cell: Floats) -> Floats:
    """The places in the frame that have the wanted positions, by damped fixed-point steps."""
    at = (wanted + PADDING) / cell + (MARGIN - 0.5)
    rate, image = INVERSION_DAMPING / cell, cv2.merge(list(position))
    for _ in range(INVERSION_STEPS):
        at += (wanted - sample(image, at).transpose(2, 0, 1)) * rate
    return at
