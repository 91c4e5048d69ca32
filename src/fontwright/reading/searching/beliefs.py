"""What the search expects before any trial. A reader keeps the beliefs of the rules that they began with."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Self

from fontwright.errors import FontwrightError

FIRST_RULES = 1  # of release 0.2.0
LATEST_RULES = 2
FEWEST_AXES = 5  # with fewer, larger amplitudes would let the trials chase a run of luck


@dataclass(frozen=True)
class Beliefs:
    """Amplitudes and lengths are candidates with their prior probabilities: noisy trials cannot pin down more."""

    noise: float  # SD of log speed from trial to trial
    noise_trials: float  # how many trials that belief is worth
    drift: float  # SD of the part that carries over from trial to trial, in units of the noise
    amplitudes: Mapping[float, float]  # SD of the effect, in units of the noise; in rising order
    averaged: bool  # whether the amplitudes are averaged, or the likeliest is taken
    lengths: Mapping[float, float]  # in three dimensions; distances grow as the root of d
    edge_cost: float  # log speed that a corner is expected to lose against the centre
    dilution: float  # the amplitudes fall as this power of the axes over three: effects on many axes partly cancel
    probing: bool  # whether trials probe the slopes around the leader, or all follow the knowledge gradient

    def diluted(self, dimensions: int) -> Self:
        scale = (3 / max(dimensions, FEWEST_AXES)) ** self.dilution
        return replace(self, amplitudes={scale * size: chance for size, chance in self.amplitudes.items()})


# Stored trials replay through these, so a released entry never changes.
BELIEFS = {
    1: Beliefs(
        noise=0.14,
        noise_trials=6,
        drift=0.0,
        amplitudes={0.5: 0.75, 1.2: 0.2, 4.0: 0.05},
        averaged=False,
        lengths={0.2: 0.15, 0.33: 0.65, 0.55: 0.2},
        edge_cost=0.06,
        dilution=0.0,
        probing=False,
    ),
    2: Beliefs(
        noise=0.19,
        noise_trials=0.3,
        drift=0.5,
        amplitudes={0.12: 0.55, 0.35: 0.35, 1.2: 0.09, 4.0: 0.01},
        averaged=True,
        lengths={0.2: 0.15, 0.33: 0.65, 0.55: 0.2},
        edge_cost=0.11,
        dilution=0.55,
        probing=True,
    ),
}


def beliefs_of(rules: int) -> Beliefs:
    if rules not in BELIEFS:
        raise FontwrightError(f"This release has the search rules {FIRST_RULES} to {LATEST_RULES}, not {rules}.")
    return BELIEFS[rules]
