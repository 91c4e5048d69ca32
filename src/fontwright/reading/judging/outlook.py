"""Before a reader begins: how long the reading takes, and how large a gain it can show."""

import itertools
import math
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import NormalDist, median

from fontwright.reading.judging.confirmation import PAIRS_PER_BLOCK
from fontwright.reading.judging.sequential import look_level
from fontwright.reading.judging.verdict import WORTHWHILE_GAIN
from fontwright.reading.records import Trial

POWER = 0.8  # a test "can show" a gain that it finds in this share of readers who have it
PASSAGE_WORDS = 100  # of a built-in passage
SCREEN_WORDS = 110  # of the passages on which the typical noise was measured
SECONDS_BETWEEN_PASSAGES = 10  # an allowance for the question and the next start
PRIOR_TRIALS = 2  # how many of a reader's trials the typical speed is worth
PRIOR_STEPS = 10  # the same for the noise, which differs between readers by only a fifth
RANK_EFFICIENCY = 3 / math.pi  # of the signed-rank test, at Gaussian noise
# Fitted to simulated readers of a book, who pause, skip and turn back.
FIRST_SCREENS = 70  # that any gain needs
SCREENS_AT_NOISE = 100  # more, for a gain as large as the noise


@dataclass(frozen=True)
class Pace:
    """The defaults are a typical reader's."""

    words_per_minute: float = 200.0
    noise: float = 0.20  # SD of the change in log speed from one passage to the next, over the root of 2


TYPICAL = Pace()


@dataclass(frozen=True)
class Amount:
    screens: int
    words: int
    hours: float


def pace_of(trials: Sequence[Trial]) -> Pace:
    """A reader's own, as far as their trials tell it, and otherwise the typical one."""
    timed = [(trial.sitting, math.log(speed)) for trial in trials if (speed := trial.adjusted_speed)]
    if not timed:
        return TYPICAL
    own = len(timed) / (len(timed) + PRIOR_TRIALS)
    speed = math.exp(own * median(log for _, log in timed)) * TYPICAL.words_per_minute ** (1 - own)
    steps = [abs(b - a) for (day, a), (next_day, b) in itertools.pairwise(timed) if day == next_day]
    noise = (PRIOR_STEPS * TYPICAL.noise + sum(steps) * math.sqrt(math.pi) / 2) / (PRIOR_STEPS + len(steps))
    return Pace(speed, noise)


def minutes(passages: int, pace: Pace = TYPICAL, words: float = PASSAGE_WORDS) -> float:
    """To read so many passages and answer their questions, without breaks."""
    return passages * (words / pace.words_per_minute + SECONDS_BETWEEN_PASSAGES / 60)


def showable_gain(blocks: int, pace: Pace = TYPICAL) -> float:
    """The smallest gain, as a fraction, that a blind test of so many blocks confirms for four readers in five."""
    pairs, z = blocks * PAIRS_PER_BLOCK, NormalDist().inv_cdf
    if blocks == 1:  # only ten wins out of ten are enough
        shift = z(POWER ** (1 / pairs))
    else:  # the last look's test, with Guenther's correction for few pairs
        critical = z(1 - look_level(blocks))
        shift = (critical + z(POWER)) / math.sqrt(RANK_EFFICIENCY * (pairs - critical**2 / 2))
    return math.expm1(shift * pace.noise * math.sqrt(2))


def reading_needed(gain: float, pace: Pace = TYPICAL, screen_words: float = SCREEN_WORDS) -> Amount:
    """How much of a book confirms a true `gain`, as a fraction, for four readers in five.

    The test ends once it has ruled out a worthwhile gain, so a smaller one takes no longer, and may go unconfirmed.
    """
    shift = math.log1p(max(gain, WORTHWHILE_GAIN))
    screens = round(FIRST_SCREENS + SCREENS_AT_NOISE * (pace.noise / shift) ** 2)
    words = round(screens * screen_words)
    return Amount(screens, words, words / pace.words_per_minute / 60)
