"""The least change to outlines that gives their strokes the wanted thickness.

The unknowns are the moves of a mesh's N points, first every x and then every y. Each wish is some rows of a sparse
least-squares problem, and no row joins two glyphs. Legs may stretch but hardly turn, so corners stay corners, curves
stay fair, and a serif travels with its stem. Lengths are in units.
"""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array, eye_array, vstack
from scipy.sparse.linalg import splu

from fontwright.glyphs.glyphset import Floats
from fontwright.glyphs.outline import Points, off_axis, unit
from fontwright.glyphs.reshaping.mesh import Flags, Indices, Mesh
from fontwright.glyphs.reshaping.spans import Spans

# Stiffnesses. Each is the length of outline over which it is as strong as the strokes' thickness.
STRETCHING, TURNING, TURNING_LINE, UNEVENNESS, RIGID = 9.0, 40.0, 250.0, 32.0, 3000.0
STAYING = 0.004  # against a stroke's 1: how much a point wants to stay where it is
CENTRING = 0.06  # the same, for the middle of an upright stroke
SHORTEST_LEG = 1.5
SMOOTH = 0.12  # radians; a node that turns by less is smooth
ON_AXIS = 0.004  # sine
LEAST_LEG = 0.2  # of its length; a leg that shrank through nothing would leave a loop
GAP_WEIGHT = 6.0  # against a stroke's 1
ROUNDS = 3


@dataclass(frozen=True)
class Wishes:
    strokes: Spans
    thicknesses: Floats
    gaps: Spans
    least_gaps: Floats
    kept_gaps: Flags  # these do not widen either
    pinned: Indices  # the points that keep their height


@dataclass(frozen=True)
class _Rows:
    matrix: csr_array
    targets: Floats
    weights: Floats

    def only(self, rows: Flags) -> "_Rows":
        return _Rows(self.matrix[rows], self.targets[rows], self.weights[rows])

    def unmet(self, moves: Floats) -> Flags:
        short: Flags = self.matrix @ moves < self.targets - 1e-3
        return short


def solved(mesh: Mesh, start: Points, wishes: Wishes) -> Points:
    """The mesh's points, as near to `start` as the wishes allow. The spans were measured on the mesh's own points."""
    count = len(start)
    legs, lengths = _legs(mesh, start)
    apart = _picked(count, (mesh.after, 1), (np.arange(count), -1))
    across, turns = _along(apart, legs), _along(apart, 1j * legs)
    on_axis = off_axis(legs) < ON_AXIS
    turning = np.where(on_axis, RIGID, np.where(mesh.straight, TURNING_LINE, TURNING))
    around = (lengths + lengths[mesh.before]) / 2
    zeros = np.zeros(count)
    pinned = _along(_picked(count, (wishes.pinned, 1)), np.full(len(wishes.pinned), 1j))
    fixed = [
        _Rows(across, zeros, STRETCHING**2 / lengths),
        _Rows(turns, zeros, turning**2 / lengths),
        _in_line(mesh, legs, on_axis),
        *_fairness(mesh, start, across, turns),
        _Rows(eye_array(2 * count, format="csr"), np.zeros(2 * count), np.tile(STAYING * around, 2)),
        _Rows(
            pinned,
            *_alike(wishes.pinned, 0, RIGID**2),
        ),
        *_across(mesh, start, wishes.strokes, wishes.thicknesses, 1),
    ]
    gaps, _ = _across(mesh, start, wishes.gaps, wishes.least_gaps, -1)
    limits = [
        _Rows(gaps.matrix, gaps.targets, GAP_WEIGHT * gaps.weights),
        _Rows(
            across, (LEAST_LEG - 1) * np.abs(start[mesh.after] - start), np.full(count, TURNING_LINE**2 / SHORTEST_LEG)
        ),
    ]
    base, pull = _normal_equations(fixed)
    held = [wishes.kept_gaps, np.zeros(count, bool)]
    moves, unsettled = np.zeros(2 * count), np.ones(2 * count, bool)
    for _ in range(ROUNDS):
        more, more_pull = _normal_equations([rows.only(active) for rows, active in zip(limits, held, strict=True)])
        system = (base + more)[unsettled][:, unsettled].tocsc()
        factors = splu(system, "MMD_AT_PLUS_A", diag_pivot_thresh=0, options={"SymmetricMode": True})
        moves[unsettled] = factors.solve((pull + more_pull)[unsettled])
        broken = [rows.unmet(moves) & ~active for rows, active in zip(limits, held, strict=True)]
        touched = np.concatenate([rows.matrix[new].indices for rows, new in zip(limits, broken, strict=True)])
        if not len(touched):
            break
        unsettled = np.tile(np.isin(mesh.glyph, mesh.glyph[touched % count]), 2)
        held = [active | new for active, new in zip(held, broken, strict=True)]
    return start + moves[:count] + 1j * moves[count:]


