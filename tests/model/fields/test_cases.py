from dataclasses import replace

import numpy as np
import pytest

from fontwright.glyphs.charset import LETTERS
from fontwright.glyphs.glyphset import TOP
from fontwright.model.fields.cases import of_one_mind


@pytest.mark.parametrize(
    ("capitals", "slope", "changes"),
    [("aenr", 0.5, True), ("aenr", 1, False), ("", 0.5, False)],
    ids=["a hazy mixture", "a clear unicase", "a tall lower case"],
)
def test_only_a_hazy_mixture_of_cases_becomes_capitals(real_glyphs, capitals, slope, changes):
    real = real_glyphs("LiberationSans-Regular").only(LETTERS)
    mixed = real.only("".join(c.upper() if c in capitals else c for c in LETTERS))
    metrics = mixed.metrics.copy()
    metrics[:, TOP] = np.maximum(metrics[:, TOP], 600)
    settled = of_one_mind(replace(mixed, characters=LETTERS, fields=slope * mixed.fields, metrics=metrics))
    assert np.array_equal(settled.field("g"), settled.field("G")) == changes
