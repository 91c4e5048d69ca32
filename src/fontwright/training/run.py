"""A whole training run, in a folder from which it can resume."""

from collections.abc import Collection, Generator, Iterator
from dataclasses import asdict, replace
from pathlib import Path

import numpy as np
from torch import Tensor

from fontwright.errors import FontwrightError
from fontwright.files import write_atomically
from fontwright.glyphs.glyphset import Floats
from fontwright.model.weights import Weights
from fontwright.training import samples
from fontwright.training.checkpoint import kept
from fontwright.training.corpus.packed import Corpus
from fontwright.training.describing.fitting import fit_describer
from fontwright.training.devices import Devices
from fontwright.training.drawing.layout import new_layout, style_steps, train_layout
from fontwright.training.drawing.polishing import polished_decoder
from fontwright.training.drawing.starting_point import font_weights
from fontwright.training.drawing.storing import drawing_arrays
from fontwright.training.drawing.train_decoder import new_decoder, prepare, train_decoder
from fontwright.training.export import description_of, export_model
from fontwright.training.families import family_table
from fontwright.training.folder import Progress, claim
from fontwright.training.gan import conditioning
from fontwright.training.gan.codes import CodeGan
from fontwright.training.gan.pixels import PixelGan
from fontwright.training.gan.prompts import prompt_sampler, with_labels_removed
from fontwright.training.gan.trainer import Gan, train_gan
from fontwright.training.outlines.stage import train_outlines
from fontwright.training.provenance import check_withheld, withholding
from fontwright.training.settings import CodeSettings, RunSettings


def train_model(
    corpus: Corpus, folder: Path, settings: RunSettings, devices: Devices, withheld: Collection[str] = ()
) -> Iterator[Progress]:
    """Train into `folder`, going on from what is there. The model is written when the iterator ends."""
    check_withheld(withheld, corpus.label_names)
    fonts, networks, seed = np.flatnonzero(~corpus.test), settings.networks, settings.gan_seed
    families = [corpus.families[font] for font in fonts]
    labels = with_labels_removed(corpus.labels[fonts], families, settings.removed, seed)
    if not labels.any():
        raise FontwrightError("No training font has a label. Give `fontwright corpus` a table of tags.")
    shared = asdict(networks)
    shared |= {"width": None, "schools": None} if isinstance(networks, CodeSettings) else {"gan": asdict(settings.gan)}
    with devices.leader_first():
        claim(folder, corpus, shared | {"seed": settings.seed})
        # First, so that a failed download does not come after hours of work.
        embedded = kept(
            folder / "vectors.safetensors", lambda: {"vectors": conditioning.embed_labels(corpus.label_names)}
        )
    vectors = conditioning.separate(embedded["vectors"])

    gan: Gan
    if isinstance(networks, CodeSettings):
        codes, weights, others = yield from _train_drawing(corpus, folder, networks, settings.seed, devices)
        gan = CodeGan(codes, vectors, networks.width, settings.method, seed)
    else:
        weights, others = font_weights(corpus, fonts), {}
        gan = PixelGan(corpus, fonts, vectors, networks, settings.method, seed)

    prompts = prompt_sampler(labels, corpus.label_names, weights, settings.method.cmle)
    checkpoint, steps = folder / f"gan{settings.suffix}.safetensors", settings.gan.steps
    for step, loss in train_gan(gan, prompts, settings.gan, checkpoint, seed, devices):
        if isinstance(gan, PixelGan) and devices.leads and step % settings.gan.checkpoint_every == 0:
            write_atomically(checkpoint.with_suffix(".png"), samples.pixel_sheet(gan, prompts))
        yield Progress("GAN", step, steps, f"loss {loss:.2f}")

    kind = "pixels" if isinstance(gan, PixelGan) else "codes"
    description = description_of(corpus, kind, settings.method.title, seed, steps, settings.removed)
    description = withholding(description, withheld)
    if isinstance(networks, CodeSettings) and networks.polishing:
        rough = folder / f"polishing{settings.suffix}" / "rough.safetensors"
        with devices.leader_first():
            if devices.leads:
                export_model(rough, gan, prompts, others, description)
        others |= yield from polished_decoder(Weights(rough), corpus, rough.parent, networks.polishing, seed, devices)
    if devices.leads:
        if isinstance(networks, CodeSettings):  # last, so that no other process has to wait for it
            others |= yield from train_outlines(corpus, others, corpus.label_names, folder, networks.schools)
            table = family_table(corpus, settings.names_families)
            others, description = others | table.arrays, replace(description, families=table.names)
        export_model(model_path(folder, settings), gan, prompts, others, description)


def model_path(folder: Path, settings: RunSettings) -> Path:
    return folder / f"model{settings.suffix}.safetensors"


def _train_drawing(
    corpus: Corpus, folder: Path, settings: CodeSettings, seed: int, devices: Devices
) -> Generator[Progress, None, tuple[Tensor, Floats, dict[str, np.ndarray]]]:
    """The field decoder and the layout network. Returns the fonts' codes and weights, and a model's arrays."""
    with devices.leader_first():
        start = prepare(corpus, folder / "start.safetensors", seed)
    decoder, steps = new_decoder(start, settings.decoder, seed), settings.decoder.steps
    checkpoint = folder / "decoder.safetensors"
    for step, overlap in train_decoder(decoder, corpus, start, settings.decoder, checkpoint, seed, devices):
        if devices.leads and (step % settings.decoder.checkpoint_every == 0 or step == steps):
            write_atomically(folder / "decoder.png", samples.decoder_sheet(decoder, corpus, start))
        yield Progress("decoder", step, steps, f"overlap {overlap:.3f}")

    codes = decoder.codes.weight.detach().cpu()
    layout, steps = new_layout(corpus, start, seed), settings.layout_steps
    for step, error in train_layout(layout, codes, corpus, start, steps, folder / "layout.safetensors", seed, devices):
        yield Progress("layout", step, steps, f"error {error:.1f} units")

    arrays = drawing_arrays(decoder, layout, start, np.asarray(corpus.present[start.fonts].any(0)))
    arrays |= style_steps(codes.numpy(), corpus, start)
    if devices.leads:
        arrays |= kept(
            folder / "describer.safetensors", lambda: fit_describer(corpus, start.fonts, start.weights, codes.numpy())
        )
    return codes, start.weights, arrays
