"""Repeated confidence intervals for the centre of paired differences, looked at after every block, without end.

Each look is an exact Wilcoxon signed-rank interval at a stricter level than the overall one. The levels come from an
error-spending function (Lan and DeMets), so the chance that any interval ever misses is `2 * ERROR`.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np

from fontwright.reading.searching.region import Array

ERROR = 0.025  # on each side, over all looks together
GRID_STEP = 0.02  # of the running sum, in standard deviations of one block
GRID_REACH = 8  # standard deviations


@dataclass(frozen=True)
class Interval:
    centre: float  # the Hodges-Lehmann estimate
    low: float
    high: float


def error_spent(looks: int) -> float:
    """One side's error that may be used by this many looks. Most goes to looks 2 to 6, which people can sit through.

    The first look gets just over 1 in 1,024, the least with which ten pairs give an interval.
    """
    return ERROR * (looks**3 + 2) / (looks**3 + 66)


def boundaries(spent: Sequence[float]) -> list[float]:
    """The z values that a Gaussian random walk has crossed, by each step, with the probabilities `spent`.

    It carries the distribution of the walks that have not crossed from step to step, on a grid.
    """
    reach = round(GRID_REACH / GRID_STEP)
    step = np.exp(-0.5 * (np.arange(-reach, reach + 1) * GRID_STEP) ** 2)
    step /= step.sum()
    half = math.ceil(reach * math.sqrt(len(spent)))
    lower_edges = (np.arange(-half, half + 1) - 0.5) * GRID_STEP
    mass = np.zeros(2 * half + 1)
    mass[half] = 1
    found = []
    for look, share in enumerate(np.diff(spent, prepend=0), start=1):
        mass = np.convolve(mass, step, mode="same")
        tail = np.cumsum(mass[::-1])
        edge = float(np.interp(share, tail, lower_edges[::-1]))
        mass *= np.clip((edge - lower_edges) / GRID_STEP, 0, 1)
        found.append(edge / math.sqrt(look))
    return found


@cache
def look_level(look: int) -> float:
    """The one-sided level at which this look, counted from 1, is tested."""
    z = boundaries([error_spent(earlier) for earlier in range(1, look + 1)])[-1]
    return math.erfc(z / math.sqrt(2)) / 2


@cache
def critical_rank_sum(pairs: int, level: float) -> int:
    """The largest w with P(signed-rank sum <= w) <= level under no effect, or -1 if there is none."""
    mass = np.zeros(pairs * (pairs + 1) // 4 + 1)
    mass[0] = 1
    for rank in range(1, pairs + 1):
        mass[rank:] += mass[:-rank].copy()
        mass /= 2
    return int(np.searchsorted(np.cumsum(mass), level, side="right")) - 1


def signed_rank_interval(differences: Array, level: float) -> Interval:
    """The shifts that neither one-sided test at `level` rejects: a range of the averages of two differences."""
    first, second = np.triu_indices(len(differences))
    averages = np.sort(differences[first] + differences[second]) / 2
    centre = float(np.median(averages))
    cut = critical_rank_sum(len(differences), level)
    if cut < 0:
        return Interval(centre, -math.inf, math.inf)
    return Interval(centre, float(averages[cut]), float(averages[-1 - cut]))
