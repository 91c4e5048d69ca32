"""Broken glyphs, counted on the font file."""

import io
from collections.abc import Collection, Mapping, Sequence

import cv2
import numpy as np
import pathops
import uharfbuzz as hb
from fontTools.ttLib import TTFont
from PIL import Image, ImageDraw, ImageFont

from fontwright.glyphs.charset import ALPHANUMERIC

SIZE = 300  # pixels to the em
HAIRLINE_SIZE, SPECK = 1000, 150  # pixels to the em, and those of a piece too small to count
AREA_ERROR = 0.5  # square units
PIECES = {"i": 2, "j": 2, "0": 2}  # a zero may hold a dot; other letters and digits have one
COUNTERS = dict.fromkeys("ABDOPQRabdeopq0689", 1) | {"B": 2, "8": 2}


def broken_glyphs(font: bytes, characters: str = ALPHANUMERIC) -> list[str]:
    """The letters and digits that have no ink, or are drawn in more pieces than they should have."""
    return [c for c, ink in _inks(font, characters) if not 0 < _regions(ink, 8) <= PIECES.get(c, 1)]


def lacking_counters(font: bytes) -> list[str]:
    """The letters and digits with fewer closed counters than usual: filled in, or left open as some designs do."""
    return [c for c, ink in _inks(font, "".join(COUNTERS)) if _regions(~ink, 4) - 1 < COUNTERS[c]]


def tangled_glyphs(font: bytes, location: Mapping[str, float], apart: Collection[str]) -> list[str]:
    """The names of the glyphs in which a contour crosses or touches itself, or for characters in `apart`, another."""
    opened = hb.Font(hb.Face(font))
    opened.set_variations(dict(location))
    whole, tangled = {opened.get_nominal_glyph(ord(character)) for character in apart}, []
    outlines = TTFont(io.BytesIO(font))["glyf"]
    for glyph, name in enumerate(outlines.glyphOrder):
        if outlines.glyphs[name].isComposite():
            continue
        path = pathops.Path()
        opened.draw_glyph_with_pen(glyph, path.getPen())
        parts = [path] if glyph in whole else path.contours
        if any(map(is_tangled, parts)):
            tangled.append(name)
    return tangled


def is_tangled(path: pathops.Path) -> bool:
    """Taking out its overlaps changes the number of its contours, or its area."""
    simple = pathops.simplify(path)
    return len(list(simple.contours)) != len(list(path.contours)) or abs(simple.area - path.area) > AREA_ERROR


def pinched_glyphs(font: bytes, axes: Sequence[float], characters: str) -> list[str]:
    """Those that fall apart, or lose a counter, without their strokes of under three units.

    `axes` are the values of a variable font's, in its own order.
    """

    def regions(ink: np.ndarray) -> list[int]:
        sizes = (cv2.connectedComponentsWithStats(mask)[2][1:, cv2.CC_STAT_AREA] for mask in (ink, 1 - ink))
        return [int((own > SPECK).sum()) for own in sizes]

    inks = ((c, ink.astype(np.uint8)) for c, ink in _inks(font, characters, HAIRLINE_SIZE, axes))
    return [c for c, ink in inks if regions(ink) != regions(cv2.erode(ink, np.ones((3, 3), np.uint8)))]


def _inks(font: bytes, characters: str, size: int = SIZE, axes: Sequence[float] = ()) -> list[tuple[str, np.ndarray]]:
    face = ImageFont.truetype(io.BytesIO(font), size)
    if axes:
        face.set_variation_by_axes(list(axes))
    inks = []
    for character in characters:
        left, top, right, bottom = face.getbbox(character)
        picture = Image.new("L", (int(right - left) + 4, int(bottom - top) + 4))
        ImageDraw.Draw(picture).text((2 - left, 2 - top), character, 255, face)
        inks.append((character, np.asarray(picture) > 96))
    return inks


def _regions(mask: np.ndarray, connectivity: int) -> int:
    return int(cv2.connectedComponents(mask.astype(np.uint8), connectivity=connectivity)[0]) - 1
