import numpy as np
import pytest

from fontwright.glyphs.proportions import proportions_of
from fontwright.sources.contours import real_outlines
from fontwright.sources.source import open_font, read_sfnt
from fontwright.training.corpus.curves import pack_curves


@pytest.fixture(scope="module")
def outlines(system_font):
    return lambda name: real_outlines(open_font(read_sfnt(system_font(name))))


def test_a_real_font_is_measured_with_its_capitals_700_tall(outlines):
    measured = proportions_of(outlines("LiberationSans-Regular").glyphs)
    scale = 700 / 1409  # its H is 1,409 units tall, with stems of 191; those of n are 180, and h reaches 1,484
    assert (measured.capital_stem, measured.stem, measured.ascender) == pytest.approx(
        scale * np.array([191, 180, 1484]), abs=1
    )


def test_an_italic_is_set_upright(outlines):
    italic = outlines("LiberationSans-Italic")
    left, _, right, _ = italic.glyphs["l"].box()
    assert italic.slant == pytest.approx(11, abs=1)
    assert right - left < 100


def test_marks_are_cut_from_letters_and_centred_on_them(outlines):
    glyphs = outlines("LiberationSerif-Regular").glyphs
    left, bottom, right, _ = glyphs["\u0308"].box()
    assert (len(glyphs["\u0308"].contours), glyphs["\u0308"].advance) == (2, 0)
    assert abs(left + right) < 10 and bottom > glyphs["o"].box()[3]
    assert glyphs["\u0326"].box()[3] < 0


def test_a_corpus_keeps_curves_to_an_eighth_of_a_unit(outlines):
    glyphs = outlines("LiberationSerif-Regular").glyphs
    curves = pack_curves(glyphs)
    for ours, theirs in zip(curves.glyph(0, "ж").contours, glyphs["ж"].contours, strict=True):
        assert np.abs((ours.points - theirs.points).view(float)).max() <= 0.125
    assert not curves.has(0, "3.osf")
