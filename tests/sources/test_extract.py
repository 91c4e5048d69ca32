import pytest
from fontTools.ttLib import TTFont

from fontwright import FontwrightError
from fontwright.glyphs.charset import DRAWN
from fontwright.glyphs.glyphset import BOTTOM, TOP
from fontwright.glyphs.measure import measure
from fontwright.sources.source import read_sfnt


def test_metrics_are_the_fonts_own_at_a_cap_height_of_700(real_glyphs, system_font):
    glyphs, font = real_glyphs("LiberationSerif-Regular"), TTFont(system_font("LiberationSerif-Regular"))
    scale = 700 / font["glyf"]["H"].yMax
    assert glyphs.characters == DRAWN
    for letter in "Hgx":
        assert glyphs.advance(letter) == pytest.approx(scale * font["hmtx"][letter][0], abs=0.1)
        assert glyphs.metric(letter, TOP) == pytest.approx(scale * font["glyf"][letter].yMax, abs=1)
        assert glyphs.metric(letter, BOTTOM) == pytest.approx(scale * font["glyf"][letter].yMin, abs=1)


def test_the_slant_is_the_one_that_the_font_declares(real_glyphs, system_font):
    declared = -TTFont(system_font("LiberationSans-Italic"))["post"].italicAngle
    assert real_glyphs("LiberationSans-Italic").slant == pytest.approx(declared, abs=1.5)
    assert real_glyphs("LiberationSans-Regular").slant == 0


def test_the_stem_is_as_thick_as_a_sans_capital_i(real_glyphs, system_font):
    outlines = TTFont(system_font("LiberationSans-Bold"))["glyf"]
    stem = (outlines["I"].xMax - outlines["I"].xMin) * 700 / outlines["H"].yMax
    assert measure(real_glyphs("LiberationSans-Bold")).stem == pytest.approx(stem, rel=0.05)


def test_a_truncated_font_is_refused_by_name(tmp_path, system_font):
    (tmp_path / "cut.ttf").write_bytes(system_font("DejaVuSans").read_bytes()[:5000])
    with pytest.raises(FontwrightError, match=r"cut\.ttf is not a readable font"):
        read_sfnt(tmp_path / "cut.ttf")
