"""On real fonts, whose measures owe nothing to our decoders."""

from dataclasses import replace
from functools import cache

import numpy as np
import pathops
import pytest

from fontwright.fontfile.compose.edits import polygon
from fontwright.glyphs.charset import ALPHANUMERIC
from fontwright.glyphs.glyphset import Pen
from fontwright.glyphs.outline import Glyph, rectangle
from fontwright.glyphs.proportions import ink_across, ink_down
from fontwright.model.anatomy import Anatomy
from fontwright.model.refining import refined, refined_masters, with_distinct_il1
from fontwright.model.refining.corners import with_round_corners
from fontwright.model.refining.gauging import gauge_of
from fontwright.model.refining.grafting import storeys_of
from fontwright.sources.contours import real_outlines
from fontwright.sources.source import open_font, read_sfnt

SANS, BOLD, SERIF, MONO = (
    f"Liberation{name}" for name in ("Sans-Regular", "Sans-Bold", "Serif-Regular", "Mono-Regular")
)


@pytest.fixture(scope="module")
def real(system_font):
    return cache(lambda name: real_outlines(open_font(read_sfnt(system_font(name))), (*ALPHANUMERIC, *"пΠ")))


def area(glyph):
    path = pathops.Path()
    for contour in glyph.contours:
        contour.draw(path.getPen())
    path.simplify()
    return path.area


def ink_width(glyph, low=-1000, high=1000):
    ink = glyph.samples(8)
    return np.ptp(ink.real[(ink.imag > low) & (ink.imag < high)])


def changed(before, after):
    return {key for key, glyph in before.glyphs.items() if after.glyphs[key] is not glyph}


def test_a_rounded_corner_loses_what_a_quarter_circle_leaves_of_a_square():
    soft = Glyph(0, (with_round_corners(rectangle(0, 0, 100, 700), 30),))
    assert 70_000 - area(soft) == pytest.approx(4 * 30**2 * (1 - np.pi / 4), rel=0.01)


def test_two_corners_share_a_short_side_and_make_a_half_circle():
    soft = Glyph(0, (with_round_corners(rectangle(0, 0, 100, 700), 400),))
    assert area(soft) == pytest.approx(100 * 600 + np.pi * 50**2, rel=0.001)
    assert soft.samples(8).imag.max() == pytest.approx(700, abs=0.1)


def test_rounding_does_not_shorten_a_pointed_descender(real):
    pointed = Glyph(300, (polygon(100 - 200j, 190 - 130j, 190 + 500j, 100 + 500j),))
    soft = refined(replace(real(SANS), glyphs=real(SANS).glyphs | {"j": pointed}), Anatomy(roundness=1)).glyphs["j"]
    assert soft.samples(8).imag.min() == pytest.approx(-200, abs=1)
    assert np.abs(soft.samples(8) - (100 - 200j)).min() > 10


def test_rounding_does_not_shorten_serifs(real):
    soft = refined(real(SERIF), Anatomy(roundness=1))
    assert soft.pen is Pen.ROUNDED
    assert all(ink_width(soft.glyphs[c]) == pytest.approx(ink_width(real(SERIF).glyphs[c]), abs=3) for c in "HIlh")


@pytest.mark.parametrize("letter", "HIThlnпΠ")
def test_shorter_serifs_leave_stems_and_advances_alone(real, letter):
    before, after = real(SERIF).glyphs[letter], refined(real(SERIF), Anatomy(serifs=-1)).glyphs[letter]
    assert ink_across(after, 200) == pytest.approx(ink_across(before, 200), abs=1)
    assert after.advance == pytest.approx(before.advance, abs=1)
    body = np.ptp([point.real for point in before.samples(40) if 190 < point.imag < 230])
    assert (ink_width(after, high=60) - body) / (ink_width(before, high=60) - body) == pytest.approx(1 / 1.6, abs=0.06)


@pytest.mark.parametrize("anatomy", [Anatomy(serifs=1), Anatomy(spacing=-1), Anatomy(serifs=1, spacing=-1, weight=1)])
def test_serifs_never_touch(real, anatomy):
    h = refined(real(SERIF), anatomy).glyphs["h"]
    assert (
        8
        < h.advance - ink_width(h, high=60)
        < real(SERIF).glyphs["h"].advance - ink_width(real(SERIF).glyphs["h"], high=60)
    )
    assert len(ink_across(h, 5)) == 2


