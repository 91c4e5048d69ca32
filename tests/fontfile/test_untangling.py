import numpy as np
import pathops

from fontwright.fontfile.matching import blends_of
from fontwright.fontfile.soundness import is_tangled
from fontwright.fontfile.untangling import untangled


def spike(*tip):
    return np.array([0, 100, *tip], complex)


def tangled(points):
    path = pathops.Path()
    path.moveTo(points[0].real, points[0].imag)
    for point in points[1:]:
        path.lineTo(point.real, point.imag)
    path.close()
    return is_tangled(path)


def test_a_loop_at_a_tip_becomes_the_point_where_its_sides_cross():
    looped = spike(48 + 520j, 50 + 523j, 52 + 520j)
    assert tangled(looped)
    [after] = untangled(looped[None], np.array([5]))
    assert (tangled(after), after[:2].tolist()) == (False, [0, 100])
    assert after[2:].tolist() == [50 + 500j] * 3


def test_a_blunt_tip_and_a_large_loop_are_left_alone():
    points = np.append(spike(52 + 520j, 50 + 523j, 48 + 520j), spike(520j, 50 + 600j, 100 + 520j))
    assert untangled(points[None], np.array([5, 5])).tolist() == [points.tolist()]


def test_a_loop_that_only_interpolation_ties_is_taken_out_of_one_master():
    masters = np.array([spike(56 + 500j, 38 + 504j, 50 + 500j), spike(56 + 500j, 52 + 490j, 50 + 500j)])
    blends = blends_of([(400, 100), (800, 100)], 16)
    assert not any(map(tangled, masters))
    assert any(map(tangled, blends @ masters))
    after = untangled(masters, np.array([5]), blends)
    assert not any(map(tangled, blends @ after))
    assert sum(map(np.array_equal, masters, after)) == 1
