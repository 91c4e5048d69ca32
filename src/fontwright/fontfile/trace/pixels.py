"""Fields to outlines made of square pixels, in place of tracing."""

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
# Columns and rows below which a small sign loses its shape.
SMALLEST = {"~": (5, 2), "\u0303": (4, 2), "\u0302": (3, 2), "ˇ": (3, 2), "\u0308": (3, 1), "\u030a": (3, 3)}
SMALLEST |= dict.fromkeys("`\u0300\u0301", (2, 2)) | {'"': (3, 2), "=": (3, 3), "°": (3, 3), "™": (9, 4)}
SYMMETRIC = "AIMTVWXYmvwx*+^"  # these need a middle column


def pixelate(glyphs: GlyphSet) -> dict[str, Glyph]:
    """A pixel is as wide as a stem, or in a bold font as half of one. Each glyph's box is stretched to whole pixels."""
    measures, height = measure(glyphs), glyphs.metric("H", TOP)
    rows = height / measures.stem
    size = round(height / (np.clip(round(rows), *ROWS) if rows > 5.7 else np.clip(round(2 * rows), *BOLD_ROWS)))
    outlines = {}
    for character in glyphs.characters:
        fewest_columns, fewest_rows = SMALLEST.get(character, (1, 1))
        columns = max(fewest_columns, round(glyphs.metric(character, WIDTH) / size))
        if character in SYMMETRIC and columns % 2 == 0 and columns > 2:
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
        filled = _filled(_coverage(glyphs, character, columns, top - bottom))
        outlines[character] = Glyph(advance, _outline(filled, complex(left, top * size), size))
    return outlines


def _coverage(glyphs: GlyphSet, character: str, columns: int, rows: int) -> Floats:
    width, height = glyphs.metric(character, WIDTH), glyphs.metric(character, TOP) - glyphs.metric(character, BOTTOM)
    across, down = (
        (PADDING + (np.arange(count * SAMPLES) + 0.5) / (count * SAMPLES) * extent) / cell - 0.5
        for count, extent, cell in zip((columns, rows), (width, height), glyphs.cell_size(character), strict=True)
    )
    xs, ys = np.meshgrid(across.astype(np.float32), down.astype(np.float32))
    ink = cv2.remap(glyphs.field(character).astype(np.float32), xs, ys, cv2.INTER_LINEAR) > 0
    coverage: Floats = ink.reshape(rows, SAMPLES, columns, SAMPLES).mean((1, 3))
    return coverage


def _filled(coverage: Floats) -> np.ndarray:
    around = np.pad(coverage, 1)
    crest_across = (coverage > around[1:-1, :-2]) & (coverage >= around[1:-1, 2:])
    crest_down = (coverage > around[2:, 1:-1]) & (coverage >= around[:-2, 1:-1])
    filled: np.ndarray = (coverage >= min(SOLID, coverage.max())) | ((crest_across | crest_down) & (coverage >= FAINT))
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
