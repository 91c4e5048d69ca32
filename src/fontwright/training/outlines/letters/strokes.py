"""Keeping the strokes of an averaged or predicted glyph as thick as they should be, and its bowl like its relative's.

A sum of points can be a few units off on each side of a stroke, and in a light weight that is a lump or a gap.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fontwright.glyphs.glyphset import Floats
from fontwright.glyphs.outline import Points
from fontwright.training.outlines.letters.nudging import Probes
from fontwright.training.outlines.matching.templates import Template

THICKEST = 1.5  # stems; a probe that goes further runs along a stroke, not across it
LIKE_WEIGHT = 0.3  # the logarithm of two stems' ratio at which one font says much less about the other
UNSTEADY = 0.3  # the spread of a probe's logarithm over fonts, from which it is in a joint
MONOLINE = 0.3  # the logarithm of a contrast below which only its direction tells a thick stroke from a thin one
ROUNDS, FURTHEST = 2, 30.0  # units in a round
SLACK = (1.0, 0.04)  # units, and share of a stroke, by which it may miss
STRAYED, NEIGHBOURS = 0.4, 2  # a share of the stroke; and probes on each side
OPEN, CLOSED = (50.0, 220.0), 20.0  # units of white
BOWL = (200.0, 400.0)  # units; between these heights a glyph has neither tail nor ascender
NEAR_BOWL, SHARED = 45.0, 0.85  # units from a model's outline, and the share of the probes there that must be so near


class Drawings(NamedTuple):
    points: Points  # (fonts, segments, 3)
    stems: Floats
    hairlines: Floats

    @property
    def contrasts(self) -> Floats:
        """Logarithms, in a column."""
        contrasts: Floats = np.abs(np.log(self.stems / self.hairlines))[:, None]
        return contrasts


class Strokes:
    """How thick a glyph is at each probe in each own font. Where that is predicted, it follows from the font's pen.

    `trust` says how much each real font counts, and `predicted`, from 0 to 1, how far each own one is not itself real.
    """

    def __init__(self, template: Template, real: Drawings, trust: Floats, own: Drawings, predicted: Floats) -> None:
        usual = trust * np.exp(-np.abs(np.log(real.stems / np.median(own.stems))) / LIKE_WEIGHT)
        usual /= usual.sum()
        self._probes = probes = Probes(template, np.tensordot(usual, real.points, 1))
        self._faced = probes.facing(probes, (1.0, THICKEST * float(usual @ real.stems)), -1)
        seen = np.log(np.maximum(self._thickness(real.points), 1) / real.hairlines[:, None])
        met, seen = ~np.isnan(seen), np.nan_to_num(seen)

        def mean(weights: Floats, values: Floats) -> Floats:
            means: Floats = weights @ (met * values) / (weights @ met + 1e-12)
            return means

        # A stroke is as thick as its font's hairline, times its contrast to this power, times what is left.
        upright = probes.inward.real**2
        power = np.clip((mean(usual, seen) + MONOLINE * upright) / (mean(usual, real.contrasts) + MONOLINE), 0, 1)
        left = seen - power * real.contrasts
        self._steady = (usual @ met > 0.5) & (mean(usual, (left - mean(usual, left)) ** 2) < UNSTEADY**2)
        likeness = np.exp(-((np.log(own.stems[:, None] / real.stems) / LIKE_WEIGHT) ** 2) / 2) + 1e-9
        shares = trust * (likeness / likeness.max(1, keepdims=True) + 1e-3)
        penned = (own.hairlines[:, None] * np.exp(mean(shares, left) + power * own.contrasts))[:, self._steady]

        now = self._thickness(own.points)[:, self._steady]
        now = np.where(np.isnan(now), penned, now)
        # A bold that is predicted from lighter fonts would clog, so it gets no more ink than it has.
        beyond = own.stems > real.stems.max()
        penned[beyond] *= np.minimum(now[beyond].sum(1) / (penned[beyond].sum(1) + 1e-9), 1)[:, None]
        self._wanted = now + predicted[:, None] * (penned - now)

    def summed(self, sums: Floats, points: Points) -> Points:
        """Each row of `sums` times the own fonts' points, with strokes that are that sum of theirs."""
        tables, wanted, probes = np.tensordot(sums, points, 1), sums @ self._wanted, self._probes
        moves, slack = (
            (probes.moves(self._faced) - probes.moves(probes.places))[self._steady],
            SLACK[0] + SLACK[1] * wanted,
        )
        for _ in range(ROUNDS):
            misses = shared_misses(np.nan_to_num(wanted - self._thickness(tables)[:, self._steady]), wanted)
            if not (misses := np.clip(misses - np.clip(misses, -slack, slack), -FURTHEST, FURTHEST)).any():
                break
            tables = probes.nudged(tables, moves, misses)
        return tables

    def clogged(self, tables: Points) -> NDArray[np.bool_]:
        """For each: whether white that is open in the real fonts has all but closed."""
        probes = self._probes
        faced = probes.facing(probes, (-OPEN[1], -OPEN[0]), -1)
        faced[probes.facing(probes, (-OPEN[0], -1.0), -1) >= 0] = -1
        return np.asarray((-probes.gaps(tables, probes, tables, faced, -1) < CLOSED).any(1))

    def _thickness(self, tables: Points) -> Floats:
        return self._probes.gaps(tables, self._probes, tables, self._faced, -1)


def shared_misses(misses: Floats, wanted: Floats) -> Floats:
    """A stroke that is too thin is so for some way. A probe that misses alone, or by a whole stroke, has strayed."""
    misses = np.where(np.abs(misses) < np.maximum(STRAYED * wanted, FURTHEST), misses, 0)
    around = np.median([np.roll(misses, step, 1) for step in range(-NEIGHBOURS, NEIGHBOURS + 1)], axis=0)
    shared: Floats = np.clip(misses, np.minimum(around, 0), np.maximum(around, 0))
    return shared


def on_model(template: Template, points: Points, model: Template, models: Points) -> Points | None:
    """A glyph laid on the letter that it is built from, as Q is on O. None if it is built otherwise."""
    theirs = Probes(model, models.mean(0))
    (left, right), (low, high) = (
        _sides(probes.ring(tables)) for probes, tables in ((Probes(template, points.mean(0)), points), (theirs, models))
    )
    points = stretched = low + (points.real - left) * (high - low) / (right - left) + 1j * points.imag
    for _ in range(ROUNDS):
        ours = Probes(template, points.mean(0))
        faced = ours.facing(theirs, (-NEAR_BOWL, NEAR_BOWL), 1)
        if (
            not (between := (ours.points.imag > BOWL[0]) & (ours.points.imag < BOWL[1])).any()
            or (faced[between] >= 0).mean() < SHARED
        ):
            return None
        misses = np.nan_to_num(ours.gaps(points, theirs, models, faced, 1))
        points = ours.nudged(points, ours.moves(ours.places)[faced >= 0], misses[:, faced >= 0])
    # In a narrow face, a y like v is near enough to u; but its tail is wrenched aside.
    return points if np.abs((points - stretched)[..., 0].mean(0)).max() < NEAR_BOWL else None


def _sides(rings: Points) -> tuple[Floats, Floats]:
    band = (rings.imag > BOWL[0]) & (rings.imag < BOWL[1])
    left, right = np.where(band, rings.real, np.inf).min(1), np.where(band, rings.real, -np.inf).max(1)
    return left[:, None, None], right[:, None, None]
