"""The commit that brought each format wrote its file in `formats`: 84196e0, 64832b9, e9703ae and b42550c.

Their arrays are random, and draw blots. The expected advances and counts of inked cells are what those commits drew.
That of format 3 also has nine letters of a school. That of format 4 adds a third g, and a table of two families.
"""

import json
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from safetensors import safe_open
from safetensors.numpy import load_file, save_file

import fontwright
from fontwright.generation import recipe_for, style_of
from fontwright.model import model as opening
from fontwright.model.describing import check_describes
from fontwright.model.description import Ranking
from fontwright.model.model import Model, load_model
from fontwright.model.weights import Weights, write_weights

FILES = {version: Path(__file__).with_name("formats") / f"format-{version}.safetensors" for version in (1, 2)}
DRAWN = {
    1: {"A": (507.8, 1751), "e": (602.9, 2510), "x": (553.1, 2277), "7": (618.5, 2640)},
    2: {"A": (648.4, 1540), "e": (560.0, 2288), "x": (531.6, 2045), "7": (547.5, 2129)},
}
MISSHAPINGS = [lambda a: a[:-1], lambda a: np.concatenate([a, a], -1), lambda a: a[None], lambda a: a[:0]]


def edited(path, arrays=None, **described):
    with safe_open(FILES[2], "np") as file:
        metadata = {"fontwright": json.dumps(json.loads(file.metadata()["fontwright"]) | described)}
    save_file(load_file(FILES[2]) | (arrays or {}), path, metadata)
    return path


def rewritten(path, **changes):
    old = Weights(FILES[2])
    write_weights(path, {name: old[name] for name in old}, replace(old.description, **changes))
    return path


@pytest.mark.parametrize("version", FILES)
def test_an_old_model_draws_what_its_own_release_drew(version, sanitise):
    recipe = recipe_for("calm", 1, FILES[version])
    glyphs = recipe.model.field_decoder.fields(style_of(recipe).code)
    for character, (advance, cells) in DRAWN[version].items():
        assert glyphs.advance(character) == pytest.approx(advance, abs=0.1)
        assert (glyphs.field(character) > 0).sum() == pytest.approx(cells, abs=3)
    font = fontwright.generate("calm", 1, model=FILES[version])
    sanitise(font.to_bytes())
    assert "Open Font" not in font.info.licence


@pytest.mark.parametrize("version", FILES)
def test_an_old_model_withholds_and_ranks_as_it_did_and_says_that_it_cannot_describe(version, system_font):
    description = Model(FILES[version]).description
    assert description.offered == ["calm", "loud"] and "blackletter" in description.ranking.matters_of_character
    with pytest.raises(fontwright.FontwrightError, match="earlier release"):
        fontwright.describe(system_font("LiberationSans-Bold"), model=FILES[version])


def test_a_model_of_format_3_keeps_its_school_and_both_its_shapes(sanitise):
    model = Model(FILES[2].with_name("format-3.safetensors"))
    school = model.decoders[0].school(0)
    assert school.other_shapes("g") == ["g.shape1"]
    assert (school.points.sum(), school.advances.sum()) == (736739 + 580167.5j, 22694)
    assert model.decoders[0].school_for(style_of(recipe_for("calm", 1, model)).code) == 0
    sanitise(fontwright.generate("calm", 1, model=model.weights.path).to_bytes())


def test_a_model_of_format_4_keeps_its_three_shapes_and_its_families(sanitise):
    model = Model(FILES[2].with_name("format-4.safetensors"))
    school = model.decoders[0].school(0)
    assert model.description.id == "fc253fca" and school.other_shapes("g") == ["g.shape1", "g.shape2"]
    assert (school.points.sum(), school.advances.sum()) == (818019 + 632339j, 24708.5)  # as stored
    assert model.decoders[0].school_for(style_of(recipe_for("calm", 0, model)).code) == 0
    sanitise(font := fontwright.generate("calm", 0, model=model.weights.path).to_bytes())
    assert all(family in model.families.sentence_on(font) for family in ("First", "Second"))


def test_a_model_ranks_as_its_own_file_says(tmp_path):
    ranking = Ranking(candidates=6, shortlist=1, all_or_nothing=("loud",))
    model = Model(rewritten(tmp_path / "model", ranking=ranking))
    assert model.description.ranking == ranking
    assert len(model.draws({"calm": 1}, 0, 100)) == 6


@pytest.mark.parametrize("earlier", ["abe125dd", "8dd9d812"])
def test_a_model_that_was_shipped_keeps_the_ofl_when_another_is(tmp_path, monkeypatch, earlier):
    monkeypatch.setattr(opening, "_shipped_id", lambda: "another")
    assert "Open Font License" in fontwright.generate("calm", model=edited(tmp_path / "a", id=earlier)).info.licence


def test_another_field_size_is_refused(tmp_path):
    with pytest.raises(fontwright.FontwrightError, match="fields of 128 cells"):
        Model(rewritten(tmp_path / "model", field_size=128))


@pytest.mark.parametrize("misshapen", MISSHAPINGS, ids=["short", "long", "deep", "empty"])
def test_any_array_of_a_wrong_shape_is_refused_on_opening(tmp_path, misshapen):
    for name, array in load_file(FILES[2]).items():
        with pytest.raises(fontwright.FontwrightError, match="is damaged"):
            Model(edited(tmp_path / "model", {name: np.ascontiguousarray(misshapen(array))}))


def test_any_array_of_the_describer_of_a_wrong_shape_is_refused(monkeypatch):
    model = load_model()
    for name in (name for name in model.weights if name.startswith("describer.")):
        with monkeypatch.context() as patch, pytest.raises(fontwright.FontwrightError, match="is damaged"):
            patch.setitem(model.weights._arrays, name, model.weights[name][..., :-1])
            check_describes(model)


@pytest.mark.parametrize("described", [{"offered": ["absent"]}, {"labels": 3}, {"characters": "AB"}, {"id": None}])
def test_a_description_that_does_not_fit_is_refused(tmp_path, described):
    with pytest.raises(fontwright.FontwrightError, match=r"is damaged|not a whole one"):
        Model(edited(tmp_path / "model", **described))
