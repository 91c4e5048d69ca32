from dataclasses import replace

import numpy as np
import pytest
import torch

import fontwright
from fontwright.model.model import load_model
from fontwright.model.weights import Weights
from fontwright.training.devices import Devices
from fontwright.training.drawing import polishing
from fontwright.training.drawing.fairness import turning_gradient
from fontwright.training.drawing.polishing import POLISHING, polish_model
from fontwright.training.drawing.starting_point import known_variants

Y, X = torch.meshgrid(*[torch.arange(64.0) - 31.5] * 2, indexing="ij")
SLOPE = 0.2  # of a field scaled to ±1, in a cell


def faired(field, steps=60):
    for _ in range(steps):
        field = field - 0.05 * turning_gradient(field[None])[0]
    return field


def test_a_waving_stem_is_straightened_and_keeps_its_width():
    waving = SLOPE * (8 - (X - 0.6 * torch.sin(Y / 2)).abs())
    before, after = (field[12:52, 39:41].mean(1) / SLOPE for field in (waving, faired(waving)))
    assert after.std() < 0.25 * before.std() and abs(after.mean()) < 0.1


@pytest.mark.parametrize("inside", [20 - X.hypot(Y), 20 - X.abs().maximum(Y.abs())], ids=["circle", "square"])
def test_a_convex_shape_neither_shrinks_nor_grows_spikes(inside):
    after = faired(SLOPE * inside)
    assert (after[inside > 0.75] > 0).all() and (after[inside < -0.75] < 0).all()


def test_a_field_gains_nothing_by_fading():
    field = SLOPE * (15 + torch.sin(7 * X.atan2(Y)) - X.hypot(Y))
    pulls = turning_gradient(field[None])[0] * field
    assert abs(pulls.sum()) < 0.05 * pulls.abs().sum()


def test_a_skeleton_overrules_a_variant_that_the_layout_barely_prefers(corpus):
    fonts, a = np.arange(len(corpus.files)), corpus.characters.index("a")
    one_storey = np.array([file == "LiberationSerif-Italic.ttf" for file in corpus.files])
    misjudged = corpus.files.index("LiberationSerif-Regular.ttf")
    scores = np.zeros((len(fonts), len(corpus.characters), 2))
    scores[:, a, 1] = np.where(one_storey, 9, -9)
    scores[misjudged, a, 1] = 0.1
    owners = np.arange(len(corpus.characters)).repeat(2)
    variants, _ = known_variants(corpus, fonts, np.ones(len(fonts)), scores.reshape(len(fonts), -1), owners)
    assert (variants[:, a] == 2 * a + one_storey).all()


def test_polishing_changes_only_the_field_decoder_and_can_be_resumed(corpus, tmp_path, monkeypatch):
    def run(name):
        return polish_model(base, corpus, tmp_path / name / "model.safetensors", 0, Devices(gpu=False), brief)

    monkeypatch.setattr(polishing, "GENERATED", 50)
    base, brief = load_model(), replace(POLISHING, steps=2, characters_per_batch=2, checkpoint_every=1)
    list(run("whole"))
    next(run("stopped"))
    assert [now.step for now in run("stopped")] == [2]
    whole, stopped = (Weights(tmp_path / name / "model.safetensors") for name in ("whole", "stopped"))
    assert whole.description.id == stopped.description.id != base.description.id
    old, new = base.weights.arrays(), whole.arrays()
    assert {name.split(".")[0] for name in old if not np.allclose(old[name], new[name], 1e-6, 1e-9)} == {"decoder"}


def test_a_label_to_withhold_is_checked_before_any_training(corpus, tmp_path):
    run = polish_model(load_model(), corpus, tmp_path / "model.safetensors", 0, Devices(gpu=False), withheld=["cutte"])
    with pytest.raises(fontwright.FontwrightError, match="no label cutte"):
        next(run)


def test_a_corpus_of_other_characters_is_refused(corpus, tmp_path):
    other = replace(corpus, characters=corpus.characters[::-1])
    with pytest.raises(fontwright.FontwrightError, match="other characters"):
        next(polish_model(load_model(), other, tmp_path / "model.safetensors", 0, Devices(gpu=False)))
