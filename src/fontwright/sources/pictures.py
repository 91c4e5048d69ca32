"""Pictures of letters to `GlyphSet`.

The pictures of one font share a scale, but show neither the baseline nor the side bearings. Those are estimated.
"""

import io
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

import contourpy
import cv2
import numpy as np
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from numpy.typing import NDArray
from PIL import Image

from fontwright.errors import FontwrightError
from fontwright.glyphs.glyphset import CAP_HEIGHT, LEFT_BEARING, RIGHT_BEARING, UNITS_PER_EM, Floats, GlyphSet
from fontwright.sources.extract import MAX_GLYPH_EXTENT, extract_glyphs
from fontwright.sources.source import open_font

MAX_PICTURE_PIXELS = 16_000_000
OUTLINE_TOLERANCE = 0.25  # pixels
MAX_OVERSHOOT = 20.0  # units
MIN_DESCENDER = 60.0  # units
ROUND_BELOW = "CGJOQSUabcdegostu"
LEVEL_WITH = {"J": "H", "Q": "O", "f": "l", "g": "o", "j": "i", "p": "o", "q": "o", "y": "v"}  # at the top

# Side bearings in units by the letter's flank, near the medians of the Google Fonts corpus. Other flanks are round.
STEM_BEARING, ROUND_BEARING, OPEN_BEARING = 55.0, 40.0, 15.0
STEM_LEFT, OPEN_LEFT = "BDEFHIKLMNPRUbhiklmnpru", "AJTVWXYfjtvwxy"
STEM_RIGHT, OPEN_RIGHT = "HIJMNUdhijlmnqu", "AKLRTVWXYfkrtvwxy"

Ring = NDArray[np.float32]  # (points, 2)


def read_picture(path: Path) -> NDArray[np.uint8]:
    """How much ink each pixel has, from 0 to 255, in a picture of a dark letter on a light or transparent ground."""
    try:
        with Image.open(path, formats=["PNG"]) as picture:
            if picture.width * picture.height > MAX_PICTURE_PIXELS:
                raise FontwrightError(f"{path} has more than {MAX_PICTURE_PIXELS:,} pixels, the limit for a letter.")
            grey, opacity = picture.convert("RGBA").convert("LA").split()
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError) as error:
        raise FontwrightError(f"{path} is not a readable PNG picture.") from error
    return np.asarray(cv2.multiply(255 - np.asarray(grey), np.asarray(opacity), scale=1 / 255), np.uint8)


def glyphs_from_pictures(pictures: Mapping[str, NDArray[np.uint8]]) -> GlyphSet:
    """Each character's ink becomes an outline, and then a field as a real font's does. Blank pictures are left out."""
    outlines = {character: rings for character, ink in pictures.items() if (rings := _outline(ink))}
    if "H" not in outlines:
        raise FontwrightError("The font lacks the Latin capital H.")
    scale = CAP_HEIGHT / _extent(outlines["H"])[1]
    outlines = {
        character: [ring * scale for ring in rings]
        for character, rings in outlines.items()
        if _extent(rings).max() * scale <= MAX_GLYPH_EXTENT
    }
    bottoms = _bottoms({character: float(_extent(rings)[1]) for character, rings in outlines.items()})
    glyphs = extract_glyphs(open_font(_sfnt(outlines, bottoms)))
    metrics = glyphs.metrics.copy()
    for column, stems, opens in ((LEFT_BEARING, STEM_LEFT, OPEN_LEFT), (RIGHT_BEARING, STEM_RIGHT, OPEN_RIGHT)):
        bearings = dict.fromkeys(stems, STEM_BEARING) | dict.fromkeys(opens, OPEN_BEARING)
        metrics[:, column] = [bearings.get(character, ROUND_BEARING) for character in glyphs.characters]
    return replace(glyphs, metrics=metrics)


def _outline(ink: NDArray[np.uint8]) -> list[Ring]:
    """Polygons in pixels, with y up from the ink's lower left corner."""
    left, top, width, height = cv2.boundingRect(ink)
    cropped = np.pad(ink[top : top + height, left : left + width][::-1], 1)
    lines = contourpy.contour_generator(z=cropped).lines(127.5)
    rings = [cv2.approxPolyDP(np.asarray(line, np.float32)[:-1], OUTLINE_TOLERANCE, True)[:, 0] for line in lines]
    rings = [ring for ring in rings if len(ring) >= 3]
    corner = np.concatenate(rings).min(0) if rings else 0
    return [np.asarray(ring - corner, np.float32) for ring in rings]


def _extent(rings: list[Ring]) -> Floats:
    extent: Floats = np.concatenate(rings).max(0)
    return extent


def _bottoms(heights: Mapping[str, float]) -> dict[str, float]:
    """Letters rest on the baseline, except one that is clearly taller than the letter that it should be level with."""
    overshoot = float(np.clip((heights.get("O", CAP_HEIGHT) - CAP_HEIGHT) / 2, 0, MAX_OVERSHOOT))
    bottoms = {character: -overshoot if character in ROUND_BELOW else 0.0 for character in heights}
    for character, other in LEVEL_WITH.items():
        if character in heights and other in heights and heights[character] - heights[other] >= MIN_DESCENDER:
            bottoms[character] = bottoms[other] + heights[other] - heights[character]
    return bottoms


def _sfnt(outlines: Mapping[str, list[Ring]], bottoms: Mapping[str, float]) -> bytes:
    glyphs = {".notdef": TTGlyphPen(None).glyph()}
    for character, rings in outlines.items():
        pen = TTGlyphPen(None)
        for ring in rings:
            first, *others = np.rint(ring + np.array([0, bottoms[character]])).astype(int).tolist()
            pen.moveTo(tuple(first))
            for point in others:
                pen.lineTo(tuple(point))
            pen.closePath()
        glyphs[character] = pen.glyph()
    builder = FontBuilder(UNITS_PER_EM)
    builder.setupGlyphOrder(list(glyphs))
    builder.setupCharacterMap({ord(character): character for character in outlines})
    builder.setupGlyf(glyphs)
    builder.setupHorizontalMetrics(dict.fromkeys(glyphs, (0, 0)))
    builder.setupHorizontalHeader()
    builder.save(file := io.BytesIO())
    return file.getvalue()
