import numpy as np
import pytest

import fontwright
from fontwright.fontfile.soundness import pinched_glyphs, tangled_glyphs
from fontwright.glyphs.charset import ALPHANUMERIC
from fontwright.glyphs.glyphset import Pen
from fontwright.glyphs.outline import Glyph, Outlines, rectangle
from fontwright.glyphs.outlined import CYRILLIC, GREEK
from fontwright.model.outlines.varying import sound_between

STEM = Glyph(500, (rectangle(0, 0, 100, 700),))


def master(left, bottom):
    """A stem, and a block that passes its top right corner."""
    passing = Glyph(500, (*STEM.contours, rectangle(left, bottom, left + 100, bottom + 100)))
    return Outlines({"H": STEM, "k": passing}, 200, 0, Pen.RULED)


@pytest.mark.parametrize("overlap", [4, 30])
def test_parts_that_pass_through_each_other_between_masters_are_kept_apart(overlap):
    masters = {(400, 100): master(140, 660 - 2 * overlap), (800, 100): master(60 - 2 * overlap, 740)}
    regular, bold = (outlines.glyphs for outlines in sound_between(masters, (400, 100)).values())
    assert np.array_equal(regular["k"].contours[1].points, masters[400, 100].glyphs["k"].contours[1].points)
    assert bold["H"].box() == STEM.box()
    for share in np.linspace(0, 1, 5):
        stem, block = (
            (1 - share) * one.starts + share * other.starts
            for one, other in zip(regular["k"].contours, bold["k"].contours, strict=True)
        )
        assert block[0].real > stem[2].real or block[0].imag > stem[2].imag


def test_a_serif_is_sound_in_three_scripts_at_its_masters_and_between_them():
    file, letters = fontwright.generate_variable("serif").to_bytes(), ALPHANUMERIC + GREEK + CYRILLIC
    for weight, width in [(200, 85), (200, 100), (250, 100), (333, 111), (640, 92), (800, 100), (800, 85)]:
        assert tangled_glyphs(file, {"wght": weight, "wdth": width}, letters) == []
    assert pinched_glyphs(file, (92, 260), ALPHANUMERIC) == []
