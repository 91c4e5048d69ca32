import pytest

from fontwright.model.fields.decoder import MEASURED
from fontwright.model.fields.mending import counters, is_clogged
from fontwright.model.model import load_model


@pytest.mark.parametrize("seed", range(5))
def test_the_heaviest_faces_keep_the_tail_of_g_and_the_eye_of_e(seed):
    model = load_model()
    glyphs = model.field_decoder.fields(model.code(model.choose({"woodtype": 1.0}, seed)), MEASURED)
    assert not is_clogged("g", glyphs.field("g")) and counters(glyphs.field("e")) == 1