def _legs(mesh: Mesh, points: Points) -> tuple[Points, Floats]:
    """Their headings and lengths."""
    legs = points[mesh.after] - points
    return unit(legs + 1e-9 * (1 + 1j)), np.maximum(np.abs(legs), SHORTEST_LEG)


def _fairness(mesh: Mesh, start: Points, across: csr_array, turns: csr_array) -> list[_Rows]:
    """A smooth node stays smooth, and the legs of a curve stretch and turn much as their neighbours do."""
    own, (legs, lengths) = _legs(mesh, mesh.points)[0], _legs(mesh, start)
    was, now = (np.angle(headings * headings[mesh.before].conj()) for headings in (own, legs))
    smooth = mesh.is_node & (np.abs(was) < SMOOTH)
    curved = ~mesh.is_node | (smooth & ~mesh.straight & ~mesh.straight[mesh.before])
    shorter = np.minimum(lengths, lengths[mesh.before])
    stretch, turn = (_scaled(rows, 1 / lengths) for rows in (across, turns))
    bends = turn - turn[mesh.before]
    return [
        _Rows(bends, was - now, TURNING_LINE**2 * shorter).only(smooth),
        _Rows(stretch - stretch[mesh.before], np.zeros(len(start)), UNEVENNESS**2 * shorter).only(curved),
    ]


def _in_line(mesh: Mesh, legs: Points, on_axis: Flags) -> _Rows:
    """Edges that are in line stay so, as a stem's does above and below a bar."""
    lines = np.flatnonzero(on_axis & mesh.straight)
    headings = np.rint(legs[lines])
    places = np.column_stack(
        [mesh.glyph[lines], headings.real + 2 * headings.imag, (mesh.points[lines] * headings.conj()).imag]
    )
    order = np.lexsort(places.T[::-1])
    pairs = np.flatnonzero((np.abs(np.diff(places[order], axis=0)) < 0.3).all(1))
    apart = _picked(len(legs), (lines[order[pairs]], 1), (lines[order[pairs + 1]], -1))
    return _Rows(_along(apart, 1j * headings[order[pairs]]), *_alike(pairs, 0, RIGID**2))


def _across(mesh: Mesh, start: Points, spans: Spans, wanted: Floats, sign: int) -> tuple[_Rows, _Rows]:
    """The spans get those lengths, and between upright edges their middles stay. `sign` is 1 in ink, -1 in white."""
    count, following, corners = len(mesh.next_corner), mesh.next_corner, mesh.corners @ start
    outward = -1j * sign * unit(corners[following] - corners)
    near = _picked(count, (spans.start, 0.5), (following[spans.start], 0.5)) @ mesh.corners
    far = _picked(count, (spans.end, 1 - spans.along), (following[spans.end], spans.along)) @ mesh.corners
    present = ((near @ start - far @ start) * outward[spans.start].conj()).real
    one, other = _along(near, outward[spans.start]), _along(far, outward[spans.end])
    centring = CENTRING * spans.weight * outward[spans.start].real ** 8
    return _Rows(one + other, wanted - present, spans.weight), _Rows(one - other, 0 * wanted, centring)


def _along(places: csr_array, headings: Points) -> csr_array:
    """Rows that give how far each place moves along its heading."""
    moves = places.data * np.repeat(headings, np.diff(places.indptr))
    columns = np.column_stack([places.indices, places.indices + places.shape[1]]).ravel()
    return csr_array((moves.view(float), columns, 2 * places.indptr), (places.shape[0], 2 * places.shape[1]))


def _picked(count: int, *terms: tuple[Indices, Floats | float]) -> csr_array:
    """Rows that each add up a few of `count` things. A term says which one each row takes, and what share of it."""
    columns = np.column_stack([which for which, _ in terms])
    shares = np.column_stack([np.full(len(columns), share, float) for _, share in terms])
    return csr_array((shares.ravel(), columns.ravel(), len(terms) * np.arange(len(columns) + 1)), (len(columns), count))


def _scaled(rows: csr_array, factors: Floats) -> csr_array:
    scaled = rows.copy()
    scaled.data *= np.repeat(factors, np.diff(rows.indptr))
    return scaled


def _alike(rows: Indices, target: float, weight: float) -> tuple[Floats, Floats]:
    return np.full(len(rows), float(target)), np.full(len(rows), weight)


def _normal_equations(parts: list[_Rows]) -> tuple[csr_array, Floats]:
    matrix = vstack([part.matrix for part in parts], format="csr")
    weighted = _scaled(matrix, np.concatenate([part.weights for part in parts])).T.tocsr()
    return weighted @ matrix, weighted @ np.concatenate([part.targets for part in parts])
