from dataclasses import replace

import pytest

from fontwright.fontfile.compose import compose
from fontwright.fontfile.compose.parts import parts_of
from fontwright.generation import draw, recipe_for
from fontwright.glyphs.repertoire import REPERTOIRE


def shape(glyph):
    return glyph.advance, glyph.components, [contour.points.tolist() for contour in glyph.contours]


@pytest.mark.parametrize("words", ["serif", "handwritten"])
def test_each_character_comes_from_its_parts_as_from_the_whole_font(words):
    drawn = draw(recipe_for(words))
    whole, differing = compose(drawn), []
    for character in whole.keys() & {key for key in REPERTOIRE if len(key) == 1}:
        if parts := parts_of(character):
            few = replace(drawn, glyphs={key: glyph for key, glyph in drawn.glyphs.items() if key[0] in parts})
            made = compose(few, only=character)
            if character not in made or any(shape(made[key]) != shape(whole[key]) for key in made):
                differing.append(character)
    assert differing == []


def test_a_line_of_a_european_language_needs_few_glyphs_and_another_script_all():
    assert len(parts_of("„Grüße“ aus Łódź – ¿qué?")) < 80
    assert parts_of("λόγος") is parts_of("й") is None
