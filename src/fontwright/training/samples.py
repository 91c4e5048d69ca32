"""Pictures of how a training run is going."""

import io
from pathlib import Path

import numpy as np
import torch
from PIL import Image
from torch.nn import functional

from fontwright.fontfile.specimen import sheet
from fontwright.generation import Recipe, make_font
from fontwright.glyphs.glyphset import Floats
from fontwright.model.codes.cmle import complete
from fontwright.model.decoding.bitmaps import CAPITALS, PICTURE_SIZE
from fontwright.model.model import Model
from fontwright.model.networks import NOISE_SIZE, SEMANTIC_SIZE
from fontwright.prompts.prompt import Prompt
from fontwright.training.corpus.packed import Corpus
from fontwright.training.drawing.decoder import Decoder
from fontwright.training.drawing.train_decoder import Start
from fontwright.training.gan.pixels import PixelGan
from fontwright.training.gan.prompts import PromptSampler
from fontwright.training.pictures import SAMPLE_CAPITALS

SHOWN = "HRSaegk2"
FONTS_SHOWN = 16
LABELS_SHOWN = 12
SEEDS_SHOWN = 3


@torch.no_grad()
def decoder_sheet(decoder: Decoder, corpus: Corpus, start: Start) -> bytes:
    """A PNG with real fields on the left and the decoder's on the right, for fonts spread evenly through the corpus."""
    rows = np.unique(np.linspace(0, len(start.fonts) - 1, FONTS_SHOWN).astype(int))
    characters = np.array([corpus.characters.index(character) for character in SHOWN])
    codes = decoder.codes.weight[rows].expand(len(SHOWN), -1, -1)
    variants = start.variants[rows, characters[:, None]]
    drawn = decoder(codes, *(torch.from_numpy(array).to(codes.device) for array in (characters, variants))).cpu()
    real = corpus.fields[start.fonts[rows], characters[:, None]] / 127.5 - 1
    fields = np.concatenate([real, drawn.numpy().reshape(real.shape)])
    return _png(0.5 + 6 * fields.swapaxes(0, 1))


@torch.no_grad()
def pixel_sheet(gan: PixelGan, prompts: PromptSampler) -> bytes:
    """A PNG of the pixel generator at its present size, for the same prompts and noise each time."""
    random, device = np.random.default_rng(0), gan.reading.weight.device
    conditions = complete(prompts.sample(FONTS_SHOWN, random)[1].astype(np.float32), prompts.shares)
    noise = random.standard_normal((FONTS_SHOWN, SEMANTIC_SIZE + NOISE_SIZE), np.float32)
    inputs = (torch.from_numpy(rows.repeat(len(SAMPLE_CAPITALS), 0)).to(device) for rows in (conditions, noise))
    letters = torch.tensor([CAPITALS.index(letter) for letter in SAMPLE_CAPITALS] * FONTS_SHOWN, device=device)
    drawn = functional.interpolate(gan.average(*inputs, letters, gan.growth), PICTURE_SIZE).cpu().numpy()
    return _png(0.5 + gan.settings.edge / 2 * drawn.reshape(FONTS_SHOWN, -1, PICTURE_SIZE, PICTURE_SIZE))


def model_sheet(path: Path) -> bytes:
    """A PNG of the first seeds of labels spread evenly through the model's list, or those that it was taught."""
    model = Model(path)
    offered = model.description.training.get("taught", model.description.offered)
    rows = []
    for label in offered[:: -(-len(offered) // LABELS_SHOWN)]:
        recipes = (Recipe(model, Prompt(label, {label: 1.0}), seed) for seed in range(SEEDS_SHOWN))
        rows.append((label, [make_font(recipe).to_bytes() for recipe in recipes]))
    return sheet(rows, SAMPLE_CAPITALS) if model.draws_bitmaps else sheet(rows)


def _png(ink: Floats) -> bytes:
    """`ink` is (rows, columns, size, size)."""
    page = ink.swapaxes(1, 2).reshape(len(ink) * ink.shape[-1], -1)
    file = io.BytesIO()
    Image.fromarray((255 * np.clip(1 - page, 0, 1)).astype(np.uint8)).save(file, "PNG")
    return file.getvalue()
