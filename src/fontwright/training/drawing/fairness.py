"""A loss on fields that have no real glyph to follow: how much their edges turn, whichever way.

A closed contour must turn through one circle, and does no more if it is convex, round or cornered. Every wobble adds
twice its own angle. So the loss takes out dents and lumps, and shrinks nothing. Lengths are cells of a grid of `SIDE`.
"""

import torch
from torch import Tensor

SIDE = 48
BLUR = 0.8  # cells of the field
BAND = 0.8  # squared distance from the edge at which a cell counts for 1 / e
STRAIGHT = 0.03  # radians a cell; below it the loss is quadratic
CORNER = 1.0  # radians a cell; a tighter turn counts for less than its angle, which keeps corners crisp
LEAST_SLOPE = 1e-3  # squared; a flat field has no edge


def blurring(side: int, cells: int, deviation: float, device: torch.device) -> Tensor:
    """The matrix B for which B @ field @ B.T is a field of `cells` blurred, on a grid of `side`."""
    centres, sources = (torch.arange(count, device=device) + 0.5 for count in (side, cells))
    return ((centres[:, None] * cells / side - sources).square() / (-2 * deviation**2)).softmax(1)


def turning_gradient(fields: Tensor) -> Tensor:
    """For fields (glyphs, cells, cells). It is the same for a steeper field, so that none gains by fading."""
    blur = blurring(SIDE, fields.shape[-1], BLUR, fields.device)
    grid = (blur @ fields.detach() @ blur.T).requires_grad_()
    middle, left, right = grid[:, 1:-1, 1:-1], grid[:, 1:-1, :-2], grid[:, 1:-1, 2:]
    above, below = grid[:, :-2, 1:-1], grid[:, 2:, 1:-1]
    x, y = (right - left) / 2, (below - above) / 2
    twist = (grid[:, 2:, 2:] + grid[:, :-2, :-2] - grid[:, 2:, :-2] - grid[:, :-2, 2:]) / 2
    xx, yy, doubled = x * x, y * y, 2 * middle
    squared_slope = xx + yy + LEAST_SLOPE
    bending = yy * (left + right - doubled) + xx * (above + below - doubled) - x * y * twist
    curvature = bending * squared_slope.rsqrt() / squared_slope
    turn = CORNER * ((curvature.square() + STRAIGHT**2).sqrt().sub(STRAIGHT) / CORNER).atan()
    # The edge's length is part of the loss: with curvature alone, corners would grow spikes.
    edge = (middle.square() / squared_slope / -BAND).exp()
    (gradient,) = torch.autograd.grad(edge * turn, grid, squared_slope.detach().sqrt())
    return blur.T @ gradient @ blur
