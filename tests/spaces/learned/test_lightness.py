import itertools
from dataclasses import replace

import numpy as np
import pytest

from fontwright.errors import FontwrightError
from fontwright.fontfile.soundness import broken_glyphs
from fontwright.glyphs.charset import ALPHANUMERIC
from fontwright.sources.extract import extract_glyphs
from fontwright.sources.source import open_font
from fontwright.spaces import space_from_bytes
from fontwright.spaces.learned.draw import Mixture, draw
from fontwright.spaces.learned.faces import SourceFont
from fontwright.spaces.learned.fit import fit_basis
from fontwright.spaces.learned.lightness import lightest_stems
from fontwright.spaces.learned.space import PaperSpace, style_space


@pytest.fixture(scope="module")
def basis(system_font):
    """A bold serif, whose hairlines are thinner than what its stems must lose to be a Regular's, and a sans."""
    names = ("DejaVuSerif-Bold", "LiberationSans-Regular")
    fonts = (extract_glyphs(open_font(system_font(name).read_bytes()), ALPHANUMERIC + "/") for name in names)
    return fit_basis([SourceFont(name, "", "", font) for name, font in zip(names, fonts, strict=True)], 2)


def test_the_lightest_fonts_of_a_bold_face_are_whole(basis):
    space, paper = (space_from_bytes(one.to_bytes()) for one in (style_space(basis), PaperSpace(basis)))
    fonts = [space.font([style, 0, 0, 0], "A") for style in (0, 0.3, 0.7, 1)]
    fonts += [paper.font(point, "A") for point in ([0.36, 0], [0, 0.36])]
    assert [broken_glyphs(font) for font in fonts] == [[]] * 6


def test_the_weight_stops_short_only_for_the_face_that_needs_it(basis):
    space = style_space(basis)
    bold, sans = (space.settings([round(point[0]), 0, 0, 0])["weight"] for point in space.landmarks.values())
    assert sans == 0.15
    assert 0.2 < bold < basis.sources[0].stem


def test_a_stored_space_that_knows_no_limit_still_has_ink_in_every_glyph(basis):
    faint = replace(basis, fields=basis.fields - 45)
    for one, shares in itertools.product((basis, faint), ((1, 0), (0, 1))):
        assert draw(one, Mixture(shares, 0.02)).fields.max(axis=(1, 2)).min() > 0


def test_components_whose_strokes_miss_each_other_are_refused(basis):
    sans = basis.fields[np.argmax(basis.sources[1].shares)]
    with pytest.raises(FontwrightError, match="fall apart in blends of"):
        lightest_stems(replace(basis, fields=np.stack([sans, np.roll(sans, (6, 11), axis=(1, 2))])), 0.15)
