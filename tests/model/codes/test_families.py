"""The table is built from fonts that the model has drawn, so that it is known which of its fonts are copies."""

import json
from dataclasses import replace

import numpy as np
import pytest
from typer.testing import CliRunner

import fontwright
from fontwright.cli import app
from fontwright.generation import make_font, recipe_for, style_of, styling
from fontwright.glyphs.charset import LETTERS
from fontwright.glyphs.glyphset import FIELD_RANGE
from fontwright.glyphs.silhouettes import silhouettes
from fontwright.model.codes.families import CLOSE, PROTECTED, SKETCHES
from fontwright.model.decoding.protocol import Draft, VariableDecoder
from fontwright.model.model import Model, load_model, seeded_noise
from fontwright.model.weights import write_weights
from fontwright.sources.extract import extract_glyphs
from fontwright.sources.source import open_font
from fontwright.training import families
from fontwright.training.corpus.packed import Corpus
from fontwright.training.families import extended_table, family_table
from fontwright.web.studio import jobs

WORDS = "handwritten"
OTHERS = 24


def corpus_of(fonts):
    count = len(fonts)
    glyphs = [one.only(LETTERS) for one in fonts.values()]
    fields = np.rint((np.array([one.fields for one in glyphs]) / FIELD_RANGE + 1) * 127.5).astype(np.uint8)
    metrics, slants = np.array([one.metrics for one in glyphs]), np.array([one.slant for one in glyphs])
    present, ones, none = np.ones((count, len(LETTERS)), bool), np.ones(count), np.zeros(count, bool)
    return Corpus(
        LETTERS, [*fonts], [*fonts], ["calm"], fields, metrics, present, ones, slants, ones, none[:, None], none
    )


def with_table(path, table):
    shipped = load_model().weights
    arrays = {name: array for name, array in shipped.arrays().items() if not name.startswith("families.")}
    write_weights(path, arrays | table.arrays, replace(shipped.description, families=table.names))
    return Model(path)


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    """The recipe of a font, by a model that has no table."""
    return recipe_for(WORDS, 0, with_table(tmp_path_factory.mktemp("none") / "model", families.Families([], {})))


@pytest.fixture(scope="module")
def guarded(original, real_glyphs, tmp_path_factory):
    model = original.model
    codes = model.codes({WORDS: 1}, seeded_noise(99, OTHERS))
    fonts = {f"Other{n}": model.field_decoder.first_draft(code, LETTERS) for n, code in enumerate(codes)}
    fonts["Quill Script"] = model.field_decoder.first_draft(style_of(original).code, LETTERS)
    fonts |= {"Liberation Serif": real_glyphs("LiberationSerif-Regular"), "DejaVu Sans": real_glyphs("DejaVuSans")}
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(families, "PROTECTED_FROM", OTHERS)
        return with_table(tmp_path_factory.mktemp("table") / "model", family_table(corpus_of(fonts), named=True))


def draft_of(glyphs, may_be_a_hand=True):
    return Draft(LETTERS, silhouettes(glyphs, LETTERS), may_be_a_hand)


def letters_of(recipe):
    return extract_glyphs(open_font(make_font(recipe).to_bytes()), LETTERS)


def run(*words):
    return CliRunner().invoke(app, list(map(str, words)), catch_exceptions=False).stdout


def test_a_candidate_that_follows_a_training_family_is_passed_over(original, guarded):
    copy, chosen = style_of(original).code, style_of(replace(original, model=guarded)).code
    assert guarded.borrowed(copy) > 0.9
    assert guarded.borrowed(chosen) <= 1 / 3 and guarded.impressions(chosen)[WORDS] > 0.5


@pytest.fixture(scope="module")
def text_face(original):
    return recipe_for("serif", 0, original.model)


@pytest.fixture(scope="module")
def guarded_text(text_face, tmp_path_factory):
    """A model with a real model's table, and in it the file of that face."""
    shipped, copied = load_model().weights, corpus_of({"Quill Text": letters_of(text_face)})
    table = extended_table(shipped, copied, named=True)
    table.arrays[PROTECTED][:] = 1
    return with_table(tmp_path_factory.mktemp("text") / "model", table)


@pytest.mark.parametrize("words", ["serif", "greek serif"])
def test_a_text_face_that_follows_a_training_family_is_passed_over(words, text_face, guarded_text):
    assert guarded_text.borrowed(style_of(text_face).code) > CLOSE
    chosen = recipe_for(words, 0, guarded_text)
    assert isinstance(guarded_text.decoder_for(style_of(chosen).code), VariableDecoder)
    assert guarded_text.families.nearest(letters_of(chosen))[0].share <= 0.4


def test_an_italic_is_compared_with_italics_and_a_hand_also_without_them(real_glyphs):
    italic, table = real_glyphs("LiberationSerif-Italic"), load_model().families
    assert table.borrowed([draft_of(italic, False)]) == table.nearest(italic)[0].share
    assert table.borrowed([draft_of(italic, True)]) > table.nearest(italic)[0].share


def test_describe_names_the_nearest_family_of_a_relative(guarded, system_font):
    font, model = system_font("DejaVuSansCondensed"), guarded.weights.path
    assert "Nearest training families: DejaVu Sans (" in run("describe", font, "--model", model)
    (entry,) = json.loads(run("describe", font, "--json", "--nearest", "--model", model))
    assert entry["nearest"]["DejaVu Sans"] > 0.8 and sum(entry["nearest"].values()) == pytest.approx(1, abs=1e-4)


def test_the_command_and_the_studio_say_the_same_of_a_new_font(guarded, original, tmp_path):
    printed = run("generate", WORDS, "-o", tmp_path / "new.ttf", "--no-specimen", "--model", guarded.weights.path)
    said = jobs.nearest(replace(original, model=guarded))
    assert said.startswith("Nearest training families: ") and said in printed and "closely" not in said
    assert jobs.nearest(original) == jobs.NO_FAMILIES


def test_taught_fonts_are_unnamed_and_may_be_followed(guarded, real_glyphs, tmp_path):
    house = real_glyphs("LiberationMono-Italic")
    table = extended_table(guarded.weights, corpus_of({"Secret Grotesk": house}), named=False)
    taught = with_table(tmp_path / "model", table)
    nearest = taught.families.nearest(house)[0]
    assert nearest.share > 0.9 and taught.families.borrowed([draft_of(house)]) < 0.1
    assert taught.families.borrowed([draft_of(real_glyphs("DejaVuSans"))]) > 0.9
    assert b"Secret" not in (tmp_path / "model").read_bytes()


@pytest.mark.parametrize("name", [SKETCHES, PROTECTED])
def test_a_table_that_does_not_fit_its_names_is_refused(name, real_glyphs, tmp_path):
    table = family_table(corpus_of({font: real_glyphs(font) for font in ("DejaVuSans", "DejaVuSerif")}), named=True)
    with pytest.raises(fontwright.FontwrightError, match="damaged"):
        with_table(tmp_path / "model", replace(table, arrays=table.arrays | {name: table.arrays[name][:1]}))


def test_a_step_of_a_blend_is_steered_off_a_copy(original, guarded):
    copy, own = style_of(original).code, style_of(replace(original, model=guarded)).code
    assert guarded.borrowed(styling._sound_step(guarded, copy, own)) <= 1 / 3
    assert styling._sound_step(guarded, own, copy) is own
