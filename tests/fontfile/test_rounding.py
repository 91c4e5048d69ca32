import numpy as np

from fontwright.fontfile.rounding import on_whole_units

# A handle, a node and a handle in one line; then two handles and a far node, to close the contour.
NODES = np.array([False, True, False, False, True, False])


def contour(before, node, after):
    return np.array([before, node, after, 90 + 10j, 80 - 90j, -90 - 10j])


def test_a_smooth_node_aslant_stays_smooth():
    exact = contour(-5.6 - 2.4j, 0, 8.4 + 3.6j)  # the nearest places would be -6-2j and 8+4j: a kink of 8 degrees
    before, node, after = on_whole_units(exact, NODES, np.array([6]))[:3]
    assert (node, abs(before - exact[0]) < 1, abs(after - exact[2]) < 1) == (0, True, True)
    assert abs(np.angle(after / -before, deg=True)) < 2.5


def test_corners_and_level_handles_go_to_the_nearest_place():
    exact = np.append(contour(-5.6 + 0.4j, 0.4j, 8.4 + 0.4j), contour(-5.6 - 2.4j, 0, 3.6 + 8.4j))
    assert on_whole_units(exact, np.tile(NODES, 2), np.array([6, 6])).tolist() == np.rint(exact).tolist()
