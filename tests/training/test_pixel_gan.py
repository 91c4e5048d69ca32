from dataclasses import replace

import numpy as np
import pytest
import torch
from torch.nn import functional

from fontwright.fontfile import FontInfo, build_font
from fontwright.fontfile.trace import outlines_of
from fontwright.glyphs.glyphset import BOTTOM, TOP, WIDTH
from fontwright.model.decoding import bitmaps
from fontwright.model.model import Model
from fontwright.model.weights import Weights
from fontwright.training.checkpoint import load_checkpoint
from fontwright.training.devices import Devices
from fontwright.training.gan import conditioning
from fontwright.training.gan.methods import METHODS, Method
from fontwright.training.gan.pixels import Growth, PixelGan, PixelSettings
from fontwright.training.pictures import real_pictures
from fontwright.training.run import model_path, train_model
from fontwright.training.settings import PRESETS

NETWORKS = PixelSettings(2, (8, 8, 4, 4), 16, refined=True, consistency_channels=(4,), edge=2.0)
TINY = replace(
    PRESETS["pixel-cpu"],
    networks=NETWORKS,
    gan=replace(PRESETS["pixel-cpu"].gan, steps=10, batch=4, checkpoint_every=5),
)


@pytest.fixture(autouse=True)
def no_download(monkeypatch):
    monkeypatch.setattr(conditioning, "embed_labels", lambda labels: np.eye(len(labels), dtype=np.float32) + 0.1)


def new_gan(corpus):
    return PixelGan(corpus, np.arange(len(corpus.files)), np.eye(len(corpus.label_names)), NETWORKS, Method(), 0)


def test_the_paper_preset_grows_every_15000_steps_and_compresses_to_300():
    paper = PRESETS["pixel-paper"]
    assert (paper.gan.steps, paper.gan.batch, paper.gan.learning_rate, paper.gan.critic_steps) == (90_000, 512, 5e-4, 1)
    growths = [Growth.at(step, paper.networks.stage_steps) for step in (0, 15_000, 18_750, 29_999, 60_000, 89_999)]
    assert [(one.size, one.share) for one in growths] == [(4, 1), (8, 0), (8, 0.5), (8, 1), (64, 0), (64, 1)]
    assert [layer.out_features for layer in conditioning.label_head(8, 1430, ilsc=True)] == [1430, 300, 1430]


@pytest.mark.parametrize("stage", [1, 2, 3, 4])
@torch.no_grad()
def test_a_new_size_starts_as_the_last_one_enlarged(corpus, stage):
    gan, inputs = new_gan(corpus), (torch.rand(2, len(corpus.label_names)), torch.randn(2, 128), torch.tensor([0, 7]))
    before, after = (gan.generator(*inputs, growth) for growth in (Growth(stage - 1), Growth(stage, 0.0)))
    assert torch.allclose(functional.interpolate(before, scale_factor=2), after)
    assert torch.allclose(gan.critic(before, Growth(stage - 1)), gan.critic(after, Growth(stage, 0.0)), atol=1e-5)


def test_every_method_trains_the_pixel_generator(corpus, tmp_path):
    drawn = set()
    for settings in (replace(TINY, method=method) for method in METHODS.values()):
        list(train_model(corpus, tmp_path, settings, Devices(gpu=False)))
        drawn.add(Weights(model_path(tmp_path, settings))["generator.to_ink.weight"].tobytes())
    assert len(drawn) == len(METHODS) and (tmp_path / "gan.png").exists()


def test_the_numpy_generator_agrees_with_torch(corpus, tmp_path):
    list(train_model(corpus, tmp_path, TINY, Devices(gpu=False)))
    gan, condition, noise = new_gan(corpus), torch.rand(1, len(corpus.label_names)), torch.randn(1, 128)
    load_checkpoint(tmp_path / "gan.safetensors", gan)
    drawn = gan.average(condition.expand(2, -1), noise.expand(2, -1), torch.tensor([1, 25]), Growth())[:, 0].numpy()
    model = Model(tmp_path / "model.safetensors")
    ours = bitmaps.pictures(model.weights, model.generated(condition.numpy(), noise.numpy()), "BZ")[0]
    assert ours.std() > 0.05 and ours == pytest.approx(np.clip(0.5 + drawn, 0, 1), abs=0.01)


def test_real_pictures_come_back_as_the_font_that_they_show(corpus, sanitise):
    font = corpus.files.index("LiberationSerif-Bold.ttf")
    glyphs = bitmaps.glyphs_of(real_pictures(corpus, np.array([font]), bitmaps.CAPITALS)[0].numpy())
    box, narrow = [BOTTOM, WIDTH, TOP], corpus.metrics[font, :26, WIDTH] < 1000
    assert glyphs.metrics[narrow][:, box] == pytest.approx(corpus.metrics[font, :26][narrow][:, box], abs=20)
    ours, theirs = glyphs.fields > 0, corpus.fields[font, :26] > 127
    assert (ours & theirs).sum() / (ours | theirs).sum() > 0.9
    sanitise(build_font(outlines_of(glyphs), FontInfo("Capitals", "")).to_bytes())


def test_an_italic_leans_to_the_right_in_its_picture(corpus):
    stem = real_pictures(corpus, np.array([corpus.files.index("LiberationSans-Italic.ttf")]), "I")[0, 0].numpy()
    upper, lower = (np.average(np.arange(64), weights=stem[row]) for row in (16, 46))
    assert np.degrees(np.arctan2(upper - lower, 30)) == pytest.approx(11, abs=1.5)
