import csv
import re
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
import torch
from typer.testing import CliRunner

from fontwright import FontwrightError
from fontwright.cli import app
from fontwright.model.description import Description
from fontwright.model.weights import SHIPPED
from fontwright.training.evaluation import bench, settings
from fontwright.training.evaluation.measuring import Evaluation, evaluate, unseen_fonts
from fontwright.training.evaluation.report import cell, effect_cell
from fontwright.training.evaluation.subjects import Trained
from fontwright.training.evaluation.table import COLUMNS, effects_of, rows_of
from fontwright.training.provenance import family_digests

TINY = settings.EvaluationSettings("ABCHERONS", 3, 75, 7, 14, 7, 7, 1, "small", 30, 30, 8)
MARKUP = "<b>$\\oops$"


@pytest.fixture(scope="module")
def twice(corpus):
    """The seven fonts to train on, and again under other names to test on."""
    arrays = ("fields", "metrics", "present", "word_space", "slant", "quality", "labels")
    return replace(
        corpus,
        files=corpus.files * 2,
        families=corpus.families + [f"Other{number}" for number in range(7)],
        label_names=[MARKUP if name == "loud" else name for name in corpus.label_names],
        **{name: np.concatenate([getattr(corpus, name)] * 2) for name in arrays},
        test=np.arange(14) >= 7,
    )


def model(corpus, key, **training):
    return Trained(corpus, Path("run/model.safetensors"), Description("", [], [], [], key, training))


def test_the_command_ranks_a_model_between_ceiling_and_floor_and_resumes(twice, tmp_path, monkeypatch):
    monkeypatch.setattr("fontwright.training.corpus.packed.read_corpus", lambda folder: twice)
    monkeypatch.setitem(settings.PRESETS, "cpu", TINY)
    monkeypatch.setattr(bench, "INTRA_FID_FROM", 2)
    command = ["evaluate", "corpus", "shipped", "-o", str(tmp_path)]
    assert "Shuffled labels" in CliRunner().invoke(app, command, catch_exceptions=False).output

    table = (tmp_path / "models.csv").read_text("utf-8-sig")
    real, shipped, shuffled = (
        {key: float(value) for key, value in list(row.items())[2:] if value}
        for row in csv.DictReader(table.split("\n"))
    )
    assert real["fid"] == pytest.approx(0, abs=0.01) == shuffled["fid"] and shipped["fid"] > 1
    assert real["intra_fid"] < 0.01 < shuffled["intra_fid"]
    assert real["map_test"] > shuffled["map_test"] + 20 and shipped["map_test"] > shuffled["map_test"]
    assert real["map_train"] > shuffled["map_train"] + 20
    assert real["novelty"] < 0.001 < shipped["novelty"]
    assert real["read"] > 95 and real["broken"] == 0
    page = (tmp_path / "report.html").read_text("utf-8")
    assert len(re.findall("<img", page)) == 4  # removal, AP by label, and two sheets

    monkeypatch.setattr(bench.Bench, "_pictures", None)
    CliRunner().invoke(app, command, catch_exceptions=False)
    assert (tmp_path / "models.csv").read_text("utf-8-sig") == table


def test_families_that_any_model_trained_on_are_not_tested(twice):
    models = [model(twice, "a"), model(twice, "b", families=family_digests(["other0 Slab", "Other6"]))]
    assert unseen_fonts(twice, models).tolist() == [8, 9, 10, 11, 12]
    with pytest.raises(FontwrightError, match="this corpus has 4"):
        unseen_fonts(twice, [*models, model(twice, "c", families=family_digests(["Other1"]))])


def test_a_folder_with_other_files_is_left_alone(twice, tmp_path):
    (tmp_path / "report.html").write_text("mine")
    with pytest.raises(FontwrightError, match="not an evaluation"):
        evaluate(twice, [SHIPPED], tmp_path, TINY, ["novelty"], torch.device("cpu"))


def test_seeds_share_a_row_and_effects_pair_them(twice):
    scores = {("Full", 0): 50, ("Full", 1): 60, ("w/o CMLE", 1): 58.1, ("w/o CMLE", 0): 48, ("w/o ILSC", 0): 1}
    models = [model(twice, f"{method}{seed}", method=method, seed=seed) for method, seed in scores]
    measures = {f"{method}{seed}": {"map_test": score} for (method, seed), score in scores.items()}
    evaluation = Evaluation(twice, np.arange(0), TINY, models, measures | {"real": {}, "shuffled": {}})
    column = next(column for column in COLUMNS if column.key == "map_test")
    assert [(row.name, cell(row, column)) for row in rows_of(evaluation)[1:-1]] == [
        ("w/o CMLE", "53.0 ± 7.1"),
        ("w/o ILSC", "1.0"),
        ("Full", "55.0 ± 7.1"),
    ]
    (effect,) = effects_of(evaluation)  # ILSC has one pair, and so no interval
    assert effect.name == "CMLE" and effect.intervals["map_test"] == pytest.approx((1.95, 12.706 * 0.05), abs=1e-3)
    assert effect_cell(effect, column)[1] == "better"
