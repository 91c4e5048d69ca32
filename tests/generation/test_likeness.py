import io
import plistlib
from functools import cache

import numpy as np
import pytest
from fontTools.ttLib import TTFont

import fontwright
from fontwright.generation import make_font, recipe_for, style_of
from fontwright.generation.api import recipe_like
from fontwright.glyphs.measure import measure
from fontwright.sources.faces import letters_of, open_face


def measured(face, words):
    return measure(letters_of(make_font(recipe_like(face, words, 0, None)).to_bytes()))


@pytest.fixture(scope="module")
def face(system_font):
    return cache(lambda name: open_face(system_font(name)))


@pytest.mark.parametrize("name", ["LiberationSerif-Italic", "DejaVuSans-Bold", "LiberationMono-Regular"])
def test_the_result_measures_as_its_source_does(face, name):
    source, made = measure(face(name).letters), measured(face(name), "")
    assert made.stem == pytest.approx(source.stem, rel=0.2)
    assert made.width == pytest.approx(source.width, rel=0.1)
    assert made.slant == pytest.approx(source.slant, abs=4)
    assert made.monospace == source.monospace


def test_words_change_what_they_name_and_leave_the_rest(face):
    source = face("LiberationSerif-Italic")
    bold, upright = (measured(source, words) for words in ("but bold", "not italic"))
    assert bold.stem > 1.4 * measure(source.letters).stem and bold.slant >= 8
    assert upright.slant == 0 and upright.serif > 60


def test_seeds_vary_a_generated_style_and_stay_nearer_to_it_than_new_seeds_of_its_words():
    first = style_of(recipe_for("handwritten"))
    code = first.code
    more = [style_of(recipe_for("", seed, like=first)).code for seed in (1, 2, 3)]
    others = [style_of(recipe_for("handwritten", seed)).code for seed in (1, 2, 3)]
    assert np.linalg.norm(more[0] - more[1]) > 1
    assert np.linalg.norm(more - code, axis=1).mean() < np.linalg.norm(others - code, axis=1).mean()


def test_a_font_after_a_users_font_claims_neither_its_name_nor_the_ofl(system_font, sanitise, tmp_path):
    font = fontwright.generate("serif", like=system_font("DejaVuSerif"))
    sanitise(font.to_bytes())
    names = {record.nameID: str(record) for record in TTFont(io.BytesIO(font.to_bytes()))["name"].names}
    source = plistlib.loads((font.save(tmp_path / "a.ufo") / "fontinfo.plist").read_bytes())
    assert "Their licences govern" in names[13] == source["openTypeNameLicense"]
    assert not any(word in f"{names}{source}".lower() for word in ("dejavu", "open font", "openfontlicense"))


def test_more_like_a_generated_font_keeps_the_ofl():
    assert "Open Font License" in make_font(recipe_for("sans", like=style_of(recipe_for("sans")))).info.licence
