import numpy as np
import pytest
from scipy import ndimage

from fontwright.errors import FontwrightError
from fontwright.fontfile import FontInfo, build_font
from fontwright.fontfile.trace import outlines_of
from fontwright.generation import recipe_for, style_of
from fontwright.glyphs.charset import ALPHANUMERIC
from fontwright.glyphs.measure import measure
from fontwright.model.anatomy import Anatomy
from fontwright.model.fields.adjusting import adjusted
from fontwright.model.fields.mending import surplus_pieces

CORNERS = [Anatomy(weight, width) for weight in (-1, 1) for width in (-1, 1)]


def test_weight_thickens_the_stems_steadily_and_keeps_the_heights(real_glyphs):
    glyphs = real_glyphs("LiberationSans-Regular")
    steps = [adjusted(glyphs, Anatomy(weight)) for weight in (-1, -0.5, -0.01, 0, 0.01, 0.5, 1)]
    stems = np.array([measure(step).stem for step in steps])
    assert (np.diff(stems) > 0).all()
    assert stems[4] - stems[2] < 2
    assert stems[0] < 0.7 * stems[3] and stems[-1] > 1.5 * stems[3]
    thin, drawn, bold = (build_font(outlines_of(steps[at]), FontInfo("Any")).design for at in (0, 3, -1))
    for design in (thin, bold):
        assert (design.cap_height, design.x_height) == pytest.approx((drawn.cap_height, drawn.x_height), abs=4)


def test_narrowing_takes_from_the_counters_and_spares_the_stems(real_glyphs):
    glyphs = real_glyphs("LiberationSans-Regular")
    narrow = adjusted(glyphs, Anatomy(width=-1))
    assert narrow.advance("H") < 0.8 * glyphs.advance("H")
    assert measure(narrow).stem > 0.9 * measure(glyphs).stem


@pytest.mark.parametrize("adjustment", CORNERS, ids=str)
def test_no_letter_of_a_serif_breaks_at_the_extremes(real_glyphs, adjustment):
    glyphs = adjusted(real_glyphs("LiberationSerif-Regular"), adjustment)
    assert [character for character in ALPHANUMERIC if surplus_pieces(character, glyphs.field(character))] == []


def test_a_monospace_design_stays_one_and_slant_adds_up(real_glyphs):
    glyphs = adjusted(real_glyphs("LiberationMono-Regular"), Anatomy(-1, 0.5, 4))
    design = build_font(outlines_of(adjusted(glyphs, Anatomy(slant=3))), FontInfo("Any")).design
    assert (design.monospace, design.slant) == (True, 7)


@pytest.mark.parametrize("amounts", [{"weight": 1.1}, {"width": float("nan")}, {"slant": -16}])
def test_an_amount_past_its_range_is_refused(amounts):
    with pytest.raises(FontwrightError, match=f"The {next(iter(amounts))} must be from"):
        Anatomy(**amounts)


def test_dots_stay_apart_in_the_boldest_form_of_a_bold(real_glyphs):
    glyphs = adjusted(real_glyphs("DejaVuSans-Bold"), Anatomy(1, -1))
    assert [ndimage.label(glyphs.field(character) > 0)[1] for character in "ij!?"] == [2, 2, 2, 2]


def test_bowls_stay_closed_in_the_lightest_form_of_a_design_with_thin_joints():
    recipe = recipe_for("narrow slab", 12)
    glyphs = adjusted(recipe.model.field_decoder.fields(style_of(recipe).code), Anatomy(-1, 1))
    assert [ndimage.label(glyphs.field(character) <= 0)[1] for character in "bdpq"] == [2, 2, 2, 2]
