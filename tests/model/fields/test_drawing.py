import pytest
from scipy import ndimage

from fontwright.generation import recipe_for, style_of
from fontwright.model.fields.decoder import MEASURED
from fontwright.model.fields.mending import counters, is_clogged
from fontwright.model.model import load_model


@pytest.mark.parametrize("seed", range(5))
def test_the_heaviest_faces_keep_the_tail_of_g_and_the_eye_of_e(seed):
    model = load_model()
    glyphs = model.field_decoder.fields(model.code(model.choose({"woodtype": 1.0}, seed)), MEASURED)
    assert not is_clogged("g", glyphs.field("g")) and counters(glyphs.field("e")) == 1


@pytest.mark.parametrize(("words", "seed"), [("woodtype", 0), ("woodtype", 1), ("loud", 1), ("bold techno", 0)])
def test_a_heavy_face_keeps_its_dots_apart(words, seed):
    recipe = recipe_for(words, seed)
    glyphs = recipe.model.field_decoder.fields(style_of(recipe).code, MEASURED + "!?:;")
    for character in "!?:;ij":
        assert (ndimage.label(glyphs.field(character) > 0)[1], counters(glyphs.field(character))) == (2, 0), character


def test_a_letter_with_a_small_break_is_not_changed_for_its_small_capital():
    recipe = recipe_for("pixel thin", 0)
    glyphs = recipe.model.field_decoder.fields(style_of(recipe).code, MEASURED)
    assert glyphs.field("h")[:16, 40:].max() < 0 and glyphs.field("n")[40:, 22:42].max() < 0
