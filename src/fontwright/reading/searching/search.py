"""The default search: probe the slopes around the leading point, and answer with the posterior maximum."""

from collections.abc import Iterable

import numpy as np
from numpy.polynomial.hermite_e import hermegauss
from numpy.typing import NDArray

from fontwright.reading.searching.beliefs import LATEST_RULES, beliefs_of
from fontwright.reading.searching.model import Posterior, fit
from fontwright.reading.searching.optimiser import Observations, Optimiser
from fontwright.reading.searching.region import Array, Constraint, squared_distances

DEFAULT_TRIALS = 50
RANDOM_STARTS = 5  # readable trials before the model takes over
START_CANDIDATES = 8  # a start is the loneliest of these; more would push every start into a corner
FAR_CANDIDATES = 112
NEAR_CANDIDATES = 48
NEAR_RADIUS = 0.2
ROAMING_PERIOD = 4  # every so many trials, one may go anywhere, lest a far patch of faster settings be missed
PROBES = 32
PROBE_STEPS = (0.17, 0.27)  # any shorter shows too little, and any longer falls off the peak
SLOPE_STEP = 0.1
ASCENT_STEPS = 4
ASCENT_LENGTHS = (0, 0.01, 0.02, 0.04, 0.07, 0.1, 0.15, 0.2, 0.3, 0.45, 0.7)
LEADER_RADII = (0.05,)
ANSWER_CANDIDATES = 1000
ANSWER_RADII = (0.15, 0.1, 0.1, 0.05, 0.05, 0.02, 0.02, 0.01)
SURPRISES, SURPRISE_WEIGHTS = hermegauss(8)  # quadrature over a trial's result, in standard deviations
TIE_BREAK = 1e-6


class Search(Optimiser):
    """Finds the point of the unit cube at which a reader is fastest. It knows nothing of fonts.

    Repeat `point = search.ask()` and `search.tell(point, words_per_minute)`, then take `search.best()`.
    `allows(point)`, if given, says which points may be offered. The answer leaves `start`, which by default is the
    centre, only as far as the trials give reason to. `rules=1` is the search of release 0.2.0.
    """

    def __init__(
        self,
        dimensions: int = 3,
        seed: int = 0,
        allows: Constraint | None = None,
        *,
        start: Iterable[float] | None = None,
        rules: int = LATEST_RULES,
    ) -> None:
        super().__init__(dimensions, seed, allows)
        self.start = None if start is None else self.region.point(start)
        self.beliefs = beliefs_of(rules)

    def _next(self, seen: Observations, rng: np.random.Generator) -> Array:
        candidates = self.region.sample(FAR_CANDIDATES, rng)
        probing = self.beliefs.probing and (len(seen) + 1) % ROAMING_PERIOD != 0
        if seen.readable.sum() < RANDOM_STARTS:
            near = self._probes(self._origin, rng) if probing and seen.readable.all() else candidates
            return _apart((near if len(near) else candidates)[:START_CANDIDATES], seen)
        posterior = fit(seen, self.beliefs, self.start)
        pool = np.vstack([candidates, self.region.keep(seen.points)])
        if self.beliefs.probing:
            leader = self._climb(pool, LEADER_RADII, posterior, seen, rng)
        else:
            leader = pool[np.argmax(_merit(pool, posterior, seen))]
        if probing:
            probes = self._probes(leader, rng)
            if len(probes := probes[_safe(probes, seen)]):
                probe: Array = probes[np.argmax(_slope_information(probes, leader, posterior))]
                return probe
        candidates = np.vstack([leader, candidates, self.region.around(leader, NEAR_RADIUS, NEAR_CANDIDATES, rng)])
        safe = _safe(candidates, seen)
        if not safe.any():
            return _apart(candidates, seen)
        candidates = candidates[safe]
        choice: Array = candidates[np.argmax(_knowledge_gradient(candidates, posterior))]
        return choice

    def _answer(self, seen: Observations, rng: np.random.Generator) -> Array:
        posterior = fit(seen, self.beliefs, self.start)
        starts = np.vstack([self.region.sample(ANSWER_CANDIDATES, rng), self.region.keep(seen.points)])
        return self._climb(starts, ANSWER_RADII, posterior, seen, rng)

    @property
    def _origin(self) -> Array:
        return np.array(self.start or (0.5,) * self.region.dimensions)

    def _climb(
        self,
        starts: Array,
        radii: tuple[float, ...],
        posterior: Posterior,
        seen: Observations,
        rng: np.random.Generator,
    ) -> Array:
        """To the posterior maximum. Among many axes, no random point is near it, but the way up the slope is."""
        if self.beliefs.probing:
            starts = np.vstack([starts, self.region.keep(_uphill(self._origin, posterior))])
        return self.region.maximise(lambda points: _merit(points, posterior, seen), starts, radii, rng)

    def _probes(self, centre: Array, rng: np.random.Generator) -> Array:
        """Allowed points a step away on every axis at once, so that each trial tells of every slope."""
        shape = (PROBES, self.region.dimensions)
        return self.region.keep(np.clip(centre + rng.choice((-1, 1), shape) * rng.uniform(*PROBE_STEPS, shape), 0, 1))


