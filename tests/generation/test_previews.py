from dataclasses import replace

import numpy as np
import pytest

from fontwright.generation import anatomy_of, draw, make_font, recipe_for, style_of
from fontwright.glyphs.charset import LETTERS
from fontwright.model.anatomy import Anatomy
from fontwright.model.fields import networks

TEXTS = ("Quiet harbours, bright mornings", "AWK fizzy waffle 17&`~", "„Zażółć” – déjà vu, İstanbul’s ¿Việt?")
FORMS = Anatomy(weight=0.4, serifs=-0.4, figures="tabular", distinct_il1=True, g="one-storey")


def shapes(font, keys):
    glyphs = (font.design.glyphs[key] for key in keys)
    return [(one.advance, one.components, [contour.points.tolist() for contour in one.contours]) for one in glyphs]


@pytest.mark.parametrize(
    ("words", "anatomy", "decoder"),
    [
        ("italic serif", Anatomy(), "OutlineDecoder"),
        ("monospace", Anatomy(), "OutlineDecoder"),
        ("art deco", Anatomy(), "OutlineDecoder"),
        ("small caps serif", FORMS, "OutlineDecoder"),
        ("blackletter", Anatomy(), "BlackletterDecoder"),
        ("playful", Anatomy(), "FieldDecoder"),
        ("formal script", Anatomy(), "FieldDecoder"),
        ("stencil", Anatomy(weight=0.3), "FieldDecoder"),
    ],
)
def test_a_preview_has_the_glyphs_of_the_whole_font(words, anatomy, decoder):
    recipe = replace(recipe_for(words, 1), anatomy=anatomy)
    assert type(recipe.model.decoder_for(style_of(recipe).code, anatomy_of(recipe))).__name__ == decoder
    previews, whole = [make_font(recipe, only=text) for text in TEXTS], make_font(recipe)
    for text, preview in zip(TEXTS, previews, strict=True):
        keys = list(preview.design.glyphs)
        assert set(keys) >= set(text) and shapes(preview, keys) == shapes(whole, keys)
        assert preview.design.monospace == whole.design.monospace


@pytest.mark.parametrize("words", ["serif", "blackletter", "playful"])
def test_most_capitals_are_not_drawn_unless_they_are_shown(words):
    drawn = draw(recipe_for(words), "Q").glyphs
    assert "Q" in drawn and len(drawn.keys() & set(LETTERS.upper())) < 13


def test_a_field_has_the_same_bits_whatever_is_decoded_with_it():
    recipe = recipe_for("playful")
    weights, code, variants = recipe.model.weights, style_of(recipe).code, np.arange(0, 2300, 100)
    characters = networks.owners(weights)[variants]
    together = networks.decoder(weights, code, characters, variants)
    for some in (slice(3, 4), slice(5, 12)):
        assert np.array_equal(networks.decoder(weights, code, characters[some], variants[some]), together[some])
