"""Fitting cubics to stretches of the rings, all at once, and splitting those that fit badly."""

from dataclasses import dataclass

import numpy as np

from fontwright.fontfile.trace.rings import Indices, Rings
from fontwright.glyphs.glyphset import Floats
from fontwright.glyphs.outline import Points, bernstein, unit

PROBES = (np.arange(9) + 0.5) / 9
TOLERANCE = 0.5  # steps of the ring; wobble below this is smoothed away
MIN_SPLIT_POINTS = 7
MAX_SPLITS = 3
REFINEMENTS = 2


@dataclass(frozen=True)
class Spans:
    """Stretches to fit. Each pair of columns is the start and the end."""

    ring: Indices
    places: Floats  # (spans, 2)
    nodes: Points  # (spans, 2)
    headings: Points  # (spans, 2) along the ring; 0 at a corner, where the fit chooses


def fit_curves(rings: Rings, spans: Spans) -> tuple[Indices, Floats, Points]:
    """Each cubic's ring, its starting place, and its row of `Contour.points`."""
    done = []
    for splits_left in range(MAX_SPLITS, -1, -1):
        handles, errors = _fit(rings, spans)
        extent = spans.places[:, 1] - spans.places[:, 0]
        bad = (errors.max(1) > TOLERANCE * rings.step[spans.ring]) & (extent >= MIN_SPLIT_POINTS) & (splits_left > 0)
        done.append((spans.ring[~bad], spans.places[~bad, 0], np.column_stack([spans.nodes[:, 0], handles])[~bad]))
        if not bad.any():
            break
        ring = spans.ring[bad]
        place = spans.places[bad, 0] + extent[bad] * (0.25 + PROBES[errors[bad].argmax(1)] / 2)
        reach = np.minimum(extent[bad] / 6, 4)
        heading = unit(rings.at(ring, place + reach) - rings.at(ring, place - reach))

        def halves(pairs: np.ndarray, middle: np.ndarray) -> np.ndarray:
            return np.concatenate([np.column_stack([pairs[:, 0], middle]), np.column_stack([middle, pairs[:, 1]])])

        spans = Spans(
            np.tile(ring, 2),
            halves(spans.places[bad], place),
            halves(spans.nodes[bad], rings.at(ring, place)),
            halves(spans.headings[bad], heading),
        )
    ring, place, rows = (np.concatenate(column) for column in zip(*done, strict=True))
    return ring, place, rows


def _fit(rings: Rings, spans: Spans) -> tuple[Points, Floats]:
    """The two handles of each cubic, and its distance from each probe.

    The unknowns are each handle's offset along and across its heading. Distances count mainly along the curve's
    normal, which converges in a few rounds where point-to-point fitting takes dozens.
    """
    extent = spans.places[:, 1:] - spans.places[:, :1]
    targets = rings.at(spans.ring[:, None], spans.places[:, :1] + extent * PROBES)
    start, end = spans.nodes[:, :1], spans.nodes[:, 1:]
    length = np.abs(np.diff(np.hstack([start, targets, end]))).sum(1, keepdims=True) + 1e-6
    free = spans.headings == 0
    guessed = unit(np.hstack([targets[:, 1:2] - start, end - targets[:, -2:-1]]))
    inward = np.where(free, guessed, spans.headings) * [1, -1]
    axes = np.hstack([inward, 1j * inward])
    stiffness = np.hstack([np.full(free.shape, 2e-4), np.where(free, 4e-3, 1e6)])
    usual = length * [1 / 3, 1 / 3, 0, 0]
    t = np.broadcast_to(PROBES, targets.shape)
    handles = spans.nodes + inward * length / 3

    def evaluate() -> tuple[Points, Points]:
        s, first, second = 1 - t, handles[:, :1], handles[:, 1:]
        position = s * s * (s * start + 3 * t * first) + t * t * (3 * s * second + t * end)
        return position, 3 * (s * s * (first - start) + 2 * s * t * (second - first) + t * t * (end - second))

    position, velocity = evaluate()
    for _ in range(REFINEMENTS):
        weights, turn = bernstein(t), unit(velocity).conj()
        wanted = (targets - weights[..., :2].sum(-1) * start - weights[..., 2:].sum(-1) * end) * turn
        effect = weights[..., [1, 2, 1, 2]] * axes[:, None] * turn[..., None]
        design = np.concatenate([effect.imag, 0.12 * effect.real], axis=1)
        values = np.concatenate([wanted.imag, 0.12 * wanted.real], axis=1)
        transposed = design.transpose(0, 2, 1)
        normal = transposed @ design + stiffness[..., None] * np.eye(4)
        offsets = np.linalg.solve(normal, transposed @ values[..., None] + (stiffness * usual)[..., None])[..., 0]
        along, across = np.clip(offsets[:, :2], 0.1 * length, 0.62 * length), np.where(free, offsets[:, 2:], 0)
        handles = spans.nodes + inward * (along + 1j * np.clip(across, -along, along))
        position, velocity = evaluate()
        t = np.clip(t + ((targets - position) * velocity.conj()).real / (np.abs(velocity) ** 2 + 1e-9), 0, 1)
        position, velocity = evaluate()
    return handles, np.abs(targets - position)