def test_a_monospace_face_keeps_one_pitch(real):
    anatomy = Anatomy(weight=0.5, spacing=1, a="one-storey", distinct_il1=True, slashed_zero=True)
    [pitch] = {round(glyph.advance) for glyph in refined(real(MONO), anatomy).glyphs.values()}
    assert pitch > real(MONO).glyphs["n"].advance + 50


def test_i_gets_bars_and_l_a_tail_and_nothing_else_changes(real):
    before, after = real(SANS), with_distinct_il1(real(SANS))
    assert changed(before, after) == {"I", "l"}  # its 1 has a flag
    stem = ink_width(before.glyphs["l"])
    assert min(ink_width(after.glyphs["I"], high=100), ink_width(after.glyphs["I"], low=600)) > 2.3 * stem
    assert ink_width(after.glyphs["l"], high=150) > 1.6 * stem
    assert ink_width(after.glyphs["l"], low=300) == pytest.approx(stem, abs=1)
    assert all(len(after.glyphs[key].contours) == 1 and after.glyphs[key].box()[0] > 0 for key in "Il")
    assert not changed(after, with_distinct_il1(after))


def test_bare_strokes_are_told_apart_without_a_t_to_borrow_from(real):
    bare = real(SANS).glyphs["I"]
    after = with_distinct_il1(replace(real(SANS), glyphs=real(SANS).glyphs | {"t": bare, "1": bare})).glyphs
    assert ink_width(after["1"], low=400) > 2 * ink_width(after["1"], high=100)
    assert ink_width(after["l"], high=100) > 2 * ink_width(after["l"], low=400)


@pytest.mark.parametrize("name", [SANS, BOLD, SERIF, MONO])
def test_a_slash_parts_the_counter_and_stays_inside_the_zero(real, name):
    before, after = real(name).glyphs["0"], refined(real(name), Anatomy(slashed_zero=True)).glyphs["0"]
    assert len(after.contours) == 3
    assert len(ink_down(after, after.advance / 2)) == 3
    outer = [max(area(Glyph(0, (contour,))) for contour in zero.contours) for zero in (before, after)]
    assert outer[1] == pytest.approx(outer[0], rel=0.001)


def test_storeys_are_told_from_outlines(real):
    told = [storeys_of(key, real(name).glyphs[key]) for name in (SANS, SERIF, "LiberationSerif-Italic") for key in "ag"]
    assert [one[:3] for one in told] == ["two", "one", "two", "two", "one", "one"]


@pytest.mark.parametrize("name", [SANS, SERIF])
def test_one_storey_letters_are_whole_and_keep_the_heights(real, name):
    before, after = real(name).glyphs, refined(real(name), Anatomy(a="one-storey", g="one-storey")).glyphs
    assert [len(after[key].contours) for key in "ag"] == [2, 2]
    assert [len(ink_down(after[key], 0.42 * after[key].advance)) for key in "ag"] == [2, 3]
    assert after["a"].box()[3] == pytest.approx(before["o"].box()[3], abs=4)


def test_masters_stay_compatible(real):
    masters = {400: real(SERIF), 700: refined(real(SERIF), Anatomy(weight=0.8))}
    anatomy = Anatomy(roundness=0.7, serifs=-0.5, a="one-storey", g="one-storey", distinct_il1=True, slashed_zero=True)
    light, bold = (
        {key: [len(contour.points) for contour in glyph.contours] for key, glyph in outlines.glyphs.items()}
        for outlines in refined_masters(masters, 400, anatomy).values()
    )
    assert light == bold
    assert len(light["0"]) == 3


def test_the_gauge_agrees_with_the_fonts_own_tables(real):
    gauge, scale = gauge_of(real(SANS)), 700 / 1409  # Liberation Sans: capitals 1409, x-height 1082, stem of l 180
    assert (gauge.x_height, gauge.stem) == pytest.approx((1082 * scale, 180 * scale), abs=1.5)
    assert not gauge.serif and gauge_of(real(SERIF)).serif > 40
