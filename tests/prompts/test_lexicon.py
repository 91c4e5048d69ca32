from collections import Counter

import pytest

from fontwright.prompts.grammar import OPERATORS
from fontwright.prompts.lexicon import Lexicon, entries, fallbacks, parse_strengths, read_blocks
from fontwright.prompts.phrases import LONGEST_ENTRY, find_phrases
from fontwright.prompts.wordforms import key_of

WORDS = [word for _, _, words in read_blocks() for word in words]
HEADINGS = {heading for _, heading, _ in read_blocks()}
STURDY = {
    "serif",
    "sans",
    "script",
    "monospace",
    "bold",
    "thin",
    "narrow",
    "wide",
    "italic",
    "high-contrast",
    "monoline",
}


def test_the_lexicon_has_as_many_entries_as_the_manual_says():
    assert sum(bool(heading) for _, heading in entries().values()) > 11_000


def test_no_word_is_listed_twice_or_shadows_a_label_or_operator():
    counts = Counter([*WORDS, *OPERATORS, *map(key_of, fallbacks())])
    assert [word for word, count in counts.items() if count > 1] == []


def test_words_are_stored_as_they_are_looked_up():
    assert [word for word in WORDS if key_of(word) != word or len(word.split()) > LONGEST_ENTRY] == []


def test_every_phrase_is_found_whole():
    lexicon = Lexicon(fallbacks())
    phrases = [word for word in WORDS if " " in word]
    assert [key for key in phrases if [found.key for found in find_phrases(key.split(), lexicon)] != [key]] == []


def test_headings_have_up_to_four_known_labels_with_sane_strengths():
    for heading in HEADINGS | set(fallbacks().values()):
        strengths = parse_strengths(heading)
        assert len(strengths) == len(heading.split()) <= 4, heading
        assert strengths.keys() <= fallbacks().keys(), heading
        assert all(0 < abs(strength) <= 1.5 for strength in strengths.values()), heading


@pytest.mark.parametrize("label", sorted(fallbacks().keys() - STURDY))
def test_every_other_label_falls_back_to_the_sturdy_ones(label):
    meaning = Lexicon(STURDY).translate(label)
    assert meaning.strengths
    assert list(meaning.lacking) == [label]
