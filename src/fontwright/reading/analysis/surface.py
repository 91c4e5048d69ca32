"""Views of one reader's posterior: cuts through a point, and how its uncertainty fell. All are in log speed."""

from dataclasses import dataclass

import numpy as np

from fontwright.reading.records import Point
from fontwright.reading.searching.model import Posterior
from fontwright.reading.searching.region import Array, Region

STEPS = np.linspace(0, 1, 41)
PROBES = 400


@dataclass(frozen=True)
class Cut:
    """The effect at `STEPS` along one axis, relative to the point cut through. NaN where fonts are not allowed."""

    mean: Array
    deviation: Array


@dataclass(frozen=True)
class Uncertainty:
    overall: Array  # (trials + 1,) SD of a font's effect relative to the mean font, over the whole region
    at_answer: Array  # (trials + 1,) the same at one point
    local_fall: float  # mean share of that variance which a trial removed at its own font


def cut(posterior: Posterior, region: Region, through: Point, axis: int) -> Cut:
    points = np.tile(through, (len(STEPS) + 1, 1))
    points[1:, axis] = STEPS
    effect, covariance = posterior.effect(points), posterior.covariance(points)
    variance = np.maximum(covariance.diagonal() + covariance[0, 0] - 2 * covariance[0], 0)
    return Cut(_masked(effect[1:] - effect[0], points[1:], region), np.sqrt(variance[1:]))


def plane(posterior: Posterior, region: Region, through: Point, across: int, up: int) -> Array:
    """(up, across) grid of the effect relative to `through`."""
    points = np.tile(through, (len(STEPS) ** 2, 1))
    points[:, across], points[:, up] = (grid.ravel() for grid in np.meshgrid(STEPS, STEPS))
    effect = posterior.effect(points) - posterior.effect(np.array([through]))
    return _masked(effect, points, region).reshape(len(STEPS), len(STEPS))


def uncertainty(posterior: Posterior, region: Region, answer: Point) -> Uncertainty:
    """With the final kernel and noise held fixed, so that the steps are comparable."""
    probes = region.sample(PROBES, np.random.default_rng(0))
    points = np.vstack([probes, posterior.points, answer])
    with_probes = posterior.kernel(points, probes).mean(axis=1)
    prior = posterior.amplitude**2 - 2 * with_probes + with_probes[: len(probes)].mean()
    explained = posterior.explained(points)
    removed = (explained - explained[:, : len(probes)].mean(axis=1, keepdims=True)) ** 2
    variance = np.maximum(np.vstack([prior, prior - np.cumsum(removed, axis=0)]), 1e-12)
    local = removed[:, len(probes) :].diagonal() / variance[:-1, len(probes) :].diagonal()
    overall = np.sqrt(variance[:, : len(probes)].mean(axis=1))
    return Uncertainty(posterior.noise * overall, posterior.noise * np.sqrt(variance[:, -1]), float(local.mean()))


def _masked(values: Array, points: Array, region: Region) -> Array:
    if region.allows is None:
        return values
    return np.where([region.allows(tuple(point)) for point in points.tolist()], values, np.nan)
