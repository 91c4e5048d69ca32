from dataclasses import replace
from functools import cache
from string import ascii_letters

import numpy as np
import pytest

from fontwright.glyphs.outline import Glyph, rectangle
from fontwright.glyphs.proportions import ink_across, proportions_of
from fontwright.glyphs.reshaping import Reshaping, reshaped
from fontwright.sources.contours import real_outlines
from fontwright.sources.source import open_font, read_sfnt


@pytest.fixture(scope="module")
def real(system_font):
    return cache(lambda name: real_outlines(open_font(read_sfnt(system_font(name))), tuple(ascii_letters)))


def measures(outlines):
    own = proportions_of(outlines.glyphs)
    left, _, right, _ = outlines.glyphs["o"].box()
    width = right - left - ink_across(outlines.glyphs["o"], own.x_height / 2).mean()
    return np.array([own.stem, own.stem / own.hairline, width, own.x_height, own.ascender, own.descender])


@pytest.mark.parametrize("name", ["LiberationSerif-Regular", "DejaVuSans-Bold"])
@pytest.mark.parametrize(
    ("field", "factor"),
    [("stem", 0.8), ("stem", 1.2), ("contrast", 1.3), ("width", 0.85), ("x_height", 1.1), ("descender", 1.3)],
)
def test_a_factor_changes_its_own_measure_and_no_other(real, name, field, factor):
    change = Reshaping(**{field: factor})
    assert measures(reshaped(real(name), change)) / measures(real(name)) == pytest.approx([*change], rel=0.03)


def test_every_node_is_kept_and_a_stem_stays_a_rectangle_on_its_lines(real):
    before = real("DejaVuSans")
    after = reshaped(before, Reshaping(1.5, 1.2, 0.8, 1.1))
    for key, glyph in before.glyphs.items():
        assert [c.straight.tolist() for c in glyph.contours] == [
            c.straight.tolist() for c in after.glyphs[key].contours
        ]
    nodes = after.glyphs["H"].contours[0].starts.round()
    assert len(set(nodes.real)) == 4 and len(set(nodes.imag)) == 4 and {0, 700} < set(nodes.imag)


@pytest.mark.parametrize("stem", [0.7, 1.4])
def test_a_stencils_gap_keeps_its_size(real, stem):
    cut = Glyph(400, (rectangle(50, 0, 170, 700), rectangle(200, 0, 320, 700)))
    face = real("DejaVuSans-Bold")
    left, right = reshaped(replace(face, glyphs=face.glyphs | {"U": cut}), Reshaping(stem)).glyphs["U"].contours
    assert right.starts.real.min() - left.starts.real.max() == pytest.approx(30, abs=1)
    assert np.ptp(left.starts.real) == pytest.approx(120 * stem, rel=0.03)


def test_a_bolder_monospace_stays_in_its_cell(real):
    before = real("LiberationMono-Regular")
    after = reshaped(before, Reshaping(1.6)).glyphs
    assert {glyph.advance for glyph in after.values()} == {before.glyphs["m"].advance}
    assert after["m"].box()[0] > 0 and after["m"].box()[2] < after["m"].advance


def test_a_glyph_is_the_same_whatever_others_are_there(real):
    whole = real("LiberationSerif-Regular")
    fewer = replace(whole, glyphs={key: glyph for key, glyph in whole.glyphs.items() if key not in "ABCWkmw"})
    first, second = (reshaped(one, Reshaping(1.6)).glyphs["g"].samples(2) for one in (whole, fewer))
    assert first == pytest.approx(second, abs=0.01)
