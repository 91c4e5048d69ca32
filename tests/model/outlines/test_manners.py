import numpy as np
import pytest

from fontwright.glyphs.outline import Contour, straight_rows
from fontwright.model.outlines.manners import PLAIN, Manners, mannered

LETTER_H = [0, 80, 80 + 310j, 400 + 310j, 400, 480, 480 + 700j, 400 + 700j, 400 + 390j, 80 + 390j, 80 + 700j, 700j]


def nodes(table, manners, **glyphs):
    segments, points = table(**glyphs)
    return mannered(segments, points, points, manners)[:, 0]


def test_a_waist_moves_the_bar_whole(table):
    assert sorted({*nodes(table, Manners(waist=-30), H=[LETTER_H]).imag}) == pytest.approx([0, 280, 360, 700])


def test_a_notch_goes_further_into_the_join_of_an_arch(table):
    corners = np.array([0, 80, 80 + 300j, 260 + 430j, 260 + 510j, 80 + 400j, 80 + 500j, 500j])
    rows, straight = straight_rows(corners, np.roll(corners, -1)), np.ones(8, bool)
    straight[[2, 4]] = False
    moved = nodes(table, Manners(notches=0.5), n=[Contour(rows, straight)])
    assert moved[5].real == 80 and 340 < moved[5].imag < 365
    assert np.array_equal(np.delete(moved, 5), np.delete(corners, 5))


def test_a_font_may_have_no_manner_and_some_designs_never_have_some():
    assert Manners.of(np.full(3, 0.5), False, False) == Manners.of(np.ones(3), True, False) == PLAIN
    assert Manners.of(np.ones(3), False, False).rhythm > Manners.of(np.ones(3), False, True).rhythm == 0
