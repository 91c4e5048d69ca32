from dataclasses import replace

from fontwright.reading.records import Outcome, Passage, Phase, Protocol, Trial
from fontwright.reading.session.feedback import Score, feedback

PASSAGE = Passage("p", "word " * 100, "?", tuple("abcdef"), 2, "animals", ("fox", "dog", "hen", "cat"))


def trial(speed, presses, choice=None, outcome=Outcome.COUNTED):
    asked = choice is not None
    return Trial(1, Phase.SEARCH, PASSAGE, asked, outcome=outcome, seconds=6000 / speed, presses=presses, choice=choice)


def test_the_score_covers_the_passages_read_since_the_last_question():
    # Mean of 200 and 300; 4 found, then 4 less 2 surplus presses: 250 x 6/8 = 187.5.
    trials = [trial(100, 0, choice=2), trial(200, 4), trial(2000, 0, outcome=Outcome.TOO_FAST), trial(300, 6, choice=2)]
    assert feedback(Protocol.ADAPTIFONT, trials).score == Score(250, 6, 8, 188)


def test_a_wrong_answer_halves_the_score():
    told = feedback(Protocol.ADAPTIFONT, [trial(200, 4, choice=0, outcome=Outcome.FAILED_CHECK)])
    assert (told.score.points, told.correct, told.right_answer) == (100, False, "c")


def test_the_paper_gives_no_speed_between_questions_but_the_default_does():
    told = feedback(Protocol.ADAPTIFONT, [trial(200, 4)])
    assert (told.words_per_minute, told.score) == (None, None)
    assert feedback(Protocol.DEFAULT, [trial(200, None)]).words_per_minute == 200


def test_confirmation_gives_neither_speed_nor_score():
    for protocol in Protocol:
        told = feedback(protocol, [replace(trial(200, 4, choice=2), phase=Phase.CONFIRM)])
        assert (told.words_per_minute, told.score, told.correct) == (None, None, True)
