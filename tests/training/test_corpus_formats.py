"""Each corpus in `formats` holds two fonts whose every letter is a bar, 40 or 200 units wide.

Commit f7c1cc2 packed format 1, and the commit that added the file format 2.
"""

import shutil
from pathlib import Path

import numpy as np
import pytest

from fontwright.glyphs.charset import ALPHANUMERIC
from fontwright.glyphs.measure import measure
from fontwright.training.corpus.packed import read_corpus


@pytest.mark.parametrize("version", [1, 2])
@pytest.mark.parametrize(("file", "width", "label"), [("Thin.ttf", 40, "calm"), ("Thick.ttf", 200, "loud")])
def test_a_stored_corpus_opens_whole(tmp_path, version, file, width, label):
    shutil.unpack_archive(Path(__file__).with_name("formats") / f"corpus-format-{version}.zip", tmp_path)
    corpus = read_corpus(tmp_path)
    font = corpus.files.index(file)
    glyphs = corpus.glyphs(font)
    assert (glyphs.characters, glyphs.word_space, corpus.families[font]) == (ALPHANUMERIC, 250, f"{file[:-4]} Bars")
    assert (glyphs.advance("H"), measure(glyphs).stem) == pytest.approx((width + 100, width), abs=2)
    assert set(np.array(corpus.label_names)[corpus.labels[font]]) & {"calm", "loud"} == {label}
    if version > 1:
        assert corpus.curves.glyph(font, "x").box() == (50, 0, 50 + width, 500)
