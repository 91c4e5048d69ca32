import itertools
import re
import statistics
from collections import Counter

import pytest

from fontwright.reading.passages import built_in
from fontwright.spaces import default_space

pytestmark = pytest.mark.parametrize("language", ["en", "de"])


def words(text):
    return re.findall(r"\w+", text.lower())


def failing(language, holds):
    return [passage.id for passage in built_in(language) if not holds(passage)]


def test_there_are_enough_passages_each_with_its_own_id(language):
    ids = [passage.id for passage in built_in(language)]
    assert len(set(ids)) == len(ids) == {"en": 200, "de": 120}[language]


def test_no_id_of_an_earlier_release_stands_for_another_text(language):
    retired = {f"{language}-{number:03}" for number in range(1, 201)}
    assert failing(language, lambda p: p.id not in retired) == []


def test_each_has_90_to_110_words_with_typographic_quotes_and_single_spaces(language):
    assert failing(language, lambda p: 90 <= p.words <= 110) == []
    assert failing(language, lambda p: p.text == " ".join(p.text.split()) and not set("\"'") & set(p.text)) == []


def test_targets_are_1_to_10_words_of_the_text_in_order_and_none_is_missed(language):
    def holds(passage):
        any_target = "|".join(map(re.escape, sorted(passage.targets, key=len, reverse=True)))
        found = re.findall(rf"\b(?:{any_target})\b", passage.text)
        return passage.category and 1 <= len(found) <= 10 and tuple(found) == passage.targets

    assert failing(language, holds) == []


def test_passages_are_easy_and_even(language):
    """By LIX: words a sentence, plus the percentage of words over six letters. From 50, a text counts as hard."""

    def lix(text):
        sentences = len(re.findall(r"[.!?:](?:\W|$)", text))
        return len(words(text)) / sentences + 100 * statistics.fmean(len(word) > 6 for word in words(text))

    assert failing(language, lambda p: lix(p.text) < 50) == []
    assert statistics.stdev(lix(passage.text) for passage in built_in(language)) < 6


def test_no_two_passages_share_seven_words_in_a_row_or_their_opening(language):
    texts = [words(passage.text) for passage in built_in(language)]
    runs = Counter(itertools.chain(*({" ".join(text[i : i + 7]) for i in range(len(text) - 6)} for text in texts)))
    openings = Counter(" ".join(text[:5]) for text in texts)
    assert [run for run, count in [*runs.items(), *openings.items()] if count > 1] == []


def test_the_shipped_space_draws_every_character(language):
    assert set("".join(passage.text for passage in built_in(language))) - default_space().characters == set()
