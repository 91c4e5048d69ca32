from dataclasses import replace

import pytest

from fontwright.errors import FontwrightError
from fontwright.reading.records import Passage, Phase, Trial
from fontwright.reading.session.outcomes import answered, timed

HUNDRED_WORDS = Trial(1, Phase.SEARCH, Passage("p", "word " * 100 + "–", "?", tuple("abcdef"), 2), asked=False)


def history(*speeds):
    return [replace(HUNDRED_WORDS, seconds=6000 / speed) for speed in speeds]


@pytest.mark.parametrize(
    ("seconds", "outcome", "speed"),
    [(24, "counted", 250), (6.5, "too_fast", None), (300, "counted", 20), (301, "too_slow", None)],
)
def test_only_a_plausible_speed_counts(seconds, outcome, speed):
    trial = timed(HUNDRED_WORDS, seconds, None, [])
    assert (trial.outcome, trial.words_per_minute) == (outcome, speed)


def test_a_slow_reader_who_stops_early_is_not_fast():
    assert timed(HUNDRED_WORDS, 20, None, history(90, 100, 110)).outcome == "too_fast"
    assert timed(HUNDRED_WORDS, 30, None, history(90, 100, 110)).outcome == "counted"


def test_a_reader_who_stays_faster_is_believed():
    assert timed(HUNDRED_WORDS, 20, None, history(*[100] * 20, *[300] * 5)).outcome == "counted"


def test_a_time_does_not_count_until_its_question_is_answered():
    asking = timed(replace(HUNDRED_WORDS, asked=True), 24, None, [])
    assert [trial.words_per_minute for trial in (asking, answered(asking, 2), answered(asking, 3))] == [None, 250, None]


@pytest.mark.parametrize("seconds", [0, -1, float("nan"), float("inf")])
def test_an_impossible_time_is_refused(seconds):
    with pytest.raises(FontwrightError, match="seconds above 0"):
        timed(HUNDRED_WORDS, seconds, None, [])


@pytest.mark.parametrize("choice", [-1, 6])
def test_an_option_that_does_not_exist_is_refused(choice):
    with pytest.raises(FontwrightError, match="6 options"):
        answered(HUNDRED_WORDS, choice)
