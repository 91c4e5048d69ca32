"""The tables of `fontwright simulate`: many readers through each experiment."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from statistics import median

from fontwright.reading import adaptifont
from fontwright.reading.search import DEFAULT_TRIALS
from fontwright.reading.simulation import searches, verdicts
from fontwright.reading.simulation.readers import Population
from fontwright.reading.simulation.searches import Mean
from fontwright.reading.simulation.verdicts import Told

CHECKPOINTS = (DEFAULT_TRIALS, adaptifont.TRIALS)
REPORTED_BLOCKS = (2, 4, 6)
SIGNIFICANCE = 0.05

Seeds = Callable[[str], Iterable[int]]  # one seed for each reader, given a label to show while they are read


@dataclass(frozen=True)
class Recovery:
    """Mean share of the gain that a method's answer recovers."""

    method: str
    trials: int
    share: Mean


@dataclass(frozen=True)
class ClusterClaims:
    significant: float  # share of readers
    median_gain: float


def compare_searches(population: Population, methods: Iterable[str], seeds: Seeds) -> list[Recovery]:
    """Every method meets the same readers. The last row is the centre of the cube, with no search."""
    rows = []
    for method in methods:
        shares = [searches.recovered(method, population, seed, CHECKPOINTS) for seed in seeds(method)]
        columns = zip(CHECKPOINTS, zip(*shares, strict=True), strict=True)
        rows += [Recovery(method, trials, Mean.of(column)) for trials, column in columns]
    centre = [searches.unsearched(population, seed) for seed in seeds("no search")]
    return [*rows, Recovery("no search", 0, Mean.of(centre))]


def follow_verdicts(population: Population, blocks: int, seeds: Seeds) -> list[Told]:
    histories = [verdicts.looks(population, seed, blocks) for seed in seeds("verdicts")]
    reported = sorted({count for count in (*REPORTED_BLOCKS, blocks) if count <= blocks})
    return [verdicts.told(histories, count, population.gain) for count in reported]


def cluster_claims(population: Population, seeds: Seeds) -> ClusterClaims:
    """What the paper's cluster test tells readers whom no font helps."""
    tests = [searches.cluster_test(replace(population, gain=0), seed, adaptifont.TRIALS) for seed in seeds("clusters")]
    return ClusterClaims(sum(p < SIGNIFICANCE for p, _ in tests) / len(tests), median(gain for _, gain in tests))
