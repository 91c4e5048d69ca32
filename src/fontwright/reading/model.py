"""A Gaussian process on one reader's log speed.

    log speed of trial t = level + sitting's level + practice(t) + effect(point) + noise or lapse

Only `effect` belongs to the font. Every covariance is held in units of the noise variance, which has a conjugate
prior and is integrated out. Shapes: n trials, m query points, d dimensions.
"""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.linalg.lapack import dpotrf, dtrtri

from fontwright.reading.optimiser import Observations
from fontwright.reading.region import Array, squared_distances

PRIOR_NOISE = 0.14  # SD of log speed from trial to trial
PRIOR_NOISE_TRIALS = 6  # how many trials that belief is worth

# Standard deviations, in units of the noise.
LEVEL = 10.0
SITTING = 1.0
PRACTICE = 0.5  # of each learning curve
PRACTICE_TRIALS = (15.0, 60.0)  # the curves' time constants

# Candidate values with their prior probabilities. A hundred noisy trials cannot pin down more than this.
AMPLITUDES = {0.5: 0.75, 1.2: 0.2, 4.0: 0.05}  # SD of the effect, in units of the noise
LENGTHS = {0.25: 0.2, 0.4: 0.6, 0.65: 0.2}  # in three dimensions; distances grow as the root of d

EDGE_COST = 0.06  # log speed that a corner is expected to lose against the centre, before any trial

LAPSE_RATE = 0.04
LAPSE_SHIFT = -0.5  # log speed
LAPSE_SPREAD = 4.0  # in units of the noise: wide enough to take in a skimmed passage too
LAPSE_ROUNDS = 2

# A speed of 0 has no logarithm, and a cliff would ring through a smooth model, so it enters as a slow trial.
UNREADABLE_SHIFT = -0.3  # log speed, from the sitting's median


@dataclass(frozen=True)
class Posterior:
    points: Array  # (n, d)
    targets: Array  # (n,) log speed less `level` and the prior mean, with lapses shifted back
    level: float  # median log speed
    amplitude: float
    length: float
    noise: float  # SD of log speed
    lapses: NDArray[np.bool_]  # (n,)
    baseline: Array  # (n, n) covariance of level, sittings and practice
    whitener: Array  # (n, n) inverse of the Cholesky factor of the trials' covariance
    weights: Array  # (n,) inverse covariance times targets

    def kernel(self, a: Array, b: Array) -> Array:
        """Prior covariance of the effect."""
        return self.amplitude**2 * correlation(squared_distances(a, b), self.length)

    def effect(self, points: Array) -> Array:
        """(m,) posterior mean of the fonts' effect on log speed. Only differences between points have meaning."""
        return prior_mean(points) + self.kernel(points, self.points) @ self.weights

    def explained(self, points: Array) -> Array:
        """(n, m) factor V such that the first t trials lower the effect's covariance by V[:t].T @ V[:t]."""
        return self.whitener @ self.kernel(self.points, points)

    def covariance(self, points: Array) -> Array:
        """(m, m) posterior covariance of the effect, in log speed squared."""
        explained = self.explained(points)
        return self.noise**2 * (self.kernel(points, points) - explained.T @ explained)

    def forecast(self, points: Array) -> tuple[Array, Array, Array]:
        """What one more trial could show, if read at the level of the last.

        Returns `covariance(points)`; the (m, m) covariance of the effect at each point (rows) with a trial at each
        point (columns); and the (m,) variance of that trial.
        """
        explained = self.explained(points)
        level = self.whitener @ self.baseline[-1]
        covariance = self.kernel(points, points) - explained.T @ explained
        with_level = -(level @ explained)
        variance = covariance.diagonal() + 2 * with_level + self.baseline[-1, -1] - level @ level + 1
        scale = self.noise**2
        return scale * covariance, scale * (covariance + with_level[:, None]), scale * variance

    @property
    def trend(self) -> Array:
        """(n,) log speed expected at each trial in an average font of those tried."""
        return self.level + self.baseline @ self.weights + self.effect(self.points).mean()

    @property
    def scatter(self) -> Array:
        """(n,) each trial's own variance, in units of the noise variance."""
        return _scatter(self.lapses)


def correlation(squares: Array, length: float) -> Array:
    return np.exp(squares * (-0.5 / length**2))


def prior_mean(points: Array) -> Array:
    mean: Array = -EDGE_COST * ((2 * points - 1) ** 2).mean(axis=1)
    return mean


