"""Each file was written by the commit that brought in its format: e8e1aa7 for 1, and a9c113f for 2.

Every letter in them is an L with a stem of 90 units and an x-height of 500. Its foot is 400 long in one source and 500
in the other, and its side bearings are 50.
"""

from pathlib import Path

import pytest

from fontwright.sources.source import open_font
from fontwright.spaces import open_space, space_from_bytes, stored_words

FORMATS = Path(__file__).with_name("formats")


@pytest.mark.parametrize(
    ("name", "axes", "point", "foot", "advance"),
    [
        ("styles-1", ("one", "weight", "width", "spacing"), (1, 1 / 3, 0.5, 0), 400, 500),
        ("styles-1", ("one", "weight", "width", "spacing"), (0, 1 / 3, 1, 0.5), 500 * 1.12, 600 * 1.12 + 40),
        ("paper-1", ("one", "other"), (0, 68 / 117), 500, 600),  # a third of the way from the least sum to the most
        ("variable-1", ("width", "letter spacing", "word spacing"), (0.5, 0.5, 0), 450, 550 + 35),
        ("words-2", ("width", "weight", "spacing"), (0.25, 0.5, 1), 425, 525 + 70),
    ],
)
def test_a_space_from_an_earlier_format_draws_what_it_drew(name, axes, point, foot, advance):
    stored = open_space(FORMATS / f"{name}.space")
    for space in (stored, space_from_bytes(stored.to_bytes())):
        font = open_font(space.font(point, "A"))
        glyph = font.get_nominal_glyph(ord("n"))
        box = font.get_glyph_extents(glyph)
        assert space.axes == axes
        assert (box.width, box.y_bearing, font.get_glyph_h_advance(glyph)) == pytest.approx((foot, 500, advance), abs=4)


def test_the_words_of_format_2_are_kept():
    assert stored_words((FORMATS / "words-2.space").read_bytes()) == "plain ells"
