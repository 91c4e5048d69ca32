"""Each letter as a small blurred picture in its own box, in which its form counts, and its weight and width little."""

import math
from collections.abc import Sequence

import cv2
import numpy as np

from fontwright.glyphs.glyphset import Floats, GlyphSet
from fontwright.glyphs.outline import Glyph, Points, bernstein, next_in_contour

SIZE = 16  # pixels along each side
OVERSAMPLING = 4
BLUR = 0.56  # pixels
CHORDS = 6  # that stand for each segment of an outline


def silhouettes(glyphs: GlyphSet, letters: str) -> Floats:
    """(letters, SIZE²), slanted as they are set. Each has mean 0 and length 1, unless it is blank."""
    shear = math.tan(math.radians(glyphs.slant))
    return _finished([_picture(glyphs.field(letter), glyphs.cell_size(letter), shear) for letter in letters])


def outline_silhouettes(glyphs: Sequence[Glyph], slant: float) -> Floats:
    """The same, straight from outlines. Each glyph must have ink, and contours that do not overlap."""
    contours = [contour for glyph in glyphs for contour in glyph.contours]
    rows, sizes = np.concatenate([one.points for one in contours]), np.array([len(one.points) for one in contours])
    controls = np.column_stack([rows, rows[next_in_contour(sizes), 0]])
    points = (controls @ bernstein(np.arange(CHORDS) / CHORDS).T).ravel()
    counts = [CHORDS * sum(len(contour.points) for contour in glyph.contours) for glyph in glyphs]
    owners, firsts = np.repeat(np.arange(len(glyphs)), counts), np.cumsum([0, *counts[:-1]])

    def in_box(places: np.ndarray) -> np.ndarray:
        low, high = np.minimum.reduceat(places, firsts)[owners], np.maximum.reduceat(places, firsts)[owners]
        return np.asarray((places - low) / np.maximum(high - low, 1))

    starts = in_box(points.real + math.tan(math.radians(slant)) * points.imag) + 1j * in_box(-points.imag)
    return _finished(list(_coverage(starts, starts[next_in_contour(CHORDS * sizes)], owners)))


def _coverage(starts: Points, ends: Points, owners: np.ndarray) -> Floats:
    """Pictures of polygons in the unit square. Ink begins or ends where an edge crosses a scan line."""
    lines = SIZE * OVERSAMPLING
    first, last = (np.rint(lines * one.imag).astype(np.intp) for one in (starts, ends))
    counts = np.abs(last - first)
    edges = np.repeat(np.arange(len(starts)), counts)
    line = np.arange(len(edges)) + (np.minimum(first, last) - (counts.cumsum() - counts))[edges]
    start, step = starts[edges], (ends - starts)[edges]
    across = SIZE * np.clip(start.real + step.real * ((line + 0.5) / lines - start.imag) / step.imag, 0, 1)
    column, gain = across.astype(np.intp), np.sign(step.imag) / OVERSAMPLING
    shape = (owners[-1] + 1, SIZE, SIZE + 2)
    cells = np.ravel_multi_index((owners[edges], line // OVERSAMPLING, column), shape)
    late = gain * (across - column)
    gains = np.bincount(np.append(cells, cells + 1), np.append(gain - late, late), math.prod(shape))
    return np.asarray(np.abs(gains.reshape(shape).cumsum(2)[..., :SIZE]), np.float32)


def _finished(inks: Sequence[Floats]) -> Floats:
    pictures = np.array([cv2.GaussianBlur(ink, (5, 5), BLUR, borderType=cv2.BORDER_REFLECT).ravel() for ink in inks])
    centred = pictures - pictures.mean(1, keepdims=True)
    scaled: Floats = centred / (np.linalg.norm(centred, axis=1, keepdims=True) + 1e-6)
    return scaled


def _picture(field: Floats, cell: tuple[float, float], shear: float) -> Floats:
    inked = field > 0
    if not len(rows := np.flatnonzero(inked.any(1))):
        return np.zeros((SIZE, SIZE), np.float32)
    lean = shear * cell[1] / cell[0]  # columns that a row lies left of the one above it
    left = (inked[rows].argmax(1) - lean * rows).min() - 0.5
    right = (len(field) - 1 - inked[rows, ::-1].argmax(1) - lean * rows).max() + 0.5
    size = SIZE * OVERSAMPLING
    across, down = (right - left) / size, (rows[-1] - rows[0] + 1) / size
    top = rows[0] - 0.5 + down / 2
    sampling = np.array([[across, lean * down, left + across / 2 + lean * top], [0, down, top]])
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    ink = cv2.warpAffine(field, sampling, (size, size), flags=flags, borderMode=cv2.BORDER_REPLICATE) > 0
    return np.asarray(cv2.resize(ink.astype(np.float32), (SIZE, SIZE), interpolation=cv2.INTER_AREA), np.float32)
