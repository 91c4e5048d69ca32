from dataclasses import replace

import numpy as np
import pytest

from fontwright.glyphs.outline import Glyph, rectangle
from fontwright.glyphs.silhouettes import SIZE, outline_silhouettes, silhouettes
from fontwright.sources.contours import real_outlines
from fontwright.sources.source import open_font, read_sfnt

LETTERS = "BGIMQRaegijks"


@pytest.mark.parametrize("slant", [0, 14])
def test_outlines_give_the_silhouettes_that_their_fields_give(slant, real_glyphs, system_font):
    name = "LiberationSerif-Regular"
    glyphs = real_outlines(open_font(read_sfnt(system_font(name))), tuple(LETTERS)).glyphs
    direct = outline_silhouettes([glyphs[letter] for letter in LETTERS], slant)
    assert (direct * silhouettes(replace(real_glyphs(name), slant=slant), LETTERS)).sum(1).min() > 0.98


def test_a_counter_is_white_and_in_its_place():
    box = Glyph(0, (rectangle(0, 0, 400, 800), rectangle(50, 400, 150, 700).reversed()))
    picture = outline_silhouettes([box], 0).reshape(SIZE, SIZE)
    white = np.zeros((SIZE, SIZE), bool)
    white[2:8, 2:6] = True
    assert ((picture < (picture.min() + picture.max()) / 2) == white).all()
