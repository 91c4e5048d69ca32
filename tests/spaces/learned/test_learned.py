import io
import itertools
import string

import numpy as np
import pytest
from fontTools.ttLib import TTFont

from fontwright.errors import FontwrightError
from fontwright.fontfile.soundness import broken_glyphs
from fontwright.fontfile.trace import outlines_of
from fontwright.glyphs.charset import ALPHANUMERIC
from fontwright.sources.source import open_font
from fontwright.spaces import open_space, paper_space, space_from_bytes, x_height
from fontwright.spaces.learned.draw import Mixture, draw
from fontwright.spaces.learned.frame import topology
from fontwright.spaces.opening import SHIPPED_SPACE


@pytest.fixture(scope="module")
def paper():
    return paper_space()


def test_the_shipped_space_is_three_components_of_25_credited_open_faces(shipped):
    assert (shipped.basis.rank, len(shipped.landmarks)) == (3, 25)
    assert all(source.copyright and "open" in source.licence.lower() for source in shipped.basis.sources)
    assert SHIPPED_SPACE.stat().st_size <= 2_500_000


def test_a_blend_of_open_fonts_has_their_licence_and_every_copyright_notice(shipped):
    names = TTFont(io.BytesIO(shipped.font([0.5] * 5, "A", basic=True)))["name"]
    assert all(source.copyright in names.getDebugName(0) for source in shipped.basis.sources)
    assert "SIL Open Font License" in names.getDebugName(13)


def test_a_blend_may_not_take_a_name_that_a_source_reserves(shipped):
    with pytest.raises(FontwrightError, match="“Rosario” belongs to a source font"):
        shipped.font([0.5] * 5, "Rosario Text")


def test_the_fonts_cover_english_and_german(shipped):
    assert (
        set(string.ascii_letters + string.digits + string.punctuation + " äöüÄÖÜßé‘’“”„‚»«–—…€") <= shipped.characters
    )


def test_the_centre_is_a_regular_with_ordinary_spacing(shipped):
    centre = shipped.design([0.5] * 5)
    assert (centre.stem, centre.width, centre.spacing) == (0.18, 1, 0.02)


def test_style_axes_share_out_what_is_left():
    space = open_space(axes=["serif", "grotesque"])
    assert space.design([0.2, 0.25]).shares == pytest.approx((0.2, 0.2, 0.6))


def test_an_axis_that_is_not_searched_stays_even():
    design = open_space(axes=["serif"]).design([0.4])
    assert (design.shares, design.stem, design.width, design.spacing) == (pytest.approx((0.4, 0.3, 0.3)), None, 1, 0)


def test_serif_faces_lie_at_the_serif_end(shipped):
    serif = {name: point[shipped.axes.index("serif")] for name, point in shipped.landmarks.items()}
    assert min(serif["EB Garamond"], serif["Libre Baskerville"]) > 0.8
    assert max(serif["Inter"], serif["Fira Sans"]) < 0.2


def test_letters_keep_their_pieces_and_counters_at_the_extremes(shipped):
    expected = dict.fromkeys("cfhklmnrstuvwxyz", (1, 0)) | dict.fromkeys("abdeopq", (1, 1))
    expected |= {"g": (1, 2), "i": (2, 0), "j": (2, 0)}
    for shares, stem in itertools.product([*np.eye(3), (0.5, 0.25, 0.25)], (0.15, 0.25)):
        glyphs = draw(shipped.basis, Mixture(tuple(shares), stem), string.ascii_lowercase)
        assert {letter: topology(glyphs.field(letter)) for letter in expected} == expected


def test_half_grown_serifs_leave_the_stems_upright(shipped):
    glyphs = outlines_of(draw(shipped.basis, shipped.design([0.5] * 5), ALPHANUMERIC)).glyphs
    for letter, sides in {"h": 5, "m": 6, "n": 4}.items():  # the arch of h parts one side in two
        lines = np.concatenate(
            [(contour.ends - contour.starts)[contour.straight] for contour in glyphs[letter].contours]
        )
        assert lines[abs(lines) > 120].real == pytest.approx([0] * sides, abs=0.01)


def test_the_lightest_widest_serif_has_no_broken_glyph(shipped):
    assert broken_glyphs(shipped.font([1, 0, 0, 1, 0], "A")) == []


def test_opposite_corners_differ_in_width_but_not_in_x_height(shipped):
    fonts = [shipped.font([end] * len(shipped.axes), "A") for end in (0, 1)]
    assert [x_height(font) for font in fonts] == [0.5, 0.5]
    narrow, wide = (f.get_glyph_h_advance(f.get_nominal_glyph(ord("n"))) / f.face.upem for f in map(open_font, fonts))
    assert wide > 1.2 * narrow


def test_a_stored_space_gives_the_same_fonts(paper):
    restored = space_from_bytes(paper.to_bytes())
    assert restored.font([0.2, 0.3, 0.4], "A") == paper.font([0.2, 0.3, 0.4], "A")


@pytest.mark.parametrize(
    ("amounts", "allowed"),
    [((7, 0, 0), True), ((2, 2, 2.9), False), ((13, 7, 0), True), ((13, 7, 0.1), False), ((13.1, 0, 0), False)],
)
def test_the_paper_bounds_each_component_and_their_sum(paper, amounts, allowed):
    assert paper.allows(np.array(amounts) / 13) is allowed


def test_in_the_paper_the_ratio_is_the_style_and_the_sum_the_weight(paper):
    faint, bold = paper.design(np.array([3.5, 3.5, 0]) / 13), paper.design(np.array([10, 10, 0]) / 13)
    assert faint.shares == bold.shares == (0.5, 0.5, 0)
    assert (faint.stem, bold.stem) == pytest.approx((0.15, 0.25))


def test_every_source_font_is_a_point_that_the_search_may_offer(shipped, paper):
    for space in (shipped, paper):
        assert all(map(space.allows, space.landmarks.values()))
