"""Default Bayes factors, with the priors that JASP uses. Each is the natural logarithm of BF10."""

import math
from collections.abc import Sequence

import numpy as np
from scipy.special import logsumexp

from fontwright.reading.searching.region import Array

FIXED_EFFECT_SCALE = 0.5
LOG_G = np.linspace(-12, 16, 561)
CORRELATION_STEPS = 1000


def anova(groups: Sequence[Array], scale: float = FIXED_EFFECT_SCALE) -> float:
    """One-way ANOVA (Rouder, Morey, Speckman and Province, 2012): group effects are N(0, g), g ~ scale² / χ²(1).

    The grand mean has a flat prior, which takes up the effects' mean, so no sum-to-zero projection is needed.
    """
    values = np.concatenate(groups)
    sizes = np.array([len(group) for group in groups])
    means = np.array([group.mean() for group in groups])
    total = ((values - values.mean()) ** 2).sum()
    within = sum(((group - group.mean()) ** 2).sum() for group in groups)
    g = np.exp(LOG_G)
    inflation = 1 + g[:, None] * sizes
    weights = sizes / inflation
    centre = weights @ means / weights.sum(axis=1)
    misfit = within + (weights * (means - centre[:, None]) ** 2).sum(axis=1)
    log_determinant = np.log(inflation).sum(axis=1) + np.log(weights.sum(axis=1) / len(values))
    log_ratio = -log_determinant / 2 - (len(values) - 1) / 2 * np.log(misfit / total)
    log_prior = math.log(scale / math.sqrt(2 * math.pi)) - LOG_G / 2 - scale**2 / (2 * g)  # density of log g
    return float(logsumexp(log_ratio + log_prior)) + math.log(LOG_G[1] - LOG_G[0])


def correlation(r: float, count: int) -> float:
    """Pearson's correlation with a uniform prior, by Jeffreys' likelihood, which is exact to order 1 / count."""
    rho = (np.arange(CORRELATION_STEPS) + 0.5) * 2 / CORRELATION_STEPS - 1
    log_ratio = (count - 1) / 2 * np.log1p(-(rho**2)) - (count - 1.5) * np.log1p(-rho * r)
    return float(logsumexp(log_ratio)) - math.log(CORRELATION_STEPS)
