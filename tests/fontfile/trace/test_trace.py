from dataclasses import replace

import cv2
import numpy as np
import pytest
from fontTools.pens.areaPen import AreaPen
from hypothesis import example, given, settings
from hypothesis import strategies as st

from fontwright import FontwrightError
from fontwright.fontfile import FontInfo, build_font
from fontwright.fontfile.dents import dents, evenly
from fontwright.fontfile.trace import outlines_of
from fontwright.fontfile.trace.trace import trace
from fontwright.glyphs.charset import ALPHANUMERIC
from fontwright.glyphs.glyphset import GlyphSet, Pen

# Cell centres of a field over the box from (0, 0) to (600, 600), which has 40 units of padding.
CENTRES = -40 + (np.arange(64) + 0.5) * 680 / 64
X, Y = np.meshgrid(CENTRES, CENTRES[::-1])


def glyph_set(field, box=(0, 0, 600, 600, 0)):
    return GlyphSet("H", np.clip(field, -64, 64)[None].astype(np.float32), np.array([box], np.float32), 250)


def traced(field):
    return trace(glyph_set(field))[0]["H"].contours


def area(contour):
    pen = AreaPen()
    contour.draw(pen)
    return pen.value


def box_field(left, bottom, right, top):
    across, up = np.maximum(left - X, X - right), np.maximum(bottom - Y, Y - top)
    return -(np.hypot(np.maximum(across, 0), np.maximum(up, 0)) + np.minimum(np.maximum(across, up), 0))


def test_a_blurred_rectangle_becomes_four_lines_to_within_a_tenth_of_a_cell():
    (contour,) = traced(cv2.GaussianBlur(box_field(103, 7, 411, 592), (0, 0), 0.6))
    assert contour.straight.tolist() == [True] * 4
    corners = sorted(contour.starts, key=lambda point: (round(point.real), point.imag))
    assert corners == pytest.approx([103 + 7j, 103 + 592j, 411 + 7j, 411 + 592j], abs=1.0)


def test_a_ring_becomes_two_circles_of_four_curves_wound_opposite_ways():
    contours = sorted(traced(50 - np.abs(np.hypot(X - 300, Y - 300) - 250)), key=area)
    assert [area(contour) for contour in contours] == pytest.approx([-np.pi * 200**2, np.pi * 300**2], rel=0.005)
    for contour in contours:
        assert contour.straight.tolist() == [False] * 4
        handles = contour.points[:, 1] - contour.starts
        assert np.minimum(abs(handles.real), abs(handles.imag)).max() < 0.01  # so the nodes are at the extremes


def test_a_rounded_corner_stays_round():
    (contour,) = traced(box_field(150, 60, 450, 540) + 50)
    assert contour.straight.sum() == 4
    assert area(contour) == pytest.approx(400 * 580 - (4 - np.pi) * 50**2, rel=0.003)


def test_a_wobbling_ring_becomes_fair_and_keeps_its_size():
    wobble = 3 * np.sin(14 * np.arctan2(Y - 300, X - 300))  # each wave bends back by about 10 degrees
    glyph = trace(glyph_set(50 - np.abs(np.hypot(X - 300, Y - 300) - 240 + wobble)))[0]["H"]
    assert dents(glyph) == []
    assert sorted(map(area, glyph.contours)) == pytest.approx([-np.pi * 190**2, np.pi * 290**2], rel=0.01)
    assert not any(contour.straight.any() for contour in glyph.contours)


def test_a_wave_that_was_drawn_is_kept():
    wave = 25 * np.sin(X / 50)
    (contour,) = traced(np.minimum(box_field(0, 0, 600, 600), (400 + wave - Y) / np.hypot(1, np.cos(X / 50) / 2)))
    top = (points := evenly(contour))[(points.imag > 300) & (abs(points.real - 300) < 280)]
    assert top.imag == pytest.approx(400 + 25 * np.sin(top.real / 50), abs=4)


@pytest.mark.parametrize("name", ["DejaVuSans", "LiberationSerif-Regular", "LiberationSerif-Italic"])
def test_a_real_font_comes_back_with_next_to_no_dents(real_glyphs, name):
    glyphs = trace(real_glyphs(name).only(ALPHANUMERIC))[0]
    assert np.mean([len(dents(glyph)) for glyph in glyphs.values()]) < 0.2


