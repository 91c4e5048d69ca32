"""A glyph's bitmap to its signed distance field."""

import math

import cv2
import numpy as np
from numpy.typing import NDArray

from fontwright.glyphs.glyphset import FIELD_RANGE, FIELD_SIZE, PADDING, Box, Floats

RASTER_SIZE = 224  # pixels along the longer side of a real glyph's ink
MIN_STROKE = 20.0  # units
MIN_STROKE_CELLS = 1.6


def distance_field(ink: NDArray[np.uint8], pixel: float, box: Box) -> Floats:
    """The field over `box`, which the bitmap `ink` fills exactly. `pixel` is the size of a pixel in units."""
    left, bottom, right, top = box
    rows, columns = ink.shape
    margin = math.ceil(PADDING / pixel) + 2
    ink = np.pad(ink, margin)
    inside = _distance_to_zeros(ink)
    distance = np.where(ink, inside - 0.5, 0.5 - _distance_to_zeros(1 - ink))

    # A stroke thinner than a cell falls between the samples and breaks, so hairlines are widened about their
    # ridge. Along a ridge the distance climbs slowly; into a corner, which must stay sharp, it climbs fast.
    radius = max(MIN_STROKE / pixel, MIN_STROKE_CELLS * RASTER_SIZE / FIELD_SIZE) / 2
    neighbourhood = cv2.dilate(inside, np.ones((5, 5), np.uint8))
    hairline = (inside > 0) & (inside < radius) & (neighbourhood - inside < 0.6)
    if hairline.any():
        distance = np.maximum(distance, radius - _distance_to_zeros((~hairline).astype(np.uint8)))

    def sampling(pixels: int, extent: float) -> tuple[float, float]:
        step = (extent + 2 * PADDING) / FIELD_SIZE * pixels / extent
        return step, margin - PADDING * pixels / extent + step / 2 - 0.5

    (step_x, first_x), (step_y, first_y) = sampling(columns, right - left), sampling(rows, top - bottom)
    field = cv2.warpAffine(
        distance.astype(np.float32),
        np.array([[step_x, 0, first_x], [0, step_y, first_y]]),
        (FIELD_SIZE, FIELD_SIZE),
        flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP,
        borderMode=cv2.BORDER_REPLICATE,
    )
    clipped: Floats = np.clip(np.asarray(field, np.float32) * pixel, -FIELD_RANGE, FIELD_RANGE)
    return clipped


def _distance_to_zeros(mask: NDArray[np.uint8]) -> Floats:
    return np.asarray(cv2.distanceTransform(mask, cv2.DIST_L2, cv2.DIST_MASK_5), np.float32)
