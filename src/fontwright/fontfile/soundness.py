"""Broken glyphs, counted on the font file."""

import io

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from fontwright.glyphs.charset import ALPHANUMERIC

SIZE = 300  # pixels to the em
PIECES = {"i": 2, "j": 2, "0": 2}  # a zero may hold a dot; other letters and digits have one
COUNTERS = dict.fromkeys("ABDOPQRabdeopq0689", 1) | {"B": 2, "8": 2}


def broken_glyphs(font: bytes, characters: str = ALPHANUMERIC) -> list[str]:
    """The letters and digits that have no ink, or are drawn in more pieces than they should have."""
    return [c for c, ink in _inks(font, characters) if not 0 < _regions(ink, 8) <= PIECES.get(c, 1)]


def lacking_counters(font: bytes) -> list[str]:
    """The letters and digits with fewer closed counters than usual: filled in, or left open as some designs do."""
    return [c for c, ink in _inks(font, "".join(COUNTERS)) if _regions(~ink, 4) - 1 < COUNTERS[c]]


def _inks(font: bytes, characters: str) -> list[tuple[str, np.ndarray]]:
    face = ImageFont.truetype(io.BytesIO(font), SIZE)
    inks = []
    for character in characters:
        left, top, right, bottom = face.getbbox(character)
        picture = Image.new("L", (int(right - left) + 4, int(bottom - top) + 4))
        ImageDraw.Draw(picture).text((2 - left, 2 - top), character, 255, face)
        inks.append((character, np.asarray(picture) > 96))
    return inks


def _regions(mask: np.ndarray, connectivity: int) -> int:
    return int(cv2.connectedComponents(mask.astype(np.uint8), connectivity=connectivity)[0]) - 1
