"""Each letter as a small blurred picture in its own box, in which its form counts, and its weight and width little."""

import math

import cv2
import numpy as np

from fontwright.glyphs.glyphset import Floats, GlyphSet

SIZE = 16  # pixels along each side
OVERSAMPLING = 4
BLUR = 0.56  # pixels


def silhouettes(glyphs: GlyphSet, letters: str) -> Floats:
    """(letters, SIZE²), slanted as they are set. Each has mean 0 and length 1, unless it is blank."""
    shear = math.tan(math.radians(glyphs.slant))
    pictures = np.array([_picture(glyphs.field(letter), glyphs.cell_size(letter), shear) for letter in letters])
    centred = pictures - pictures.mean(1, keepdims=True)
    scaled: Floats = centred / (np.linalg.norm(centred, axis=1, keepdims=True) + 1e-6)
    return scaled


def _picture(field: Floats, cell: tuple[float, float], shear: float) -> Floats:
    inked = field > 0
    if not len(rows := np.flatnonzero(inked.any(1))):
        return np.zeros(SIZE**2, np.float32)
    lean = shear * cell[1] / cell[0]  # columns that a row lies left of the one above it
    left = (inked[rows].argmax(1) - lean * rows).min() - 0.5
    right = (len(field) - 1 - inked[rows, ::-1].argmax(1) - lean * rows).max() + 0.5
    size = SIZE * OVERSAMPLING
    across, down = (right - left) / size, (rows[-1] - rows[0] + 1) / size
    top = rows[0] - 0.5 + down / 2
    sampling = np.array([[across, lean * down, left + across / 2 + lean * top], [0, down, top]])
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    ink = cv2.warpAffine(field, sampling, (size, size), flags=flags, borderMode=cv2.BORDER_REPLICATE) > 0
    small = cv2.resize(ink.astype(np.float32), (SIZE, SIZE), interpolation=cv2.INTER_AREA)
    return np.asarray(cv2.GaussianBlur(small, (5, 5), BLUR, borderType=cv2.BORDER_REFLECT), np.float32).ravel()
