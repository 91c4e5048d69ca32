import pytest

from fontwright.prompts.lexicon import fallbacks
from fontwright.prompts.prompt import understand

LABELS = frozenset(fallbacks())


def weights(words):
    return understand(words, LABELS).weights


def test_a_brief_keeps_a_few_labels_of_plain_strength_and_names_the_others():
    prompt = understand("An elegant, timeless and refined typeface for a luxury law firm with authority", LABELS)
    assert len(prompt.weights) <= 3
    assert prompt.weights["serif"] == max(prompt.weights.values()) == 1
    assert len(prompt.weights.keys() & {"didone", "old-style", "transitional"}) == 1
    assert "left out, so that the rest tell" in prompt.explain()


def test_every_named_label_stays_as_strong_as_it_was_asked():
    asked = {"bold": 1.5, "narrow": 1, "italic": 1, "slab": 1, "vintage": 1, "calm": 0.2}
    assert weights("very bold, narrow, italic slab, vintage, calm:0.2") == asked


@pytest.mark.parametrize(
    "brief",
    [
        "My son and I run a 200-year-old firm, so we build with a serif",
        "A serif that we can put on black and use in low light",
        "We would like a serif, but not too seriously",
    ],
)
def test_words_that_only_carry_the_sentence_do_not_tell(brief):
    assert weights(brief) == {"serif": 1}


def test_black_and_light_are_still_weights_where_they_describe_type():
    assert weights("We would like to have a black serif") == {"black": 1, "serif": 1}
    assert weights("We would like it to be light") == {"thin": 1}


def test_small_capitals_must_be_named():
    assert "small-caps" not in weights("ancient")
    assert weights("small caps") == {"small-caps": 1}


def test_easy_reading_gives_way_to_the_character_of_a_brief():
    assert weights("Playful letters for a picture book that are easy to read")["easy-reading"] == 0.3
    assert weights("Calm letters for a long report that are easy to read")["easy-reading"] == 1


@pytest.mark.parametrize("founding", ["founded in", "est.", "since", "established"])
def test_a_founding_year_is_an_age_and_no_style(founding):
    old, young = (weights(f"a sign for our shop, {founding} {year}") for year in (1921, 2019))
    assert "vintage" in old and "art-deco" not in old
    assert young == weights("a sign for our shop, please")


def test_small_capitals_leave_the_design_as_it_was():
    brief = "An established, trustworthy and refined law firm"
    assert weights(f"{brief}, small caps") == weights(brief) | {"small-caps": 1}
