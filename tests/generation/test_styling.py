from dataclasses import replace

import numpy as np

from fontwright.generation import recipe_for, style_of


def code(recipe, **changes):
    return style_of(replace(recipe, **changes)).code


def test_each_word_with_an_effect_has_a_strength():
    assert list(recipe_for("a formal serif, not bold").words) == ["formal", "serif", "not bold"]


def test_a_words_strength_moves_the_chosen_design_without_a_jump():
    recipe = recipe_for("bold sans", 1)
    codes = np.array([code(recipe, strengths=(bold, 1)) for bold in np.linspace(0, 2, 9)])
    assert (codes[4] == code(recipe)).all()
    assert np.linalg.norm(np.diff(codes, axis=0), axis=1).max() < 0.26 * np.linalg.norm(codes[4] - codes[0])
    boldness = [recipe.model.impressions(one)["bold"] for one in codes]
    assert boldness[0] < 0.5 < boldness[4] < boldness[8]


def test_a_blend_runs_between_two_designs_with_the_nearer_ones_finish_and_the_stricter_licence():
    first, second = recipe_for("pixel"), recipe_for("serif", like=replace(style_of(recipe_for("sans")), derived=True))
    near, far = (style_of(replace(first, partner=second, share=share)) for share in (0.25, 1))
    np.testing.assert_allclose(near.code, 0.75 * code(first) + 0.25 * code(second), atol=1e-5)
    assert (near.finishes, far.finishes, near.derived) == (("pixel",), (), True)


def test_a_blend_leaves_a_strengthened_design_without_a_jump():
    first, second = replace(recipe_for("bold sans"), strengths=(0.3, 1)), recipe_for("slab")
    np.testing.assert_allclose(code(first, partner=second, share=1e-4), code(first), atol=0.01)
    np.testing.assert_allclose(code(first, partner=second, share=1), code(second), atol=1e-5)


def test_a_finish_goes_when_its_word_is_turned_down():
    assert style_of(replace(recipe_for("stencil serif"), strengths=(0.4, 1))).finishes == ()


def test_a_word_turned_off_leaves_the_variation_on_the_style_that_it_moved():
    like = style_of(recipe_for("serif"))
    np.testing.assert_allclose(
        code(recipe_for("bold", like=like), strengths=(0,)), code(recipe_for("", like=like)), atol=1e-5
    )


def test_cyrillic_brings_a_text_face_and_changes_none():
    plain = recipe_for("serif")
    assert (code(recipe_for("serif with Polish and Cyrillic support")) == code(plain)).all()
    recipes = recipe_for("playful"), recipe_for("playful, with Cyrillic")
    traced = [
        sum(plain.model.decoder_for(code(recipe, seed=seed)) is plain.model.field_decoder for seed in range(4))
        for recipe in recipes
    ]
    assert traced[0] > traced[1] == 0
