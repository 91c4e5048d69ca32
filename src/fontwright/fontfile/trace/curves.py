"""Fitting cubics to stretches of the rings, all at once, and splitting those that fit badly."""

from dataclasses import dataclass

import numpy as np

from fontwright.fontfile.trace.rings import Indices, Mask, Rings
from fontwright.glyphs.glyphset import Floats
from fontwright.glyphs.outline import Points, bernstein, unit

PROBES = (np.arange(7) + 0.5) / 7
WEIGHTS = bernstein(PROBES).T  # of the control points at each probe, and of their differences in the heading there
SLOPES = np.array([(1 - PROBES) ** 2, 2 * PROBES * (1 - PROBES), PROBES**2])
MIDDLE = len(PROBES) // 2
TOLERANCE = 0.4  # steps of the ring, for a field of roughness 1
MIN_HALF = 2  # points in either half of a span that is split
MAX_SPLITS = 3
ALONG = 0.12  # what a miss along the curve counts for, beside one across it
LEAST_TURN = 0.002  # radians at a point: what a straight stretch counts as, when probes are shared out
S_TURN = 0.12  # radians that a span must turn each way for its cubic to do so
MAX_TENSION = 0.95  # a handle's share of the way to where the two tangents cross
OPPOSED = np.array([1, -1])  # the handles at the start and at the end point against each other


@dataclass(frozen=True)
class Spans:
    """Stretches to fit. Each pair of columns is the start and the end."""

    ring: Indices
    places: Indices  # (spans, 2); the end is the greater, and may wrap
    nodes: Points  # (spans, 2)
    headings: Points  # (spans, 2) along the ring; 0 at a corner, where the fit chooses


def fit_curves(rings: Rings, spans: Spans, roughness: float) -> tuple[Indices, Indices, Points]:
    """Each cubic's ring, its starting place, and its row of `Contour.points`."""
    # A cubic that bends one way runs evenly in about the cube root of its curvature. A corner's own turn is left out.
    size = np.abs(rings.turns)
    pace = _Total(rings, np.cbrt(np.minimum(size, size[rings.after]) + LEAST_TURN))
    turned = [_Total(rings, np.maximum(way * rings.turns, 0)) for way in (1, -1)]
    done = []
    for splits_left in range(MAX_SPLITS, -1, -1):
        ring, places = spans.ring[:, None], spans.places
        probed = pace.places(ring, pace.at(ring, places) @ np.array([1 - PROBES, PROBES]))
        # A node on a line may lie off the ring. The curve follows it there, and does not swerve back.
        offsets = (spans.nodes - rings.points[rings.index(ring, places)]) @ np.array([1 - PROBES, PROBES])
        inflects = np.minimum(*(np.diff(total.at(ring, places + np.array([1, 0]))) for total in turned)) > S_TURN
        handles, errors = _fit(spans, rings.at(ring, probed) + offsets, inflects)
        bad = errors.max(1) > TOLERANCE * roughness * rings.step[spans.ring]
        bad &= (places[:, 1] - places[:, 0] > 2 * MIN_HALF) & (splits_left > 0)
        done.append((spans.ring[~bad], places[~bad, 0], np.column_stack([spans.nodes[:, 0], handles])[~bad]))
        if not bad.any():
            break
        place = np.clip(np.rint(probed[bad, MIDDLE]).astype(np.intp), *(places[bad] + MIN_HALF * OPPOSED).T)
        before, node, after = rings.points[rings.index(ring[bad], place[:, None] + [-1, 0, 1])].T
        spans = Spans(
            np.tile(spans.ring[bad], 2),
            _halves(places[bad], place),
            _halves(spans.nodes[bad], node + offsets[bad, MIDDLE]),
            _halves(spans.headings[bad], unit(after - before)),
        )
    owners, starts, rows = (np.concatenate(column) for column in zip(*done, strict=True))
    return owners, starts, rows


