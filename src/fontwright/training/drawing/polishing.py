"""Training a model's field decoder further, on the codes that its own generator gives.

Those lie about as far from the nearest training font as from the average one. The decoder's first training never goes
there, and so it draws them with lumps. Here half of each batch is such codes. No real glyph goes with them, so each
follows the old decoder loosely, while its edges are pulled fair. The other half is real fonts, with very noisy codes.
No code changes its meaning, so the model's other networks stay as they are.
"""

from collections.abc import Collection, Generator, Iterator
from copy import deepcopy
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit

from fontwright.errors import FontwrightError
from fontwright.glyphs.glyphset import FIELD_SIZE, Floats
from fontwright.model import networks
from fontwright.model.describing import check_describes, describer
from fontwright.model.fields import networks as field_networks
from fontwright.model.model import Model
from fontwright.model.weights import Weights, write_weights
from fontwright.training.checkpoint import kept
from fontwright.training.corpus.packed import Corpus
from fontwright.training.describing.fitting import sample_of
from fontwright.training.devices import Devices
from fontwright.training.drawing.decoder import Decoder
from fontwright.training.drawing.fairness import blurring, turning_gradient
from fontwright.training.drawing.starting_point import CODE_SIZE, SHAPE_DIMENSIONS, font_weights, known_variants
from fontwright.training.drawing.storing import decoder_arrays, restored_decoder
from fontwright.training.drawing.train_decoder import DecoderSettings, Start, train_decoder
from fontwright.training.folder import Progress, claim
from fontwright.training.provenance import with_families_of, withholding
from fontwright.training.replay import NOISE_SIZE, old_conditions

POLISHING = DecoderSettings(2500, fonts_per_character=6, code_noise=0.5, moves_codes=False)
PACE = 0.4
GENERATED = 30_000  # codes
MIXED_SHARE, MIXING = 0.4, 0.4  # so many of them lie so far towards another, as the steps of a blend do
VARIANT_NOISE = 1.0  # nats, so that the variants of a second try are rehearsed too
# Fonts with one of these are mostly traced. The others count for so much, among real fonts and among generated ones.
TRACED_LABELS = (
    *("active", "artistic", "awkward", "black", "blobby", "brush", "childlike", "cute", "excited", "fat-face"),
    *("handwritten", "happy", "informal", "loud", "playful", "script", "techno", "wacky", "woodtype"),
)
PLAIN_REAL, PLAIN_GENERATED = 0.25, 0.08
# What the old decoder is asked for. A code's first numbers hold the style; the rest, as much, one font's quirks.
BROAD_DIMENSIONS, QUIRK_SHARE, GUIDE_NOISE = 16, 0.55, 0.2
SHARPENING, SHARPENING_BLUR = 1.0, 1.5  # opens narrow gaps and firms hairlines, which a mean of shapes loses; cells
GUIDE_WEIGHT, GUIDE_REACH = 0.45, 0.3  # of a Huber loss on the field
# A small counter or serif turns as much as a large one, so fairness would erase it. There the guide counts for more.
SLENDER_WEIGHT, SLENDER_RELIEF, SLENDER_DEPTH = 7.0, 0.07, 0.45
FAIRNESS_WEIGHT = 5.5


def polish_model(
    model: Model,
    corpus: Corpus,
    path: Path,
    seed: int,
    devices: Devices,
    settings: DecoderSettings = POLISHING,
    withheld: Collection[str] = (),
) -> Iterator[Progress]:
    """Write the model with its field decoder polished. The run's folder is that of `path`."""
    check_describes(model)
    if corpus.characters != model.description.characters:
        raise FontwrightError("This corpus has other characters than the model. Pack it again.")
    old = withholding(model.description, withheld)
    with devices.leader_first():
        claim(path.parent, corpus, {"polish": old.id, "seed": seed} | vars(settings))
    polished = yield from polished_decoder(model.weights, corpus, path.parent, settings, seed, devices)
    if devices.leads:
        write_weights(path, model.weights.arrays() | polished, with_families_of(old, corpus))


def polished_decoder(
    base: Weights, corpus: Corpus, folder: Path, settings: DecoderSettings, seed: int, devices: Devices
) -> Generator[Progress, None, dict[str, np.ndarray]]:
    """The decoder's new arrays."""
    with devices.leader_first():
        start = Start(**kept(folder / "placed.safetensors", lambda: vars(_placed(base, corpus))))
    decoder, checkpoint = restored_decoder(base, start), folder / "polished.safetensors"
    rehearsal = Rehearsal(base, decoder, settings.fonts_per_character, seed, devices)
    for step, overlap in train_decoder(decoder, corpus, start, settings, checkpoint, seed, devices, PACE, rehearsal):
        yield Progress("polishing", step, settings.steps, f"overlap {overlap:.3f}")
    return decoder_arrays(decoder)


