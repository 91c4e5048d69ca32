"""The blind test for a book that is read a screen at a time, over days.

Screens are numbered as they are first shown. A stretch is a few in a row in one setting, and a pair is two stretches,
one in each, in an order that a fair coin decides. Which screens count is judged without knowing their setting.

A reader might still turn back more often in one setting, and on the hardest screens, which would flatter it. So the
screens that one setting lacks beyond the other's are taken to be its slowest (Lee's bounds), and the interval widens.
"""

import hashlib
import math
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import NormalDist, fmean, median

import numpy as np

from fontwright.reading.judging.betting import WINNING, betting_interval, log_wealth
from fontwright.reading.judging.verdict import WORTHWHILE_GAIN, Finding, Verdict
from fontwright.reading.records import Arm
from fontwright.reading.searching.region import Array

# Stored screens are judged by these, so they never change.
SCREENS_PER_STRETCH = 3
SCREENS_PER_PAIR = 2 * SCREENS_PER_STRETCH
MIN_WORDS = 30  # on a shorter screen, the time is mostly that of turning the page
PLAUSIBLE_SPEEDS = (20, 900)  # words per minute
TIMES_RECENT_SPEED = 2.5  # any slower is a pause, and any faster a skip
RECENT_SCREENS = 25
MIN_RECENT_SCREENS = 5
MIN_PAIRS = 10  # before any verdict


@dataclass(frozen=True)
class Screen:
    """The first showing of some of a book's text."""

    words: int
    seconds: float | None  # None if the reader turned back, jumped, paused, left the page, or had seen the text before


@dataclass(frozen=True)
class Evidence:
    verdict: Verdict
    counted: int  # screens, of those that the verdict rests on
    left_out: tuple[int, int]  # screens in the found setting, and in the usual one


def arm_of(seed: int, screen: int) -> Arm:
    """The setting of the screen with this number, counted from 0."""
    pair, place = divmod(screen, SCREENS_PER_PAIR)
    found_first = hashlib.sha256(f"{seed} stretch {pair}".encode()).digest()[0] % 2
    return Arm.FOUND if found_first == (place < SCREENS_PER_STRETCH) else Arm.USUAL


def counted_speeds(screens: Sequence[Screen]) -> list[float | None]:
    """Each screen's words per minute, or None where it was not plain reading. Later screens change nothing."""
    recent: deque[float] = deque(maxlen=RECENT_SCREENS)
    speeds: list[float | None] = []
    for screen in screens:
        speed = 60 * screen.words / screen.seconds if screen.seconds and screen.words >= MIN_WORDS else 0
        if not PLAUSIBLE_SPEEDS[0] <= speed <= PLAUSIBLE_SPEEDS[1]:
            speeds.append(None)
            continue
        usual = median(recent) if len(recent) >= MIN_RECENT_SCREENS else speed
        speeds.append(speed if 1 / TIMES_RECENT_SPEED <= speed / usual <= TIMES_RECENT_SPEED else None)
        recent.append(speed)  # even if refused, so that a reader whose pace really changes is soon believed
    return speeds


def weigh(seed: int, screens: Sequence[Screen]) -> Evidence:
    """From all of a reader's screens, in order. The first settled verdict stands: screens after it are not used."""
    speeds = counted_speeds(screens)
    differences, ends, counts = [], [], []
    counted = np.zeros(2)
    for end in range(SCREENS_PER_PAIR, len(screens) + 1, SCREENS_PER_PAIR):
        found, usual = _stretches(seed, speeds, end)
        counted = counted + np.array([len(found), len(usual)])
        if found and usual:
            differences.append(fmean(found) - fmean(usual))
            ends.append(end)
            counts.append(counted)
    verdict = judge_stretches(np.array(differences), np.array(counts))
    used = ends[verdict.pairs - 1] if verdict.settled else len(screens)
    left = [arm_of(seed, number) for number in range(used) if speeds[number] is None]
    return Evidence(verdict, used - len(left), (left.count(Arm.FOUND), left.count(Arm.USUAL)))


def judge_stretches(differences: Array, counts: Array) -> Verdict:
    """From each pair's difference of mean log speed, which is positive where the found setting was faster.

    `counts` is (pairs, 2): the screens counted up to each pair's end, in the found setting and in the usual one.
    """
    untested = Verdict(Finding.UNTESTED, 0, None, None, None, settled=False)
    if len(differences) < MIN_PAIRS:
        return untested
    settled = _first_settled(differences, counts)
    finding, pairs = settled or (Finding.NO_DIFFERENCE, len(differences))
    interval = betting_interval(differences[:pairs])
    if math.isinf(interval.high - interval.low) and not settled:
        return untested
    found, usual = counts[pairs - 1]
    low = interval.low - _flattery(differences[:pairs], found, usual)
    high = interval.high + _flattery(differences[:pairs], usual, found)
    return Verdict(finding, pairs, math.expm1(interval.centre), math.expm1(low), math.expm1(high), bool(settled))


def _first_settled(differences: Array, counts: Array) -> tuple[Finding, int] | None:
    """The first bet to be won even after the allowance for flattery, and after how many pairs."""
    bets = [
        (Finding.FASTER, differences, 0.0, counts),
        (Finding.SLOWER, -differences, 0.0, counts[:, ::-1]),
        (Finding.NO_DIFFERENCE, -differences, -math.log1p(WORTHWHILE_GAIN), counts[:, ::-1]),
    ]
    # The allowance only lowers the wealth, so it need be tried only where the bet is won without it.
    won = np.array([log_wealth(signed, above) > WINNING for _, signed, above, _ in bets])
    for last, bet in np.argwhere(won.T).tolist():
        finding, signed, above, counted = bets[bet]
        read = signed[: last + 1]
        if len(read) >= MIN_PAIRS and log_wealth(read, above + _flattery(read, *counted[last]))[-1] > WINNING:
            return finding, len(read)
    return None


def _flattery(differences: Array, counted: float, others: float) -> float:
    """How far a setting's mean log speed rises if the screens that it has fewer than the other were its slowest."""
    if counted >= others:
        return 0.0
    normal, kept = NormalDist(), counted / others
    screen_deviation = float(differences.std()) * math.sqrt(SCREENS_PER_STRETCH / 2)
    return screen_deviation * normal.pdf(normal.inv_cdf(kept)) / kept


def _stretches(seed: int, speeds: Sequence[float | None], end: int) -> tuple[list[float], list[float]]:
    """The counted log speeds of the pair that ends before screen `end`: in the found setting, and in the usual one."""
    start, middle = end - SCREENS_PER_PAIR, end - SCREENS_PER_STRETCH
    first, second = ([math.log(s) for s in part if s] for part in (speeds[start:middle], speeds[middle:end]))
    return (first, second) if arm_of(seed, start) is Arm.FOUND else (second, first)
