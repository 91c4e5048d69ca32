import os
import shutil
from dataclasses import replace

import numpy as np
import pytest
import torch

import fontwright
from fontwright.model import networks
from fontwright.model.fields import networks as field_networks
from fontwright.model.model import Model
from fontwright.training.checkpoint import load_checkpoint
from fontwright.training.devices import Devices
from fontwright.training.drawing.layout import new_layout
from fontwright.training.drawing.train_decoder import DecoderSettings, new_decoder, prepare
from fontwright.training.gan import conditioning
from fontwright.training.gan.codes import CodeGan
from fontwright.training.gan.methods import METHODS, Method, choose_method
from fontwright.training.gan.trainer import GanSettings
from fontwright.training.run import model_path, train_model
from fontwright.training.samples import model_sheet
from fontwright.training.settings import CodeSettings, RunSettings

DECODER = DecoderSettings(140, width=48, depth=1, characters_per_batch=2, checkpoint_every=20)
TINY = RunSettings(CodeSettings(DECODER, 20, width=16, schools=1), GanSettings(20, batch=16, checkpoint_every=5))
CPU = Devices(gpu=False)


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
    list(train_model(corpus, folder, TINY, CPU, ["loud"]))
    return folder


def test_training_learns_and_leaves_a_model_that_generates_and_describes(run, corpus, sanitise, system_font):
    start, model = prepare(corpus, run / "start.safetensors", 0), run / "model.safetensors"
    decoder, errors = new_decoder(start, DECODER, 0), []
    for _ in ("untrained", "trained"):
        fields = decoder(
            decoder.codes.weight[:1].expand(62, 1, -1), torch.arange(62), torch.tensor(start.variants[:1, :62].T)
        )
        errors.append(np.abs(fields.detach().numpy() - (corpus.fields[start.fonts[0], :62] / 127.5 - 1)).mean())
        load_checkpoint(run / "decoder.safetensors", decoder)
    assert errors[1] < 0.8 * errors[0]
    assert (run / "decoder.png").exists() and model_sheet(model).startswith(b"\x89PNG")
    sanitise((font := fontwright.generate("calm", model=model)).to_bytes())
    assert "Open Font License" not in font.info.licence  # nothing is known of a user's fonts
    assert "loud" not in Model(model).description.offered
    nearest = Model(model).families.nearest(corpus.glyphs(start.fonts[0]))[0]
    assert nearest.family.startswith("unnamed family ") and not nearest.protected
    assert set(fontwright.describe(system_font("LiberationSans-Bold"), model=model)) == set(corpus.label_names)


def test_a_run_that_is_stopped_twice_ends_with_the_same_model(run, corpus, tmp_path):
    for stop in (("decoder", 27), ("GAN", 17)):
        next(now for now in train_model(corpus, tmp_path, TINY, CPU, ["loud"]) if (now.stage, now.step) == stop)
    assert [now.step for now in train_model(corpus, tmp_path, TINY, CPU, ["loud"])] == [16, 17, 18, 19, 20]
    assert (tmp_path / "model.safetensors").read_bytes() == (run / "model.safetensors").read_bytes()


def test_a_run_is_not_resumed_with_other_settings(run, corpus):
    with pytest.raises(fontwright.FontwrightError, match="other settings"):
        next(train_model(corpus, run, replace(TINY, seed=1), CPU))


@pytest.mark.parametrize("stage", ["vectors", "start", "layout"])
def test_a_truncated_checkpoint_is_named(run, corpus, tmp_path, stage):
    shutil.copytree(run, tmp_path, dirs_exist_ok=True)
    os.truncate(tmp_path / f"{stage}.safetensors", 20)
    with pytest.raises(fontwright.FontwrightError, match=f"{stage}.safetensors is damaged"):
        next(train_model(corpus, tmp_path, TINY, CPU))


def test_cmle_and_ilsc_can_be_switched_off(run, corpus):
    plain = replace(TINY, method=choose_method(cmle=False, ilsc=False))
    assert {now.stage for now in train_model(corpus, run, plain, CPU)} == {"GAN"}
    assert model_path(run, plain).name == "model-no-cmle-no-ilsc.safetensors"
    for settings, completed in ((plain, False), (TINY, True)):
        condition = next(iter(Model(model_path(run, settings)).draws({"calm": 1}, 0, 1))).condition
        assert (condition[corpus.label_names.index("sans")] == 1) == completed
        classifier = CodeGan(torch.zeros(1, 128), np.eye(5), 16, settings.method, 0).classifier
        assert [layer.out_features for layer in classifier] == ([5, 3, 5] if completed else [5])


def test_every_method_seed_and_share_of_labels_gives_a_model_of_its_own(run, corpus):
    others = [replace(TINY, method=method) for method in METHODS.values()]
    exits = set()
    for settings in [*others, replace(TINY, repeat=1), replace(TINY, removed=0.5)]:
        list(train_model(corpus, run, settings, CPU, ["loud"]))
        weights = Model(model_path(run, settings)).weights
        assert weights.description.training["method"] == settings.method.title
        assert ("correlations" in weights) == settings.method.classifier
        exits.add(weights["generator.exit.weight"].tobytes())
    assert len(exits) == len(others) + 2


def test_mixed_precision_changes_the_numbers_but_little(corpus, tmp_path):
    def trained(mixed):
        stages = train_model(corpus, tmp_path / str(mixed), brief, Devices(gpu=False, mixed_precision=mixed))
        list(stages)
        return Model(tmp_path / str(mixed) / "model.safetensors").weights["generator.exit.weight"]

    brief = RunSettings(CodeSettings(replace(DECODER, steps=2), 2, width=16), GanSettings(4, batch=8, critic_from=0.5))
    full, half = trained(False), trained(True)
    assert (full != half).any() and np.abs(full - half).max() < 0.02


@torch.no_grad()
def test_the_numpy_networks_agree_with_torch(run, corpus):
    start, weights = prepare(corpus, run / "start.safetensors", 0), Model(run / "model.safetensors").weights
    decoder, layout = new_decoder(start, DECODER, 0), new_layout(corpus, start, 0)
    gan = CodeGan(torch.zeros(1, 128), np.eye(len(corpus.label_names)), 16, Method(), 0)
    for name, network in (("decoder", decoder), ("layout", layout), ("gan", gan)):
        load_checkpoint(run / f"{name}.safetensors", network)

    condition, noise = torch.rand(1, len(corpus.label_names)), torch.randn(1, 128)
    code = gan.average(condition, noise)
    assert networks.generator(weights, condition.numpy(), noise.numpy()) == pytest.approx(code.numpy(), abs=0.01)
    metrics = 100 * layout.metrics(layout(code)).view(-1, 5).numpy()
    assert field_networks.layout(weights, code[0].numpy()).metrics == pytest.approx(metrics, abs=1)
    characters = np.array([3, 40])
    variants = start.variants[0, characters]
    fields = 64 * decoder(code.expand(2, 1, -1), torch.tensor(characters), torch.tensor(variants)[:, None]).clamp(-1, 1)
    assert field_networks.decoder(weights, code[0].numpy(), characters, variants) == pytest.approx(
        fields.numpy(), abs=0.5
    )
    assert field_networks.capitals(weights, code.numpy(), "Do")[0][0] == pytest.approx(fields.numpy(), abs=0.5)
