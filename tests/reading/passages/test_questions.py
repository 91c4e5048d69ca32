"""What can be counted in the built-in questions. Whether a judge can guess them is for benchmarks/questions.py."""

import re
import statistics
from collections import Counter

import pytest

from fontwright.reading.passages import LANGUAGES, built_in

pytestmark = pytest.mark.parametrize("language", LANGUAGES)

# Chance is 1/6, with a standard error of 0.034 over 120 questions. This is two and a half of them more.
MOST_HITS = 0.25
HEDGES = {"some", "can", "may", "often", "sometimes", "manche", "manches", "manchen", "kann", "können", "oft", "meist"}


def words(text):
    return re.findall(r"\w+", text.lower())


def shared(one, other):
    """Words of four letters or more are compared by their first five, so that most endings do not matter."""
    first, second = ({word[:5] for word in words(text) if len(word) > 3} for text in (one, other))
    return len(first & second)


CUES = {
    "letters": lambda passage, option: len(option),
    "words": lambda passage, option: len(words(option)),
    "longest word": lambda passage, option: max(map(len, words(option))),
    "hedges": lambda passage, option: len(HEDGES.intersection(words(option))),
    "echo of the question": lambda passage, option: shared(option, passage.question),
    "echo of the other options": lambda passage, option: shared(option, " ".join(set(passage.options) - {option})),
}


def test_each_question_has_six_different_options(language):
    for passage in built_in(language):
        assert passage.question.endswith("?") and passage.answer in range(6), passage.id
        assert len({option.lower() for option in passage.options}) == len(passage.options) == 6, passage.id


def test_questions_and_options_are_short_and_ask_for_no_figure(language):
    for passage in built_in(language):
        assert len(passage.question) <= 80 and max(map(len, passage.options)) <= 45, passage.id
        assert not re.search(r"""[\d"']""", passage.question + "".join(passage.options)), passage.id


@pytest.mark.parametrize("pick", [max, min])
@pytest.mark.parametrize("cue", CUES)
def test_the_form_of_an_option_does_not_give_the_answer_away(language, cue, pick):
    def chance_of_a_hit(passage):
        values = [CUES[cue](passage, option) for option in passage.options]
        return (values[passage.answer] == pick(values)) / values.count(pick(values))

    assert statistics.fmean(map(chance_of_a_hit, built_in(language))) < MOST_HITS


def test_the_right_option_stands_in_each_place_equally_often(language):
    places = Counter(passage.answer for passage in built_in(language))
    assert max(places.values()) - min(places[place] for place in range(6)) <= 1


def test_the_right_option_is_no_quotation_that_a_skimmer_could_spot(language):
    for passage in built_in(language):
        text, right = " ".join(words(passage.text)), words(passage.options[passage.answer])
        assert not any(" ".join(right[start : start + 4]) in text for start in range(len(right) - 3)), passage.id
