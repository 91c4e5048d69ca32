"""A Gaussian process on one reader's log speed.

    log speed of trial t = level + sitting's level + practice(t) + drift(t) + effect(point) + noise or lapse

Only `effect` belongs to the font. Every covariance is held in units of the noise variance, which has a conjugate
prior and is integrated out. Shapes: n trials, m query points, d dimensions.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np
from numpy.typing import NDArray
from scipy.linalg import toeplitz
from scipy.linalg.lapack import dpotrf, dtrtri
from scipy.special import softmax

from fontwright.reading.records import Point
from fontwright.reading.searching.beliefs import BELIEFS, LATEST_RULES, Beliefs
from fontwright.reading.searching.optimiser import Observations
from fontwright.reading.searching.region import Array, squared_distances

# Standard deviations, in units of the noise.
LEVEL = 10.0
SITTING = 1.0
PRACTICE = 1.0  # of each learning curve
PRACTICE_TRIALS = (15.0, 60.0)  # the curves' time constants
DRIFT_MEMORY = 0.75  # correlation of attention's drift from one trial to the next

# A trial is ordinary, a lapse of attention, or skimmed.
STATE_RATES = np.array([0.96, 0.035, 0.005])
STATE_SHIFTS = np.array([0.0, -0.6, 0.6])  # log speed
STATE_SCATTERS = np.array([1.0, 9.0, 9.0])  # variance, in units of the noise variance
LAPSE_ROUNDS = 3

# A speed of 0 has no logarithm, and a cliff would ring through a smooth model, so it enters as a slow trial.
UNREADABLE_SHIFT = -0.3  # log speed, from the sitting's median

States = NDArray[np.intp]


@dataclass(frozen=True)
class Posterior:
    prior_mean: Callable[[Array], Array]  # of the effect
    points: Array  # (n, d)
    targets: Array  # (n,) log speed less `level` and the prior mean, with lapses and skims shifted back
    level: float  # median log speed
    amplitude: float
    length: float
    noise: float  # SD of log speed
    states: States  # (n,) 0 for an ordinary trial, 1 for a lapse, 2 for a skim
    baseline: Array  # (n, n) covariance of level, sittings, practice and drift
    whitener: Array  # (n, n) inverse of the Cholesky factor of the trials' covariance
    weights: Array  # (n,) inverse covariance times targets
    score: float  # log probability of this kernel and these states, up to a constant

    def kernel(self, a: Array, b: Array) -> Array:
        """Prior covariance of the effect."""
        return self.amplitude**2 * correlation(squared_distances(a, b), self.length)

    def effect(self, points: Array) -> Array:
        """(m,) posterior mean of the fonts' effect on log speed. Only differences between points have meaning."""
        return self.prior_mean(points) + self.kernel(points, self.points) @ self.weights

    def explained(self, points: Array) -> Array:
        """(n, m) factor V such that the first t trials lower the effect's covariance by V[:t].T @ V[:t]."""
        return self.whitener @ self.kernel(self.points, points)

    def covariance(self, points: Array) -> Array:
        """(m, m) posterior covariance of the effect, in log speed squared."""
        explained = self.explained(points)
        return self.noise**2 * (self.kernel(points, points) - explained.T @ explained)

    def forecast(self, points: Array) -> tuple[Array, Array]:
        """What one more trial could show, if read at the level of the last.

        Returns the (m, m) covariance of the effect at each point (rows) with a trial at each point (columns), and
        the (m,) variance of that trial.
        """
        explained = self.explained(points)
        level = self.whitener @ self.baseline[-1]
        covariance = self.kernel(points, points) - explained.T @ explained
        with_level = -(level @ explained)
        variance = covariance.diagonal() + 2 * with_level + self.baseline[-1, -1] - level @ level + 1
        return self.noise**2 * (covariance + with_level[:, None]), self.noise**2 * variance

    @property
    def trend(self) -> Array:
        """(n,) log speed expected at each trial in an average font of those tried."""
        return self.baseline @ self.weights + (self.level + float(self.effect(self.points).mean()))

    @property
    def scatter(self) -> Array:
        """(n,) each trial's own variance, in units of the noise variance."""
        return STATE_SCATTERS[self.states]


def correlation(squares: Array, length: float) -> Array:
    return np.exp(squares * (-0.5 / length**2))


def bowl(points: Array, edge_cost: float, start: Point | None = None) -> Array:
    """The effect that is expected before any trial. It is highest at `start`, or else at the centre."""
    mean: Array = -edge_cost * ((2 * points - 2 * np.array(start or 0.5)) ** 2).mean(axis=1)
    return mean


