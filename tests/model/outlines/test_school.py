from dataclasses import replace

import numpy as np
import pytest

from fontwright.glyphs.proportions import Proportions, ink_across
from fontwright.model.outlines.cutting import Cut, cut_glyphs
from fontwright.model.outlines.fairing import with_round_dots
from fontwright.model.outlines.heights import at_heights
from fontwright.model.outlines.school import School, packed, unpacked


def letter_n(stem):
    return [0, stem, stem + 440j, 400 + 440j, 400, 400 + stem, 400 + stem + 500j, 500j]


@pytest.fixture(scope="module")
def school(table, circle):
    """Two masters, and a direction that makes the counter of o smaller."""
    tables = [
        table(n=[letter_n(stem)], o=[circle(250, 300 + 250j), circle(250 - stem, 300 + 250j).reversed()])
        for stem in (50, 150)
    ]
    direction = np.zeros_like(tables[0][1])
    direction[-4:] = circle(-10).reversed().points
    measured = np.array([Proportions(stem, stem, stem, stem, 500, 740, -200, 600, 100) for stem in (50, 150)], float)
    points = np.stack([tables[0][1], tables[1][1], direction])
    return School(tables[0][0], measured, points, np.array([[550.0, 600], [650, 600], [0, 0]]))


def test_a_school_is_stored_to_a_quarter_of_a_unit(school):
    again = unpacked(packed(school))
    curved = ~school.segments.straight
    assert again.segments.keys == ("n", "o")
    assert np.array_equal(again.points[:, :, 0], school.points[:, :, 0])
    assert np.abs((again.points - school.points)[:, curved].view(float)).max() <= 0.25
    assert np.array_equal(again.advances, school.advances)


@pytest.mark.parametrize("damage", [lambda data: data[:-40], lambda data: data[::-1], lambda data: data[:0]])
def test_a_damaged_school_is_refused(school, damage):
    with pytest.raises(ValueError):
        unpacked(damage(packed(school)))


@pytest.mark.parametrize("stretch", [0.8, 1, 1.25])
def test_a_cut_has_the_stem_asked_for_at_any_width(school, stretch):
    n = cut_glyphs(school, Cut(100, stretch, 500, 740, -200))["n"]
    assert ink_across(n, 200) == pytest.approx([100, 100])
    assert n.advance == pytest.approx(500 * stretch + 100)


def test_shapes_that_one_designer_chose_together_are_taken_together(table):
    keys = ("a", "a.shape1", "g", "g.shape1", "g.shape2", "&", "&.shape1")
    segments, points = table(**{key: [letter_n(50 + place)] for place, key in enumerate(keys)})
    shaped = School(segments, np.ones((1, 9)), points[None], np.arange(7.0)[None])
    chosen = {shaped.shapes_by_lot(np.array([0.9, 0, lot, 0, 0, 0, 0])) for lot in np.linspace(0, 1, 9)}
    assert chosen == {frozenset(), frozenset({"a.shape1", "g.shape1"}), frozenset({"g.shape2"})}
    one = shaped.with_shapes({"g.shape2", "Q.shape1"})
    assert dict(zip(one.segments.keys, one.advances[0], strict=True)) == {"a": 0, "g": 4, "&": 5}


def test_a_higher_x_height_keeps_the_thickness_of_the_arch(school):
    n = cut_glyphs(school, Cut(100, 1, 530, 740, -200))["n"]
    assert sorted({*n.contours[0].starts.imag}) == pytest.approx([0, 470, 530])


def test_a_longer_descender_keeps_a_diagonal_straight():
    corners = np.array([100 - 200j, 190 - 200j, 470 + 500j, 380 + 500j, 180])
    own = Proportions(80, 80, 80, 80, 500, 740, -200, 600, 100)
    tail, _, _, top, crotch = at_heights(np.tile(corners[:, None], 3), [0], own, own._replace(descender=-250))[:, 0]
    assert tail.imag == -250 and np.angle(crotch - tail) == pytest.approx(np.angle(top - crotch))


def test_a_squarish_dot_becomes_round(table, circle):
    dot = circle(60, 600j)
    dot.points[:, 1] += 0.5 * (dot.points[:, 1] - dot.starts)
    segments, points = table(i=[dot])
    assert np.abs(with_round_dots(segments, points) - circle(60, 600j).points).max() < 0.5


def test_a_direction_is_added_to_the_masters(school):
    o = cut_glyphs(school, Cut(100, 1, 500, 740, -200, (0.5,)))["o"]
    assert ink_across(o, 250.001) == pytest.approx([105, 105], abs=0.1)


def test_a_direction_that_would_twist_a_glyph_is_mostly_left_out(school):
    twisting = school.points.copy()
    twisting[2, 0] = -100j  # one corner of the foot of n
    n = cut_glyphs(replace(school, points=twisting), Cut(100, 1, 500, 740, -200, (1.0,)))["n"]
    assert n.box()[1] == pytest.approx(-15, abs=1)


def test_a_glyph_that_would_close_up_stays_at_a_weight_where_it_is_sound(school):
    glyphs = cut_glyphs(school, Cut(260, 1, 500, 740, -200))
    assert ink_across(glyphs["n"], 200) == pytest.approx([260, 260])
    assert 200 < ink_across(glyphs["o"], 250.001)[0] < 250
