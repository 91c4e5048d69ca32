"""Laying the glyphs of one character from several fonts on top of each other, stroke on stroke.

Boxes alone leave the stems of a serif H well inside those of a sans H, and the mean of two strokes that miss each
other is a thin, lumpy stroke. So each glyph is warped onto the mean of all, by Gauss-Newton steps.
"""

import cv2
import numpy as np
from scipy.linalg import cho_factor, cho_solve

from fontwright.glyphs.glyphset import FIELD_RANGE, FIELD_SIZE, Floats, cell_size
from fontwright.spaces.learned.frame import CELLS, GRID, KNOTS, MARGIN, SPLINE, displacement, sample

STEP = 2  # cells between the samples that steer a warp
# One round a row: the blur of the edges in font units, and the stiffness of the warp.
SCHEDULE = ((50, 3.0), (50, 1.0), (35, 0.5), (35, 0.2), (25, 0.1), (25, 0.05), (18, 0.05), (18, 0.05))
SHEAR_STIFFNESS = 4.0  # relative to stretching: stems should move as a whole rather than bend
DAMPING = 0.01


def to_frame(field: Floats, metrics: Floats) -> Floats:
    """The field with its margin, into which the distance goes on growing."""
    beyond = np.maximum(np.maximum(MARGIN - CELLS, CELLS - (MARGIN + FIELD_SIZE - 1)), 0)
    across, down = cell_size(metrics)
    extended = np.pad(field, MARGIN, mode="edge") - np.hypot(beyond * across, beyond[:, None] * down)
    return np.asarray(np.maximum(extended, -FIELD_RANGE), np.float32)


def align(fields: Floats, shares: Floats) -> tuple[Floats, Floats]:
    """The framed fields as they lie in the common frame, and the warp of each, in cells. `shares` sum to 1."""
    warps = np.zeros((len(fields), 2, KNOTS, KNOTS), np.float32)
    slopes = [np.dstack([field, *np.gradient(field)[::-1]]) for field in fields]
    for blur, stiffness in SCHEDULE:
        at = GRID[:, ::STEP, ::STEP] + displacement(warps, STEP)
        sampled = np.array([sample(image, positions) for image, positions in zip(slopes, at, strict=True)])
        mean = np.tanh(np.tensordot(shares, sampled[..., 0], 1) / blur)
        for warp, own in zip(warps, sampled, strict=True):
            ink = np.tanh(own[..., 0] / blur)
            gradient = own[..., 1:].transpose(2, 0, 1) * (1 - ink**2) / blur
            warp += _gauss_newton_step(warp, gradient, ink - mean, stiffness)
        warps -= np.tensordot(shares, warps, 1).astype(np.float32)
    at = GRID + displacement(warps)
    return np.array(
        [sample(field, positions, cv2.INTER_CUBIC) for field, positions in zip(fields, at, strict=True)]
    ), warps


def _roughness() -> Floats:
    """The quadratic form that charges a warp for its stretch, shear and bending."""
    same = np.eye(KNOTS)
    slope, bend = (np.diff(same, order, axis=0).T @ np.diff(same, order, axis=0) for order in (1, 2))
    along, across = 0.2 * slope + 0.3 * bend, SHEAR_STIFFNESS * (0.05 * slope + 0.3 * bend)
    rightward, downward = np.kron(same, along) + np.kron(across, same), np.kron(along, same) + np.kron(same, across)
    return np.block([[rightward, 0 * rightward], [0 * rightward, downward]]).astype(np.float32)


_ROUGHNESS = _roughness()
_SPLINE = SPLINE[::STEP]
_SPLINE_PAIRS = (_SPLINE[:, :, None] * _SPLINE[:, None, :]).reshape(len(_SPLINE), -1)


def _gauss_newton_step(warp: Floats, gradient: Floats, residual: Floats, stiffness: float) -> Floats:
    # The spline is a product of a row and a column spline, so the normal equations need only small products.
    normal = _SPLINE_PAIRS.T @ (gradient[:, None] * gradient) @ _SPLINE_PAIRS
    normal = normal.reshape(2, 2, *[KNOTS] * 4).transpose(0, 2, 4, 1, 3, 5).reshape(warp.size, warp.size)
    normal += stiffness * _ROUGHNESS
    normal[np.diag_indices(warp.size)] += DAMPING
    pull = (_SPLINE.T @ (gradient * residual) @ _SPLINE).ravel() + stiffness * _ROUGHNESS @ warp.ravel()
    step: Floats = -cho_solve(cho_factor(normal, check_finite=False), pull, check_finite=False)
    return step.reshape(warp.shape).astype(np.float32)
