"""The tables of `fontwright simulate`: many readers through each experiment."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from statistics import median

from fontwright.reading.judging.verdict import Finding
from fontwright.reading.searching import adaptifont
from fontwright.reading.searching.preference import CHOICES
from fontwright.reading.searching.search import DEFAULT_TRIALS
from fontwright.reading.simulation import books, choosers, searches, verdicts
from fontwright.reading.simulation.readers import STUDY_SITTINGS, Population, sittings
from fontwright.reading.simulation.searches import Mean
from fontwright.reading.simulation.times import Noise, measure_noise
from fontwright.reading.simulation.verdicts import Told

CHECKPOINTS = (DEFAULT_TRIALS, adaptifont.TRIALS)
REPORTED_BLOCKS = (2, 4, 6)
REPORTED_SCREENS = (300, 600, 1200, 1800)
SIGNIFICANCE = 0.05

Seeds = Callable[[str], Iterable[int]]  # one seed for each reader, given a label to show while they are read


@dataclass(frozen=True)
class Recovery:
    """Mean share of the gain that a method's answer recovers."""

    method: str
    trials: int
    share: Mean
    lead: Mean  # over no search, reader by reader


@dataclass(frozen=True)
class BookTold:
    """Shares of readers who have a settled verdict by so many screens."""

    screens: int
    faster: float
    slower: float
    no_difference: float


@dataclass(frozen=True)
class ClusterClaims:
    significant: float  # share of readers
    median_gain: float


def compare_searches(
    population: Population, methods: Iterable[str], seeds: Seeds, checkpoints: Sequence[int] = CHECKPOINTS
) -> list[Recovery]:
    """Every method meets the same readers. The last row is the start, with no search."""
    start = [searches.unsearched(population, seed) for seed in seeds("no search")]
    rows = []
    for method in methods:
        shares = [searches.recovered(method, population, seed, checkpoints) for seed in seeds(method)]
        columns = zip(checkpoints, zip(*shares, strict=True), strict=True)
        rows += [_recovery(method, trials, column, start) for trials, column in columns]
    return [*rows, _recovery("no search", 0, start, start)]


def compare_choices(population: Population, wavering: float, seeds: Seeds) -> list[Recovery]:
    """The preference route, the same model with random pairs, and the centre."""
    centre = [searches.unsearched(replace(population, start_error=None), seed) for seed in seeds("no choices")]
    rows = []
    for method, at_random in (("default", False), ("random", True)):
        shares = [choosers.preferred(population, wavering, seed, random_pairs=at_random) for seed in seeds(method)]
        rows.append(_recovery(method, CHOICES, shares, centre))
    return [*rows, _recovery("no choices", 0, centre, centre)]


def follow_books(population: Population, screens: int, seeds: Seeds) -> list[BookTold]:
    """The first settled verdict stands, so the last look says what each reader was told, and when."""
    ends = [books.read_book(population, seed, screens) for seed in seeds("books")]

    def share(finding: Finding, by: int) -> float:
        told = [end for end in ends if end.verdict.settled and end.verdict.finding is finding]
        return sum(end.counted + sum(end.left_out) <= by for end in told) / len(ends)

    return [
        BookTold(by, share(Finding.FASTER, by), share(Finding.SLOWER, by), share(Finding.NO_DIFFERENCE, by))
        for by in sorted({count for count in (*REPORTED_SCREENS, screens) if count <= screens})
    ]


def compare_noise(population: Population, seeds: Seeds) -> dict[str, Noise]:
    """Of the first sittings of one simulated study's readers, and of the real times if there are any."""
    numbers = list(seeds("noise"))
    _, read = sittings(replace(population, times=None, others=len(numbers)), numbers[0])
    real = {"table": measure_noise(population.times.readers)} if population.times else {}
    return {"simulated": measure_noise(read[::STUDY_SITTINGS])} | real


def follow_verdicts(population: Population, blocks: int, seeds: Seeds) -> list[Told]:
    histories = [verdicts.looks(population, seed, blocks) for seed in seeds("verdicts")]
    reported = sorted({count for count in (*REPORTED_BLOCKS, blocks) if count <= blocks})
    return [verdicts.told(histories, count, population.gain) for count in reported]


def cluster_claims(population: Population, seeds: Seeds) -> ClusterClaims:
    """What the paper's cluster test tells readers whom no font helps."""
    tests = [searches.cluster_test(replace(population, gain=0), seed, adaptifont.TRIALS) for seed in seeds("clusters")]
    return ClusterClaims(sum(p < SIGNIFICANCE for p, _ in tests) / len(tests), median(gain for _, gain in tests))


def _recovery(method: str, trials: int, shares: Sequence[float], start: Sequence[float]) -> Recovery:
    leads = [share - unsearched for share, unsearched in zip(shares, start, strict=True)]
    return Recovery(method, trials, Mean.of(shares), Mean.of(leads))