def fit(seen: Observations) -> Posterior:
    """Alternate between choosing the kernel and marking lapses. At least one trial must be readable.

    It starts with no lapses, so that a slow region is explained as a slow region wherever that fits.
    """
    logs = _log_speeds(seen)
    level = float(np.median(logs))
    raw = logs - level - prior_mean(seen.points)
    baseline = _baseline(seen.sittings)
    squares = squared_distances(seen.points, seen.points)
    stretch = math.sqrt(seen.points.shape[1] / 3)
    kernels = {length: correlation(squares, length * stretch) for length in LENGTHS}

    lapses = np.zeros(len(seen), dtype=bool)
    for remaining in range(LAPSE_ROUNDS, -1, -1):
        targets = raw - LAPSE_SHIFT * lapses
        rest = baseline + np.diag(_scatter(lapses))
        amplitude, length = _likeliest_kernel(kernels, rest, targets)
        whitener = dtrtri(dpotrf(amplitude**2 * kernels[length] + rest, lower=True)[0], lower=True)[0]
        white = whitener @ targets
        weights = whitener.T @ white
        noise = math.sqrt(_noise_variance(white @ white, len(seen)))
        marked = _lapses(whitener, weights, noise, lapses) & seen.readable
        if not remaining or np.array_equal(marked, lapses):
            break
        lapses = marked
    return Posterior(
        seen.points, targets, level, amplitude, length * stretch, noise, lapses, baseline, whitener, weights
    )


def _log_speeds(seen: Observations) -> Array:
    readable = seen.readable
    logs = np.log(np.where(readable, seen.speeds, 1))
    for sitting in np.unique(seen.sittings[~readable]):
        within = seen.sittings == sitting
        peers = within & readable if (within & readable).any() else readable
        logs[within & ~readable] = np.median(logs[peers]) + UNREADABLE_SHIFT
    return logs


def _baseline(sittings: NDArray[np.int64]) -> Array:
    curves = PRACTICE * np.exp(-np.arange(len(sittings))[:, None] / np.array(PRACTICE_TRIALS))
    covariance: Array = LEVEL**2 + SITTING**2 * (sittings[:, None] == sittings) + curves @ curves.T
    return covariance


def _scatter(lapses: NDArray[np.bool_]) -> Array:
    return np.where(lapses, LAPSE_SPREAD**2, 1.0)


def _noise_variance(misfit: float, trials: int) -> float:
    return (PRIOR_NOISE_TRIALS * PRIOR_NOISE**2 + misfit) / (PRIOR_NOISE_TRIALS + trials)


def _likeliest_kernel(kernels: dict[float, Array], rest: Array, targets: Array) -> tuple[float, float]:
    """The amplitude and length of highest posterior probability (a multivariate t likelihood)."""
    n = len(targets)
    # With the targets as a last row, the Cholesky factor holds the whitened targets too: one call for each kernel.
    bordered = np.empty((n + 1, n + 1))
    bordered[n, :n] = bordered[:n, n] = targets
    bordered[n, n] = targets @ targets + 1

    def log_probability(choice: tuple[float, float]) -> float:
        amplitude, length = choice
        bordered[:n, :n] = amplitude**2 * kernels[length] + rest
        factor = dpotrf(bordered.T, lower=True, clean=False)[0]
        white = factor[n, :n]
        misfit = (PRIOR_NOISE_TRIALS + n) / 2 * math.log(_noise_variance(white @ white, n))
        return math.log(AMPLITUDES[amplitude] * LENGTHS[length]) - misfit - float(np.log(factor.diagonal()[:n]).sum())

    return max(((amplitude, length) for amplitude in AMPLITUDES for length in LENGTHS), key=log_probability)


def _lapses(whitener: Array, weights: Array, noise: float, lapses: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """The trials that are more probably lapses than not, each judged by what the other trials predict for it.

    The leave-one-out formulas are Rasmussen and Williams' (5.12).
    """
    precision = (whitener * whitener).sum(axis=0)
    residual = weights / precision + LAPSE_SHIFT * lapses
    doubt = 1 / precision - _scatter(lapses)

    def log_density(error: Array, scatter: float) -> Array:
        variance = noise**2 * (doubt + scatter)
        density: Array = -0.5 * (error**2 / variance + np.log(variance))
        return density

    odds = log_density(residual - LAPSE_SHIFT, LAPSE_SPREAD**2) - log_density(residual, 1)
    return odds > math.log((1 - LAPSE_RATE) / LAPSE_RATE)
