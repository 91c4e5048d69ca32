import numpy as np
import pytest

from fontwright.reading.judging.confirmation import Pair, block_slots
from fontwright.reading.judging.verdict import Finding, judge, verdict
from fontwright.reading.records import Arm, Outcome, Passage, Phase, Trial


def pairs(*percents):
    return [Pair(200 + 2 * percent, 200) for percent in percents]


def plain(text):
    return text.replace("\N{NO-BREAK SPACE}", " ")


def test_search_trials_never_give_a_verdict():
    passage = Passage("p", "word", "?", (), 0)
    trials = [Trial(n, Phase.SEARCH, passage, False, (0.5,), outcome=Outcome.COUNTED, seconds=n) for n in range(1, 99)]
    result = verdict(trials)
    assert (result.finding, result.gain, result.settled) == (Finding.UNTESTED, None, False)


def test_ten_wins_out_of_ten_settle_it_and_span_the_interval():
    result = judge(pairs(4, 10, 10, 10, 10, 10, 10, 10, 10, 30))
    assert (result.finding, result.settled) == (Finding.FASTER, True)
    assert (result.low, result.gain, result.high) == pytest.approx((0.04, 0.10, 0.30))
    assert "makes you 10 % faster" in plain(result.explanation)
    assert "between 4 % faster and 30 % faster" in plain(result.explanation)


def test_nine_wins_out_of_ten_are_not_enough():
    result = judge(pairs(-3, *[10] * 9))
    assert (result.headline, result.settled) == ("No measurable difference so far.", False)
    assert "between 3 % slower and 10 % faster" in plain(result.explanation)


def test_a_loss_is_said_as_plainly_as_a_gain():
    result = judge(pairs(*range(-20, -10)))
    assert (result.finding, result.headline) == (Finding.SLOWER, "You read faster in your usual font.")


def test_no_difference_is_settled_once_a_worthwhile_gain_is_ruled_out():
    result = judge(pairs(*[-2, 2] * 10))
    assert (result.headline, result.settled) == ("No measurable difference.", True)


def test_identical_speeds_are_no_gain():
    assert judge(pairs(*[0] * 60)).finding is Finding.NO_DIFFERENCE


def test_an_unreadable_font_loses_its_pair_and_the_reader_is_told():
    result = judge([Pair(0, 200)] * 10)
    assert (result.finding, result.gain) == (Finding.SLOWER, pytest.approx(-0.5))
    assert "In 10 of the pairs you marked a font unreadable" in result.explanation
    assert judge([Pair(0, 0)] * 10).finding is Finding.NO_DIFFERENCE


@pytest.mark.parametrize(
    "habit",
    [
        lambda rng: 0.02 * np.arange(120),
        lambda rng: 0.15 * (np.arange(120) % 2),
        lambda rng: rng.normal(0, 0.1, 120).cumsum(),
        lambda rng: -rng.exponential(0.3, 120) * (np.arange(120) % 2),
    ],
    ids=["steep practice", "second of a pair is faster", "wandering attention", "skewed order effect"],
)
def test_no_habit_of_a_reader_passes_for_a_gain(habit):
    rng, told = np.random.default_rng(0), 0
    for seed in range(300):
        speeds = np.exp(5 + habit(rng) + rng.normal(0, 0.05, 120))
        found = np.array([slot.arm is Arm.FOUND for block in range(6) for slot in block_slots(seed, block)])
        read = [Pair(*both) for both in zip(speeds[found], speeds[~found], strict=True)]
        told += any(judge(read[:count]).finding is Finding.FASTER for count in range(10, 61, 10))
    assert told <= 15


@pytest.mark.parametrize(("missed", "warned"), [(4, False), (5, True)])  # 1/16 and 1/32 by the sign test
def test_speed_bought_with_missed_questions_gets_a_warning(missed, warned):
    def trial(pair, arm, outcome):
        passage, seconds = Passage("p", "word", "?", (), 0), 1 if arm is Arm.FOUND else 2
        return Trial(0, Phase.CONFIRM, passage, True, arm=arm, pair=pair, outcome=outcome, seconds=seconds)

    failed = [trial(pair, Arm.FOUND, Outcome.FAILED_CHECK) for pair in range(missed)]
    result = verdict(failed + [trial(pair, arm, Outcome.COUNTED) for pair in range(10) for arm in Arm])
    assert (f"you missed {missed} questions after the new font, and 0" in result.explanation) is warned
