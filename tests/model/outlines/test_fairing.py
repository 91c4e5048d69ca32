import numpy as np
import pytest

from fontwright.glyphs.outline import straight_rows
from fontwright.model.outlines.fairing import faired, with_round_ends
from fontwright.model.outlines.school import Segments


def contour(rows, straight, smooth):
    return Segments(("l",), np.array([1]), np.array([len(rows)]), np.array(straight, bool), np.array(smooth, bool))


def stem(reach):
    """80 units wide and 700 tall. Its round top starts so far down its sides."""
    left, right = (700 - reach) * 1j, 80 + (700 - reach) * 1j
    top = [[right, right + 0.56j * reach, 62 + 700j], [40 + 700j, 18 + 700j, left + 0.56j * reach]]
    sides = straight_rows(np.array([left, 0, 80]), np.array([0, 80, right]))
    rows = np.vstack([top, sides])
    return contour(rows, [0, 0, 1, 1, 1], [1, 1, 1, 0, 0]), rows


def test_a_round_end_that_is_drawn_out_to_a_point_is_made_round():
    assert with_round_ends(*stem(120), 80)[[0, 2], 0].imag == pytest.approx([656, 656])
    assert np.array_equal(with_round_ends(*stem(40), 80), stem(40)[1])
    assert np.array_equal(with_round_ends(*stem(120), 30), stem(120)[1])  # in a light face it is an arch


def test_a_curve_that_ends_along_its_chord_keeps_its_bend():
    flag = [0, 40 + 300j, 250 + 252j]
    rows = np.vstack([[flag], straight_rows(np.array([400 + 400j, 500]), np.array([500, 0]))])
    assert faired(contour(rows, [0, 1, 1], [0, 0, 0]), rows, rows[:, 0])[0] == pytest.approx(flag, abs=0.5)