class _Total:
    """The running total of an amount at each point. It goes on growing at places past the end of a ring."""

    def __init__(self, rings: Rings, amounts: Floats) -> None:
        self.rings, self.totals = rings, np.append(0, np.cumsum(amounts))
        self.lap = self.totals[rings.first + rings.count] - self.totals[rings.first]

    def at(self, ring: Indices, place: Indices) -> Floats:
        totals: Floats = self.totals[self.rings.index(ring, place)] + place // self.rings.count[ring] * self.lap[ring]
        return totals

    def places(self, ring: Indices, totals: Floats) -> Floats:
        """Where these totals are reached. The amounts must be positive."""
        first = self.rings.first[ring]
        laps, rest = np.divmod(totals - self.totals[first], self.lap[ring])
        index = np.interp(self.totals[first] + rest, self.totals, np.arange(len(self.totals)))
        places: Floats = index - first + laps * self.rings.count[ring]
        return places


def _halves(pairs: np.ndarray, middle: np.ndarray) -> np.ndarray:
    return np.concatenate([np.column_stack([pairs[:, 0], middle]), np.column_stack([middle, pairs[:, 1]])])


def _fit(spans: Spans, targets: Points, inflects: Mask) -> tuple[Points, Floats]:
    """The two handles of each cubic, and its distance from each probe.

    The unknowns are each handle's offset along and across its heading. Distances count mainly along the curve's
    normal, so that it hardly matters at which t the cubic passes a probe.
    """
    start, end = spans.nodes[:, :1], spans.nodes[:, 1:]
    length = np.abs(np.diff(np.hstack([start, targets, end]))).sum(1, keepdims=True) + 1e-6
    free = spans.headings == 0
    inward = np.where(free, unit(targets[:, [0, -1]] - spans.nodes), spans.headings * OPPOSED)
    stiffness = np.hstack([np.full(free.shape, 2e-4), np.where(free, 4e-3, 1e6)])
    usual = length * [1 / 3, 1 / 3, 0, 0]

    def misses(arms: Points) -> tuple[Points, Points]:
        """From the cubic to each probe, along the curve and across it; and what turns a vector into those terms."""
        controls = np.hstack([start, spans.nodes + arms, end])
        turn = unit(np.diff(controls) @ SLOPES).conj()
        return (targets - controls @ WEIGHTS) * turn, turn

    missed, turn = misses(inward * length / 3)
    effect = WEIGHTS[[1, 2, 1, 2]] * np.hstack([inward, 1j * inward])[..., None] * turn[:, None]
    design = np.concatenate([effect.imag, ALONG * effect.real], axis=2)
    values = np.hstack([missed.imag, ALONG * missed.real])
    normal = design @ design.transpose(0, 2, 1) + stiffness[..., None] * np.eye(4)
    offsets = usual + np.linalg.solve(normal, design @ values[..., None])[..., 0]
    along, across = np.clip(offsets[:, :2], 0.1 * length, 0.7 * length), np.where(free, offsets[:, 2:], 0)
    arms = inward * (along + 1j * np.clip(across, -along, along))
    arms = np.where(inflects, arms, _convex(arms, end - start, free))
    return spans.nodes + arms, np.abs(misses(arms)[0].imag)


def _convex(arms: Points, chord: Points, free: Mask) -> Points:
    """Arms, from each node to its handle, with which the cubic bends only one way, if its headings allow that.

    It does when both lie on one side of the chord, and neither reaches the line of the other.
    """
    toward = unit(chord) * OPPOSED
    angles = np.angle(arms * toward.conj()) * OPPOSED
    other = angles[:, ::-1]
    shut = (np.abs(angles) < np.abs(other)) & (angles * np.sign(other) < np.abs(other) / 4)
    angles = np.where(free & shut, other / 4, angles)
    total = angles.sum(1, keepdims=True)
    cross = (angles.prod(1, keepdims=True) > 0) & (np.abs(total) < 3)
    room = np.maximum(MAX_TENSION * np.sin(angles[:, ::-1]) / np.where(cross, np.sin(total), 1), 0.05) * np.abs(chord)
    bent: Points = toward * np.minimum(np.abs(arms), np.where(cross, room, np.inf)) * np.exp(1j * angles * OPPOSED)
    return bent
