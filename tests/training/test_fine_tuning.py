from dataclasses import replace

import numpy as np
import pytest

import fontwright
from fontwright.model import networks
from fontwright.model.codes.cmle import complete
from fontwright.model.describing import style_of_glyphs
from fontwright.model.model import load_model
from fontwright.training import fine_tuning, replay
from fontwright.training.devices import Devices
from fontwright.training.fine_tuning import Steps, fine_tune


def codes(model, *labels):
    asked = np.array([[name in labels for name in model.description.labels]] * 16, np.float32)
    noise = np.random.default_rng(0).standard_normal((16, 128), np.float32)
    return networks.generator(model.weights, complete(asked, model.relations.shares), noise)


def test_a_new_label_draws_fonts_like_its_own_and_old_labels_stay(corpus, tmp_path, monkeypatch, sanitise):
    monkeypatch.setattr(replay, "REPLAYED", 60)
    monkeypatch.setattr(replay, "DRAWN", 2)
    monkeypatch.setattr(fine_tuning, "VARIANTS_TRIED", 1)
    ours = np.array([[file == "LiberationSerif-Bold.ttf"] for file in corpus.files])
    tagged, base, path = (
        replace(corpus, label_names=["zorbly"], labels=ours),
        load_model(),
        tmp_path / "model.safetensors",
    )
    earlier = replace(base.description, training=base.description.training | {"taught": ["calm"]})
    monkeypatch.setattr(base, "description", earlier)
    list(fine_tune(base, tagged, path, 0, Devices(gpu=False), steps=Steps(1, 5, 120)))

    taught = load_model(path)
    assert taught.description.training["taught"] == ["calm", "zorbly"]
    styles = np.array([style_of_glyphs(corpus.glyphs(font), base) for font in range(len(ours))])
    distances = np.linalg.norm(styles - codes(taught, "zorbly").mean(0), axis=1)
    assert distances[ours[:, 0]] < 0.25 * distances[~ours[:, 0]].min()
    assert taught.impressions(codes(taught, "zorbly", "italic").mean(0))["italic"] > 0.8
    moved = np.linalg.norm(codes(taught, "handwritten") - codes(base, "handwritten"), axis=1).mean()
    assert moved < 0.3 * np.linalg.norm(codes(base, "handwritten") - codes(base, "handwritten")[::-1], axis=1).mean()
    sanitise(fontwright.generate("zorbly italic", model=path).to_bytes())


def test_fonts_with_nothing_to_teach_are_refused(corpus, tmp_path):
    with pytest.raises(fontwright.FontwrightError, match="a word of your own"):
        next(fine_tune(load_model(), corpus, tmp_path / "model.safetensors", 0, Devices(gpu=False)))
