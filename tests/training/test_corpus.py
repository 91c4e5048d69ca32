import json
import shutil

import numpy as np
import pytest

from fontwright import FontwrightError
from fontwright.training.corpus.packed import Entry, held_out, read_corpus, write_corpus
from fontwright.training.corpus.packing import pack_glyphs


@pytest.mark.parametrize(
    ("file", "labels"),
    [
        ("LiberationSans-Regular.ttf", {"sans", "calm"}),
        ("LiberationSans-Bold.ttf", {"sans", "calm", "bold"}),
        ("LiberationSerif-Italic.ttf", {"serif", "italic"}),
        ("LiberationSerif-Bold.ttf", {"serif", "bold", "loud"}),
        ("LiberationMono-Regular.ttf", {"sans", "monospace"}),
    ],
)
def test_fonts_get_their_tags_and_their_measured_labels(corpus, file, labels):
    own = set(np.array(corpus.label_names)[corpus.labels[corpus.files.index(file)]])
    assert own - {"monoline", "high-contrast"} == labels


def test_what_was_skipped_or_unmatched_is_named(packing):
    assert "damaged.ttf is not a readable font" in packing[1]
    assert "Tags with no font (1): Absent" in packing[1]
    assert "Fonts with no tags (3)" in packing[1]


def test_packed_glyphs_are_the_extracted_ones(corpus, real_glyphs):
    packed = corpus.glyphs(corpus.files.index("LiberationSans-Bold.ttf"))
    assert np.abs(packed.fields - real_glyphs("LiberationSans-Bold").fields).max() < 0.26  # half of an 8-bit step


def test_relatives_share_a_side_and_scarce_labels_stay_in_training():
    families = [f"Name{number} {kind}" for number in range(500) for kind in ("Sans", "Condensed")]
    labels = np.zeros((1000, 1), bool)
    test = held_out(families, labels)
    assert (test[::2] == test[1::2]).all() and 0.06 < test.mean() < 0.14
    labels[first := test.argmax()] = True
    assert not held_out(families, labels)[first : first + 2].any()


def test_a_foundrys_one_name_does_not_put_its_fonts_on_the_test_side():
    others = [f"Name{number}" for number in range(100)]
    unlucky = others[held_out(others, np.zeros((100, 0), bool)).argmax()]
    assert not held_out([f"{unlucky} {number}" for number in range(50)], np.zeros((50, 0), bool)).any()


def test_an_interrupted_packing_leaves_the_earlier_corpus(packing, corpus, tmp_path):
    def entries():
        yield Entry("a.ttf", "A", pack_glyphs(corpus.glyphs(0), "A"), {})
        raise KeyboardInterrupt

    copy = shutil.copytree(packing[0], tmp_path / "copy")
    with pytest.raises(KeyboardInterrupt):
        write_corpus(copy, entries())
    assert list(tmp_path.iterdir()) == [copy] and read_corpus(copy).files == corpus.files


def test_a_folder_of_other_things_is_not_replaced(tmp_path):
    (tmp_path / "thesis.txt").touch()
    with pytest.raises(FontwrightError, match="is not a corpus"):
        write_corpus(tmp_path, [])


def test_a_newer_corpus_is_refused(packing, tmp_path):
    copy = shutil.copytree(packing[0], tmp_path / "copy")
    (copy / "corpus.json").write_text(json.dumps({"version": 3}))
    with pytest.raises(FontwrightError, match="newer Fontwright"):
        read_corpus(copy)