@pytest.mark.parametrize("name", ["DejaVuSans", "DejaVuSerif", "LiberationSerif-Regular"])
def test_round_letters_get_no_flats_and_only_their_own_corners(real_glyphs, name):
    glyphs = trace(real_glyphs(name).only(ALPHANUMERIC))[0]
    for character, corners in {"o": 0, "O": 0, "0": 0, "8": 2, "6": None, "S": None, "s": None}.items():
        contours = glyphs[character].contours
        lines = np.concatenate([abs(contour.ends - contour.starts)[contour.straight] for contour in contours])
        if corners is None:  # the cuts and serifs at the ends of the stroke are lines
            assert lines.max(initial=0) < 190
        else:
            turns = [(c.points[:, 1] - c.starts) / np.roll(c.ends - c.points[:, 2], 1) for c in contours]
            assert (len(lines), (abs(np.angle(np.concatenate(turns))) > 0.1).sum()) == (0, corners)


def test_a_speck_is_left_out():
    assert len(traced(np.maximum(box_field(0, 0, 300, 600), 8 - np.hypot(X - 496, Y - 305)))) == 1


@pytest.mark.parametrize(("field", "message"), [(X * 0 - 5, "no ink"), (X * np.nan, "no usable")])
def test_a_field_with_nothing_to_trace_names_its_glyph(field, message):
    with pytest.raises(FontwrightError, match=f"“H” has {message}"):
        build_font(outlines_of(glyph_set(field)), FontInfo("Test"))


@settings(max_examples=60)
@given(st.integers(0, 2**32), st.floats(0.3, 8), st.floats(-1.5, 1.5), st.floats(5, 1500), st.floats(5, 1500))
def test_any_field_gives_a_valid_font_or_a_clear_error(sanitise, seed, blur, level, width, height):
    noise = cv2.GaussianBlur(np.random.default_rng(seed).standard_normal((64, 64)), (0, 0), blur)
    try:
        font = build_font(
            outlines_of(glyph_set(20 * (noise / noise.std() + level), (0, 0, width, height, 0))), FontInfo("Test")
        )
    except FontwrightError as error:
        assert "“H”" in str(error)
        return
    points = np.concatenate([contour.points for contour in font.design.glyphs["H"].contours])
    assert np.abs(points - complex(width, height) / 2).max() < 2 * max(width, height) + 200
    sanitise(font.to_bytes())


ROWS, COLUMNS = np.indices((64, 64))
PATTERNS = {
    "constant": lambda random: np.ones((64, 64)),
    "white noise": lambda random: random.uniform(-1, 1, (64, 64)),
    "exact zeros": lambda random: random.integers(-1, 2, (64, 64)),
    "dust": lambda random: np.where(random.random((64, 64)) < 0.002, 1, -1),
    "checks": lambda random: (-1) ** (ROWS // random.integers(1, 9) + COLUMNS // random.integers(1, 9)),
    "hairline": lambda random: np.where(ROWS == COLUMNS, 1, -1),
    "low bar": lambda random: np.where(ROWS > 55, 1, -1),
}
sizes = st.sampled_from([600, 0.01, 5, 4000])


@pytest.mark.filterwarnings("error::RuntimeWarning")
@settings(max_examples=80)
@given(
    st.sampled_from(list(PATTERNS)),
    st.integers(0, 2**32),
    st.sampled_from([64, -64, 1, 0, 1e-30, 3e38]),
    st.tuples(sizes, sizes),
    st.sampled_from([None, Pen.RULED, Pen.ROUNDED, Pen.FREE]),
)
@example("low bar", 0, 64, (600, 5), None)  # all below the baseline
def test_a_field_that_is_no_distance_gives_a_valid_font_or_has_no_ink(sanitise, pattern, seed, scale, size, pen):
    field = (PATTERNS[pattern](np.random.default_rng(seed)) * scale).astype(np.float32)
    try:
        font = build_font(
            outlines_of(replace(glyph_set(X, (0, 0, *size, 0)), fields=field[None], pen=pen)), FontInfo("Test")
        )
    except FontwrightError as error:
        assert "“H” has no ink" in str(error)
        return
    assert field.max() > 0 and font.design.glyphs["H"].contours
    sanitise(font.to_bytes())


@settings(max_examples=40)
@given(st.sampled_from([np.nan, np.inf, -np.inf]), st.booleans(), st.integers(0, 64 * 64 - 1))
def test_one_value_that_is_not_finite_is_refused(value, in_field, place):
    glyphs = glyph_set(box_field(0, 0, 300, 600))
    spoiled = glyphs.fields if in_field else glyphs.metrics
    spoiled.flat[place % spoiled.size] = value
    with pytest.raises(FontwrightError, match="“H” has no usable"):
        build_font(outlines_of(glyphs), FontInfo("Test"))
