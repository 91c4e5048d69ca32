from dataclasses import replace

import pytest

import fontwright
from fontwright.generation import recipe_for, style_of
from fontwright.glyphs.measure import measure
from fontwright.sources.faces import letters_of


def serif_length(words, seed=0, **options):
    return measure(letters_of(fontwright.generate(words, seed, **options).to_bytes())).serif


@pytest.mark.parametrize(
    ("words", "seed"), [("readable serif", 0), ("legible serif for body text", 1), ("techno slab", 2)]
)
def test_a_named_serif_has_serifs_beside_a_label_that_only_sans_fonts_have(words, seed):
    assert serif_length(words, seed) > 60


@pytest.mark.parametrize("words", ["western", "circus", "french clarendon", "cooper black"])
def test_a_word_that_means_a_heavy_serif_gives_no_sans(words):
    assert serif_length(words) > 40


def test_a_named_sans_has_none_beside_a_kind_of_serif():
    assert serif_length("scotch sans") < 30


def test_the_named_class_wins_over_the_font_to_be_like(system_font):
    assert serif_length("readable serif", like=system_font("DejaVuSans")) > 60


def test_only_the_label_at_fault_gives_way_and_the_user_is_told():
    recipe = recipe_for("bold readable serif")
    asked = recipe.model.asking(recipe.prompt.weights, recipe.prompt.classes)
    assert asked["bold"] == 1 and 0 < asked["easy-reading"] < 1
    assert recipe.explained.steps[-1] == f"to keep it serif, this model draws easy-reading:{asked['easy-reading']:g}"


def test_labels_that_go_together_are_asked_for_as_they_are():
    recipe = recipe_for("calm rounded sans")
    assert recipe.model.asking(recipe.prompt.weights, recipe.prompt.classes) == recipe.prompt.weights
    assert recipe.explained == recipe.prompt


def test_the_class_stays_when_another_word_is_turned_off():
    recipe = replace(recipe_for("bold readable serif"), strengths=(0, 1, 1))
    assert recipe.model.impressions(style_of(recipe).code)["serif"] > 0.5
