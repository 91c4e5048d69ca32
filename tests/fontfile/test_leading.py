import pytest

from fontwright.fontfile.leading import Reach, reach_of
from fontwright.glyphs.outline import Glyph, rectangle


@pytest.mark.parametrize(
    ("reach", "line", "unclipped"),
    [
        (Reach(800, 200, 800, 200), (900, 300), (900, 300)),
        (Reach(1050, 300, 950, 250), (1050, 300), (1050, 300)),
        (Reach(1150, 450, 950, 250), (1050, 350), (1150, 450)),
        (Reach(1200, 600, 1000, 500), (1000, 500), (1200, 600)),
    ],
)
def test_rare_letters_loosen_the_line_only_so_far_and_are_never_clipped(reach, line, unclipped):
    assert (reach.line, reach.unclipped) == (line, unclipped)


def test_a_stacked_accent_is_rare_and_a_single_one_is_not():
    stem = Glyph(500, (rectangle(0, -100, 80, 700),))
    raised = {key: Glyph(500, components=(("A", 1j * rise),)) for key, rise in (("Á", 200), ("Ấ", 350))}
    assert reach_of({"A": stem, " ": Glyph(250), **raised}) == Reach(1052, 102, 902, 102)
