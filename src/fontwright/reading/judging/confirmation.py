"""The schedule of fresh trials that compare the found font with the usual one.

A pair is two passages in a row, one in each font. Half of a block's pairs start with the found font, and which half
is drawn at random. Practice, tiredness and hard passages therefore favour neither font.
"""

import hashlib
import itertools
from collections.abc import Sequence
from dataclasses import dataclass

from fontwright.reading.records import Arm, Phase, Trial

PAIRS_PER_BLOCK = 10
TRIALS_PER_BLOCK = 2 * PAIRS_PER_BLOCK
FIRST_BLOCKS = 2


@dataclass(frozen=True)
class Slot:
    block: int
    pair: int  # over all blocks
    arm: Arm


@dataclass(frozen=True)
class Pair:
    """Words per minute in each font; 0 where it was marked unreadable."""

    found: float
    usual: float


def block_slots(seed: int, block: int) -> list[Slot]:
    """A block's trials in order. A hash draws it, so that a block begun under one release ends the same in the next."""
    pairs = range(block * PAIRS_PER_BLOCK, (block + 1) * PAIRS_PER_BLOCK)
    shuffled = sorted(pairs, key=lambda pair: hashlib.sha256(f"{seed} {pair}".encode()).digest())
    found_first = shuffled[: PAIRS_PER_BLOCK // 2]
    return [
        Slot(block, pair, arm)
        for pair in pairs
        for arm in ((Arm.FOUND, Arm.USUAL) if pair in found_first else (Arm.USUAL, Arm.FOUND))
    ]


def next_slot(seed: int, trials: Sequence[Trial]) -> Slot:
    """The first slot without a usable trial. A voided trial is thus repeated, and the block stays balanced."""
    speeds = _speeds(trials)
    slots = (slot for block in itertools.count() for slot in block_slots(seed, block))
    return next(slot for slot in slots if (slot.pair, slot.arm) not in speeds)


def filled_slots(trials: Sequence[Trial]) -> int:
    return len(_speeds(trials))


def finished_pairs(trials: Sequence[Trial]) -> list[Pair]:
    """The pairs of whole blocks, in order."""
    speeds = _speeds(trials)
    pairs: list[Pair] = []
    while (len(pairs), Arm.FOUND) in speeds and (len(pairs), Arm.USUAL) in speeds:
        pairs.append(Pair(speeds[len(pairs), Arm.FOUND], speeds[len(pairs), Arm.USUAL]))
    return pairs[: len(pairs) - len(pairs) % PAIRS_PER_BLOCK]


def _speeds(trials: Sequence[Trial]) -> dict[tuple[int | None, Arm | None], float]:
    speeds: dict[tuple[int | None, Arm | None], float] = {}
    for trial in trials:
        if trial.phase is Phase.CONFIRM and (speed := trial.adjusted_speed) is not None:
            speeds.setdefault((trial.pair, trial.arm), speed)
    return speeds
