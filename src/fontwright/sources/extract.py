"""Real font to `GlyphSet`."""

import math
import unicodedata

import numpy as np
import pathops
import uharfbuzz as hb
from numpy.typing import NDArray

from fontwright.errors import FontwrightError
from fontwright.glyphs.charset import ALPHANUMERIC, DRAWN, MARK_CARRIERS
from fontwright.glyphs.distance import RASTER_SIZE, distance_field
from fontwright.glyphs.glyphset import CAP_HEIGHT, FIELD_SIZE, PADDING, SLANT_PIVOT, Box, GlyphSet

Affine = tuple[float, float, float, float, float, float]

MAX_GLYPH_EXTENT = 6 * CAP_HEIGHT
MIN_SLANT = 2.0  # degrees; less is the taper of an upright stem
STEM_LETTERS = "HIbdhilmnpu"
USUAL_WORD_SPACE = 250.0


def extract_glyphs(font: hb.Font, characters: str = DRAWN) -> GlyphSet:
    """The fields and metrics of those characters that the font has, scaled so that H is `CAP_HEIGHT` tall."""
    lacking = [character for character in ALPHANUMERIC[:26] if not _contours(font, character)]
    if lacking:
        raise FontwrightError(f"The font lacks the Latin capitals {''.join(lacking)}.")
    cap_height = _bounds(_contours(font, "H"))[3]
    if cap_height <= 0:
        raise FontwrightError("The font's H lies below the baseline.")
    scale = CAP_HEIGHT / cap_height
    slant = measure_slant(font)
    shear = math.tan(math.radians(slant))
    upright = (scale, 0.0, -shear * scale, scale, shear * SLANT_PIVOT, 0.0)

    found, fields, metrics = "", [], []
    for character in characters:
        glyph = font.get_nominal_glyph(ord(MARK_CARRIERS.get(character, character)))
        contours = _contours(font, MARK_CARRIERS.get(character, character), upright)
        origin, advance = 0.0, scale * font.get_glyph_h_advance(glyph or 0)
        if character in MARK_CARRIERS:
            base = _contours(font, unicodedata.normalize("NFD", MARK_CARRIERS[character])[0], upright)
            base_left, _, base_right, base_top = _bounds(base) if base else (0.0, 0.0, 0.0, math.inf)
            contours = [contour for contour in contours if contour.bounds[1] > base_top]
            origin, advance = (base_left + base_right) / 2, 0.0
        if not contours:
            continue
        box = left, bottom, right, top = _bounds(contours)
        if min(right - left, top - bottom) < 1 or max(right - left, top - bottom) > MAX_GLYPH_EXTENT:
            continue
        ink, pixel = _rasterise(font, glyph, upright, box)
        if ink.any():
            found += character
            fields.append(distance_field(ink, pixel, box))
            metrics.append((left - origin, bottom, right - left, top, advance - (right - origin)))
    space = font.get_nominal_glyph(ord(" "))
    word_space = scale * font.get_glyph_h_advance(space) if space else USUAL_WORD_SPACE
    return GlyphSet(
        found,
        np.array(fields, np.float32).reshape(-1, FIELD_SIZE, FIELD_SIZE),
        np.array(metrics, np.float32),
        word_space,
        slant,
    )


def measure_slant(font: hb.Font) -> float:
    """The commonest lean of the stems' edges, in degrees to the right."""
    chords = []
    for character in STEM_LETTERS:
        for contour in _contours(font, character):
            points = np.array(contour.points)
            chords.append(np.roll(points, -1, axis=0) - points)
    run, rise = np.concatenate(chords).T
    angles = np.degrees(np.arctan2(run * np.sign(rise), np.abs(rise)))
    candidates = np.arange(-20, 50, 0.25)
    # The narrow kernel finds ruled stems exactly; the broad one decides where a hand drew them.
    offsets = (candidates[:, None] - angles) ** 2
    support = (np.exp(-offsets / (2 * 1.0**2)) + 2 * np.exp(-offsets / (2 * 6.0**2))) @ np.abs(rise)
    slant = float(candidates[support.argmax()])
    return slant if abs(slant) >= MIN_SLANT else 0.0


def _contours(font: hb.Font, character: str, transform: Affine = (1, 0, 0, 1, 0, 0)) -> list[pathops.Path]:
    glyph = font.get_nominal_glyph(ord(character))
    if not glyph:
        return []
    path = pathops.Path()
    font.draw_glyph_with_pen(glyph, path.getPen())
    return [contour for contour in path.transform(*transform).contours if contour.area > 0]


def _bounds(contours: list[pathops.Path]) -> Box:
    left, bottom, right, top = zip(*(contour.bounds for contour in contours), strict=True)
    return min(left), min(bottom), max(right), max(top)


def _rasterise(font: hb.Font, glyph: int, transform: Affine, box: Box) -> tuple[NDArray[np.uint8], float]:
    """The ink inside the box, which fills the bitmap exactly, and the size of a pixel in units."""
    left, bottom, right, top = box
    pixel = (max(right - left, top - bottom) + 2 * PADDING) / RASTER_SIZE
    columns, rows = max(1, round((right - left) / pixel)), max(1, round((top - bottom) / pixel))
    across, up = columns / (right - left), rows / (top - bottom)
    xx, _, xy, yy, dx, _ = transform
    raster = hb.RasterDraw()
    raster.transform = (xx * across, 0, xy * across, yy * up, (dx - left) * across, -bottom * up)
    raster.extents = hb.RasterExtents(0, 0, columns, rows, 0)
    raster.draw_glyph(font, glyph)
    image = raster.render()
    coverage = np.frombuffer(image.buffer, np.uint8).reshape(rows, -1)[::-1, :columns]
    return (coverage > 127).astype(np.uint8), pixel
