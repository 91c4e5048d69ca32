"""The blind test for a book that is read a screen at a time, over days.

Screens are numbered as they are first shown. A stretch is a few in a row in one setting, and a pair is two stretches,
one in each, in an order that a fair coin decides. Which screens count is judged without knowing their setting.
"""

import hashlib
import math
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean, median

import numpy as np

from fontwright.reading.betting import WINNING, betting_interval, log_wealth
from fontwright.reading.records import Arm
from fontwright.reading.region import Array
from fontwright.reading.verdict import WORTHWHILE_GAIN, Finding, Verdict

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
    lopsided: bool  # more were left out in one setting than chance explains, so those that count may flatter it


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
    differences, ends, surplus = [], [], []
    for end in range(SCREENS_PER_PAIR, len(screens) + 1, SCREENS_PER_PAIR):
        found, usual = _stretches(seed, speeds, end)
        surplus.append(len(found) - len(usual))
        if found and usual:
            differences.append(fmean(found) - fmean(usual))
            ends.append(end)
    verdict = judge_stretches(np.array(differences))
    pairs = ends[verdict.pairs - 1] // SCREENS_PER_PAIR if verdict.settled else len(surplus)
    left = [arm_of(seed, number) for number in range(pairs * SCREENS_PER_PAIR) if speeds[number] is None]
    shares = np.array(surplus[:pairs]) / SCREENS_PER_STRETCH
    return Evidence(
        verdict,
        counted=pairs * SCREENS_PER_PAIR - len(left),
        left_out=(left.count(Arm.FOUND), left.count(Arm.USUAL)),
        lopsided=bool(pairs and max(log_wealth(shares)[-1], log_wealth(-shares)[-1]) >= WINNING),
    )


def judge_stretches(differences: Array) -> Verdict:
    """From each pair's difference of mean log speed, which is positive where the found setting was faster."""
    if len(differences) < MIN_PAIRS:
        return Verdict(Finding.UNTESTED, 0, None, None, None, settled=False)
    bets = {
        Finding.FASTER: log_wealth(differences),
        Finding.SLOWER: log_wealth(-differences),
        Finding.NO_DIFFERENCE: log_wealth(-differences, -math.log1p(WORTHWHILE_GAIN)),
    }
    won = np.array(list(bets.values())) > WINNING
    won[:, : MIN_PAIRS - 1] = False
    settled = bool(won.any())
    pairs = int(won.any(axis=0).argmax()) + 1 if settled else len(differences)
    finding = list(bets)[won[:, pairs - 1].argmax()] if settled else Finding.NO_DIFFERENCE
    interval = betting_interval(differences[:pairs])
    if math.isinf(interval.high - interval.low) and not settled:
        return Verdict(Finding.UNTESTED, 0, None, None, None, settled=False)
    return Verdict(finding, pairs, *map(math.expm1, (interval.centre, interval.low, interval.high)), settled)


def _stretches(seed: int, speeds: Sequence[float | None], end: int) -> tuple[list[float], list[float]]:
    """The counted log speeds of the pair that ends before screen `end`: in the found setting, and in the usual one."""
    start, middle = end - SCREENS_PER_PAIR, end - SCREENS_PER_STRETCH
    first, second = ([math.log(s) for s in part if s] for part in (speeds[start:middle], speeds[middle:end]))
    return (first, second) if arm_of(seed, start) is Arm.FOUND else (second, first)
