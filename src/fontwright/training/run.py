"""A whole training run: the decoder, the layout network and the GAN, in a folder from which it can resume."""

import hashlib
import json
from collections.abc import Collection, Iterator
from dataclasses import asdict, dataclass
from pathlib import Path

import numpy as np
from safetensors.numpy import load_file, save

from fontwright.errors import FontwrightError
from fontwright.files import write_atomically
from fontwright.impressions.cmle import co_occurrence
from fontwright.training import conditioning, samples
from fontwright.training.corpus import Corpus
from fontwright.training.export import export_model
from fontwright.training.gan import Gan, GanSettings, label_shares, train_gan
from fontwright.training.layout import new_layout, train_layout
from fontwright.training.prompts import CONSPICUOUS, PromptSampler, implications
from fontwright.training.train_decoder import DecoderSettings, new_decoder, prepare, train_decoder

SETTINGS_NAME = "settings.json"


@dataclass(frozen=True)
class Settings:
    decoder: DecoderSettings
    layout_steps: int
    gan: GanSettings
    seed: int = 0


PRESETS = {
    "shipped": Settings(DecoderSettings(16_000), 5000, GanSettings(14_000)),
    "quick": Settings(DecoderSettings(1000), 1000, GanSettings(1500)),
}


@dataclass(frozen=True)
class Progress:
    stage: str
    step: int
    steps: int
    figure: str


def train_model(corpus: Corpus, folder: Path, settings: Settings, withheld: Collection[str] = ()) -> Iterator[Progress]:
    """Train into `folder`, going on from what is there. The model is written when the iterator ends."""
    if unknown := sorted(set(withheld) - set(corpus.label_names)):
        raise FontwrightError(f"The corpus has no label {', '.join(unknown)}.")
    if not corpus.labels[~corpus.test].any():
        raise FontwrightError("No training font has a label. Give `fontwright corpus` a table of tags.")
    _claim(folder, corpus, settings)
    # First, so that a failed download does not come after hours of work.
    if not (vectors := folder / "vectors.safetensors").exists():
        write_atomically(vectors, save({"vectors": conditioning.embed_labels(corpus.label_names)}))
    seed = settings.seed

    start = prepare(corpus, folder / "start.safetensors", seed)
    decoder, steps = new_decoder(start, settings.decoder, seed), settings.decoder.steps
    for step, overlap in train_decoder(decoder, corpus, start, settings.decoder, folder / "decoder.safetensors", seed):
        if step % settings.decoder.checkpoint_every == 0 or step == steps:
            write_atomically(folder / "decoder.png", samples.decoder_sheet(decoder, corpus, start))
        yield Progress("decoder", step, steps, f"overlap {overlap:.3f}")

    codes = decoder.codes.weight.detach()
    layout, steps = new_layout(corpus, start, seed), settings.layout_steps
    for step, error in train_layout(layout, codes, corpus, start, steps, folder / "layout.safetensors", seed):
        yield Progress("layout", step, steps, f"error {error:.1f} units")

    labels = corpus.labels[start.fonts]
    conspicuous = np.array([label in CONSPICUOUS for label in corpus.label_names])
    prompts = PromptSampler(labels, start.weights, conspicuous, implications(labels, co_occurrence(labels)))
    gan = Gan(conditioning.separate(load_file(vectors)["vectors"]), settings.gan, seed)
    # Runs with and without CMLE or ILSC share the hours that the decoder took.
    checkpoint = folder / f"gan{_ablation(settings.gan)}.safetensors"
    for step, error in train_gan(gan, codes, prompts, settings.gan, checkpoint, seed):
        yield Progress("GAN", step, settings.gan.steps, f"error {error:.1f}")

    model = model_path(folder, settings)
    export_model(model, corpus, start, (decoder, layout, gan), prompts, label_shares(prompts, settings.gan), withheld)
    write_atomically(model.with_suffix(".png"), samples.model_sheet(model))


def model_path(folder: Path, settings: Settings) -> Path:
    return folder / f"model{_ablation(settings.gan)}.safetensors"


def _ablation(gan: GanSettings) -> str:
    return "-no-cmle" * (not gan.cmle) + "-no-ilsc" * (not gan.ilsc)


def _claim(folder: Path, corpus: Corpus, settings: Settings) -> None:
    """Make sure that what the folder holds belongs to this run."""
    described = asdict(settings)
    del described["gan"]["cmle"], described["gan"]["ilsc"]
    contents = repr((corpus.files, corpus.label_names)).encode() + corpus.labels.tobytes() + corpus.metrics.tobytes()
    record = json.dumps(described | {"corpus": hashlib.sha256(contents).hexdigest()}, indent=2).encode()
    if (folder / SETTINGS_NAME).is_file():
        if (folder / SETTINGS_NAME).read_bytes() != record:
            raise FontwrightError(f"{folder} holds a run with another corpus or other settings. Name a new folder.")
    elif folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise FontwrightError(f"{folder} exists and is not a training run. Name a new folder.")
    write_atomically(folder / SETTINGS_NAME, record)
