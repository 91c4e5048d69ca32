from dataclasses import replace

import pytest

from fontwright.reading.passages import built_in
from fontwright.reading.records import Outcome, Protocol, Reader, Settings
from fontwright.reading.searching.search import DEFAULT_TRIALS
from fontwright.reading.session.schedule import PRACTICE_TRIALS, break_due, next_trial, question_positions, unread

SETTINGS = Settings(Protocol.DEFAULT, "en", 50, 7, 10.0, "Usual")


def run(settings, blocks=0):
    """Every trial of a reader who never slips, and the numbers of those that follow a break."""
    reader, trials, breaks = Reader(1, "Ada", "token", 0.0, settings, None, blocks), [], []
    while trial := next_trial(reader, trials, [], 0.0):
        breaks += [trial.number] * break_due(trials, trial)
        trials.append(replace(trial, outcome=Outcome.COUNTED, seconds=25.0))
    return trials, breaks


@pytest.mark.parametrize(("language", "pairs"), [("en", 60), ("de", 20)])
def test_the_default_session_fits_the_passages_even_if_a_tenth_are_voided(language, pairs):
    assert PRACTICE_TRIALS + DEFAULT_TRIALS + 2 * pairs <= 0.9 * len(built_in(language))


def test_no_passage_comes_twice_however_many_blocks_are_asked_for():
    trials, _ = run(replace(SETTINGS, language="de"), blocks=20)
    assert sorted(trial.passage.id for trial in trials) == [passage.id for passage in built_in("de")]


def test_by_default_every_trial_has_a_question():
    assert [trial.asked for trial in run(SETTINGS, blocks=1)[0]] == [True] * 72


def test_breaks_come_every_15_trials_and_then_between_blocks():
    assert run(SETTINGS, blocks=2)[1] == [2 + 16, 2 + 31, 2 + 46, 52 + 21]


def test_passages_and_questions_come_in_an_order_of_the_readers_own():
    one, other = (replace(SETTINGS, protocol=Protocol.ADAPTIFONT, seed=seed) for seed in (7, 8))
    assert unread(one, [], []) != unread(other, [], [])
    assert question_positions(one) != question_positions(other)


def test_shuffled_options_keep_their_right_answer():
    original = {passage.id: passage for passage in built_in("en")}
    shown = [trial.passage for trial in run(SETTINGS)[0]]
    assert all(p.options[p.answer] == original[p.id].options[original[p.id].answer] for p in shown)
    assert {passage.answer for passage in shown} == set(range(6))
