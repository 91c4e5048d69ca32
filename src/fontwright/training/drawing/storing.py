"""The field decoder and the layout network, to a model's arrays and back."""

import numpy as np
import torch
from torch import nn

from fontwright.model.fields import networks
from fontwright.model.weights import Weights
from fontwright.training.checkpoint import arrays_of, restore
from fontwright.training.drawing.decoder import Decoder
from fontwright.training.drawing.layout import Layout
from fontwright.training.drawing.train_decoder import Start

DECODER, LAYOUT = "decoder", "layout"
UNSEEN_LOGIT = -2.0  # of a label that the base lacks


def drawing_arrays(decoder: Decoder, layout: Layout, start: Start, drawn: np.ndarray) -> dict[str, np.ndarray]:
    """`drawn` says which characters any font had."""
    return decoder_arrays(decoder) | arrays_of(LAYOUT, layout) | {"owners": start.owners, "drawn": drawn}


def decoder_arrays(decoder: Decoder) -> dict[str, np.ndarray]:
    """The fonts' own codes stay behind: a model draws new fonts only."""
    arrays = arrays_of(DECODER, decoder)
    del arrays[f"{DECODER}.codes.weight"]
    return arrays


def restored_decoder(base: Weights, start: Start) -> Decoder:
    """The model's own, with a code for each font of `start`."""
    decoder = Decoder(len(start.fonts), start.variants.shape[1], len(start.owners), *networks.width_and_depth(base))
    decoder.codes.weight.data.copy_(torch.from_numpy(start.codes))
    restore(decoder, base, DECODER)
    return decoder


def restored_layout(base: Weights, labels: int) -> Layout:
    """The model's own, with room for that many labels."""
    layout = Layout(len(base.description.characters), len(networks.owners(base)), labels)
    nn.init.zeros_(layout.labels.weight)
    nn.init.constant_(layout.labels.bias, UNSEEN_LOGIT)
    restore(layout, base, LAYOUT)
    return layout
