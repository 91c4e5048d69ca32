"""Teaching a trained model a few fonts and their labels, in minutes.

The stages are those of a whole run, started from the model's weights. The new fonts are mixed with the model's own.
"""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fontwright.errors import FontwrightError
from fontwright.glyphs.glyphset import Floats
from fontwright.model import networks
from fontwright.model.codes.cmle import co_occurrence
from fontwright.model.codes.relations import Relations
from fontwright.model.describing import check_describes, style_of_glyphs
from fontwright.model.fields import networks as field_networks
from fontwright.model.model import Model
from fontwright.model.weights import Weights
from fontwright.training import replay
from fontwright.training.corpus.packed import Corpus
from fontwright.training.corpus.packing import unpack_fields
from fontwright.training.describing.fitting import extend_describer
from fontwright.training.devices import Devices
from fontwright.training.drawing.layout import train_layout
from fontwright.training.drawing.starting_point import font_weights
from fontwright.training.drawing.storing import drawing_arrays, restored_decoder, restored_layout
from fontwright.training.drawing.train_decoder import DecoderSettings, Start, train_decoder
from fontwright.training.export import description_of, export_model
from fontwright.training.families import extended_table
from fontwright.training.folder import Progress, claim
from fontwright.training.gan.prompts import Labels, PromptSampler
from fontwright.training.gan.taught import TaughtGan
from fontwright.training.gan.trainer import GanSettings, train_gan
from fontwright.training.outlines.stage import carried_outlines
from fontwright.training.provenance import offered_without

MAX_FONTS = 1000  # more deserve a whole run, and these steps would not reach them all
VARIANTS_TRIED = 6
DECODER_PACE = 0.2
LAYOUT_PACE = 0.15
LAYOUT_SHARE = 0.25  # of a batch is new fonts
IMPLIED_FROM = 0.3  # of a new label's fonts


@dataclass(frozen=True)
class Steps:
    adapting: int = 400
    layout: int = 800
    generator: int = 2500


def fine_tune(
    model: Model,
    corpus: Corpus,
    path: Path,
    seed: int,
    devices: Devices,
    withheld: Collection[str] = (),
    steps: Steps = Steps(),
    names_families: bool = False,
) -> Iterator[Progress]:
    """Train in the folder of `path`, going on from what is there. The model is written when the iterator ends."""
    base, old, fonts, folder = model.weights, model.description, np.flatnonzero(~corpus.test), path.parent
    check_describes(model)
    if len(fonts) > MAX_FONTS:
        raise FontwrightError(f"--start-from takes up to {MAX_FONTS:,} fonts. For more, train a whole model.")
    own = np.array(corpus.label_names)[corpus.labels[fonts].any(0)].tolist()
    if not (taught := [label for label in own if label not in old.offered]):
        raise FontwrightError("The model has all of these fonts' labels. Tag them with a word of your own, like house.")
    names = old.labels + [label for label in taught if label not in old.labels]
    offered = offered_without(sorted({*old.offered, *taught}), withheld, names)
    with devices.leader_first():
        claim(folder, corpus, {"start_from": old.id, "seed": seed} | vars(steps))

    placed = _place(model, corpus, fonts)
    mixed, start = _mixed(base, corpus, placed, names, taught, seed)
    decoder, new = restored_decoder(base, start), slice(len(fonts))
    settings, checkpoint = DecoderSettings(steps.adapting, checkpoint_every=100), folder / "decoder.safetensors"
    for step, overlap in train_decoder(decoder, mixed, start, settings, checkpoint, seed, devices, DECODER_PACE):
        yield Progress("decoder", step, steps.adapting, f"overlap {overlap:.3f}")

    codes, layout = decoder.codes.weight.detach().cpu(), restored_layout(base, len(names))
    checkpoint = folder / "layout.safetensors"
    for step, error in train_layout(layout, codes, mixed, start, steps.layout, checkpoint, seed, devices, LAYOUT_PACE):
        yield Progress("layout", step, steps.layout, f"error {error:.1f} units")

    gan = TaughtGan(base, codes[new], len(names), seed)
    prompts = _prompts(base, mixed.labels[new], placed.weights, np.isin(names, taught))
    drawing = GanSettings(steps.generator, batch=128, learning_rate=6e-4, critic_from=1)
    for step, loss in train_gan(gan, prompts, drawing, folder / "gan.safetensors", seed, devices):
        yield Progress("generator", step, steps.generator, f"loss {loss:.2f}")

    if devices.leads:
        arrays = drawing_arrays(decoder, layout, start, field_networks.drawn(base)) | field_networks.style_steps(base)
        arrays |= carried_outlines(model, names, taught)
        table = extended_table(base, corpus, names_families)
        arrays |= table.arrays
        described = description_of(corpus, "codes", "Fine-tuned", seed, steps.generator)
        training = described.training | {
            "families": sorted({*described.training["families"], *old.training.get("families", ())})
        }
        described = replace(
            described,
            labels=names,
            ranking=old.ranking,
            families=table.names,
            offered=offered,
            reserved_words=sorted({*old.reserved_words, *described.reserved_words}),
            training=training | {"taught": [*dict.fromkeys([*old.training.get("taught", ()), *taught])]},
        )
        export_model(path, gan, prompts, arrays | extend_describer(base, corpus, fonts, names), described)


