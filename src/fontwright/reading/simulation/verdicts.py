"""What readers are told when they look at the verdict after every block."""

from collections.abc import Sequence
from dataclasses import dataclass

from fontwright.reading.judging.confirmation import Pair, block_slots
from fontwright.reading.judging.verdict import Finding, Verdict, judge
from fontwright.reading.records import Arm
from fontwright.reading.simulation.readers import Population, SimulatedReader


@dataclass(frozen=True)
class Told:
    """Shares of readers, counting every look up to `pairs`."""

    pairs: int
    faster: float  # were told of a gain at least once
    slower: float
    covered: float  # had the true gain inside every interval


def looks(population: Population, seed: int, blocks: int) -> list[Verdict]:
    """The verdict after each block, for a reader whose found font is `population.gain` faster than their usual one.

    They start unpractised, so practice is at its steepest, and they add blocks whatever the verdict says.
    """
    reader = SimulatedReader(population, seed)
    pairs: list[Pair] = []
    verdicts = []
    for block in range(blocks):
        speeds: dict[Arm, list[float]] = {arm: [] for arm in Arm}
        for slot in block_slots(seed, block):
            speeds[slot.arm].append(reader.read(share=slot.arm is Arm.FOUND))
        pairs += map(Pair, speeds[Arm.FOUND], speeds[Arm.USUAL])
        verdicts.append(judge(pairs))
    return verdicts


def told(readers: Sequence[Sequence[Verdict]], blocks: int, true_gain: float) -> Told:
    histories = [verdicts[:blocks] for verdicts in readers]

    def ever(finding: Finding) -> float:
        return sum(any(look.finding is finding for look in history) for history in histories) / len(histories)

    def holds(look: Verdict) -> bool:
        return look.low is not None and look.high is not None and look.low <= true_gain <= look.high

    covered = sum(all(map(holds, history)) for history in histories) / len(histories)
    return Told(histories[0][-1].pairs, ever(Finding.FASTER), ever(Finding.SLOWER), covered)
