"""How much faster or slower each passage is read than the rest, learned from a study's other participants.

    log speed = level of the reader's sitting + passage's effect + noise

An effect is fixed when its trial starts, and stored with it. It owes nothing to which setting that trial shows, so
taking it out leaves the blind test valid however wrong it is, and later participants cannot change a verdict.
"""

from collections.abc import Hashable, Iterable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

PRIOR_READINGS = 2.0  # variance of the noise over that of the passages, which are a third of the whole in real readers
LARGEST_RESIDUAL = 0.5  # log speed; a lapse counts as no more than this
SWEEPS = 20


class Timing(NamedTuple):
    """A trial that counted."""

    reader: int
    sitting: int
    passage: str  # its id
    words_per_minute: float


def passage_effects(timings: Iterable[Timing]) -> dict[str, float]:
    """In log speed, by passage. An effect is shrunk towards 0, and the more so the fewer have read the passage."""
    read = [timing for timing in timings if timing.words_per_minute > 0]
    if not read:
        return {}
    logs = np.log([timing.words_per_minute for timing in read])
    sitting = _numbered([(timing.reader, timing.sitting) for timing in read])
    passage = _numbered([timing.passage for timing in read])
    lengths = np.bincount(sitting)
    readings = np.bincount(passage) + PRIOR_READINGS
    effects = np.zeros(len(readings))
    for _ in range(SWEEPS):
        levels = np.bincount(sitting, logs - effects[passage]) / lengths
        residuals = np.clip(logs - levels[sitting] - effects[passage], -LARGEST_RESIDUAL, LARGEST_RESIDUAL)
        effects = np.bincount(passage, residuals + effects[passage]) / readings
    return dict(zip(dict.fromkeys(timing.passage for timing in read), effects.tolist(), strict=True))


def _numbered(labels: Sequence[Hashable]) -> NDArray[np.intp]:
    """From 0, in the order of first appearance."""
    numbers: dict[Hashable, int] = {}
    return np.array([numbers.setdefault(label, len(numbers)) for label in labels])