def _place(model: Model, corpus: Corpus, fonts: NDArray[np.intp]) -> Start:
    """The fonts' codes as the describer sees them, and the variants with which the decoder comes nearest."""
    base, weights = model.weights, font_weights(corpus, fonts)
    codes = np.array([style_of_glyphs(corpus.glyphs(font), model) for font in fonts], np.float32)
    owners, shares = field_networks.owners(base).astype(np.int64), corpus.present[fonts] * weights[:, None]
    return Start(fonts, weights, codes, _best_variants(base, corpus, fonts, codes), owners, shares)


def _best_variants(base: Weights, corpus: Corpus, fonts: NDArray[np.intp], codes: Floats) -> NDArray[np.int64]:
    characters, best = np.arange(len(corpus.characters)), []
    for font, code in zip(fonts, codes, strict=True):
        tried = field_networks.ranked_variants(base, field_networks.layout(base, code).variant_scores, VARIANTS_TRIED)
        real = unpack_fields(corpus.fields[font])
        errors = [np.abs(field_networks.decoder(base, code, characters, own) - real).mean((1, 2)) for own in tried]
        best.append(tried[np.argmin(errors, 0) * corpus.present[font], characters])
    return np.array(best, np.int64)


def _mixed(
    base: Weights, corpus: Corpus, placed: Start, names: list[str], taught: list[str], seed: int
) -> tuple[Corpus, Start]:
    """The new fonts and then the model's own. A new font also has the old labels that the model sees in it."""
    own, codes, variants = replay.replayed(base, seed)
    fonts, total = placed.fonts, len(placed.fonts) + len(codes)
    labels = np.vstack([networks.label_logits(base, placed.codes) > 0, own.labels])
    labels = np.pad(labels, ((0, 0), (0, len(names) - labels.shape[1]))) & ~np.isin(names, taught)
    for column, name in enumerate(corpus.label_names):
        if name in names:
            labels[: len(fonts), names.index(name)] |= corpus.labels[fonts, column]
    joined: dict[str, Any] = {
        name: np.concatenate([getattr(corpus, name)[fonts], getattr(own, name)])
        for name in ("fields", "metrics", "present", "word_space", "slant")
    }
    start = Start(
        np.arange(total),
        np.concatenate([LAYOUT_SHARE * placed.weights, np.full(len(codes), (1 - LAYOUT_SHARE) / len(codes))]),
        np.vstack([placed.codes, codes]),
        np.vstack([placed.variants, variants]),
        placed.owners,
        np.vstack([placed.glyph_shares, own.present * (np.arange(len(codes)) < replay.DRAWN)[:, None] / replay.DRAWN]),
    )
    return replace(own, label_names=names, labels=labels, **joined), start


def _prompts(base: Weights, labels: Labels, weights: Floats, taught: Labels) -> PromptSampler:
    """Each has a taught label. The others keep their rows of CMLE's matrix, and so their conditions."""
    shares, implies, conspicuous = (np.pad(old, (0, len(taught) - len(old))) for old in Relations.of(base))
    shares[taught] = co_occurrence(labels)[taught]
    implies[taught] = shares[taught] > IMPLIED_FROM
    return PromptSampler(labels, weights, conspicuous > 0, implies > 0, shares, taught)
