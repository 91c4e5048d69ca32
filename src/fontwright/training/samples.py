"""Pictures of how a training run is going."""

import io
from pathlib import Path

import numpy as np
import torch
from PIL import Image

from fontwright.fontfile.specimen import sheet
from fontwright.impressions.generation import Order, make_font
from fontwright.impressions.model import Model
from fontwright.impressions.prompt import Prompt
from fontwright.training.corpus import Corpus
from fontwright.training.decoder import Decoder
from fontwright.training.train_decoder import Start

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
    drawn = decoder(codes, torch.from_numpy(characters), torch.from_numpy(start.variants[rows, characters[:, None]]))
    real = corpus.fields[start.fonts[rows], characters[:, None]] / 127.5 - 1
    fields = np.concatenate([real, drawn.numpy().reshape(real.shape)])
    page = fields.transpose(1, 2, 0, 3).reshape(len(rows) * fields.shape[-1], -1)
    file = io.BytesIO()
    Image.fromarray((255 * np.clip(0.5 - 6 * page, 0, 1)).astype(np.uint8)).save(file, "PNG")
    return file.getvalue()


def model_sheet(path: Path) -> bytes:
    """A PNG of the first seeds of labels spread evenly through the model's list."""
    model = Model(path)
    offered = model.description.offered
    rows = []
    for label in offered[:: -(-len(offered) // LABELS_SHOWN)]:
        orders = (Order(model, Prompt(label, {label: 1.0}), seed) for seed in range(SEEDS_SHOWN))
        rows.append((label, [make_font(order).to_bytes() for order in orders]))
    return sheet(rows)
