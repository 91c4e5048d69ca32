import pytest

from fontwright.prompts.wordforms import derived_from, inflected_from, plain_forms, read_words, stems


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Art-Déco_STRAßE", ["art", "deco", "strasse"]),
        ("bold:0.5, thin", ["bold", ":0.5", ",", "thin"]),
        ("era:1920s", ["era", ",", "1920s"]),
        ("don’t & won't", ["dont", "and", "wont"]),
        ("w/o bold/italic", ["not", "bold", "or", "italic"]),
        ("bold§", ["bold", "§"]),
    ],
)
def test_text_is_split_into_plain_words(text, words):
    assert [word.key for word in read_words(text)] == words


@pytest.mark.parametrize(("word", "stem"), [("caring", "care"), ("dripping", "drip"), ("glowing", "glow")])
def test_a_stem_is_spelled_as_it_was_before_its_suffix(word, stem):
    guesses = [guess for guess in stems(word, "ing") if guess in {"car", "care", "drip", "glow"}]
    assert guesses[0] == stem


@pytest.mark.parametrize(
    ("word", "form"), [("flavours", "flavor"), ("fibre", "fiber"), ("travelled", "traveled"), ("churches", "church")]
)
def test_plain_forms_are_american_and_singular(word, form):
    assert form in plain_forms(word)


def test_short_words_are_not_found_inside_longer_ones():
    assert "lad" not in {*inflected_from("ladder"), *derived_from("ladder")}
    assert "mas" not in plain_forms("mass")
