"""Real readers' times, replayed as a simulated reader's luck, and the measures by which the two are compared."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from fontwright.errors import FontwrightError
from fontwright.reading.searching.region import Array

KIN = 12  # readers of like noise, whose trials are chained into one longer series
ENDS = 10  # trials at each end of a sitting, between which practice is measured


@dataclass(frozen=True)
class Sitting:
    passages: tuple[str, ...]
    logs: Array  # log speed, about a level of no meaning


@dataclass(frozen=True)
class Noise:
    """Of log speed, about each reader's mean."""

    deviation: float  # the median reader's SD
    passage_share: float | None  # of the variance; None if no passage was read twice
    correlation: float  # of one trial with the next
    practice: float  # gain from the first ten trials to the last ten


@dataclass(frozen=True)
class Times:
    """One sitting for each real reader."""

    readers: tuple[Sitting, ...]

    def chain(self, seed: int, rng: np.random.Generator) -> Iterator[Sitting]:
        """Seeds take the readers in turn. When a reader's trials run out, one of like noise reads on."""
        first, *kin = self._by_likeness(seed)[: self._kin]
        order = [first, *rng.permutation(kin).tolist()]
        while True:
            yield from (self.readers[reader] for reader in order)

    def strangers(self, seed: int, count: int, rng: np.random.Generator) -> list[Sitting]:
        """So many readers, none of whom is in the seed's chain."""
        rest = self._by_likeness(seed)[self._kin :]
        if count > len(rest):
            raise FontwrightError(f"The table has too few readers for {count} others. It allows {len(rest)}.")
        return [self.readers[reader] for reader in rng.permutation(rest)[:count]]

    @property
    def _kin(self) -> int:
        return min(KIN, (len(self.readers) + 1) // 2)

    @cached_property
    def _deviations(self) -> Array:
        return np.array([reader.logs.std() for reader in self.readers])

    def _by_likeness(self, seed: int) -> list[int]:
        first = seed % len(self.readers)
        gaps = np.abs(self._deviations - self._deviations[first])
        gaps[first] = -1
        return [int(reader) for reader in np.argsort(gaps, kind="stable")]


def measure_noise(readers: Sequence[Sitting]) -> Noise:
    centred = [reader.logs - reader.logs.mean() for reader in readers]
    variance = float(np.concatenate(centred).var()) or 1.0
    by_passage = defaultdict(list)
    for reader, logs in zip(readers, centred, strict=True):
        for passage, log in zip(reader.passages, logs.tolist(), strict=True):
            by_passage[passage].append(log)
    # Two readings of one passage share only its effect, so their mean product is that effect's variance.
    products = sum(sum(logs) ** 2 - sum(log**2 for log in logs) for logs in by_passage.values())
    twos = sum(len(logs) * (len(logs) - 1) for logs in by_passage.values())
    return Noise(
        deviation=float(np.median([logs.std(ddof=1) for logs in centred])),
        passage_share=products / twos / variance if twos else None,
        correlation=float(np.concatenate([logs[1:] * logs[:-1] for logs in centred]).mean()) / variance,
        practice=float(np.expm1(np.mean([logs[-ENDS:].mean() - logs[:ENDS].mean() for logs in centred]))),
    )
