import cv2
import numpy as np
import pytest

from fontwright.fontfile.compose.ink import Ink
from fontwright.generation import draw, recipe_for


@pytest.mark.parametrize("seed", [0, 1])
def test_strokes_thinner_than_a_pixel_are_not_lost(seed):
    glyphs = draw(recipe_for("pixel thin", seed), "HILThmnu!").glyphs
    assert len(glyphs["!"].contours) == 2
    for key in "HILThmnu":
        ink = Ink.of(glyphs[key].contours)
        picture = np.zeros((100, 140), np.uint8)
        for row, height in enumerate(range(-95, 900, 10)):
            for left, right in ink.runs(height):
                picture[row, int(left // 10) : int(right // 10) + 2] = 1
        assert cv2.connectedComponents(picture)[0] == 2, key
