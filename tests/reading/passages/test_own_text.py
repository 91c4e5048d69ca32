import re

import pytest

from fontwright.errors import FontwrightError
from fontwright.reading.passages import built_in
from fontwright.reading.passages.own_text import own_text

CHARACTERS = frozenset(map(chr, range(32, 256))) | frozenset("‘’‚“”„–—…")


def story(language, passages=8):
    return " ".join(passage.text for passage in built_in(language)[:passages])


@pytest.mark.parametrize("language", ["en", "de"])
@pytest.mark.parametrize("length", [1, 8])
def test_exactly_one_of_six_like_options_is_in_the_passage(language, length):
    passages = own_text(story(language, length), language, CHARACTERS).passages
    assert " ".join(passage.text for passage in passages) == story(language, length)
    for passage in passages:
        present = [option in re.findall(r"\w+", passage.text) for option in passage.options]
        assert present == [index == passage.answer for index in range(6)]
        assert len({option.istitle() for option in passage.options}) == 1
        assert passage.own


def test_a_passage_that_would_need_a_fallback_font_is_left_out_and_reported():
    own = own_text("The letter Ω comes last. " + story("en"), "en", CHARACTERS)
    assert not any("Ω" in passage.text for passage in own.passages)
    assert own.summary.endswith("new passages. Left out: 1 with characters that the fonts lack (Ω).")


def test_an_edited_copy_brings_only_what_is_new():
    earlier = own_text(story("en"), "en", CHARACTERS).passages
    preface = "This preface moves every cut. " * 6
    later = own_text(preface + story("en", 12), "en", CHARACTERS, earlier).passages
    assert 3 <= len(later) <= 5
    assert built_in("en")[3].text[:60] not in " ".join(passage.text for passage in later)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "at least 60 words"),
        ("12 345 " * 100, "too few real words"),
        ("Съешь ещё этих мягких булок. " * 30, "characters that the fonts lack"),
    ],
    ids=["empty", "numbers", "cyrillic"],
)
def test_a_text_that_gives_no_passage_is_refused_with_the_cause(text, message):
    with pytest.raises(FontwrightError, match=message):
        own_text(text, "en", CHARACTERS)


def test_only_new_passages_count_against_the_limit():
    earlier = own_text(story("en"), "en", CHARACTERS).passages
    again = own_text(story("en"), "en", CHARACTERS, earlier, limit=len(earlier))
    assert again.summary == f"The text gives no new passages. Left out: {len(earlier)} already added."
    with pytest.raises(FontwrightError, match=f"may hold {len(earlier)} passages in all"):
        own_text(story("en", 10), "en", CHARACTERS, earlier, limit=len(earlier))


def words_of(text):
    return set(re.findall(r"\w+", text))


def test_wrong_options_come_from_the_text_itself_even_for_its_last_passage():
    text = story("de", 4)
    for passage in own_text(text, "en", CHARACTERS).passages:
        assert set(passage.options) <= words_of(text)


@pytest.mark.parametrize(("language", "setting"), [("de", "en"), ("en", "de")])
def test_a_text_of_one_passage_borrows_wrong_options_in_its_own_language(language, setting):
    vocabulary = words_of(story(language, None))
    for source in built_in(language):
        (passage,) = own_text(source.text, setting, CHARACTERS).passages
        assert set(passage.options) <= vocabulary


def test_one_passage_in_a_third_language_gets_no_foreign_options():
    dutch = (
        "De veerboot vertrok om kwart over zes, toen de haven nog grijs was. De meeste passagiers gingen naar binnen "
        "voor koffie, maar enkelen bleven aan de reling staan en zagen de vuurtoren achter zich kleiner worden. "
        "Het is een overtocht van drie uur, die in de winter vaak langer duurt, omdat er dan meer wind staat en de "
        "kapitein voorzichtig tussen de zandbanken door moet varen."
    )
    with pytest.raises(FontwrightError, match="too few other words to make a question"):
        own_text(dutch, "en", CHARACTERS)
