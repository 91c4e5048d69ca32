import numpy as np
import pytest

from fontwright.fontfile.dents import dents, dents_per_glyph
from fontwright.glyphs.outline import Contour, Glyph, straight_rows


def polygon(*corners):
    starts = np.array(corners, complex)
    return Glyph(0, (Contour(straight_rows(starts, np.roll(starts, -1)), np.ones(len(starts), bool)),))


@pytest.mark.parametrize(("depth", "places"), [(0, []), (2, []), (20, [200 + 20j]), (100, []), (-20, [])])
def test_a_dent_is_a_slight_bend_against_the_run_of_the_contour(depth, places):
    # The foot of the square bends by 0, 1.1, 11 and 53 degrees, and then outwards like its corners.
    assert dents(polygon(0, complex(200, depth), 400, 400 + 400j, 400j)) == pytest.approx(places, abs=1)


def test_a_dent_where_the_contour_starts_counts_once():
    assert len(dents(polygon(200 + 20j, 400, 400 + 400j, 400j, 0))) == 1


def test_a_designers_round_and_straight_letters_have_none(system_font):
    assert dents_per_glyph(system_font("DejaVuSans").read_bytes(), "OoHEsS8") == 0
