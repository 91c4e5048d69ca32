"""What the search expects before any trial. A reader keeps the beliefs of the rules that they began with."""

from collections.abc import Mapping
from dataclasses import dataclass

from fontwright.errors import FontwrightError

FIRST_RULES = 1  # of release 0.2.0
LATEST_RULES = 2


@dataclass(frozen=True)
class Beliefs:
    """Amplitudes and lengths are candidates with their prior probabilities: noisy trials cannot pin down more."""

    noise: float  # SD of log speed from trial to trial
    amplitudes: Mapping[float, float]  # SD of the effect, in units of the noise
    lengths: Mapping[float, float]  # in three dimensions; distances grow as the root of d
    edge_cost: float  # log speed that a corner is expected to lose against the centre


# Stored trials replay through these, so a released entry never changes.
BELIEFS = {
    1: Beliefs(0.14, {0.5: 0.75, 1.2: 0.2, 4.0: 0.05}, {0.2: 0.15, 0.33: 0.65, 0.55: 0.2}, 0.06),
    2: Beliefs(0.14, {0.5: 0.75, 1.2: 0.2, 4.0: 0.05}, {0.2: 0.15, 0.33: 0.65, 0.55: 0.2}, 0.06),
}


def beliefs_of(rules: int) -> Beliefs:
    if rules not in BELIEFS:
        raise FontwrightError(f"This release has the search rules {FIRST_RULES} to {LATEST_RULES}, not {rules}.")
    return BELIEFS[rules]