def fit(seen: Observations, beliefs: Beliefs = BELIEFS[LATEST_RULES], start: Point | None = None) -> Posterior:
    """The likeliest kernel and set of lapses that alternating between the two can find. Needs a readable trial.

    Odd speeds may be lapses in a gentle landscape, or real in a steep one. Each reading confirms itself, so both are
    followed and the likelier is kept.
    """
    beliefs = beliefs.diluted(seen.points.shape[1])
    logs = _log_speeds(seen)
    level = float(np.median(logs))
    prior_mean = partial(bowl, edge_cost=beliefs.edge_cost, start=start)
    raw = logs - level - prior_mean(seen.points)
    baseline = _baseline(seen.sittings, beliefs.drift)
    squares = squared_distances(seen.points, seen.points)
    stretch = math.sqrt(seen.points.shape[1] / 3)
    kernels = {length: correlation(squares, length * stretch) for length in beliefs.lengths}

    def condition(states: States, kernel: tuple[float, float] | None = None) -> Posterior:
        targets = raw - STATE_SHIFTS[states]
        rest = baseline + np.diag(STATE_SCATTERS[states])
        amplitude, length = kernel or _likeliest_kernel(beliefs, kernels, rest, targets)
        whitener = dtrtri(dpotrf(amplitude**2 * kernels[length] + rest, lower=True)[0], lower=True)[0]
        white = whitener @ targets
        return Posterior(
            prior_mean=prior_mean,
            points=seen.points,
            targets=targets,
            level=level,
            amplitude=amplitude,
            length=length * stretch,
            noise=math.sqrt(_noise_variance(beliefs, white)),
            states=states,
            baseline=baseline,
            whitener=whitener,
            weights=whitener.T @ white,
            score=_score(beliefs, amplitude, length, white, 1 / whitener.diagonal())
            + np.log(STATE_RATES[states]).sum(),
        )

    states = np.zeros(len(seen), dtype=np.intp)
    gentle = condition(states, (min(beliefs.amplitudes), max(beliefs.lengths, key=beliefs.lengths.__getitem__)))
    fits: dict[bytes, Posterior] = {}
    for first in (states, _likeliest_states(gentle) * seen.readable):
        states = first
        for _ in range(LAPSE_ROUNDS):
            if states.tobytes() in fits:
                break
            posterior = fits[states.tobytes()] = condition(states)
            states = _likeliest_states(posterior) * seen.readable
    return max(fits.values(), key=lambda posterior: posterior.score)


def _log_speeds(seen: Observations) -> Array:
    readable = seen.readable
    logs = np.log(np.where(readable, seen.speeds, 1))
    for sitting in np.unique(seen.sittings[~readable]):
        within = seen.sittings == sitting
        peers = within & readable if (within & readable).any() else readable
        logs[within & ~readable] = np.median(logs[peers]) + UNREADABLE_SHIFT
    return logs


def _baseline(sittings: NDArray[np.int64], drift: float) -> Array:
    trials = np.arange(len(sittings))
    curves = PRACTICE * np.exp(-trials[:, None] / np.array(PRACTICE_TRIALS))
    within = SITTING**2 + drift**2 * toeplitz(DRIFT_MEMORY**trials)
    covariance: Array = LEVEL**2 + within * (sittings[:, None] == sittings) + curves @ curves.T
    return covariance


def _noise_variance(beliefs: Beliefs, white: Array) -> float:
    return (beliefs.noise_trials * beliefs.noise**2 + float(white @ white)) / (beliefs.noise_trials + len(white))


def _likeliest_kernel(
    beliefs: Beliefs, kernels: dict[float, Array], rest: Array, targets: Array
) -> tuple[float, float]:
    """The amplitude and length of highest posterior probability, or that length with the mean log amplitude.

    The mean grows with the evidence. The mode jumps, and then a run of luck throws the answer far.
    """
    n = len(targets)
    # With the targets as a last row, the Cholesky factor holds the whitened targets too: one call for each kernel.
    bordered = np.empty((n + 1, n + 1))
    bordered[n, :n] = bordered[:n, n] = targets
    bordered[n, n] = targets @ targets + 1

    def log_probability(amplitude: float, length: float) -> float:
        bordered[:n, :n] = amplitude**2 * kernels[length] + rest
        factor = dpotrf(bordered.T, lower=True, clean=False)[0]
        return _score(beliefs, amplitude, length, factor[n, :n], factor.diagonal()[:n])

    amplitudes, lengths = list(beliefs.amplitudes), list(beliefs.lengths)
    scores = np.array([[log_probability(amplitude, length) for length in lengths] for amplitude in amplitudes])
    row, column = np.unravel_index(scores.argmax(), scores.shape)
    if not beliefs.averaged:
        return amplitudes[row], lengths[column]
    return math.exp(softmax(scores).sum(axis=1) @ np.log(amplitudes)), lengths[column]


def _score(beliefs: Beliefs, amplitude: float, length: float, white: Array, pivots: Array) -> float:
    """Log prior of a kernel plus the multivariate t log likelihood, from the Cholesky factor's diagonal `pivots`."""
    prior = np.interp(amplitude, list(beliefs.amplitudes), list(beliefs.amplitudes.values())) * beliefs.lengths[length]
    misfit = (beliefs.noise_trials + len(white)) / 2 * math.log(_noise_variance(beliefs, white))
    return math.log(prior) - misfit - float(np.log(pivots).sum())


def _likeliest_states(posterior: Posterior) -> States:
    """Judge each trial by what the others predict for it (leave-one-out; Rasmussen and Williams, equation 5.12)."""
    precision = (posterior.whitener**2).sum(axis=0)
    residual = posterior.weights / precision + STATE_SHIFTS[posterior.states]
    variance = posterior.noise**2 * ((1 / precision - posterior.scatter)[:, None] + STATE_SCATTERS)
    misfit = (residual[:, None] - STATE_SHIFTS) ** 2 / variance + np.log(variance)
    states: States = np.argmax(np.log(STATE_RATES) - misfit / 2, axis=1)
    return states
