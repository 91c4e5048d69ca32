import string
from dataclasses import replace

import numpy as np
import pytest

from fontwright.errors import FontwrightError
from fontwright.fontfile.compose.ink import Ink, length
from fontwright.generation import draw, make_font, recipe_for
from fontwright.model.anatomy import Anatomy


@pytest.mark.parametrize("words", ["small-caps", "small caps sans", "small caps monospace", "small caps handwritten"])
def test_each_small_letter_is_its_capital_at_one_smaller_size(words):
    glyphs = draw(recipe_for(words), string.ascii_lowercase).glyphs
    sizes = [glyphs[key].box()[3] / glyphs[key.upper()].box()[3] for key in string.ascii_lowercase]
    assert max(sizes) < 0.9 and np.ptp(sizes) < 0.06
    for key in string.ascii_lowercase:
        assert [len(one.points) for one in glyphs[key].contours] == [
            len(one.points) for one in glyphs[key.upper()].contours
        ]


def test_they_are_as_dark_as_the_capitals_beside_them():
    glyphs = draw(recipe_for("small caps serif"), "a").glyphs
    small, capital = (length(ink.widest(0.3 * ink.top)) for ink in (Ink.of(glyphs[key].contours) for key in "hH"))
    assert 0.8 < small / capital < 1


def test_a_text_face_keeps_its_scripts_and_a_monospace_its_pitch():
    assert set("λςжуßł") <= make_font(recipe_for("small caps sans")).design.characters.keys()
    glyphs = draw(recipe_for("small caps monospace"), "ß").glyphs
    assert len({round(glyphs[key].advance) for key in "imßM"}) == 1


def test_a_small_capital_is_redrawn_by_its_capital():
    with pytest.raises(FontwrightError, match="built on “Q”"):
        draw(replace(recipe_for("small caps sans"), anatomy=Anatomy.of({"redraw": {"q": 1}})), "q")
