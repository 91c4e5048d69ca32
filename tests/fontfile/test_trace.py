import cv2
import numpy as np
import pytest
from fontTools.pens.areaPen import AreaPen
from hypothesis import given, settings
from hypothesis import strategies as st

from fontwright import FontwrightError
from fontwright.fontfile import FontInfo, build_font
from fontwright.fontfile.trace import trace
from fontwright.glyphs import GlyphSet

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


def test_a_speck_is_left_out():
    assert len(traced(np.maximum(box_field(0, 0, 300, 600), 8 - np.hypot(X - 496, Y - 305)))) == 1


@pytest.mark.parametrize(("field", "message"), [(X * 0 - 5, "no ink"), (X * np.nan, "no usable")])
def test_a_field_with_nothing_to_trace_names_its_glyph(field, message):
    with pytest.raises(FontwrightError, match=f"“H” has {message}"):
        build_font(glyph_set(field), FontInfo("Test"))


@settings(max_examples=60)
@given(st.integers(0, 2**32), st.floats(0.3, 8), st.floats(-1.5, 1.5), st.floats(5, 1500), st.floats(5, 1500))
def test_any_field_gives_a_valid_font_or_a_clear_error(sanitise, seed, blur, level, width, height):
    noise = cv2.GaussianBlur(np.random.default_rng(seed).standard_normal((64, 64)), (0, 0), blur)
    try:
        font = build_font(glyph_set(20 * (noise / noise.std() + level), (0, 0, width, height, 0)), FontInfo("Test"))
    except FontwrightError as error:
        assert "“H”" in str(error)
        return
    points = np.concatenate([contour.points for contour in font.design.glyphs["H"].contours])
    assert np.abs(points - complex(width, height) / 2).max() < 2 * max(width, height) + 200
    sanitise(font.to_bytes())
