"""Taking the wobble out of the rings, between their corners.

Each point moves along its normal. With moves u, in steps of the ring, the turn at a point grows by minus the second
difference of u. The moves minimise, by one banded solve a round for the whole font,

    sum of   trust · u²   +   stiffness · (change of turn)²   +   flattening · turn².

The second term favours arcs, so nothing shrinks; it is stiff where the ring is flat, and limp where it bends tightly.
The third acts only on dents. Both give way where the last round moved the ring further than its field is in doubt.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from fontwright.fontfile.trace.banded import solved
from fontwright.fontfile.trace.rings import Indices, Mask, Rings, counting
from fontwright.glyphs.glyphset import Floats
from fontwright.glyphs.outline import Points, unit

ROUNDS = 3
OVERLAP = 10  # points by which a ring with no corner is run past its start, each way
# These three are for a field of roughness 1, and grow with it.
TOLERANCE = 0.75  # steps
SWEEP = 0.24  # radians: stiffness reaches as far along the ring as it takes to turn through this
DENT_DEPTH = 1.1  # steps
REACH = (0.7, 4.0)  # points: the least and the most
DENT_TURN = 0.5  # radians
FLATTENING = 2e4  # holds a dent of FLAT_POINTS straight; a shorter one needs less
FLAT_POINTS = 8
FLARE = (0.25, 6)  # radians and points: so near to so tight a turn, a bend the other way is a flare or a small serif
GAP = FLARE[1] + 1  # idle links between two glyphs, so that no running mean carries one's shape into the other
CORNER_TRUST = 0.3  # beside a corner, where the field was blurred
THIN = (1.8, 1.0)  # steps: a stroke is thin if, so far in from its edge, the ink is not so deep
THINNING = 0.2  # steps by which the edge of a thin stroke may move in, before it is trusted this much:
THIN_TRUST = 30.0
HINGE = 0.15  # keeps a very sharp or very blunt corner from sliding far along its sides
TURN = np.array([-1.0, 2, -1])  # what the moves of neighbouring points add to a turn, and to a change of turn
TURN_CHANGE = np.array([1.0, -3, 3, -1])


class _Chains(NamedTuple):
    """The stretches from corner to corner, one after another. A corner ends one, and starts another."""

    points: Indices  # the index of each link among the rings' points
    own: Mask  # the links that stand for their points: no corner, and no overlap
    first: Indices
    last: Indices


def faired(rings: Rings, corner: Mask, roughness: float) -> Rings:
    index, own, first, last = _chains(rings, corner)
    leaving = unit(rings.edges)[index]
    arriving = np.roll(leaving, 1)
    arriving[first], leaving[last] = leaving[first], arriving[last]
    normal = -1j * unit(arriving + leaving)
    inner = np.ones(len(index))
    inner[first] = inner[last] = 0
    step = rings.step[rings.ring[index]]

    def is_thin(links: Indices) -> Mask:
        at = index[links]
        inward = 1j * unit(unit(rings.edges[at]) * (1 + np.exp(-1j * rings.turns[at])))
        depth = rings.depth(rings.ring[at], rings.points[at] + THIN[0] * step[links] * inward)
        return depth < THIN[1] * step[links]

    places = np.arange(len(index)) + GAP * np.cumsum(np.diff(rings.glyph[rings.ring[index]], prepend=-1) != 0)
    turns, spaced = np.zeros((2, places[-1] + GAP))
    turns[places], spaced[places] = rings.turns[index] * inner, inner
    moves = _moves(turns, spaced, roughness, lambda links: is_thin(np.searchsorted(places, links)))[places] * step

    points = rings.points.copy()
    points[index[own]] += (moves * normal)[own]
    after, before = (ends[corner[index[ends]]] for ends in (first, last))
    after, before = after[np.argsort(index[after])], before[np.argsort(index[before])]
    points[index[after]] += _meeting(normal[after], moves[after], normal[before], moves[before])
    return rings.moved(points)


def _chains(rings: Rings, corner: Mask) -> _Chains:
    ring, start, end = rings.runs(corner, corner)
    smooth = np.flatnonzero(~np.logical_or.reduceat(corner, rings.first))
    margin = np.repeat([1, OVERLAP], [len(ring), len(smooth)])
    counts = np.append(end - start + 1, rings.count[smooth] + 2 * OVERLAP)
    ring, start = np.append(ring, smooth), np.append(start, np.full(len(smooth), -OVERLAP))
    along, last = counting(counts), np.cumsum(counts) - 1
    own = (along >= np.repeat(margin, counts)) & (along < np.repeat(counts - margin, counts))
    return _Chains(rings.index(np.repeat(ring, counts), np.repeat(start, counts) + along), own, last - counts + 1, last)


def _moves(turns: Floats, inner: Floats, roughness: float, is_thin: Callable[[Indices], Mask]) -> Floats:
    """`inner` is 0 at the ends of the chains, which have no turn, and 1 elsewhere."""
    trust = np.where(_mean(inner, 3) < 0.9, CORNER_TRUST, 1.0)
    joined, changes = (inner[:-1] * inner[1:])[1:-1], np.diff(turns)[1:-1]
    now, flattening, ease = _mean(turns, 3) * inner, np.zeros(len(turns)), np.ones(len(turns))
    looked_at = np.zeros(len(turns), bool)
    for done in range(ROUNDS):
        reach = np.clip(SWEEP * roughness / (np.abs(_mean(now, 5)) + 1e-9), *REACH) ** 2 * ease
        stiffness = (reach * reach * reach)[1:-2] * joined  # sixth: it weighs the square of a third difference
        bands, pull = np.zeros((len(TURN_CHANGE), len(turns))), np.zeros(len(turns))
        bands[0] = trust
        _penalise(bands, pull, TURN_CHANGE, changes, stiffness)
        if done:
            flattening = np.maximum(flattening, _dents(now, DENT_DEPTH * roughness) * inner)
            _penalise(bands, pull, TURN, turns[1:-1], flattening[1:-1])
        moves = solved(bands, pull)
        now = (turns + np.convolve(moves, TURN, "same")) * inner
        if done == ROUNDS - 1:
            break
        inward = np.flatnonzero((moves < -THINNING) & ~looked_at)
        looked_at[inward], trust[inward[is_thin(inward)]] = True, THIN_TRUST
        strain = _mean(moves * moves, 7) / (TOLERANCE * roughness) ** 2
        ease, flattening = ease / (1 + strain), flattening / (1 + strain * strain)
    return moves


def _penalise(bands: Floats, pull: Floats, stencil: Floats, values: Floats, weights: Floats) -> None:
    """Add weights · (values + stencil over the moves)² to the normal equations."""
    pull -= np.convolve(weights * values, stencil)
    for band in range(len(stencil)):
        bands[band, : len(pull) - band] += np.convolve(weights, stencil[: len(stencil) - band] * stencil[band:])


def _dents(turns: Floats, depth: float) -> Floats:
    """The flattening at each point: none, unless the stretch that turns its way is slight and shallow."""
    stretch = np.cumsum(np.append(False, turns[1:] * turns[:-1] <= 0))
    total, length = np.abs(np.bincount(stretch, turns)), np.bincount(stretch)
    dent = (total < DENT_TURN) & (total * length / 8 < depth)  # the sagitta of an arc
    weights = (FLATTENING * dent * np.minimum(1, length / FLAT_POINTS) ** 4)[stretch]
    clear: Floats = weights * (_mean(np.abs(turns) > FLARE[0], 2 * FLARE[1] + 1) == 0)
    return clear


def _meeting(normal: Points, move: Floats, other_normal: Points, other_move: Floats) -> Points:
    """How far a corner goes, when its two sides move along their normals."""
    middle = unit(normal + other_normal)
    half = normal * middle.conj()
    along = (move + other_move) / 2 * half.real / (half.real**2 + HINGE)
    across = (move - other_move) / 2 * half.imag / (half.imag**2 + HINGE)
    shifts: Points = middle * (along + 1j * across)
    return shifts


def _mean(values: Floats | Mask, count: int) -> Floats:
    return np.convolve(values, np.full(count, 1 / count), "same")
