import numpy as np

from fontwright.model.fields.mending import is_clogged, mend, strengthen, surplus_pieces, unclogged

CELL = (10.0, 10.0)
Y, X = 10.0 * np.mgrid[:64, :64].astype(np.float32)
STEMS = np.maximum(40 - abs(X - 100), 40 - abs(X - 530))


def with_bar(height):
    """An H whose bar is a ridge of that height."""
    return np.maximum(STEMS, np.where((X > 100) & (X < 530), height - abs(Y - 320), -64)).astype(np.float32)


def test_a_faint_hairline_is_restored():
    assert surplus_pieces("H", with_bar(-3)) == 1
    assert surplus_pieces("H", strengthen(with_bar(-3), CELL)) == 0


def test_a_narrow_gap_between_two_inks_stays_open():
    assert surplus_pieces("H", strengthen(np.minimum(abs(X - 320) - 8, 64), CELL)) == 1


def test_a_break_is_bridged_along_its_ridge():
    added = (mend("H", with_bar(-20), CELL) > 0) & (STEMS <= 0)
    assert added[32, 15:48].all() and not added[:30].any() and not added[35:].any()


def test_a_far_crumb_is_dropped_and_the_dot_of_an_i_is_kept():
    field = np.maximum(40 - abs(X - 100), 15 - np.hypot(X - 400, Y - 100)).astype(np.float32)
    assert mend("l", field, CELL)[10, 40] < 0 < mend("i", field, CELL)[10, 40]


def test_a_c_whose_opening_has_closed_is_thinned_until_it_opens():
    ring = 70 - abs(np.hypot(X - 320, Y - 320) - 200)
    closed = np.where(X > 320, np.minimum(ring, abs(Y - 320) + 2), ring).astype(np.float32)
    opened = unclogged("c", closed)
    assert is_clogged("c", closed) and not is_clogged("o", closed)
    assert opened[32, 45:].max() < 0 < opened[32, 12] and np.allclose(closed - opened, 8)


def test_a_g_whose_tail_has_filled_is_clogged():
    block = np.minimum(280 - np.maximum(abs(X - 320), abs(Y - 320)), np.hypot(X - 320, Y - 200) - 50).astype(np.float32)
    hooked = np.minimum(block, np.maximum(abs(Y - 440) - 25, X - 400))
    assert is_clogged("g", block) and not is_clogged("g", hooked)
