"""The frame in which the glyphs of one character lie on top of each other, and the smooth warps that lead out of it.

The frame is a glyph's field with `MARGIN` more cells on every side, which hold the serifs that a warp moves outwards.
A warp is (2, KNOTS, KNOTS) control points of a cubic B-spline: how far to the right, and how far down, each cell of
the frame lies from where the glyph's box alone would put it.
"""

import cv2
import numpy as np
from scipy.interpolate import BSpline

from fontwright.glyphs.glyphset import FIELD_SIZE, Floats

MARGIN = 12
FRAME_SIZE = FIELD_SIZE + 2 * MARGIN
KNOTS = 11
PINHOLE_CELLS = 2  # the tip of a narrow crotch can fall between cells and look like a counter

CELLS = np.arange(FRAME_SIZE, dtype=np.float32)
GRID = np.stack(np.meshgrid(CELLS, CELLS))  # (2, rows, columns): the column and the row of each cell
# (FRAME_SIZE, KNOTS). The spline spans the field, and the margin moves with the field's edge.
SPLINE: Floats = (
    BSpline.design_matrix(
        np.clip((CELLS - MARGIN) / (FIELD_SIZE - 1), 0, 1) * (KNOTS - 3), np.arange(-3.0, KNOTS + 1), 3
    )
    .toarray()
    .astype(np.float32)
)


def displacement(warp: Floats, step: int = 1) -> Floats:
    """The warp at every `step`-th cell: (2, rows, columns)."""
    shifts: Floats = SPLINE[::step] @ warp @ SPLINE[::step].T
    return shifts


def sample(image: Floats, at: Floats, interpolation: int = cv2.INTER_LINEAR) -> Floats:
    """The image at (2, rows, columns) positions, given as column and row."""
    return np.asarray(cv2.remap(image, at[0], at[1], interpolation, borderMode=cv2.BORDER_REPLICATE), np.float32)


def topology(field: Floats) -> tuple[int, int]:
    """The number of pieces of ink, and of counters."""
    ink = (field > 0).astype(np.uint8)
    paper = cv2.connectedComponentsWithStats(1 - ink, connectivity=4)[2][1:, cv2.CC_STAT_AREA]
    return cv2.connectedComponents(ink, connectivity=8)[0] - 1, int((paper > PINHOLE_CELLS).sum()) - 1
