import pickle

import pytest

from fontwright.prompts.lexicon import fallbacks
from fontwright.prompts.prompt import understand
from fontwright.prompts.spelling import UnknownWordsError

LABELS = frozenset(fallbacks())


@pytest.mark.parametrize(
    ("words", "name", "rest"),
    [
        ("logo for Whitaker law firm", "Whitaker", "logo for law firm"),
        ("Whitaker Law Firm", "Whitaker", "law firm"),
        ("logo for Black Swan law firm", "Black Swan", "logo for law firm"),
        ("Black & Sons, a law firm", "Black & Sons", "law firm"),
        ("logo for Swift law firm", "Swift", "logo for law firm"),
        ("Zoë’s garage", "Zoë’s", "garage"),
        ("sign for Pemberton Vets", "Pemberton", "sign for vets"),
        ("a bakery called heavy metal", "heavy metal", "bakery"),
        ("“Boldt” bakery", "Boldt", "bakery"),
        ("not like Zentavo but bold", "Zentavo", "bold"),
    ],
)
def test_a_name_is_set_aside_and_the_explanation_says_so(words, name, rest):
    prompt = understand(words, LABELS)
    assert prompt.weights == understand(rest, LABELS).weights
    assert f"{name} -> set aside as a name" in prompt.steps


@pytest.mark.parametrize(
    "words", ["Bold & Elegant", "Calm Serif For Wedding Invitations", "pub in Victorian London", "like Times New Roman"]
)
def test_capitals_alone_do_not_make_a_look_a_name(words):
    assert understand(words, LABELS).weights == understand(words.lower(), LABELS).weights


@pytest.mark.parametrize("words", ["logo for whitaker law firm", "a serif that will not seem snobbish to whitaker"])
def test_a_brief_may_hold_words_that_the_lexicon_lacks(words):
    prompt = understand(words, LABELS)
    assert prompt.weights["serif"] > 0.8
    assert "'whitaker'" in prompt.explain().partition("not known, so set aside:")[2]


def test_an_english_word_is_set_aside_from_three_words_up():
    assert "not known, so set aside: 'hayride'" in understand("haunted hayride flyer", LABELS).steps


@pytest.mark.parametrize(
    ("words", "typo", "meant"),
    [
        ("Elegnat serif", "Elegnat", "elegant"),
        ("Bold Elegnat Serif", "Elegnat", "elegant"),
        ("something like Helvetika", "Helvetika", "helvetica"),
        ("slightly boldr", "boldr", "bolder"),
        ("We need invitations for the weding of Priya and Tom in June.", "weding", "wedding"),
        ("Our school would like some friendly handwritting for its signs.", "handwritting", "handwriting"),
    ],
)
def test_a_likely_typo_is_refused_with_suggestions_as_data(words, typo, meant):
    with pytest.raises(UnknownWordsError) as refusal:
        understand(words, LABELS)
    suggestions = pickle.loads(pickle.dumps(refusal.value)).suggestions  # as from a worker
    assert list(suggestions) == [typo]
    assert meant in suggestions[typo]


def test_the_letter_of_a_known_phrase_is_no_name():
    assert "as a name" not in understand("a brutal logo to print on a black T-shirt", LABELS).explain()
