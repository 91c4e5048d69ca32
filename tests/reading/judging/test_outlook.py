import numpy as np
import pytest

from fontwright.reading.judging.outlook import TYPICAL, Pace, minutes, pace_of, reading_needed, showable_gain
from fontwright.reading.records import Outcome, Passage, Phase, Trial
from fontwright.reading.simulation import study
from fontwright.reading.simulation.readers import Population

PASSAGE = Passage("p", "word " * 100, "?", (), 0)


def trials(speeds):
    return [
        Trial(number, Phase.SEARCH, PASSAGE, False, outcome=Outcome.COUNTED, seconds=6000 / speed)
        for number, speed in enumerate(speeds)
    ]


def test_a_readers_own_pace_takes_over_from_the_typical_one():
    speeds = 100 * np.random.default_rng(0).lognormal(0, 0.1, 400)
    assert pace_of([]) == TYPICAL
    assert pace_of(trials([100, 100])).words_per_minute == pytest.approx((100 * 200) ** 0.5)
    own = pace_of(trials(speeds))
    assert (own.words_per_minute, own.noise) == pytest.approx((100, 0.1), rel=0.06)


def test_minutes_are_the_reading_and_ten_seconds_for_each_question():
    assert minutes(60, Pace(words_per_minute=100)) == pytest.approx(70)


@pytest.mark.parametrize("blocks", [1, 2, 6])
def test_four_simulated_readers_in_five_are_shown_the_forecast_gain(blocks):
    readers = Population(showable_gain(blocks), noise_spread=0)
    assert study.follow_verdicts(readers, blocks, lambda label: range(300))[-1].faster == pytest.approx(0.8, abs=0.08)


@pytest.mark.parametrize("gain", [0.05, 0.2])
def test_the_forecast_amount_of_a_book_is_enough_for_four_simulated_readers_in_five(gain):
    amount = reading_needed(gain)
    told = study.follow_books(Population(gain, noise_spread=0), amount.screens, lambda label: range(100))[-1]
    assert told.faster == pytest.approx(0.8, abs=0.1)
    assert amount.hours == pytest.approx(amount.screens * 110 / 200 / 60)
