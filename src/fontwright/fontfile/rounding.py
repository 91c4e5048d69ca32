"""Putting outlines on whole units without putting kinks in them.

Rounding each point alone turns a short handle by several degrees, so that a smooth node that lies aslant gets a kink.
"""

import numpy as np
from numpy.typing import NDArray

from fontwright.glyphs.outline import Points, neighbours

SMOOTH = np.radians(8)  # a node that turns further is a corner
VISIBLE = np.radians(1.5)  # a kink that is worth moving a handle for
KINK_PER_UNIT = np.radians(1.5)  # what a move must gain
CELL = np.array([0, 1, 1j, 1 + 1j])


def on_whole_units(points: Points, is_node: NDArray[np.bool_], counts: NDArray[np.intp]) -> Points:
    """The points of many closed contours, `counts` in each, one after another.

    Nodes go to the nearest place. The handles of a smooth one go to whichever corners of their cells keep it smooth.
    """
    rounded = _floor(points + 0.5 + 0.5j)  # halves go up, so that a shape is the same wherever it stands
    before, after = neighbours(counts)
    turn = _turn(points[before], points, points[after])
    kinked = np.abs(_turn(rounded[before], rounded, rounded[after]) - turn) > VISIBLE
    nodes = np.flatnonzero(is_node & (np.abs(turn) < SMOOTH) & kinked)

    def choices(handles: NDArray[np.intp]) -> Points:
        corners = _floor(points[handles, None]) + CELL
        # A node stays put, and so does a quadratic's handle that serves a node on its other side too.
        fixed = is_node[handles] | (is_node[before[handles]] & is_node[after[handles]])
        return np.where(fixed[:, None], rounded[handles, None], corners)

    ins, outs = np.repeat(choices(before[nodes]), len(CELL), axis=1), np.tile(choices(after[nodes]), len(CELL))
    kinks = np.abs(_turn(ins, rounded[nodes, None], outs) - turn[nodes, None])
    kinks += np.pi * ((ins == rounded[nodes, None]) | (outs == rounded[nodes, None]))
    moves = np.abs(ins - points[before[nodes], None]) + np.abs(outs - points[after[nodes], None])
    best = np.arange(len(nodes)), (kinks + KINK_PER_UNIT * moves).argmin(1)
    rounded[before[nodes]], rounded[after[nodes]] = ins[best], outs[best]
    return rounded


def _floor(points: Points) -> Points:
    floors: Points = np.floor(points.real) + 1j * np.floor(points.imag)
    return floors


def _turn(before: Points, at: Points, after: Points) -> NDArray[np.floating]:
    return np.angle((after - at) * (at - before).conj())
