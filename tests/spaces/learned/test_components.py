import numpy as np
import pytest

from fontwright.glyphs.glyphset import BOTTOM, LEFT_BEARING, TOP, WIDTH
from fontwright.sources.extract import extract_glyphs
from fontwright.sources.source import open_font
from fontwright.spaces.learned.basis import Basis
from fontwright.spaces.learned.components import draw_character
from fontwright.spaces.learned.draw import Mixture, draw
from fontwright.spaces.learned.frame import topology

CHARACTERS = "Hghlpx\u0308"


@pytest.fixture(scope="module")
def fonts(liberation):
    files = ("LiberationSerif-Regular.ttf", "LiberationSans-Regular.ttf")
    return [extract_glyphs(open_font((liberation / name).read_bytes()), CHARACTERS) for name in files]


@pytest.fixture(scope="module")
def basis(fonts):
    pull = np.array([[0.9999, 0.0001], [0.0001, 0.9999]], np.float32)
    drawn = [draw_character(character, fonts, pull) for character in CHARACTERS]
    parts = (np.stack(part, axis=1).astype(np.float32) for part in zip(*drawn, strict=True))
    return Basis(("serif", "sans"), CHARACTERS, *parts, np.array([250, 280]), np.zeros(2), ())


def stem_of_h(glyphs):
    cell = glyphs.cell_size("H")[0]
    return np.clip(glyphs.field("H")[44] + cell / 2, 0, cell).sum() / 2


@pytest.mark.parametrize("index", [0, 1])
def test_a_component_of_one_font_draws_that_font(fonts, basis, index):
    glyphs = draw(basis, Mixture((1 - index, index)))
    drawn, real = glyphs.field("H") > 0, fonts[index].field("H") > 0
    assert (drawn & real).sum() / (drawn | real).sum() > 0.93
    np.testing.assert_allclose(glyphs.metrics[0], fonts[index].metrics[0], atol=4)


def test_a_blend_of_serif_and_sans_has_the_mean_stem(fonts, basis):
    assert stem_of_h(draw(basis, Mixture((0.5, 0.5)))) == pytest.approx(np.mean([stem_of_h(f) for f in fonts]), abs=3)


def test_one_and_two_storey_g_are_not_mixed(fonts, basis):
    assert [topology(font.field("g")) for font in fonts] == [(1, 2), (1, 1)]
    assert len({topology(draw(basis, Mixture((s, 1 - s)), "g").field("g")) for s in np.linspace(0, 1, 9)}) == 1


def test_weight_thickens_stems_and_keeps_the_heights(basis):
    light, bold = (draw(basis, Mixture((0, 1), stem)) for stem in (0.15, 0.24))
    assert stem_of_h(bold) - stem_of_h(light) == pytest.approx(0.09 * bold.metric("x", TOP), abs=3)
    np.testing.assert_allclose(bold.metrics[:6, [BOTTOM, TOP]], light.metrics[:6, [BOTTOM, TOP]], atol=0.01)


def test_width_scales_and_spacing_adds_to_the_advance(basis):
    plain, changed = draw(basis, Mixture((1, 0))), draw(basis, Mixture((1, 0), width=1.1, spacing=0.1))
    assert changed.advance("H") == pytest.approx(1.1 * plain.advance("H") + 0.1 * plain.metric("x", TOP), abs=0.1)


def test_a_mark_stays_centred_and_without_advance(basis):
    glyphs = draw(basis, Mixture((0, 1), 0.24, 1.1, 0.2))
    assert glyphs.advance("\u0308") == pytest.approx(0, abs=0.1)
    assert glyphs.metric("\u0308", LEFT_BEARING) == pytest.approx(-glyphs.metric("\u0308", WIDTH) / 2, abs=10)
