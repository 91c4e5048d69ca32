import shutil
from dataclasses import replace

import numpy as np

from fontwright.training.kerning import kerned_examples, predicted, train_kerning


def test_the_network_reads_a_real_font_and_learns_kerning(system_font, tmp_path, monkeypatch):
    monkeypatch.setattr("fontwright.training.kerning.MIN_KERNED_SHARE", 0.01)  # Liberation is kerned sparsely
    (tmp_path / "family").mkdir()
    shutil.copy(system_font("LiberationSerif-Regular"), tmp_path / "family")
    latin = next(kerned_examples(tmp_path, test=False))
    wide, upright = (tuple(map(latin.characters.index, pair)) for pair in ("AV", "HH"))
    assert latin.kerning[wide] < -100 and latin.kerning[upright] == 0

    after_capitals = np.outer([-40 * c.isupper() for c in latin.characters], np.ones(len(latin.characters)))
    example = replace(latin, kerning=after_capitals.astype(np.float32))
    assert np.abs(predicted(train_kerning([example], steps=60), example) - after_capitals).mean() < 4
