"""Real fonts' outlines as a corpus holds them: one row of whole numbers for each cubic."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from fontwright.glyphs.glyphset import Floats
from fontwright.glyphs.outline import Contour, Glyph, Points
from fontwright.glyphs.outlined import OUTLINED

STEPS_PER_UNIT = 4
ROW_SIZE = 7  # x and y of the start and of both handles; then 1 for the last cubic of a contour


@dataclass(frozen=True)
class Curves:
    """The rows run by font, and then by key."""

    keys: tuple[str, ...]
    rows: NDArray[np.int16]  # (cubics, ROW_SIZE)
    counts: NDArray[np.int16]  # (fonts, keys): a glyph's cubics, and 0 if the font lacks it
    advances: Floats  # (fonts, keys)

    @cached_property
    def _ends(self) -> NDArray[np.int64]:
        return self.counts.cumsum(dtype=np.int64).reshape(self.counts.shape)

    @cached_property
    def _columns(self) -> dict[str, int]:
        return {key: column for column, key in enumerate(self.keys)}

    def has(self, font: int, key: str) -> bool:
        return bool(self.counts[font, self._columns[key]])

    def advance(self, font: int, key: str) -> float:
        return float(self.advances[font, self._columns[key]])

    def cubics(self, font: int, key: str) -> tuple[Points, NDArray[np.intp]]:
        """Rows of `Contour.points` for all contours, and the row after each contour's last."""
        end = self._ends[font, self._columns[key]]
        rows = np.asarray(self.rows[end - self.counts[font, self._columns[key]] : end])
        return (rows[:, :6] / STEPS_PER_UNIT).view(np.complex128), rows[:, 6].nonzero()[0] + 1

    def glyph(self, font: int, key: str) -> Glyph:
        """Its lines are not marked as such."""
        points, ends = self.cubics(font, key)
        contours = (Contour(part, np.zeros(len(part), bool)) for part in np.split(points, ends[:-1]))
        return Glyph(self.advance(font, key), tuple(contours))


def pack_curves(glyphs: Mapping[str, Glyph]) -> Curves:
    """One font's."""
    contours = [contour.points for key in OUTLINED if key in glyphs for contour in glyphs[key].contours]
    points = np.concatenate([np.empty((0, 3), complex), *contours])
    rows = np.zeros((len(points), ROW_SIZE), np.int16)
    rows[:, :6] = np.rint(STEPS_PER_UNIT * points.view(np.float64))
    rows[np.cumsum([len(contour) for contour in contours], dtype=np.intp) - 1, 6] = 1
    own = [glyphs.get(key, Glyph(0)) for key in OUTLINED]
    counts = [sum(len(contour.points) for contour in glyph.contours) for glyph in own]
    return Curves(
        OUTLINED, rows, np.array([counts], np.int16), np.array([[glyph.advance for glyph in own]], np.float32)
    )