class Rehearsal:
    """Adds the gradient for generated codes to that of a decoder. It keeps the decoder as it was given, for a guide."""

    def __init__(self, base: Weights, decoder: Decoder, codes_per_character: int, seed: int, devices: Devices) -> None:
        self._decoder, self._count, self._devices = decoder, codes_per_character, devices
        self._guide = deepcopy(decoder).to(devices.device).requires_grad_(False)
        self._blur = blurring(FIELD_SIZE, FIELD_SIZE, SHARPENING_BLUR, devices.device)
        random = np.random.default_rng(seed)
        conditions = old_conditions(base, GENERATED, random)
        noises = random.standard_normal((2, GENERATED, NOISE_SIZE), np.float32)
        own, partners = (networks.generator(base, conditions, noise) for noise in noises)
        mixing = MIXING * (random.random((GENERATED, 1)) < MIXED_SHARE)
        self._codes = (own + mixing * (partners - own)).astype(np.float32)
        chances = PLAIN_GENERATED + _traced(base, self._codes)
        self._chances = chances / chances.sum()
        owners, scores = field_networks.owners(base), field_networks.variant_scores(base, self._codes)
        self._firsts = np.searchsorted(owners, np.arange(len(base.description.characters)))
        self._scores = np.split(scores, self._firsts[1:], axis=1)

    def __call__(self, characters: NDArray[np.intp], random: np.random.Generator) -> None:
        rows, tensor = random.choice(GENERATED, (len(characters), self._count), p=self._chances), self._devices.tensor
        variants = np.array([self._variants(*pair, random) for pair in zip(characters, rows, strict=True)])
        tempered = self._codes[rows]
        tempered[..., BROAD_DIMENSIONS:SHAPE_DIMENSIONS] *= QUIRK_SHARE
        tempered += GUIDE_NOISE * random.standard_normal((*rows.shape, CODE_SIZE), np.float32)
        with self._devices.autocast():
            drawn = self._decoder(tensor(self._codes[rows]), tensor(characters), tensor(variants)).float()
            guide = self._guide(tensor(tempered), tensor(characters), tensor(variants)).float().clamp_(-1, 1)
        relief = guide - self._blur @ guide @ self._blur.T
        slender = (relief * guide.sign() > SLENDER_RELIEF) & (guide.abs() < SLENDER_DEPTH)
        guide += SHARPENING * relief
        astray = (drawn.detach().clamp(-1, 1) - guide.clamp_(-1, 1)).clamp_(-GUIDE_REACH, GUIDE_REACH)
        astray *= 1 + (SLENDER_WEIGHT - 1) * slender
        drawn.backward((GUIDE_WEIGHT * astray + FAIRNESS_WEIGHT * turning_gradient(drawn)) / len(drawn))

    def _variants(self, character: int, rows: NDArray[np.intp], random: np.random.Generator) -> NDArray[np.intp]:
        scores = self._scores[character][rows]
        likeliest: NDArray[np.intp] = np.argmax(scores + random.gumbel(0, VARIANT_NOISE, scores.shape), axis=1)
        return likeliest + int(self._firsts[character])


def _placed(base: Weights, corpus: Corpus) -> Start:
    """A model keeps no training font's code, but its describer gives nearly the same."""
    sample = sample_of(corpus, np.flatnonzero(~corpus.test))
    codes = np.array([describer.code(base, one) for one in sample.features], np.float32)
    owners, weights = field_networks.owners(base).astype(np.int64), font_weights(corpus, sample.fonts)
    variants, shares = known_variants(corpus, sample.fonts, weights, field_networks.variant_scores(base, codes), owners)
    return Start(sample.fonts, weights, codes, variants, owners, shares * (PLAIN_REAL + _traced(base, codes))[:, None])


def _traced(base: Weights, codes: Floats) -> Floats:
    """Each code's chance of its likeliest label among those that are traced."""
    logits = networks.label_logits(base, codes)[:, np.isin(base.description.labels, TRACED_LABELS)]
    chances: Floats = expit(logits.max(1, initial=-np.inf).astype(np.float64))
    return chances
