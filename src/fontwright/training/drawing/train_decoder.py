"""The first stage of training: a style code for each font, and the decoder that draws it."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray

from fontwright.glyphs.glyphset import Floats
from fontwright.training.checkpoint import kept, load_checkpoint, save_checkpoint
from fontwright.training.corpus.packed import Corpus
from fontwright.training.devices import Devices
from fontwright.training.drawing.decoder import Decoder, bend_towards, loss_gradient
from fontwright.training.drawing.optimisers import OneSidedShampoo, RowRMSprop
from fontwright.training.drawing.starting_point import (
    SHAPE_DIMENSIONS,
    character_weights,
    find_variants,
    first_codes,
    font_weights,
)

CODE_NOISE = 0.15  # makes the decoder smooth around each training font
WARM_UP_STEPS = 60
# Shares of the run.
BENDING_FROM = 0.03
DECAY_FROM = 0.15
CODES_SETTLED_AT = 0.5


@dataclass(frozen=True)
class DecoderSettings:
    steps: int
    width: int = 512
    depth: int = 3
    characters_per_batch: int = 32
    checkpoint_every: int = 250
    fonts_per_character: int = 16
    code_noise: float = CODE_NOISE
    moves_codes: bool = True


@dataclass(frozen=True)
class Start:
    """The training fonts, and what `starting_point` found for them."""

    fonts: NDArray[np.intp]
    weights: Floats
    codes: Floats
    variants: NDArray[np.int64]
    owners: NDArray[np.int64]
    glyph_shares: Floats


def prepare(corpus: Corpus, path: Path, seed: int) -> Start:
    def found() -> dict[str, np.ndarray]:
        fonts = np.flatnonzero(~corpus.test)
        weights = font_weights(corpus, fonts)
        codes = first_codes(corpus, fonts, weights, seed)
        return vars(Start(fonts, weights, codes, *find_variants(corpus, fonts, weights, seed)))

    return Start(**kept(path, found))


def new_decoder(start: Start, settings: DecoderSettings, seed: int) -> Decoder:
    torch.manual_seed(seed)
    decoder = Decoder(len(start.fonts), start.variants.shape[1], len(start.owners), settings.width, settings.depth)
    decoder.codes.weight.data.copy_(torch.from_numpy(start.codes))
    return decoder


def train_decoder(
    decoder: Decoder,
    corpus: Corpus,
    start: Start,
    settings: DecoderSettings,
    checkpoint: Path,
    seed: int,
    devices: Devices,
    pace: float = 1.0,
    rehearse: Callable[[NDArray[np.intp], np.random.Generator], None] | None = None,
) -> Iterator[tuple[int, float]]:
    """Train in place, from the checkpoint if there is one. Yields each step's number and its batch's overlap (IoU).

    `pace` is a factor on the learning rates of all but the codes. `rehearse` is given each batch's characters, and
    adds a gradient of its own.
    """
    decoder.to(devices.device)
    layers = [layer for layer in decoder.modules() if isinstance(layer, torch.nn.Linear | torch.nn.Conv2d)]
    tables = [
        (decoder.codes, 8e-3),
        (decoder.readings, 2e-3),
        (decoder.variant_biases, 1e-2),
        (decoder.variant_maps, 1.2e-2),
    ]
    optimisers = [
        RowRMSprop([{"params": [table.weight], "lr": rate} for table, rate in tables]),
        OneSidedShampoo([layer.weight for layer in layers], lr=8e-4, weight_decay=0.1),
        torch.optim.Adam([layer.bias for layer in layers if layer.bias is not None], lr=2e-3, betas=(0.9, 0.99)),
    ]
    rates = [group["lr"] for optimiser in optimisers for group in optimiser.param_groups]
    first = load_checkpoint(checkpoint, decoder, optimisers)

    font_shares = start.glyph_shares.T
    character_shares = character_weights(corpus.characters) * font_shares.any(1)
    cumulative = np.cumsum(font_shares, axis=1)
    for step in range(first, settings.steps):
        progress = step / settings.steps
        scale = min(1, (step + 1) / WARM_UP_STEPS, (1 - progress) / (1 - DECAY_FROM))
        groups = [group for optimiser in optimisers for group in optimiser.param_groups]
        for group, rate in zip(groups, rates, strict=True):
            group["lr"] = rate * scale * pace
        groups[0]["lr"] = rates[0] * scale * settings.moves_codes * max(0, 1 - progress / CODES_SETTLED_AT)

        random, count = devices.random(seed, step), devices.share(settings.characters_per_batch)
        characters = random.choice(len(character_shares), count, p=character_shares / character_shares.sum())
        draws = random.random((count, settings.fonts_per_character)) * cumulative[characters, -1:]
        fonts = np.stack([np.searchsorted(cumulative[c], draw) for c, draw in zip(characters, draws, strict=True)])
        target = devices.tensor(corpus.fields[start.fonts[fonts], characters[:, None]])
        target = target.flatten(0, 1).float().div_(127.5).sub_(1)

        codes = decoder.codes(devices.tensor(fonts))
        codes = torch.cat([codes[..., :SHAPE_DIMENSIONS], codes[..., SHAPE_DIMENSIONS:].detach()], 2)
        codes = codes + settings.code_noise * devices.tensor(random.standard_normal(codes.shape, np.float32))
        variants = devices.tensor(start.variants[fonts, characters[:, None]])
        with devices.autocast():
            drawn = decoder(codes, devices.tensor(characters), variants).float()
        with torch.no_grad():
            ours, theirs = drawn[::8] > 0, target[::8] > 0
            overlap = float((ours & theirs).sum() / (ours | theirs).sum())
            gradient = loss_gradient(drawn, bend_towards(drawn, target) if progress >= BENDING_FROM else target)
        drawn.backward(gradient.div_(len(drawn)))
        if rehearse:
            rehearse(characters, random)
        with devices.autocast():  # for the optimiser's products of matrices, a quarter of a small batch's time
            devices.step(optimisers)

        if devices.leads and ((step + 1) % settings.checkpoint_every == 0 or step + 1 == settings.steps):
            save_checkpoint(checkpoint, step + 1, decoder, optimisers)
        yield step + 1, overlap
