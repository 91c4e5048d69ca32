import numpy as np

from fontwright.model.outlines.checking import CLEARANCE, unsound
from fontwright.model.outlines.fairing import faired
from fontwright.model.outlines.parting import parted

STEM = [0, 90, 90 + 700j, 700j]


def arch(gap):
    """An n with slab feet, whose inner serifs are `gap` apart."""
    left, right = 250 - gap / 2, 250 + gap / 2
    return [
        0,
        left,
        left + 60j,
        90 + 60j,
        90 + 400j,
        410 + 400j,
        410 + 50j,
        right + 50j,
        right - 5j,
        500 - 5j,
        500 + 500j,
        500j,
    ]


def test_each_kind_of_fault_is_found_in_its_own_glyph(table, circle):
    usual = dict.fromkeys("abcd", (STEM,)) | {"e": [circle(250), circle(170).reversed()]}
    segments, sound = table(**usual)
    _, points = table(
        a=[STEM],
        b=[[0, 90, 700j, 200 + 700j]],  # crosses itself
        c=[[0, 3, 3 + 700j, 700j]],  # has all but vanished
        d=[[0, -90, -90 + 700j, 700j]],  # is inside out
        e=[circle(250), circle(170, 100).reversed()],  # has a counter that breaks through
    )
    assert not unsound(segments, sound, sound).any()
    assert unsound(segments, points, sound).tolist() == [False, True, True, True, True]


def test_serifs_that_meet_are_parted_and_the_stems_stay(table):
    (segments, usual), (_, points) = table(n=[arch(80)], l=[STEM]), table(n=[arch(-14)], l=[STEM])
    assert unsound(segments, points, usual).tolist() == [True, False]
    after, faulty = parted(segments, points, usual)
    assert not faulty.any()
    assert after[1, 0].real < after[8, 0].real
    assert np.array_equal(after[[4, 5, 10, 11], 0], points[[4, 5, 10, 11], 0])
    assert np.array_equal(after[12:], points[12:])


def test_fairing_leaves_a_circle_alone_and_takes_a_kink_out_of_one(table, circle):
    segments, points = table(o=[circle(200)])
    assert np.allclose(faired(segments, points, points[:, 0]), points)
    kinked = points.copy()
    kinked[1, 1] -= 15j
    after = faired(segments, kinked, points[:, 0])
    assert abs(np.angle((after[1, 1] - after[1, 0]) / (after[1, 0] - after[0, 2]))) < 1e-9


def test_a_tip_that_has_folded_over_is_unfolded(table):
    (segments, usual), (_, points) = (
        table(v=[[0, 20, 300 + 500j, -280 + 500j]]),
        table(v=[[12, 8, 300 + 500j, -280 + 500j]]),
    )
    nodes = faired(segments, points, usual[:, 0])[:, 0]
    assert nodes[1].real > nodes[0].real


def test_serifs_that_all_but_touch_are_parted_and_a_sharp_tip_is_not(table):
    tip = [0, 120, 60 + 700j]
    (segments, usual), (_, points) = table(n=[arch(80)], v=[tip]), table(n=[arch(1)], v=[tip])
    assert unsound(segments, points, usual, clear=CLEARANCE).tolist() == [True, False]
    after, faulty = parted(segments, points, usual)
    assert not faulty.any() and after[8, 0].real - after[1, 0].real >= CLEARANCE
