import numpy as np

from fontwright.generation import make_font, recipe_for, style_of


def test_seeds_vary_a_generated_style_and_stay_nearer_to_it_than_new_seeds_of_its_words():
    first = style_of(recipe_for("handwritten"))
    code = first.code
    more = [style_of(recipe_for("", seed, like=first)).code for seed in (1, 2, 3)]
    others = [style_of(recipe_for("handwritten", seed)).code for seed in (1, 2, 3)]
    assert np.linalg.norm(more[0] - more[1]) > 1
    assert np.linalg.norm(more - code, axis=1).mean() < np.linalg.norm(others - code, axis=1).mean()


def test_more_like_a_generated_font_keeps_the_ofl():
    assert "Open Font License" in make_font(recipe_for("sans", like=style_of(recipe_for("sans")))).info.licence
