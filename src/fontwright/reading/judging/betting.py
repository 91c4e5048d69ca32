"""A test of paired differences that may be looked at after every pair, for as long as they keep coming.

It bets on the sign of each difference, at even odds, with a stake that may depend on the difference's size and on all
earlier pairs. If a fair coin set each pair's order and the setting changes nothing, every sign is a coin toss,
whatever the times' distribution, trend or correlation. The wealth is then a martingale, and by Ville's inequality it
ever reaches 1 / ERROR with a probability of at most ERROR.
"""

import math

import numpy as np
from scipy.optimize import brentq
from scipy.special import logsumexp

from fontwright.reading.judging.sequential import ERROR, Interval
from fontwright.reading.searching.region import Array

SHIFTS = np.array([0.03, 0.06, 0.12, 0.24])  # one bettor expects each of these, and they share the wealth equally
PRIOR_SPREAD = 0.2  # SD of a difference
PRIOR_PAIRS = 5  # how many pairs that belief is worth
CLIP = 2.0  # a difference counts as at most this many SDs
REACH = 5.0  # no interval's end is sought further from 0
WINNING = -math.log(ERROR)


def log_wealth(differences: Array, above: float = 0.0) -> Array:
    """After each pair, of betting that the differences' centre is more than `above`. It falls as `above` rises."""
    spread = _spreads(differences)
    stakes = SHIFTS[:, None] * np.clip((differences - above) / spread, -CLIP, CLIP) / spread
    # 1 + tanh(stake): for small stakes, the likelihood ratio of a Gaussian shift, given the difference's size.
    factors = math.log(2) - np.logaddexp(0, -2 * stakes)
    wealth: Array = logsumexp(factors.cumsum(axis=1), axis=0) - math.log(len(SHIFTS))
    return wealth


def betting_interval(differences: Array) -> Interval:
    """The centres against which neither bet has won, around a Huber estimate. An end may be infinite."""
    spread = _spreads(differences)
    centre = brentq(lambda at: (np.clip((differences - at) / spread, -CLIP, CLIP) / spread).sum(), -REACH, REACH)
    return Interval(centre, _lowest(differences), -_lowest(-differences))


def _lowest(differences: Array) -> float:
    def lead(above: float) -> float:
        return float(log_wealth(differences, above)[-1]) - WINNING

    return float(brentq(lead, -REACH, REACH)) if lead(-REACH) > 0 else -math.inf


def _spreads(differences: Array) -> Array:
    """For each pair, the SD that the earlier ones suggest. Their mean size is used, which a lapse moves little."""
    sizes = np.cumsum(np.r_[PRIOR_PAIRS * PRIOR_SPREAD, np.abs(differences[:-1]) * math.sqrt(math.pi / 2)])
    spreads: Array = sizes / (PRIOR_PAIRS + np.arange(len(differences)))
    return spreads
