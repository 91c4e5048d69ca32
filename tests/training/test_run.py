from dataclasses import replace

import numpy as np
import pytest
import torch

import fontwright
from fontwright.impressions import networks
from fontwright.impressions.model import Model
from fontwright.training import conditioning
from fontwright.training.checkpoint import load_checkpoint
from fontwright.training.gan import Gan, GanSettings
from fontwright.training.layout import new_layout
from fontwright.training.prompts import PromptSampler
from fontwright.training.run import Settings, model_path, train_model
from fontwright.training.train_decoder import DecoderSettings, new_decoder, prepare

TINY = Settings(
    DecoderSettings(140, width=48, depth=1, characters_per_batch=2, checkpoint_every=20),
    20,
    GanSettings(20, width=16, batch=16, checkpoint_every=5),
)


@pytest.fixture(scope="module", autouse=True)
def no_download():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(conditioning, "embed_labels", lambda labels: np.eye(len(labels), dtype=np.float32) + 0.1)
        patch.setattr("fontwright.training.samples.LABELS_SHOWN", 1)
        patch.setattr("fontwright.training.samples.SEEDS_SHOWN", 1)
        yield


@pytest.fixture(scope="module")
def run(corpus, tmp_path_factory):
    folder = tmp_path_factory.mktemp("run")
    return folder, list(train_model(corpus, folder, TINY, ["loud"]))


def test_training_learns_and_leaves_a_model_that_generates(run, corpus, sanitise):
    folder, start = run[0], prepare(corpus, run[0] / "start.safetensors", 0)
    decoder, errors = new_decoder(start, TINY.decoder, 0), []
    for _ in ("untrained", "trained"):
        fields = decoder(
            decoder.codes.weight[:1].expand(62, 1, -1), torch.arange(62), torch.tensor(start.variants[:1, :62].T)
        )
        errors.append(np.abs(fields.detach().numpy() - (corpus.fields[start.fonts[0], :62] / 127.5 - 1)).mean())
        load_checkpoint(folder / "decoder.safetensors", decoder)
    assert errors[1] < 0.8 * errors[0]
    assert (folder / "decoder.png").exists() and (folder / "model.png").exists()
    sanitise(fontwright.generate("calm", model=folder / "model.safetensors").to_bytes())
    assert "loud" not in Model(folder / "model.safetensors").description.offered


def test_a_run_that_is_stopped_twice_ends_with_the_same_model(run, corpus, tmp_path):
    for stop in (("decoder", 27), ("GAN", 17)):
        next(now for now in train_model(corpus, tmp_path, TINY, ["loud"]) if (now.stage, now.step) == stop)
    assert [now.step for now in train_model(corpus, tmp_path, TINY, ["loud"])] == [16, 17, 18, 19, 20]
    assert (tmp_path / "model.safetensors").read_bytes() == (run[0] / "model.safetensors").read_bytes()


def test_a_run_is_not_resumed_with_other_settings(run, corpus):
    with pytest.raises(fontwright.FontwrightError, match="other settings"):
        next(train_model(corpus, run[0], replace(TINY, seed=1)))


def test_cmle_and_ilsc_can_be_switched_off(run, corpus):
    plain = replace(TINY, gan=replace(TINY.gan, cmle=False, ilsc=False))
    assert {now.stage for now in train_model(corpus, run[0], plain)} == {"GAN"}
    for settings, completed in ((plain, False), (TINY, True)):
        condition = Model(model_path(run[0], settings)).draws({"calm": 1}, 0)[0].condition
        assert (condition[corpus.label_names.index("sans")] == 1) == completed
        assert (Gan(np.eye(5), settings.gan, 0).critic.classifier.ilsc is not None) == completed


@torch.no_grad()
def test_the_numpy_networks_agree_with_torch(run, corpus):
    folder, start = run[0], prepare(corpus, run[0] / "start.safetensors", 0)
    weights = Model(folder / "model.safetensors").weights
    decoder, layout = new_decoder(start, TINY.decoder, 0), new_layout(corpus, start, 0)
    gan = Gan(np.eye(len(corpus.label_names)), TINY.gan, 0)
    for name, network in (("decoder", decoder), ("layout", layout), ("gan", gan)):
        load_checkpoint(folder / f"{name}.safetensors", network)

    condition, noise = torch.rand(1, len(corpus.label_names)), torch.randn(1, 128)
    code = gan.average(condition, noise)
    assert networks.generator(weights, condition.numpy(), noise.numpy()) == pytest.approx(code.numpy(), abs=0.01)
    metrics = 100 * layout.metrics(layout(code)).view(-1, 5).numpy()
    assert networks.layout(weights, code[0].numpy()).metrics == pytest.approx(metrics, abs=1)
    characters = np.array([3, 40])
    variants = start.variants[0, characters]
    fields = 64 * decoder(code.expand(2, 1, -1), torch.tensor(characters), torch.tensor(variants)[:, None]).clamp(-1, 1)
    assert networks.decoder(weights, code[0].numpy(), characters, variants) == pytest.approx(fields.numpy(), abs=0.5)


def test_a_training_prompt_names_what_is_conspicuous_unless_that_is_implied():
    # The labels are formal, italic and calm. Formal implies italic.
    labels = np.array([[1, 1, 0], [0, 1, 1]], bool)
    implies = np.array([[0, 1, 0], [0, 0, 0], [0, 0, 0]], bool)
    sampler = PromptSampler(labels, np.array([0.5, 0.5]), np.array([False, True, False]), implies)
    fonts, prompts = sampler.sample(500, np.random.default_rng(0))
    assert not (prompts & ~labels[fonts]).any()
    assert prompts[fonts == 1, 1].all() and not prompts[fonts == 0, 1].all()
