"""Fields to outlines made of square pixels, in place of tracing."""

import math

import cv2
import numpy as np
import pathops

from fontwright.glyphs.glyphset import BOTTOM, LEFT_BEARING, PADDING, TOP, WIDTH, Floats, GlyphSet
from fontwright.glyphs.measure import measure
from fontwright.glyphs.outline import Contour, Glyph, straight_rows

ROWS = (7, 9)  # pixels in the height of a capital
BOLD_ROWS = (9, 11)
SAMPLES = 8  # along each side of a pixel
SOLID = 0.55  # coverage that fills a pixel
FAINT = 0.3  # coverage that fills a pixel if its neighbours across the stroke have less
THINNEST = 0.7  # pixels; half of it is still more than `FAINT`
# Columns and rows below which a small sign loses its shape.
SMALLEST = {"~": (5, 2), "\u0303": (4, 2), "\u0302": (3, 2), "ˇ": (3, 2), "\u0308": (3, 1), "\u030a": (3, 3)}
SMALLEST |= dict.fromkeys("`\u0300\u0301", (2, 2)) | {'"': (3, 2), "=": (3, 3), "°": (3, 3), "™": (9, 4)}
SYMMETRIC = "AIMTVWXYmvwx*+^"  # these need a middle column


def pixelate(glyphs: GlyphSet, size: int = 0) -> dict[str, Glyph]:
    """Each glyph's box is stretched to whole pixels. By default one is as wide as a stem, or half of a bold one."""
    measures, height = measure(glyphs), glyphs.metric("H", TOP)
    rows = height / measures.stem
    rows = np.clip(round(rows), *ROWS) if rows > 5.7 else np.clip(round(2 * rows), *BOLD_ROWS)
    size, symmetric = (size, "") if size else (round(height / rows), SYMMETRIC)
    outlines = {}
    for character in glyphs.characters:
        fewest_columns, fewest_rows = SMALLEST.get(character, (1, 1))
        columns = max(fewest_columns, round(glyphs.metric(character, WIDTH) / size))
        if character in symmetric and columns % 2 == 0 and columns > 2:
            columns += 1 if glyphs.metric(character, WIDTH) / size > columns - 0.3 else -1
        bottom = round(glyphs.metric(character, BOTTOM) / size)
        top = max(bottom + fewest_rows, round(glyphs.metric(character, TOP) / size))
        if abs(glyphs.advance(character)) < size / 2:  # a combining mark
            left, advance = glyphs.metric(character, LEFT_BEARING), 0.0
        elif measures.monospace:
            advance = size * round(glyphs.word_space / size + 0.25)
            columns = min(columns, round(advance / size) - 1)
            left = size * ((advance // size - columns) // 2)
        else:
            left, advance = size // 2, size * (columns + 1)
        field = glyphs.field(character).astype(np.float32)
        fields = field, _with_hairlines_seen(field, glyphs.cell_size(character), size)
        filled = _filled(*(_coverage(glyphs, character, one, columns, top - bottom) for one in fields))
        if character in "!?" and len(filled) > 3 and filled.any(1).all():  # the dot has run into the stem
            filled[-2] = False
        outlines[character] = Glyph(advance, _outline(filled, complex(left, top * size), size))
    return outlines


def _coverage(glyphs: GlyphSet, character: str, field: Floats, columns: int, rows: int) -> Floats:
    width, height = glyphs.metric(character, WIDTH), glyphs.metric(character, TOP) - glyphs.metric(character, BOTTOM)
    across, down = (
        (PADDING + (np.arange(count * SAMPLES) + 0.5) / (count * SAMPLES) * extent) / cell - 0.5
        for count, extent, cell in zip((columns, rows), (width, height), glyphs.cell_size(character), strict=True)
    )
    xs, ys = np.meshgrid(across.astype(np.float32), down.astype(np.float32))
    ink = cv2.remap(field, xs, ys, cv2.INTER_LINEAR) > 0
    coverage: Floats = ink.reshape(rows, SAMPLES, columns, SAMPLES).mean((1, 3))
    return coverage


def _with_hairlines_seen(field: Floats, cell: tuple[float, float], size: int) -> Floats:
    """Each stroke is made at least `THINNEST` wide, or it would be lost where it falls between two pixels."""
    half_width = THINNEST * size / 2
    window = np.ones([2 * math.ceil(1.5 * half_width / side) + 1 for side in cell[::-1]], np.uint8)
    thickened: Floats = field + np.clip(half_width - cv2.dilate(field, window), 0, half_width, dtype=np.float32)
    return thickened


def _filled(coverage: Floats, thickened: Floats) -> np.ndarray:
    """The pixels that are mostly ink, and a single row along each thinner stroke."""
    around = np.pad(thickened, 1)
    crest_across = (thickened > around[1:-1, :-2]) & (thickened >= around[1:-1, 2:])
    crest_down = (thickened > around[2:, 1:-1]) & (thickened >= around[:-2, 1:-1])
    crest = (crest_across | crest_down) & (thickened >= FAINT)
    filled: np.ndarray = (coverage >= min(SOLID, coverage.max())) | crest
    return filled


def _outline(filled: np.ndarray, top_left: complex, size: float) -> tuple[Contour, ...]:
    path = pathops.Path()
    for row, column in np.argwhere(filled).tolist():
        path.moveTo(column, -row)
        for x, y in ((column, -row - 1), (column + 1, -row - 1), (column + 1, -row)):
            path.lineTo(x, y)
        path.close()
    path.simplify(fix_winding=True, keep_starting_points=False, clockwise=False)
    contours = []
    for contour in path.contours:
        corners = top_left + size * (np.array(contour.points) @ [1, 1j])
        contours.append(Contour(straight_rows(corners, np.roll(corners, -1)), np.ones(len(corners), bool)))
    return tuple(contours)
