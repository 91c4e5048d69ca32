"""Whether the found font helps, judged from the confirmation trials alone, and said in plain words."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

import numpy as np

from fontwright.reading.judging.confirmation import PAIRS_PER_BLOCK, Pair, finished_pairs
from fontwright.reading.judging.sequential import ERROR, look_level, signed_rank_interval
from fontwright.reading.records import Arm, Outcome, Trial

WORTHWHILE_GAIN = 0.05  # once the interval lies below this, "no measurable difference" is settled
UNREADABLE_RATIO = 2.0  # a font marked unreadable loses its pair by this factor
COMPREHENSION_LEVEL = 0.05  # of the one-sided sign test that adds a warning


class Finding(StrEnum):
    UNTESTED = "untested"
    FASTER = "faster"
    SLOWER = "slower"
    NO_DIFFERENCE = "no_difference"


SUMMARIES = {
    Finding.UNTESTED: "Not tested yet",
    Finding.FASTER: "Faster in the new {}",
    Finding.SLOWER: "Faster in the usual {}",
    Finding.NO_DIFFERENCE: "No measurable difference",
}


@dataclass(frozen=True)
class Verdict:
    """Gains are fractions of the speed in the usual font: 0.08 is 8 % faster. They are None while untested."""

    finding: Finding
    pairs: int
    gain: float | None
    low: float | None
    high: float | None
    settled: bool
    unreadable: int = 0  # pairs in which a font was marked unreadable
    failed_checks: tuple[int, int] = (0, 0)  # in the found font, and in the usual one
    subject: str = "font"  # or "setting", where layouts are compared too

    @property
    def headline(self) -> str:
        match self.finding:
            case Finding.UNTESTED:
                return "Not tested yet."
            case Finding.FASTER:
                return f"You read faster in your new {self.subject}."
            case Finding.SLOWER:
                return f"You read faster in your usual {self.subject}."
            case Finding.NO_DIFFERENCE:
                return "No measurable difference." if self.settled else "No measurable difference so far."

    @property
    def summary(self) -> str:
        """For a list of several readers."""
        return SUMMARIES[self.finding].format(self.subject) + (" so far" if self.pairs and not self.settled else "")

    @property
    def explanation(self) -> str:
        return self.explained(f"Over {self.pairs} blind pairs of passages", "More blocks")

    def explained(self, basis: str, more: str) -> str:
        """`basis` says what was read, and `more` what could follow."""
        if self.gain is None or self.low is None or self.high is None:
            return (
                f"Only a blind comparison with your usual {self.subject} can show whether a new {self.subject} helps. "
                f"The first result comes after a block of {PAIRS_PER_BLOCK} pairs of passages."
            )
        sentences = [
            f"{basis}, the best estimate is that the new {self.subject} makes you {_in_words(self.gain)}.",
            f"With {percent(1 - 2 * ERROR)} confidence, the truth lies between {_in_words(self.low)} "
            f"and {_in_words(self.high)}.",
        ]
        if self.unreadable:
            sentences.append(
                f"In {self.unreadable} of the pairs you marked a {self.subject} unreadable, which counts as half speed."
            )
        sentences.append(self._advice(more))
        found, usual = self.failed_checks
        if sum(math.comb(found + usual, k) for k in range(usual + 1)) / 2 ** (found + usual) < COMPREHENSION_LEVEL:
            sentences.append(
                f"Take care: you missed {found} questions after the new {self.subject}, and {usual} after your "
                f"usual one. You may take in less in the new {self.subject}."
            )
        return " ".join(sentences)

    def _advice(self, more: str) -> str:
        if self.finding is Finding.FASTER:
            return "That is more than chance explains."
        if self.finding is Finding.SLOWER:
            return f"For speed, keep your usual {self.subject}."
        if self.settled:
            return f"Any gain is below {percent(WORTHWHILE_GAIN)}, so use the {self.subject} that you like better."
        return f"That range includes no change at all, so this may be chance. {more} would narrow it."


def verdict(trials: Sequence[Trial], subject: str = "font") -> Verdict:
    """From all of a reader's trials. Only whole confirmation blocks count."""
    pairs = finished_pairs(trials)
    failed = [t.arm for t in trials if t.outcome is Outcome.FAILED_CHECK and t.pair is not None and t.pair < len(pairs)]
    return replace(judge(pairs), failed_checks=(failed.count(Arm.FOUND), failed.count(Arm.USUAL)), subject=subject)


def judge(pairs: Sequence[Pair]) -> Verdict:
    """From the pairs of whole blocks. It holds however the reader chose the number of blocks."""
    if not pairs:
        return Verdict(Finding.UNTESTED, 0, None, None, None, settled=False)
    level = look_level(len(pairs) // PAIRS_PER_BLOCK)
    interval = signed_rank_interval(np.array([log_ratio(pair) for pair in pairs]), level)
    gain, low, high = math.expm1(interval.centre), math.expm1(interval.low), math.expm1(interval.high)
    finding = Finding.FASTER if low > 0 else Finding.SLOWER if high < 0 else Finding.NO_DIFFERENCE
    settled = finding is not Finding.NO_DIFFERENCE or high < WORTHWHILE_GAIN
    unreadable = sum(not (pair.found and pair.usual) for pair in pairs)
    return Verdict(finding, len(pairs), gain, low, high, settled, unreadable)


def log_ratio(pair: Pair) -> float:
    """Positive where the found font was faster."""
    if pair.found and pair.usual:
        return math.log(pair.found / pair.usual)
    return math.log(UNREADABLE_RATIO) * (bool(pair.found) - bool(pair.usual))


def percent(fraction: float) -> str:
    return f"{100 * fraction:.0f}\N{NO-BREAK SPACE}%"


def _in_words(gain: float) -> str:
    if gain == 0:
        return "neither faster nor slower"
    size = percent(abs(gain)) if abs(gain) >= 0.01 else f"less than {percent(0.01)}"
    return f"{size} {'faster' if gain > 0 else 'slower'}"
