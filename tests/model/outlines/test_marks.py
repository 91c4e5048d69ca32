import pytest

from fontwright.glyphs.outline import Glyph, rectangle
from fontwright.glyphs.repertoire import MACRON, RING
from fontwright.model.outlines.marks import lightened


def test_a_mark_that_is_heavier_than_light_letters_is_thinned_and_a_light_one_is_not(circle):
    o = Glyph(600, (circle(250), circle(208).reversed()))
    marks = {RING: Glyph(0, (circle(90), circle(46).reversed())), MACRON: Glyph(0, (rectangle(0, 0, 300, 30),))}
    [(key, ring)] = lightened({"o": o, "n": o} | marks).items()
    outer, inner = (abs(contour.starts[0]) for contour in ring.contours)
    assert (key, outer - inner, (outer + inner) / 2) == (RING, pytest.approx(0.74 * 42, abs=1), pytest.approx(68))