def _uphill(point: Array, posterior: Posterior) -> Array:
    """The points of a steepest ascent of the posterior mean."""
    path = [point]
    for _ in range(ASCENT_STEPS):
        slope = np.subtract(*posterior.effect(_either_side(path[-1], 1e-3)).reshape(2, -1))
        slope[(path[-1] == 0) & (slope < 0) | (path[-1] == 1) & (slope > 0)] = 0
        line = np.clip(path[-1] + np.outer(ASCENT_LENGTHS, slope / (np.linalg.norm(slope) or 1)), 0, 1)
        path.append(line[np.argmax(posterior.effect(line))])
    return np.array(path)


def _either_side(point: Array, step: float) -> Array:
    """(2 d, d) a step up each axis, and then a step down each."""
    steps = step * np.eye(len(point))
    return np.vstack([point + steps, point - steps])


def _slope_information(probes: Array, leader: Array, posterior: Posterior) -> Array:
    """How much a trial at each probe would lower the variance of the slopes at the leader, summed over the axes."""
    sides = _either_side(leader, SLOPE_STEP)
    with_trial, trial_variance = posterior.forecast(np.vstack([sides, probes]))
    above, below = np.split(with_trial[: len(sides), len(sides) :], 2)
    information: Array = ((above - below) ** 2).sum(axis=0) / trial_variance[len(sides) :]
    return information


def _apart(candidates: Array, seen: Observations) -> Array:
    """The candidate that is furthest from every point tried."""
    gaps = squared_distances(candidates, seen.points).min(axis=1, initial=np.inf)
    choice: Array = candidates[np.argmax(gaps)]
    return choice


def _safe(points: Array, seen: Observations) -> NDArray[np.bool_]:
    """Whether the nearest font tried was readable. The excluded patch shrinks as readable fonts close in on it."""
    if seen.readable.all():
        return np.ones(len(points), dtype=bool)
    squares = squared_distances(points, seen.points)
    safe: NDArray[np.bool_] = squares[:, seen.readable].min(axis=1) < squares[:, ~seen.readable].min(axis=1)
    return safe


def _merit(points: Array, posterior: Posterior, seen: Observations) -> Array:
    return np.where(_safe(points, seen), posterior.effect(points), -np.inf)


def _knowledge_gradient(candidates: Array, posterior: Posterior) -> Array:
    """How much a trial at each candidate is expected to raise the best posterior mean (Frazier, Powell and Dayanik).

    A trial that only tells the reader's level moves all means alike and so is worth nothing here. An upper confidence
    bound would take that uncertainty for promise, and stall on one point.
    """
    effect = posterior.effect(candidates)
    with_trial, trial_variance = posterior.forecast(candidates)
    leader = np.argmax(effect)
    gaps = (effect - effect[leader])[:, None]
    moves = (with_trial - with_trial[leader]) / np.sqrt(trial_variance)  # of each gap, for a surprise of one SD
    gains = np.array([(gaps + surprise * moves).max(axis=0) for surprise in SURPRISES])
    # Where no surprise could unseat the leader, prefer the trial that moves the gaps most.
    worth: Array = SURPRISE_WEIGHTS @ gains / SURPRISE_WEIGHTS.sum() + TIE_BREAK * np.abs(moves).mean(axis=0)
    return worth
